#include "runtime/navigation/corners.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "runtime/math/trig.hpp"

namespace sortie::navigation {
namespace {

// The most that a polygon turns at a vertex. A way round it is longer than the arc by 2.3% and
// 0.6%; an obstacle's is finer because a whole way can be its arc.
constexpr double kCornerDegrees = 30;
constexpr double kObstacleDegrees = 15;

}  // namespace

std::vector<Corner> corners_of(std::span<const Collider> colliders, double radius) {
  std::vector<Corner> corners;
  // The x and y at which a wall ends, and the degrees at which it leaves that point.
  std::vector<std::tuple<double, double, double>> ends;
  for (const Collider& collider : colliders) {
    if (collider.from == collider.to) {
      corners.push_back({collider.from, radius + collider.radius});
      continue;
    }
    ends.emplace_back(collider.from.x, collider.from.y, degrees_of(collider.to - collider.from));
    ends.emplace_back(collider.to.x, collider.to.y, degrees_of(collider.from - collider.to));
  }
  std::ranges::sort(ends);
  const auto place_of = [&](std::size_t i) {
    return Vec2d{std::get<0>(ends[i]), std::get<1>(ends[i])};
  };
  for (std::size_t i = 0, first = 0; i < ends.size(); ++i) {
    const bool is_last = i + 1 == ends.size() || place_of(i + 1) != place_of(i);
    const double opens = std::get<2>(ends[i]);
    const double closes = is_last ? std::get<2>(ends[first]) + 360 : std::get<2>(ends[i + 1]);
    // A corner juts out where its walls leave more than a half turn open.
    if (closes - opens > 180 + 1e-6)
      corners.push_back({place_of(i), radius, opens + 90, closes - 90, false});
    if (is_last) first = i + 1;
  }
  return corners;
}

bool Bend::can_be_first_from(Vec2d end, double radius) const {
  // No line from between a polygon and its arc is a tangent.
  const Vec2d along = end - point;
  const double near = 2.5 * half_side + radius;
  return is_tangent(along) || dot(along, along) <= near * near;
}

void CornerWrapper::begin(const Corner& corner, double radius, double slack) {
  corner_ = corner;
  radius_ = radius;
  slack_ = slack;
  normals_.assign({corner.first_degrees, corner.last_degrees});
}

bool CornerWrapper::face(const Collider& other) {
  const Vec2d way = other.nearest(corner_.center) - corner_.center;
  const double gap = length(way) - other.radius;
  if (gap < corner_.reach + radius_ - slack_ ||
      gap > corner_.reach * kBulge + radius_ + 0.04 * (other.radius + radius_))
    return false;
  const double first = corner_.first_degrees;
  const double degrees = first + std::fmod(degrees_of(way) - first + 720, 360);
  if (degrees >= corner_.last_degrees) return false;
  add_side(degrees);
  return true;
}

void CornerWrapper::face_all(const Colliders& colliders) {
  colliders.near(corner_.center, corner_.center, corner_.reach * kBulge + radius_,
                 [&](const Collider& other) { face(other); });
}

std::span<const Bend> CornerWrapper::wrap() {
  const double step = corner_.is_obstacle ? kObstacleDegrees : kCornerDegrees;
  const auto [center, reach] = std::pair(corner_.center, corner_.reach);
  std::ranges::sort(normals_);
  bends_.clear();
  for (std::size_t i = 1; i < normals_.size(); ++i) {
    const double span = normals_[i] - normals_[i - 1];
    const auto sides = static_cast<int>(std::ceil(span / step - 1e-6));
    Vec2d before = unit_at_degrees(normals_[i - 1]);
    for (int side = 1; side <= sides; ++side) {
      const Vec2d after = unit_at_degrees(normals_[i - 1] + span * side / sides);
      const Vec2d point = center + (before + after) * (reach / (1 + dot(before, after)));
      bends_.push_back({point, before, after, length(point - center - before * reach)});
      before = after;
    }
  }
  return bends_;
}

}  // namespace sortie::navigation
