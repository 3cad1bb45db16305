#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "runtime/spatial/colliders.hpp"

namespace sortie::scene {

/// The ground that a circle will cover, from where it is and along some bends.
struct Lane {
  /// The point of a lane's middle line that is nearest to some other point.
  struct Foot {
    double distance = INFINITY;  ///< From that other point.
    double along = 0;            ///< From the start of the lane.
    Vec2d direction;             ///< Of the lane there.
  };

  Vec2d start;
  std::span<const Vec2d> bends;
  double radius = 0;

  [[nodiscard]] double full_length() const {
    double sum = 0;
    for (Vec2d from = start; const Vec2d to : bends) sum += length(to - std::exchange(from, to));
    return sum;
  }

  /// Only the lane's first `max_along` counts.
  [[nodiscard]] Foot foot_of(Vec2d point, double max_along = INFINITY) const {
    Foot best{length(point - start)};
    double along = 0;
    for (Vec2d from = start; const Vec2d to : bends) {
      if (along >= max_along) break;
      const double size = length(to - from);
      const Vec2d direction = normalized(to - from);
      const double part =
          std::clamp(dot(point - from, direction), 0.0, std::min(size, max_along - along));
      if (const double distance = length(point - from - direction * part); distance < best.distance)
        best = {distance, along + part, direction};
      along += size;
      from = to;
      ++collider_tests;
    }
    return best;
  }
};

}  // namespace sortie::scene
