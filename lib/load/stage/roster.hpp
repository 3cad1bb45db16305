#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/source/text_map.hpp"
#include "load/stage/loading.hpp"

namespace sortie::stage {

/// A row of the queue. Rows are compared by their place in the order that they run.
struct QueueRow {
  /// As `kEventTypeNames`, whose first eight are also `QueueEvent::Type`'s.
  enum class Type : std::uint8_t {
    spawn,
    arm,
    trigger,
    disarm,
    motion,
    despawn,
    phase,
    wait,
    verse,
    custom,
    unknown
  };

  const Node* node = nullptr;
  std::int64_t tick = 0;
  Type type = Type::unknown;
  bool timed = true;  ///< False if the row's tick is wrong, so that no row is before or after it.
  std::uint32_t entry = kNone;    ///< For a spawn with a sound id.
  std::uint32_t phase = kNone;    ///< The phase that the row happens in.
  std::int64_t phase_start = 0;   ///< At the latest. `tick` includes it.
  std::uint32_t defines = kNone;  ///< For a phase row, its own.
  bool is_later_phase = false;

  /// Whether the player can make it happen sooner than its `tick`.
  [[nodiscard]] bool may_be_sooner() const { return phase != kNone || is_later_phase; }

  const Node& operator[](std::string_view key) const { return (*node)[key]; }
};

/// An entryId or a verseId as text: 7 and "7" are the same. Empty if it is neither.
std::string id_text(const Node& id);
/// The same for a `parent` or a `phaseId`. A struct that is dumped whole has the number 0 for none.
inline std::string optional_id_text(const Node& id) { return id.number(1) == 0 ? "" : id_text(id); }

/// Who is in a stage, and from when to when.
class Roster {
 public:
  /// Adds the player and an entry for each spawn to the model, with their ids and parents.
  /// `whole` says that no mistake has hidden a row.
  Roster(std::span<QueueRow> rows, bool whole, Loading& loading);

  /// The entry that `id` names; `kNone`, and a report unless it is in doubt, if there is none.
  std::uint32_t find(const Node& id, const DiagnosticCode& unknown);

  /// Whether `entry` is there when `row` runs, as far as the queue shows. If not, it is reported at
  /// `id`, and `too_late` is the rule for a row after the despawn.
  bool is_present(std::uint32_t entry, const QueueRow& row, const Node& id,
                  const DiagnosticCode& too_late);

  [[nodiscard]] const QueueRow* spawn_of(std::uint32_t entry) const { return lives_[entry].spawn; }

  /// False if some spawn, or its id, could not be read.
  [[nodiscard]] bool is_whole() const { return whole_; }
  /// False if some joint's parent is in doubt.
  [[nodiscard]] bool knows_parents() const { return knows_parents_; }

 private:
  struct Life {
    const QueueRow* spawn = nullptr;  ///< Null for the player.
    /// The entry's despawn or an ancestor's, whichever is first.
    const QueueRow* despawn = nullptr;
  };

  void add_spawn(QueueRow& row);
  void link_joints();
  void break_cycles();
  [[nodiscard]] std::uint32_t lookup(const Node& id) const;

  Loading& loading_;
  std::vector<Entry>& entries_;
  std::vector<Life> lives_;
  TextMap<std::uint32_t> by_id_;
  bool whole_;
  bool knows_parents_ = true;
  int suggestions_left_ = 20;  ///< Each costs a pass over every id.
};

// The steps of `read_queue` that have files of their own.

/// Adds the model's phases, without their entries and events, and gives the rows theirs.
void place_in_phases(std::vector<QueueRow>& rows, Loading& loading);

/// Warns of an `untilDurability` that is out of order. `durability` is the least that the enemy
/// may have as the phase starts, and is updated for the next one.
void warn_of_phase_marks(const QueueRow& row, std::optional<double>& durability, Loading& loading);

/// The parts of a `motion` list, appended to the model's.
Motion read_motion(const Node& parts, Roster& roster, Loading& loading);

/// Sets each entry's `depends_on_player`.
void mark_dependence(Model& model);

/// A motion event with components.
struct SteeringEvent {
  const Node* row = nullptr;
  std::uint32_t entry = 0;
};

/// Checks the components of spawns and motion events, and gives the model its `squadrons` if any
/// has some.
void read_squadrons(const Roster& roster, std::span<const SteeringEvent> events, Loading& loading);

}  // namespace sortie::stage
