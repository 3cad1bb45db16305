#include "runtime/navigation/clearance.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "runtime/support/workers.hpp"

namespace sortie::navigation {
namespace {

Vec2d transposed(Vec2d v) { return {v.y, v.x}; }

double squared_distance(Vec2d point, const Collider& segment) {
  const Vec2d away = point - segment.nearest(point);
  return dot(away, away);
}

/// Whether two segments come nearer than `gap`.
bool come_within(const Collider& move, const Collider& other, double gap) {
  if (!Box2d::around(move.from, move.to).grown(gap).overlaps(Box2d::around(other.from, other.to)))
    return false;
  const Vec2d along = move.to - move.from;
  const double first = cross(along, other.from - move.from);
  const double second = cross(along, other.to - move.from);
  const double squared = gap * gap;
  if (first * second > 0 && std::min(first * first, second * second) >= squared * dot(along, along))
    return false;
  const Vec2d across = other.to - other.from;
  if (first * second < 0 &&
      cross(across, move.from - other.from) * cross(across, move.to - other.from) < 0)
    return true;
  return squared_distance(other.from, move) < squared ||
         squared_distance(other.to, move) < squared ||
         squared_distance(move.from, other) < squared || squared_distance(move.to, other) < squared;
}

/// The cell that a coordinate, measured in cells, falls in; -1 or `count` if it is outside.
std::int32_t cell_at(double coordinate, std::uint32_t count) {
  return static_cast<std::int32_t>(std::clamp(coordinate + 1, 0.0, count + 1.0)) - 1;
}

/// Calls `visit` with each cell that a segment passes within `margin` of, in order from its start,
/// until that returns false. The points and the margin are measured in cells.
template <class Visit>
bool walk_cells(const BucketGrid& grid, Vec2d from, Vec2d to, double margin, Visit visit) {
  const bool is_steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
  if (is_steep) {
    from = transposed(from);
    to = transposed(to);
  }
  const std::uint32_t lanes = is_steep ? grid.rows : grid.columns;
  const std::uint32_t depth = is_steep ? grid.columns : grid.rows;
  const double slope = to.x == from.x ? 0 : (to.y - from.y) / (to.x - from.x);
  const double left = std::min(from.x, to.x);
  const double right = std::max(from.x, to.x);
  const std::int32_t first = std::max(cell_at(left - margin, lanes), 0);
  const std::int32_t last = std::min<std::int32_t>(cell_at(right + margin, lanes), lanes - 1);
  for (std::int32_t count = 0; count <= last - first; ++count) {
    const std::int32_t lane = to.x < from.x ? last - count : first + count;
    const double enters = from.y + (std::clamp(lane - margin, left, right) - from.x) * slope;
    const double leaves = from.y + (std::clamp(lane + 1 + margin, left, right) - from.x) * slope;
    const std::int32_t end =
        std::min<std::int32_t>(cell_at(std::max(enters, leaves) + margin, depth), depth - 1);
    for (std::int32_t at = std::max(cell_at(std::min(enters, leaves) - margin, depth), 0);
         at <= end; ++at) {
      if (!visit(is_steep ? lane * grid.columns + at : at * grid.columns + lane)) return false;
    }
  }
  return true;
}

auto adding_to(std::vector<std::uint32_t>& found) {
  return [&found](std::uint32_t item) {
    found.push_back(item);
    return true;
  };
}

}  // namespace

Clearance::Clearance(const Colliders& colliders, double radius)
    : colliders_(colliders.all()),
      radius_(std::max(radius, colliders.least_radius())),
      slack_((colliders.farthest() + radius_) * 1e-6) {
  double lengths = 0;
  double squared_radii = 0;
  for (const Collider& collider : colliders_) {
    lengths += length(collider.to - collider.from);
    squared_radii += collider.radius * collider.radius;
  }

  // The room round the edge holds the waypoints. Cells, and their items, go with the colliders'
  // number.
  const Box2d all = colliders.extent().grown(2 * radius_ + std::sqrt(squared_radii) * 0.1);
  const Vec2d size = all.max - all.min;
  const auto count = std::max(1.0, static_cast<double>(colliders_.size()));
  side_ =
      std::max({std::sqrt(size.x * size.y / count) * 0.7, (size.x + size.y + lengths) / (8 * count),
                std::sqrt(squared_radii / count) / 2, 2 * radius_});
  grid_ = {all.min,
           {1 / side_, 1 / side_},
           static_cast<std::uint32_t>(size.x / side_) + 1,
           static_cast<std::uint32_t>(size.y / side_) + 1};
  grid_.fill(colliders_.size(), [&](std::uint32_t item, auto add) {
    const Collider& collider = colliders_[item];
    walk_cells(grid_, (collider.from - all.min) / side_, (collider.to - all.min) / side_,
               (radius_ + collider.radius) / side_, [&](std::uint32_t cell) {
                 add(cell);
                 return true;
               });
  });
}

bool Clearance::is_clear(Vec2d from, Vec2d to, double slack) const {
  const Collider move{from, to};
  const double per_unit = grid_.cells_per_unit.x;
  std::int64_t tests = 1;
  const bool is_clear =
      walk_cells(grid_, (from - grid_.origin) * per_unit, (to - grid_.origin) * per_unit, 0,
                 [&](std::uint32_t cell) {
                   for (std::uint32_t i = grid_.start[cell]; i < grid_.start[cell + 1]; ++i) {
                     const Collider& collider = colliders_[grid_.items[i]];
                     ++tests;
                     if (come_within(move, collider, radius_ + collider.radius - slack))
                       return false;
                   }
                   return true;
                 });
  collider_tests += tests;
  return is_clear;
}

BucketGrid Clearance::grid_of(std::span<const Vec2d> points) const {
  BucketGrid grid{grid_.origin, grid_.cells_per_unit, grid_.columns, grid_.rows};
  grid.fill_with_boxes(points.size(), [&](std::uint32_t item) {
    return Box2d{points[item], points[item]};
  });
  return grid;
}

/// Shadow casting in one quarter of the view. It goes outwards a lane of cells at a time, and keeps
/// the ranges of slopes that nothing has blocked yet. Here x is ahead, y is aside, and the eye is
/// at 0.
class Clearance::Quadrant {
 public:
  Quadrant(const Clearance& clearance, Vec2d eye, bool is_steep, bool is_backward)
      : clearance_(clearance), eye_(eye), is_steep_(is_steep), sign_(is_backward ? -1 : 1) {}

