#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "runtime/bullets/world.hpp"

namespace sortie::dodge {

/// A bullet's passage through one step.
struct Sweep {
  Vec2d from;
  Vec2d to;
  double radius = 0;
  bool newborn = false;  ///< It exists only at the step's last moment.
  bool certain = false;  ///< It happens exactly so, whatever the player does.

  /// The corners of a box round all that is within `reach` of the bullet's edge.
  [[nodiscard]] Vec2d min(double reach) const {
    return {std::min(from.x, to.x) - radius - reach, std::min(from.y, to.y) - radius - reach};
  }
  [[nodiscard]] Vec2d max(double reach) const {
    return {std::max(from.x, to.x) + radius + reach, std::max(from.y, to.y) + radius + reach};
  }

  /// Whether a point that moves evenly through the step comes within `reach` of the bullet's edge.
  [[nodiscard]] bool meets(Vec2d start, Vec2d end, double reach) const {
    const double limit = (radius + reach) * (radius + reach);
    const Vec2d last = to - end;
    if (dot(last, last) <= limit) return true;
    if (newborn) return false;
    const Vec2d first = from - start;
    const Vec2d way = last - first;
    const double approach = -dot(first, way);
    if (approach <= 0) return dot(first, first) <= limit;
    const double pace = dot(way, way);
    const double miss = cross(first, way);
    return approach < pace && miss * miss <= limit * pace;
  }
};

/// Steps a copy of a world, and tells what its bullets swept through.
class Rollout {
 public:
  explicit Rollout(stage::World world) : world_(std::move(world)) { world_.hazards(now_); }

  /// Valid until the next call.
  std::span<const Sweep> step(Vec2d player_to);

  [[nodiscard]] std::int64_t tick() const { return world_.tick(); }

 private:
  stage::World world_;
  std::vector<stage::Hazard> before_, now_;
  std::vector<Sweep> sweeps_;
};

}  // namespace sortie::dodge
