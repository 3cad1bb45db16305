#pragma once

#include "formats/source/node.hpp"
#include "load/level/level.hpp"

namespace sortie::scene {

/// Takes a level's own world to that of a scene that has it for walls. `given` is the scene's
/// `level`, which has passed its checks.
Affine level_placement(const level::Level& level, const Node& given);

}  // namespace sortie::scene
