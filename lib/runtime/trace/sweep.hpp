#pragma once

#include <cstdint>

#include "runtime/math/box.hpp"

namespace sortie {

/// A bullet's passage through one step: a circle that moves evenly. Hits, heat maps and `dodge` all
/// judge by these.
struct Sweep {
  std::uint64_t id = 0;  ///< The bullet's, for its whole life. Ids rise in order of birth.
  Vec2d to;
  Vec2d move;  ///< Zero for a newborn.
  double radius = 0;
  bool newborn = false;  ///< It exists only at the step's last moment.
  bool gone = false;     ///< This was its last step.
  bool certain = false;  ///< With fire held, it happens exactly so whatever the player does.

  [[nodiscard]] Vec2d from() const { return to - move; }

  /// Holds all that is within `reach` of the bullet's edge.
  [[nodiscard]] Box2d bounds(double reach) const {
    return Box2d::around(from(), to).grown(radius).grown(reach);
  }

  /// The square of the least distance from the bullet's centre to a point that moves evenly from
  /// `start` to `end` in the same step.
  [[nodiscard]] double squared_miss(Vec2d start, Vec2d end) const {
    const Vec2d last = to - end;
    if (newborn) return dot(last, last);
    const Vec2d first = from() - start;
    const Vec2d way = last - first;
    const double approach = -dot(first, way);
    if (approach <= 0) return dot(first, first);
    const double pace = dot(way, way);
    return approach >= pace ? dot(last, last) : cross(first, way) * cross(first, way) / pace;
  }

  /// Whether such a point comes within `reach` of the bullet's edge.
  [[nodiscard]] bool meets(Vec2d start, Vec2d end, double reach) const {
    return squared_miss(start, end) <= (radius + reach) * (radius + reach);
  }
};

}  // namespace sortie
