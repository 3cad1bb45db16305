#pragma once

#include "sortie/core/vec2.hpp"

namespace sortie {

/// A scale, turn, skew and shift of the plane: where it takes the two axes and the origin.
struct Affine {
  Vec2d x{1, 0};
  Vec2d y{0, 1};
  Vec2d origin;

  static constexpr Affine shift(Vec2d by) { return {.origin = by}; }
  static constexpr Affine scale(Vec2d by) { return {{by.x, 0}, {0, by.y}}; }

  constexpr Vec2d operator()(Vec2d point) const { return origin + (x * point.x + y * point.y); }
  /// `inner` first, and then this.
  constexpr Affine operator*(const Affine& inner) const {
    return {x * inner.x.x + y * inner.x.y, x * inner.y.x + y * inner.y.y, (*this)(inner.origin)};
  }
  [[nodiscard]] constexpr double determinant() const { return cross(x, y); }
  /// The determinant must not be 0.
  [[nodiscard]] constexpr Affine inverse() const {
    Affine back{Vec2d{y.y, -x.y} / determinant(), Vec2d{-y.x, x.x} / determinant()};
    back.origin = back(origin) * -1.0;
    return back;
  }
};

}  // namespace sortie
