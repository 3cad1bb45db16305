#pragma once

#include <array>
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

/// Some other agents, as one that avoids them sees them.
struct Encounters {
  static constexpr std::size_t kMaxCount = 16;
  using Column = std::array<float, kMaxCount>;

  Column offset_x{}, offset_y{};    ///< From the agent to the other; not zero.
  Column closing_x{}, closing_y{};  ///< The agent's velocity less the other's.
  Column radii{};                   ///< The sum of the two radii.
  Column share{};                   ///< The agent's share of the swerve, 0 to 1.
  Column horizon_rate{};            ///< One over the seconds for which we look ahead.

  /// For each, the velocities that do our share of keeping the two apart until the horizon, or of
  /// parting them within a tick if they touch. There are as many of them as of `planes`.
  void to_planes(Vec2 velocity, float tick_rate, std::span<HalfPlane> planes) const;
};

/// The velocity nearest to `wish` that is within `max_speed` and all the planes. The first `firm`
/// of them allow standing still, and are always kept; if the rest cannot be, the worst miss is as
/// small as it can be. `spare` is storage.
Vec2 best_velocity(std::span<const HalfPlane> planes, std::size_t firm, Vec2 wish, float max_speed,
                   std::vector<HalfPlane>& spare);

}  // namespace sortie::scene
