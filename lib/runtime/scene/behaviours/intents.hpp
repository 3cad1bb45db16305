#pragma once

#include "runtime/scene/component.hpp"

// The rules of the intents, and the order of their `Component::reals` and `Component::numbers`.
namespace sortie::scene {

/// A shorter distance has no direction.
inline constexpr double kTinyDistance = 0.001;

namespace flank {

/// Vectors are floats and numbers doubles, as in GDScript. The memory holds the lock, the intent,
/// the side, and the ticks left until the next draw.
void steer_rows(const SteeringCall& call);

enum Real : std::uint8_t {
  kIntensity,  ///< Negative for `counter_clockwise`.
  kSmoothness,
};
enum Number : std::uint8_t {
  kDesired,
  kDamp,
  kMinEngage,
  kMaxEngage,
  kAttackRange,
  kBias,
  kHold,  ///< 0 unless the side is `auto`.
};

}  // namespace flank

/// Its one real is 1 to chase, and -1 to retreat.
void head_for_target(const SteeringCall& call);
/// Its one real is the `stop_distance`.
void chase_and_stop(const SteeringCall& call);

}  // namespace sortie::scene
