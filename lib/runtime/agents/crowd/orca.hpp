#pragma once

#include <span>
#include <vector>

#include "sortie/core/vec2.hpp"

// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011).

namespace sortie::scene {

/// The velocities v for which dot(v, normal) >= offset. The normal is a unit vector.
struct HalfPlane {
  Vec2 normal;
  float offset = 0;

  /// How far a velocity is outside; negative inside.
  [[nodiscard]] float miss(Vec2 velocity) const { return offset - dot(velocity, normal); }
};

/// Another agent, as one that avoids it sees it.
struct Encounter {
  Vec2 offset;         ///< From us to it; not zero.
  Vec2 closing;        ///< Our velocity less its.
  float radii = 0;     ///< The sum of both.
  float share = 0.5F;  ///< Of the swerve, that we take on.
};

/// The velocities that do our share of keeping the two apart for 1 / `horizon_rate` seconds, or
/// of parting them within a tick if they touch.
HalfPlane reciprocal_plane(const Encounter& other, Vec2 velocity, float horizon_rate,
                           float tick_rate);

/// The velocity nearest to `wish` that is within `max_speed` and all the planes. The first `firm`
/// of them allow standing still, and are always kept; if the rest cannot be, the worst miss is as
/// small as it can be. `spare` is storage.
Vec2 best_velocity(std::span<const HalfPlane> planes, std::size_t firm, Vec2 wish, float max_speed,
                   std::vector<HalfPlane>& spare);

}  // namespace sortie::scene
