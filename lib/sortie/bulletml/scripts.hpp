#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sortie/bulletml/pattern.hpp"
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
struct Situation {
  std::int32_t tick = 0;  ///< The script's own clock: one more at each step of its life.
  Vec2d at;               ///< Before this step's move.
  Vec2d target;           ///< What `aim` points at, after its move in this step.
  /// How many more bullets the world can hold than it has, not counting those in `births`.
  std::int64_t room = 0;
  bool depends_on_player = false;  ///< For an emitter: its owner's place or life does.
};

/// A bullet fired from `Situation::at`. It first runs and moves in the next step.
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

/// Every running script of a world, as plain data: a copy carries on exactly as the original does.
/// Storage is reused, so a steady population allocates nothing.
///
/// To play as libbulletml does, a step runs the emitter and then the bullets in order of birth, and
/// numbers the newborn in the order that they were fired.
class Scripts {
 public:
  /// An emitter, at rest, with a thread for each `top` action.
  ScriptId start(const Launch& launch);

  /// Runs ramps and then commands, appending to `births`. Throws `Error`, at the line to blame, on
  /// a division by zero, a value that is not finite, a script that never waits, or a full world.
  Course step(ScriptId id, const Situation& situation, std::vector<Birth>& births);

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
  };

  /// A value on its way from `first` to `last`.
  struct Ramp {
    double first, last, slope;
    std::int32_t begin, end;
  };
  enum Channel : std::uint8_t { kDirection, kSpeed, kDriftX, kDriftY, kChannels };

  /// One thread. An emitter chains one for each `top` action, and they all steer the first's body.
  struct Script {
    // The body. Its direction is in BulletML's degrees: 0 is up, and 90 is right.
    std::array<double, kChannels> value;
    Vec2d heading;  ///< The unit vector of the direction, if `heading_known`.
    bool heading_known;
    bool vanished;
    bool direction_depends;
    bool depends;   ///< Its place, its timing or its life may depend on the player.
    bool may_draw;  ///< It, or a descendant, may use `$rand`.

    // The thread.
    bool started;
    bool has_last_direction, has_last_speed, last_direction_depends;
    bool ramp_depends;          ///< The direction ramp does.
    std::uint8_t active_ramps;  ///< A bit for each channel.
    std::uint8_t stack_class;   ///< Its stack has 2^class words.
    std::uint32_t family;
    ScriptId next;  ///< The emitter's next thread, or the next free slot.
    std::uint32_t instruction;
    std::int32_t clock;                    ///< The tick at which its next command is due.
    std::uint32_t stack, top, parameters;  ///< Indices into `words_`.
    double last_direction, last_speed;     ///< What a `sequence` adds to.
    std::array<Ramp, kChannels> ramps;
  };

  ScriptId allocate(std::uint32_t family, std::uint32_t entry);

  std::vector<Family> families_;
  std::vector<Script> scripts_;
  std::vector<double> words_;  ///< Stacks of parameters, loop counts and return addresses.
  ScriptId free_script_ = kNoScript;
  std::array<std::uint32_t, 16> free_stacks_{};  ///< By class: one more than the first's index.
};

}  // namespace sortie::bulletml
