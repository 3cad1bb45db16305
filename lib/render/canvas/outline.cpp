#include "render/canvas/outline.hpp"

#include <algorithm>
#include <array>

#include "runtime/math/trig.hpp"

namespace sortie::canvas {
namespace {

constexpr int kCircleSteps = 192;

const std::array<Vec2d, kCircleSteps>& unit_circle() {
  static const auto points = [] {
    std::array<Vec2d, kCircleSteps> circle;
    for (int i = 0; i < kCircleSteps; ++i) circle[i] = unit_at_degrees(360.0 * i / kCircleSteps);
    return circle;
  }();
  return points;
}

/// Steps of `unit_circle` from corner to corner, for an error under a tenth of a pixel.
int circle_stride(double radius) {
  if (radius < 2) return 16;
  if (radius < 5) return 12;
  if (radius < 18) return 6;
  return radius < 70 ? 3 : 1;
}

/// A stroke's sides lie along this, so that it winds as a disc does and the two add up.
Vec2d outward(Vec2d heading) { return {heading.y, -heading.x}; }

}  // namespace

void Outline::clear() {
  points_.clear();
  ends_.clear();
}

void Outline::add_polygon(std::span<const Vec2d> corners) {
  points_.insert(points_.end(), corners.begin(), corners.end());
  close();
}

void Outline::add_disc(Vec2d center, double radius) { add_circle(center, radius, 1); }
void Outline::add_hole(Vec2d center, double radius) { add_circle(center, radius, -1); }

void Outline::add_circle(Vec2d center, double radius, double turn) {
  const auto& circle = unit_circle();
  const int stride = circle_stride(radius);
  // The corners lie a little outside, so that the polygon has the circle's area.
  const double reach = radius * std::sqrt(2 * kPi * stride / kCircleSteps / circle[stride].y);
  points_.resize(points_.size() + kCircleSteps / stride);
  auto corner = points_.end() - kCircleSteps / stride;
  for (int i = 0; i < kCircleSteps; i += stride) {
    *corner++ = center + Vec2d{circle[i].x, circle[i].y * turn} * reach;
  }
  close();
}

/// The points strictly between two unit vectors, turning from +x towards +y, by halving.
void Outline::add_arc(Vec2d center, Vec2d from, Vec2d to, double radius) {
  if ((1 - dot(from, to)) * radius < 0.3) return;
  const Vec2d middle = normalized(outward(to - from));
  add_arc(center, from, middle, radius);
  points_.push_back(center + middle * radius);
  add_arc(center, middle, to, radius);
}

void Outline::add_joint(Vec2d at, Vec2d before, Vec2d after, double radius) {
  const double straightness = dot(before, after);
  if (straightness > 0.7) {
    points_.push_back(at + outward(before + after) * (radius / (1 + straightness)));
    return;
  }
  points_.push_back(at + outward(before) * radius);
  if (cross(before, after) >= 0) add_arc(at, outward(before), outward(after), radius);
  points_.push_back(at + outward(after) * radius);
}

/// One side of `spine_`, and the end that it comes to.
void Outline::add_side(double radius, Ends ends) {
  Vec2d heading = normalized(spine_[1] - spine_[0]);
  const Vec2d closing = normalized(spine_.front() - spine_.back());
  if (ends == Ends::closed) {
    add_joint(spine_[0], closing, heading, radius);
  } else {
    points_.push_back(spine_[0] + outward(heading) * radius);
  }
  for (std::size_t i = 1; i + 1 < spine_.size(); ++i) {
    const Vec2d next = normalized(spine_[i + 1] - spine_[i]);
    add_joint(spine_[i], heading, next, radius);
    heading = next;
  }
  if (ends == Ends::closed) {
    add_joint(spine_.back(), heading, closing, radius);
    close();
    return;
  }
  points_.push_back(spine_.back() + outward(heading) * radius);
  if (ends == Ends::round) add_arc(spine_.back(), outward(heading), -outward(heading), radius);
}

void Outline::add_stroke(std::span<const Vec2d> points, double width, Ends ends) {
  const auto apart = [](Vec2d a, Vec2d b) { return dot(a - b, a - b) > 1e-6; };
  spine_.clear();
  for (const Vec2d point : points) {
    if (spine_.empty() || apart(point, spine_.back())) spine_.push_back(point);
  }
  if (ends == Ends::closed && spine_.size() > 1 && !apart(spine_.front(), spine_.back())) {
    spine_.pop_back();
  }
  if (spine_.size() == 1 && ends != Ends::flat) add_disc(spine_[0], width / 2);
  if (spine_.size() < 2) return;

  add_side(width / 2, ends);
  std::reverse(spine_.begin(), spine_.end());
  add_side(width / 2, ends);
  if (ends != Ends::closed) close();
}

}  // namespace sortie::canvas