  struct Slopes {
    double min = -1;
    double max = 1;
  };

  /// Calls `visit` with each point that may be in view within `view`, until that returns false.
  template <class Visit>
  bool sweep(Slopes view, std::span<const Vec2d> points, const BucketGrid& their_grid,
             Visit visit) {
    const BucketGrid& grid = clearance_.grid_;
    const double side = clearance_.side_;
    const Vec2d start = (is_steep_ ? transposed(eye_ - grid.origin) : eye_ - grid.origin) / side;
    const auto lanes = static_cast<std::int32_t>(is_steep_ ? grid.rows : grid.columns);
    const auto depth = static_cast<std::int32_t>(is_steep_ ? grid.columns : grid.rows);
    open_.assign(1, view);
    constexpr double kRounding = 1e-9;  // A point on the edge of a cell may be in either.
    for (std::int32_t lane = std::clamp(cell_at(start.x, lanes), 0, lanes - 1);
         lane >= 0 && lane < lanes && !open_.empty(); lane += sign_) {
      const double far = (sign_ > 0 ? lane + 1 - start.x : start.x - lane);
      const double near = std::max(far - 1, 0.0);
      if (far < 0) break;
      shadows_.clear();
      std::int32_t next = 0;
      for (const Slopes slopes : open_) {
        next = std::max(
            next,
            cell_at(start.y + std::min(slopes.min * near, slopes.min * far) - kRounding, depth));
        const std::int32_t last = std::min(
            cell_at(start.y + std::max(slopes.max * near, slopes.max * far) + kRounding, depth),
            depth - 1);
        for (; next <= last; ++next) {
          const std::uint32_t cell =
              is_steep_ ? lane * grid.columns + next : next * grid.columns + lane;
          collider_tests += 1 + grid.start[cell + 1] - grid.start[cell];
          for (std::uint32_t i = their_grid.start[cell]; i < their_grid.start[cell + 1]; ++i) {
            const std::uint32_t item = their_grid.items[i];
            if (is_lit(local(points[item])) && !visit(item)) return false;
          }
          for (std::uint32_t i = grid.start[cell]; i < grid.start[cell + 1]; ++i) {
            add_shadow(clearance_.colliders_[grid.items[i]],
                       std::max(near * side, clearance_.slack_), far * side);
          }
        }
      }
      for (const Slopes shadow : shadows_) darken(shadow);
    }
    return true;
  }

