#include "runtime/trace/swept_shape.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/math/trig.hpp"

namespace sortie {

double SweptShape::laser_pace(Vec2d own) const {
  return newborn ? 0 : length(move - own) + length(beam) * to_radians(std::abs(turn));
}

Vec2d SweptShape::beam_at(double before_end) const {
  return turn == 0 ? beam : turned(beam, unit_at_degrees(-turn * before_end));
}

double SweptShape::laser_distance(Vec2d start, Vec2d end, double before_end) const {
  const Vec2d point = end - to + (start - end + move) * before_end;
  const Vec2d along = beam_at(before_end);
  return length(point - along * std::clamp(dot(point, along) / dot(along, along), 0.0, 1.0));
}

Box2d SweptShape::laser_bounds() const {
  const Box2d tips = Box2d{}.with(beam).with(beam_at(1));
  const Box2d path = Box2d::around(from(), to);
  const double radians = to_radians(turn);
  // The tip's arc bulges past its chord.
  return Box2d{path.min + tips.min, path.max + tips.max}.grown(
      length(beam) * std::min(radians * radians / 8, 2.0));
}

double SweptShape::squared_laser_miss(Vec2d start, Vec2d end) const {
  const int samples =
      static_cast<int>(std::min(laser_pace(end - start) / std::max(radius, 1e-9) * 16, 256.0)) + 1;
  double min_distance = laser_distance(start, end, 0);
  for (int sample = 1; sample <= samples && !newborn; ++sample)
    min_distance = std::min(min_distance, laser_distance(start, end, 1.0 * sample / samples));
  return min_distance * min_distance;
}

bool SweptShape::laser_meets(Vec2d start, Vec2d end, double reach) const {
  return gap_closes(laser_pace(end - start), [&](double before_end) {
    return laser_distance(start, end, before_end) - reach;
  });
}

}  // namespace sortie
