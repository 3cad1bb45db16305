#pragma once

#include <algorithm>

#include "sortie/core/vec2.hpp"

namespace sortie {

/// An axis-aligned box that includes its edges. `Point` is anything with an `x` and a `y`: a vector
/// in the world, or a cell of a grid.
template <class Point>
struct Box {
  using Coordinate = decltype(Point::x);

  Point min;
  Point max;

  /// The smallest box that holds both points.
  static constexpr Box around(Point a, Point b) { return Box{a, a}.with(b); }

  [[nodiscard]] constexpr Box with(Point p) const {
    return {{std::min(min.x, p.x), std::min(min.y, p.y)},
            {std::max(max.x, p.x), std::max(max.y, p.y)}};
  }
  [[nodiscard]] constexpr Box with(const Box& other) const {
    return with(other.min).with(other.max);
  }
  [[nodiscard]] constexpr Box grown(Coordinate margin) const {
    return {{min.x - margin, min.y - margin}, {max.x + margin, max.y + margin}};
  }

  /// The point of the box that is nearest to `p`.
  [[nodiscard]] constexpr Point clamp(Point p) const {
    return {std::clamp(p.x, min.x, max.x), std::clamp(p.y, min.y, max.y)};
  }
  [[nodiscard]] constexpr bool contains(Point p) const {
    return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y;
  }
  [[nodiscard]] constexpr bool overlaps(const Box& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
           other.min.y <= max.y;
  }

  friend constexpr bool operator==(const Box&, const Box&) = default;
};

using Box2d = Box<Vec2d>;

}  // namespace sortie
