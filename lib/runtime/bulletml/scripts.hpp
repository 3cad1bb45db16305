#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "runtime/bulletml/program.hpp"
#include "sortie/core/random.hpp"
#include "sortie/core/vec2.hpp"

namespace sortie::bulletml {

/// Names the script of one emitter or bullet. It is reused once that script is gone.
using ScriptId = std::uint32_t;
inline constexpr ScriptId kNoScript = UINT32_MAX;

/// How a gun starts its pattern.
struct Launch {
  const Program* program = nullptr;  ///< Must outlive every copy of the `Scripts`.
  Random random;                     ///< Shared by the emitter and all that descends from it.
  double angle = 90;                 ///< The emitter's facing, in the world's degrees.
  Vec2d scale{1, 1};  ///< World units in a BulletML pixel; y is negative where y runs up.
};

/// What a script may know of the world in one step.
struct ScriptInput {
  std::int32_t tick = 0;  ///< The script's own clock: one more at each step of its life.
  Vec2d at;               ///< Before this step's move.
  Vec2d target;           ///< What `aim` points at, after its move in this step.
  /// How many more bullets the world can hold than it has, not counting those in `births`.
  std::int64_t room = 0;
  /// For an emitter: its owner's place or life depends on the player.
  bool depends_on_player = false;
};

/// A bullet fired from `ScriptInput::at`. It first runs and moves in the next step.
struct Birth {
  Vec2d velocity;
  double angle = 0;             ///< The world's degrees, not wrapped.
  ScriptId script = kNoScript;  ///< None for a plain bullet.
  bool depends_on_player = false;
};

enum class Fate : std::uint8_t {
  running,
  finished,  ///< The script is gone, and its bullet flies on as a plain one.
  vanished,  ///< The script is gone, and its bullet goes at the end of this step.
};

/// What one step of a script decided.
struct Course {
  Vec2d velocity;         ///< For this step's move, and until the script next runs.
  double angle = 0;       ///< The world's degrees, not wrapped.
  std::int32_t wake = 0;  ///< Steps before this tick would change nothing, and may be left out.
  Fate fate = Fate::running;
  /// False only if the bullet has had this same life so far wherever the player went.
  bool depends_on_player = false;
};

/// A far cheaper stand-in for the steps of a bullet that is only in the middle of its ramps, as
/// most are. The next whole step starts afresh from the ramps, so rounding never builds up.
struct Glide {
  std::int32_t until = 0;  ///< The first tick that needs a whole step.
  Vec2d heading, turn;     ///< Turning saves a sine and a cosine.
  Vec2d drift, drift_step;
  double speed = 0, speed_step = 0;
  double angle_step = 0;

  /// The velocity in the next step.
  Vec2d next() {
    heading = turned(heading, turn);
    speed += speed_step;
    drift += drift_step;
    return heading * speed + drift;
  }
};

/// Every running script of a world, as plain data: a copy carries on exactly as the original does.
/// Storage is reused, so a steady population allocates nothing.
///
/// To play as libbulletml does, a step runs the emitter and then the bullets in order of birth, and
/// numbers the newborn in the order that they were fired.
class Scripts {
 public:
  /// An emitter, at rest, with a thread for each `top` action.
  ScriptId start(const Launch& launch);

  /// Runs ramps and then commands, appending to `births`. Abandons the world's step on
  /// a division by zero, a value that is not finite, a script that never waits, or a full world.
  Course step(ScriptId id, const ScriptInput& input, std::vector<Birth>& births);

  /// Begins a tick in which all the scripts together may run this many commands.
  void allow_commands(std::int64_t commands) {
    commands_allowed_ = commands;
    commands_run_ = 0;
  }
  [[nodiscard]] std::int64_t commands_run() const { return commands_run_; }

  /// How a running bullet that has just had a step at `tick` goes on.
  [[nodiscard]] Glide glide(ScriptId id, std::int32_t tick) const;

