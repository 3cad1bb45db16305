#pragma once

#include "runtime/math/box.hpp"
#include "runtime/trace/swept_shape.hpp"

namespace sortie::stage {

/// A still part of the field that a game names: all within `radius` of a box. A circle's box has
/// no size, and a plain box has no radius.
struct Zone {
  Box2d box;
  double radius = 0;

  [[nodiscard]] Box2d bounds() const { return box.grown(radius); }
  /// Whether the shape touches the zone at any moment of its step.
  [[nodiscard]] bool is_swept_by(const SweptShape& shape) const;
  /// The share of its move after which a circle that sweeps the zone first touches it.
  [[nodiscard]] double first_touch(const SweptShape& circle) const;
};

}  // namespace sortie::stage
