#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runtime/spatial/bucket_grid.hpp"
#include "runtime/spatial/colliders.hpp"

namespace sortie::navigation {

/// Where a circle of one radius can stand, and which straight moves it can make.
class Clearance {
 public:
  /// The colliders outlive this.
  Clearance(const Colliders& colliders, double radius);

  /// A point is given a little size, so that a way round a corner has a side.
  [[nodiscard]] double radius() const { return radius_; }
  /// An overlap of less than this is rounding, so a door that just fits is open.
  [[nodiscard]] double slack() const { return slack_; }

  [[nodiscard]] bool is_clear(Vec2d from, Vec2d to) const { return is_clear(from, to, slack_); }
  /// With less slack than usual.
  [[nodiscard]] bool is_clear(Vec2d from, Vec2d to, double slack) const;
  [[nodiscard]] bool is_free(Vec2d point) const { return is_clear(point, point); }

  /// Sorts points into the cells that `look_round` walks.
  [[nodiscard]] BucketGrid grid_of(std::span<const Vec2d> points) const;
  /// Replaces `found` with those of the points that may be in clear view of `eye`: all that are,
  /// and few that are not. It looks no further than the walls let it.
  void look_round(Vec2d eye, std::span<const Vec2d> points, const BucketGrid& their_grid,
                  std::vector<std::uint32_t>& found) const;
  /// As `look_round`, but only along the lines between two that are at most 30 degrees apart, both
  /// forwards and backwards.
  void look_between(Vec2d eye, Vec2d one_way, Vec2d other_way, std::span<const Vec2d> points,
                    const BucketGrid& their_grid, std::vector<std::uint32_t>& found) const;
  /// One of the points that are in clear view of `eye`.
  [[nodiscard]] std::optional<std::uint32_t> any_seen_from(Vec2d eye, std::span<const Vec2d> points,
                                                           const BucketGrid& their_grid) const;

 private:
  class Quadrant;

  std::span<const Collider> colliders_;
  double radius_ = 0;
  double slack_ = 0;
  double side_ = 0;  ///< The side of a cell.
  BucketGrid grid_;  ///< Each collider is in every cell that it comes within the radius of.
};

}  // namespace sortie::navigation
