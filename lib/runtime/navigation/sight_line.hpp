#pragma once

#include "runtime/navigation/clearance.hpp"

namespace sortie::navigation {

/// A line that was found clear with room to spare, which saves testing the walls again on each tick
/// of a walk along it. It changes no answer.
class SightLine {
 public:
  /// Whether the line shows that a circle's move is clear.
  [[nodiscard]] bool covers(float radius, Vec2d from, Vec2d to) const {
    if (radius != radius_ || to != line_.to) return false;
    const Vec2d aside = from == to ? Vec2d{} : from - line_.nearest(from);
    return dot(aside, aside) < spare_ * spare_;
  }

  /// Takes the move as its line, if that has room to spare. Returns whether it did.
  bool try_to_cover(const Clearance& clearance, float radius, Vec2d from, Vec2d to) {
    if (!clearance.is_clear(from, to, clearance.slack() / 2)) return false;
    line_ = {from, to};
    radius_ = radius;
    spare_ = clearance.slack() * 0.45;
    return true;
  }

 private:
  Collider line_;
  float radius_ = 0;
  double spare_ = 0;
};

}  // namespace sortie::navigation
