#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "runtime/navigation/clearance.hpp"
#include "runtime/navigation/corners.hpp"
#include "runtime/navigation/waypoint.hpp"

namespace sortie::navigation {

/// Where a shortest way can bend, for circles of one radius: the free vertices of a polygon drawn
/// tightly round each corner and obstacle.
class Waypoints {
 public:
  /// Waypoints stay within `limits`.
  Waypoints(std::shared_ptr<const Colliders> colliders, double radius, const Box2d& limits);

  [[nodiscard]] const Colliders& colliders() const { return *colliders_; }
  [[nodiscard]] const Clearance& clearance() const { return clearance_; }
  [[nodiscard]] const Box2d& limits() const { return limits_; }
  /// By rising x.
  [[nodiscard]] std::span<const Corner> corners() const { return corners_; }

  [[nodiscard]] Waypoint size() const { return static_cast<Waypoint>(points_.size()); }
  [[nodiscard]] Vec2d point(Waypoint waypoint) const { return points_[waypoint]; }
  [[nodiscard]] const Bend& bend(Waypoint waypoint) const { return bends_[waypoint]; }

  [[nodiscard]] bool can_stand_at(Vec2d point) const {
    return limits_.contains(point) && clearance_.is_free(point);
  }
  /// The answer is the same both ways round, whatever the rounding.
  [[nodiscard]] bool is_clear_between(Waypoint one, Waypoint other) const {
    return clearance_.is_clear(points_[std::min(one, other)], points_[std::max(one, other)]);
  }

  /// Replaces `found` with at least every waypoint that has a clear line to `eye`.
  void look_round(Vec2d eye, std::vector<Waypoint>& found) const {
    clearance_.look_round(eye, points_, grid_, found);
  }
  /// As `look_round`, but only along the tangents of a bend.
  void look_along(const Bend& bend, std::vector<Waypoint>& found) const {
    clearance_.look_between(bend.point, {-bend.before.y, bend.before.x},
                            {-bend.after.y, bend.after.x}, points_, grid_, found);
  }
  [[nodiscard]] std::optional<Waypoint> any_seen_from(Vec2d eye) const {
    return clearance_.any_seen_from(eye, points_, grid_);
  }
  /// Replaces `found` with at least every waypoint in `box`, in rising order.
  void list_within(const Box2d& box, std::vector<Waypoint>& found) const;

 private:
  std::shared_ptr<const Colliders> colliders_;
  Clearance clearance_;
  Box2d limits_;
  std::vector<Corner> corners_;
  std::vector<Vec2d> points_;  ///< Those of `bends_`, packed for the searches.
  std::vector<Bend> bends_;
  BucketGrid grid_;
};

}  // namespace sortie::navigation
