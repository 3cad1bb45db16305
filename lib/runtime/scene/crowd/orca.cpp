#include "runtime/scene/crowd/orca.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace sortie::scene {
namespace {

/// What a linear program seeks: the velocity nearest to `aim`, or else the one furthest along it.
struct Objective {
  Vec2 aim;
  bool is_direction = false;
  float max_speed = 0;
};

/// The best velocity on the edge of `edge` that is within the other planes.
std::optional<Vec2> best_on_edge(const HalfPlane& edge, std::span<const HalfPlane> others,
                                 const Objective& objective) {
  const float squared = objective.max_speed * objective.max_speed - edge.offset * edge.offset;
  if (squared < 0) return {};
  const Vec2 foot = edge.normal * edge.offset;
  const Vec2 along{edge.normal.y, -edge.normal.x};
  float max = std::sqrt(squared);
  float min = -max;
  for (const HalfPlane& other : others) {
    const float gain = dot(along, other.normal);
    const float needed = other.miss(foot);
    if (std::abs(gain) <= 1e-5F) {
      if (needed > objective.max_speed * 1e-5F) return {};
      continue;
    }
    const float limit = needed / gain;
    min = gain > 0 ? std::max(min, limit) : min;
    max = gain < 0 ? std::min(max, limit) : max;
  }
  if (min > max) return {};
  const float wanted = dot(objective.aim, along);
  return foot +
         along * (objective.is_direction ? (wanted > 0 ? max : min) : std::clamp(wanted, min, max));
}

/// Takes in the planes one by one, and returns how many could be kept.
std::size_t solve(std::span<const HalfPlane> planes, const Objective& objective, Vec2& velocity) {
  velocity = objective.is_direction ? objective.aim * objective.max_speed : objective.aim;
  for (std::size_t i = 0; i < planes.size(); ++i) {
    if (planes[i].miss(velocity) <= 0) continue;
    const std::optional<Vec2> moved = best_on_edge(planes[i], planes.first(i), objective);
    if (!moved) return i;
    velocity = *moved;
  }
  return planes.size();
}

}  // namespace

Vec2 best_velocity(std::span<const HalfPlane> planes, std::size_t firm, Vec2 wish, float max_speed,
                   std::vector<HalfPlane>& spare) {
  Vec2 velocity;
  const std::size_t kept = solve(planes, {wish, false, max_speed}, velocity);
  if (kept < firm) return {};

  // Each plane that is missed by more than those before it is pressed back as far as it can be
  // without another being missed by more.
  float worst = 0;
  for (std::size_t i = kept; i < planes.size(); ++i) {
    const HalfPlane& plane = planes[i];
    if (plane.miss(velocity) <= worst) continue;
    spare.assign(planes.begin(), planes.begin() + firm);
    for (const HalfPlane& earlier : planes.subspan(firm, i - firm)) {
      const Vec2 normal = earlier.normal - plane.normal;
      if (const float size = length(normal); size > 1e-5F)
        spare.push_back({normal * (1 / size), (earlier.offset - plane.offset) / size});
    }
    if (Vec2 pressed; solve(spare, {plane.normal, true, max_speed}, pressed) == spare.size())
      velocity = pressed;
    worst = plane.miss(velocity);
  }
  return velocity;
}

}  // namespace sortie::scene