  /// Asks the processor to fetch what `step` reads. Scripts lie in no useful order.
  void prefetch(ScriptId id) const {
    const Script& script = scripts_[id];
    __builtin_prefetch(&script.value);
    __builtin_prefetch(&script.instruction);
    __builtin_prefetch(&script.ramps[kDirection]);
    __builtin_prefetch(&script.ramps[kSpeed].end);
  }

  /// Fetches a script's stack. Call it some time after `prefetch`.
  void prefetch_stack(ScriptId id) const { __builtin_prefetch(&words_[scripts_[id].stack]); }

  /// Drops a running script whose bullet left the field or whose gun is gone.
  void release(ScriptId id);

 private:
  friend class Interpreter;

  /// What an emitter shares with its descendants.
  struct Family {
    const Program* program;
    Random random;
    Vec2d scale;
    bool draws_depend = false;  ///< Which number comes next may depend on the player.
    std::uint32_t members = 0;  ///< Running scripts. With none, the slot is free.
  };

  /// A value on its way from `first` to `last`.
  struct Ramp {
    double first, last;
    std::int32_t begin, end;

    [[nodiscard]] double slope() const { return end > begin ? (last - first) / (end - begin) : 0; }
    /// For a tick before `end`.
    [[nodiscard]] double at(std::int32_t tick) const { return first + slope() * (tick - begin); }
  };
  enum Channel : std::uint8_t { kDirection, kSpeed, kDriftX, kDriftY, kChannels };

  /// An emitter chains a thread for each `top` action, and they all steer the first one's body.
  struct Thread {
    // The body. Its direction is in BulletML's degrees: 0 is up, and 90 is right.
    std::array<double, kChannels> value{};
    Vec2d heading;  ///< The unit vector of the direction, if `heading_known`.
    bool heading_known = false;
    bool vanished = false;
    bool direction_depends = false;
    bool depends = false;   ///< The body's place, timing or life may depend on the player.
    bool may_draw = false;  ///< The thread, or a descendant, may use `$rand`.

    bool started = false;
    bool ended = false;
    bool has_last_direction = false;
    bool has_last_speed = false;
    bool last_direction_depends = false;
    bool ramp_depends = false;      ///< The direction's ramp does.
    std::uint8_t active_ramps = 0;  ///< A bit for each channel.
    std::uint8_t stack_class = 0;   ///< The stack has room for 2^class words.
    std::uint32_t family = 0;
    ScriptId next = kNoScript;  ///< The emitter's next thread, or the next free slot.
    std::uint32_t instruction = 0;
    std::int32_t clock = 0;        ///< The tick at which its next command is due.
    std::uint32_t stack = 0;       ///< Index into `words_`.
    std::uint32_t top = 0;         ///< Words on the stack.
    std::uint32_t parameters = 0;  ///< Where in the stack `$1` is.
    double last_direction = 0;     ///< What a `sequence` adds to.
    double last_speed = 0;
  };

  /// A reused slot keeps its old ramps, which `active_ramps` hides.
  struct Script : Thread {
    std::array<Ramp, kChannels> ramps{};
  };

  static_assert(sizeof(Script) + sizeof(Glide) <= 328,
                "the rest of a bullet's 512 bytes is its stack and its row");

  static constexpr std::size_t kStackWords = std::size_t{1} << 25;

  /// The caller fills in the parameters, at the bottom of its stack.
  ScriptId allocate(std::uint32_t family, std::uint32_t routine_index);
  std::uint32_t allocate_stack(std::uint8_t stack_class, std::uint32_t family,
                               std::uint32_t instruction);
  void release_stack(std::uint32_t stack, std::uint8_t stack_class);
  static void follow_ramps(Script& thread, Script& body, std::int32_t tick);

  std::int64_t commands_allowed_ = INT64_MAX;
  std::int64_t commands_run_ = 0;
  std::vector<Family> families_;
  std::vector<std::uint32_t> free_families_;
  std::vector<Script> scripts_;
  std::vector<double> words_;  ///< Stacks of parameters, loop counts and return addresses.
  ScriptId free_script_ = kNoScript;
  std::array<std::uint32_t, 27> free_stacks_{};  ///< By class: one more than the first's index.
};

}  // namespace sortie::bulletml
