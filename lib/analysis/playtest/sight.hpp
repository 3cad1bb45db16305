#pragma once

#include <vector>

#include "runtime/stage/world.hpp"
#include "runtime/trace/swept_shape.hpp"

namespace sortie::playtest {

/// What the screen shows at one tick. The bot is given nothing else.
struct Sight {
  /// Bullets and bodies, and lasers from when they give their warning.
  std::vector<SweptShape> dangers;
  std::vector<Vec2d> targets;  ///< The enemies in the field.
};

/// Replaces what `sight` holds.
void look_at(const stage::World& world, Sight& sight);

}  // namespace sortie::playtest
