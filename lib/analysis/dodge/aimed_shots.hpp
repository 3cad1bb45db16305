#pragma once

#include <span>
#include <vector>

#include "runtime/stage/world.hpp"

namespace sortie::dodge {

/// A bullet that flies straight, at a speed that changes evenly.
struct StraightBullet {
  Vec2d offset;  ///< From the origin of its shot.
  Vec2d velocity;
  Vec2d acceleration;
};

/// A laser, or another bullet with a flight. Its course is read from the run that fired it.
struct FlownBullet {
  std::uint64_t id = 0;
  Vec2d offset;  ///< From the origin of its shot, at birth.
};

/// A shot of which the player decides nothing but the bearing: for another bearing, the whole of it
/// turns about its origin.
struct AimedShot {
  Vec2d origin;
  double bearing = 0;  ///< Degrees: the one that `bullets` were fired at.
  double radius = 0;
  std::int64_t symmetry = 1;  ///< The number of equal turns that each map the shot onto itself.
  std::vector<StraightBullet> bullets;
  std::vector<FlownBullet> flown;  ///< In place of `bullets`, for a gun with a flight.
  bool is_attached = false;        ///< The point that `flown` turn about moves with the gun.
  /// `flown` turn as one only at birth, so only that moment counts.
  bool is_only_a_birth = false;
};

/// The aimed shots that the world fired in its last step.
std::vector<AimedShot> aimed_shots(const stage::World& world);

/// The last step of each `FlownBullet` in the world, by id. A harmless bullet has a radius of minus
/// infinity. `step` is the world's own list of shapes, which includes bullets that have just gone.
std::vector<SweptShape> flown_shapes(const stage::World& world, std::span<const SweptShape> step);

/// Whether a model has a gun that can fire one.
bool fires_aimed_shots(const stage::Model& model);

}  // namespace sortie::dodge