 private:
  [[nodiscard]] Vec2d local(Vec2d point) const {
    const Vec2d offset = is_steep_ ? transposed(point - eye_) : point - eye_;
    return {offset.x * sign_, offset.y};
  }

  [[nodiscard]] bool is_lit(Vec2d point) const {
    return std::ranges::any_of(open_, [&](Slopes slopes) {
      return point.y >= slopes.min * point.x && point.y <= slopes.max * point.x;
    });
  }

  /// That of the part of a collider which lies in one lane.
  void add_shadow(const Collider& collider, double near, double far) {
    Vec2d from = local(collider.from);
    Vec2d to = local(collider.to);
    if (from.x > to.x) std::swap(from, to);
    double half = clearance_.radius_ + collider.radius - 2 * clearance_.slack_;
    if (far < near) return;
    if (to.x < near || from.x > far) {  // Only its round end reaches in.
      const Vec2d end = to.x < near ? to : from;
      from = to = {std::clamp(end.x, near, far), end.y};
      const double squared = half * half - (end.x - to.x) * (end.x - to.x);
      if (squared <= 0) return;
      half = std::sqrt(squared);
    } else if (from.x < near || to.x > far) {
      const Vec2d along = (to - from) / (to.x - from.x);
      from += along * std::max(near - from.x, 0.0);
      to -= along * std::max(to.x - far, 0.0);
    }
    shadows_.push_back({std::min((from.y - half) / from.x, (to.y - half) / to.x),
                        std::max((from.y + half) / from.x, (to.y + half) / to.x)});
  }

  void darken(Slopes shadow) {
    for (auto at = open_.begin(); at != open_.end() && at->min < shadow.max;) {
      if (at->max <= shadow.min) {
        ++at;
      } else if (at->min <= shadow.min && at->max >= shadow.max) {
        const Slopes before{at->min, shadow.min};
        at->min = shadow.max;
        open_.insert(at, before);
        return;
      } else if (at->min <= shadow.min) {
        (at++)->max = shadow.min;
      } else if (at->max >= shadow.max) {
        (at++)->min = shadow.max;
      } else {
        at = open_.erase(at);
      }
    }
  }

  const Clearance& clearance_;
  Vec2d eye_;
  bool is_steep_;
  int sign_;
  // They keep their storage, so that a step allocates nothing once warm.
  using Lists = std::array<std::vector<Slopes>, 2>;
  std::vector<Slopes>& open_ = per_thread<Lists>()[0];
  std::vector<Slopes>& shadows_ = per_thread<Lists>()[1];
};

void Clearance::look_round(Vec2d eye, std::span<const Vec2d> points, const BucketGrid& their_grid,
                           std::vector<std::uint32_t>& found) const {
  found.clear();
  for (const bool is_steep : {false, true}) {
    for (const bool is_backward : {false, true})
      Quadrant(*this, eye, is_steep, is_backward).sweep({}, points, their_grid, adding_to(found));
  }
}

void Clearance::look_between(Vec2d eye, Vec2d one_way, Vec2d other_way,
                             std::span<const Vec2d> points, const BucketGrid& their_grid,
                             std::vector<std::uint32_t>& found) const {
  const Vec2d middle = one_way + other_way;
  const bool is_steep = std::abs(middle.y) > std::abs(middle.x);
  const auto slope_of = [&](Vec2d way) { return is_steep ? way.x / way.y : way.y / way.x; };
  constexpr double kMargin = 2e-3;  // Wider than what `Bend::is_tangent` lets pass.
  const double min = std::min(slope_of(one_way), slope_of(other_way)) - kMargin;
  const double max = std::max(slope_of(one_way), slope_of(other_way)) + kMargin;
  found.clear();
  Quadrant(*this, eye, is_steep, false).sweep({min, max}, points, their_grid, adding_to(found));
  Quadrant(*this, eye, is_steep, true).sweep({-max, -min}, points, their_grid, adding_to(found));
}

std::optional<std::uint32_t> Clearance::any_seen_from(Vec2d eye, std::span<const Vec2d> points,
                                                      const BucketGrid& their_grid) const {
  std::optional<std::uint32_t> seen;
  const auto goes_on = [&](std::uint32_t item) {
    if (is_clear(eye, points[item])) seen = item;
    return !seen;
  };
  for (const bool is_steep : {false, true}) {
    for (const bool is_backward : {false, true}) {
      if (!Quadrant(*this, eye, is_steep, is_backward).sweep({}, points, their_grid, goes_on))
        return seen;
    }
  }
  return {};
}

}  // namespace sortie::navigation
