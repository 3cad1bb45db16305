#pragma once

#include "runtime/scene/component.hpp"

// The rules of the intents, in vector code.
namespace sortie::scene {

/// A shorter distance has no direction.
inline constexpr double kTinyDistance = 0.001;

/// Vectors are floats and numbers doubles, as in GDScript. The memory holds the lock, the intent,
/// the side, and the ticks left until the next draw.
void flank_target(const SteeringCall& call);
/// Goes straight at the target, or straight away from it.
void head_for_target(const SteeringCall& call);
void chase_and_stop(const SteeringCall& call);

}  // namespace sortie::scene
