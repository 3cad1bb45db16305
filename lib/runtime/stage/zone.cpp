#include "runtime/stage/zone.hpp"

#include <algorithm>

namespace sortie::stage {
namespace {

/// From the segment that runs from `start` along `way` to the nearest point of `box`.
double distance_to_box(Vec2d start, Vec2d way, const Box2d& box) {
  const Vec2d end = start + way;
  const double squared_length = dot(way, way);
  double nearest = std::min(length(start - box.clamp(start)), length(end - box.clamp(end)));
  if (squared_length == 0) return nearest;
  bool has_left = false;
  bool has_right = false;
  for (const Vec2d corner :
       {box.min, box.max, Vec2d{box.min.x, box.max.y}, Vec2d{box.max.x, box.min.y}}) {
    const Vec2d offset = corner - start;
    has_left |= cross(way, offset) <= 0;
    has_right |= cross(way, offset) >= 0;
    nearest = std::min(
        nearest, length(offset - way * std::clamp(dot(offset, way) / squared_length, 0.0, 1.0)));
  }
  // No axis of the box or of the segment parts them.
  return has_left && has_right && Box2d::around(start, end).overlaps(box) ? 0 : nearest;
}

}  // namespace

bool Zone::is_swept_by(const SweptShape& shape) const {
  if (!shape.bounds(radius).overlaps(box)) return false;
  const double reach = radius + shape.radius;
  if (!shape.is_laser()) return distance_to_box(shape.from(), shape.move, box) <= reach;
  return SweptShape::gap_closes(shape.laser_pace({}), [&](double before_end) {
    return distance_to_box(shape.to - shape.move * before_end, shape.beam_at(before_end), box) -
           reach;
  });
}

double Zone::first_touch(const SweptShape& circle) const {
  // Coarse enough that the share which is found still touches after any rounding.
  constexpr int kHalvings = 20;
  double misses = 0;
  double touches = 1;
  for (int halving = 0; halving < kHalvings; ++halving) {
    const double share = (misses + touches) / 2;
    const double gap = distance_to_box(circle.from(), circle.move * share, box);
    (gap <= radius + circle.radius ? touches : misses) = share;
  }
  return std::min(2 * touches - misses, 1.0);
}

}  // namespace sortie::stage
