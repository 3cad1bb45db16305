#pragma once

#include "runtime/scene/step.hpp"

namespace sortie::scene {

/// The nearest that two agents ever come if both avoid others, as a share of their radii.
inline constexpr float kFirmShareOfRadii = 0.96F;

/// Starts, follows and ends the manoeuvres of the gathered crowd, on one thread. A member in a
/// manoeuvre is given the wish that follows it.
void clear_jams(const Step& step);

}  // namespace sortie::scene
