#pragma once

#include <algorithm>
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

/// From 0 to 1: how far a velocity falls short of a wish.
inline float hold_up(Vec2 wish, Vec2 velocity, float per_squared_speed) {
  return std::min(std::max(0.0F, dot(wish - velocity, wish) * per_squared_speed), 1.0F);
}

/// An agent that avoids others.
struct Avoider {
  Vec2 velocity, wish;
  float radius = 0;
  float per_squared_speed = 0;  ///< One over the square of its greatest speed.
  float held = 0;               ///< Its `hold_up`.
  // One over the seconds for which it looks ahead.
  float horizon_rate = 0;
  float horizon_rate_alongside = 0;  ///< For agents that go its way.
  float tick_rate = 0;
};

/// What stands between an agent and its wish.
struct Hindrance {
  bool by_anyone = false;
  bool by_oncoming = false;  ///< Some agent is ahead, and going another way.
};

/// Some other agents, as one that avoids them sees them.
struct Encounters {
  static constexpr std::size_t kMaxCount = 16;
  using Column = std::array<float, kMaxCount>;

  Column offset_x{}, offset_y{};  ///< From the agent to the other; not zero.
  Column velocity_x{}, velocity_y{}, wish_x{}, wish_y{}, radius{};
  Column share{};  ///< The agent's share of the swerve, 0 to 1.

  /// For each of the first `count`, the velocities that do the agent's share of keeping the two
  /// apart until the horizon, or of parting them within a tick if they touch. `planes` has room for
  /// `kMaxCount`. Adds to `hindrance`.
  void to_planes(const Avoider& self, std::size_t count, HalfPlane* planes,
                 Hindrance& hindrance) const;
};

/// The velocity nearest to `wish` that is within `max_speed` and all the planes. The first `firm`
/// of them allow standing still, and are always kept; if the rest cannot be, the worst miss is as
/// small as it can be. `spare` is storage.
Vec2 best_velocity(std::span<const HalfPlane> planes, std::size_t firm, Vec2 wish, float max_speed,
                   std::vector<HalfPlane>& spare);

}  // namespace sortie::scene
