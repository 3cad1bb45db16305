#pragma once

#include <vector>

#include "runtime/bullets/world.hpp"

namespace sortie::dodge {

/// A bullet that flies straight, at a speed that changes evenly.
struct StraightBullet {
  Vec2d offset;  ///< From the origin of its shot.
  Vec2d velocity;
  Vec2d acceleration;
};

/// A shot of which the player decides nothing but the bearing: for another bearing, the whole of it
/// turns about its origin.
struct AimedShot {
  Vec2d origin;
  double bearing = 0;  ///< Degrees: the one that `bullets` were fired at.
  double radius = 0;
  std::int64_t symmetry = 1;  ///< This many equal turns each leave it as it is.
  std::vector<StraightBullet> bullets;
};

/// Those that the world fired in its last step.
std::vector<AimedShot> aimed_shots(const stage::World& world);

/// Whether a model has a gun that can fire one.
bool fires_aimed_shots(const stage::Model& model);

}  // namespace sortie::dodge
