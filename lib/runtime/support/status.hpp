#pragma once

#include <cstdint>
#include <new>
#include <string>
#include <utility>

#include "runtime/support/place.hpp"
#include "sortie/core/vec2.hpp"

namespace sortie {

/// How a step ended. After any but `ok`, the world stays as it is and gives that status again.
enum class Status : std::uint8_t {
  ok,
  agent_not_finite,    ///< `quantity` of the agent `subject`.
  enemy_not_finite,    ///< The speed of the enemy `subject`.
  value_not_finite,    ///< A BulletML expression.
  division_by_zero,    ///< An expression. `quantity` names another possible cause.
  value_out_of_range,  ///< The field `subject` came to `value`, which is past `limit`.
  tails_too_long,      ///< Together, the points of all curved lasers.
  script_never_waits,  ///< One BulletML script, in one tick.
  scripts_too_busy,    ///< All scripts together, in one tick.
  scripts_too_deep,
  script_fires_too_many,
  gun_fires_too_many,  ///< `count` more bullets, beside `live`. `subject` names a chain of guns.
  too_many_enemies,
  too_many_neighbours,  ///< The agents `subject` take `count` pair tests in one tick.
  too_much_work,        ///< `quantity` says of what kind, and `count` how much in one tick.
  out_of_memory,
};

/// Why a step could not go on.
struct Failure {
  Status status = Status::ok;
  Place place;
  std::int64_t tick = 0;  ///< The tick that the step would have reached.
  std::string subject;
  const char* quantity = "";
  std::int64_t count = 0;
  std::int64_t live = 0;
  std::int64_t limit = 0;
  double value = 0;
};

/// Leaves the step in hand, from any depth. Only `guarded_step` sees the exception.
[[noreturn]] inline void abandon_step(Failure failure) { throw std::move(failure); }

/// Runs the phases of the step to `tick`, unless an earlier step has failed.
template <class Phases>
Status guarded_step(Failure& failure, std::int64_t tick, Phases phases) {
  if (failure.status != Status::ok) return failure.status;
  try {
    phases();
    return Status::ok;
  } catch (Failure& thrown) {
    failure = std::move(thrown);
  } catch (const std::bad_alloc&) {
    failure.status = Status::out_of_memory;
  }
  failure.tick = tick;
  return failure.status;
}

/// Something that happened in a step, for the host to read after it.
struct StepEvent {
  enum class Type : std::uint8_t {
    spawned,  ///< `subject` came into the world.
    entered,  ///< `subject` first came into the field.
    fired,    ///< `subject`, or one of its bullets, fired `amount` bullets from the mount `source`.
    hit,      ///< A bullet of the mount `source` did `amount` of damage to `subject`.
    destroyed,    ///< `subject` has no durability left.
    removed,      ///< `subject` has gone, for whatever reason.
    phase_began,  ///< `subject` is now in the phase `source`.
    phase_ended,
    state_changed,  ///< The agent `subject` is now in the state `source`.
    grazed,         ///< A bullet of the mount `source` first came close to the player.
  };

  Type type = Type::spawned;
  std::uint32_t subject = 0;  ///< An agent of a scene, or an entry of a stage.
  std::uint32_t copy = 0;     ///< Above 0 for one that the host spawned from that entry.
  std::uint32_t source = 0;
  double amount = 0;
  Vec2d position;  ///< Where the event happened, in a stage.
  /// The gun that `fired`, `hit` or `grazed`: the mount's own, a child or a trail.
  std::uint32_t gun = 0;
};

/// Buffers that carry nothing from one step to the next. A copy starts empty, and assignment keeps
/// the target's storage, so copying a world costs only its state.
template <class Buffers>
struct NotCopied : Buffers {
  NotCopied() = default;
  NotCopied(const NotCopied& /*other*/) : Buffers() {}
  NotCopied& operator=(const NotCopied& /*other*/) { return *this; }  // NOLINT(bugprone-*)
  ~NotCopied() = default;  // NOLINT(modernize-use-override): only some bases have a virtual one.
};

}  // namespace sortie
