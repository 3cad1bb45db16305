#pragma once

#include <cstdint>
#include <vector>

#include "runtime/bulletml/expression.hpp"
#include "runtime/support/place.hpp"

namespace sortie::bulletml {

/// The most commands that one script may run in one frame.
inline constexpr std::int64_t kCommandsPerFrame = 1'000'000;

/// The `type` of a direction, a speed or an acceleration.
enum class Mode : std::uint8_t { absolute, relative, sequence, aim };

struct Instruction {
  enum class Op : std::uint8_t {
    // Control flow only finds the next command, so it runs as a wait begins and not as it ends.
    loop,   ///< Counts down the top of the stack, and goes to `target` unless that was the last.
    leave,  ///< Returns from a `call`, dropping `count` parameters.
    next_action,  ///< Ends the frame: a bullet's next action starts in a later one.
    end,

    // Commands are held back until the thread's clock is due.
    pass,  ///< An empty action.
    wait,
    vanish,
    repeat,   ///< Pushes the count.
    push,     ///< A parameter.
    discard,  ///< A parameter that is never read, and may draw a number.
    call,     ///< Routine `target`, whose `count` parameters have been pushed.
    jump,     ///< A `call` of a routine that never returns, so the stack below is dropped.
    shot_speed,
    shot_direction,
    fire,  ///< A bullet that runs routine `target`, if any, with the first `count` parameters.
    term,  ///< The length of the ramps that follow.
    change_direction,
    change_speed,
    accel_x,
    accel_y,
  };

  Op op = Op::end;
  Mode mode = Mode::absolute;
  std::uint8_t count = 0;
  bool is_command = false;  ///< Counts towards `kCommandsPerFrame`.
  std::uint32_t target = 0;
  Expression value;
};

inline constexpr std::uint32_t kNoRoutine = UINT32_MAX;

struct Routine {
  std::uint32_t entry = 0;
  std::uint8_t arity = 0;
  /// The routine, its callees, or a descendant of its bullets uses `$rand`.
  bool may_draw = false;
};

struct Program {
  std::vector<Instruction> code;
  std::vector<Place> places;  ///< What to blame for each instruction.
  std::vector<Term> terms;
  std::vector<Routine> routines;
  std::vector<std::uint32_t> tops;  ///< Routines; at least one.
  bool horizontal = false;
};

}  // namespace sortie::bulletml
