#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "runtime/navigation/clearance.hpp"

namespace sortie::navigation {

using Waypoint = std::uint32_t;
/// A part of the free ground that is cut off from the others.
using Region = std::uint32_t;
inline constexpr Region kNoRegion = UINT32_MAX;

/// Buffers for the searches, which carry nothing from one to the next.
struct SearchScratch {
  std::vector<Waypoint> in_view;
  std::vector<std::pair<double, std::uint32_t>> queue;
  std::vector<std::pair<double, Vec2d>> shore;
};

/// A visibility graph for circles of one radius. A shortest way bends only round corners and
/// obstacles, so the waypoints are the corners of a polygon drawn tightly round each, and a road
/// joins two of them if it touches both without cutting in.
class Roadmap {
 public:
  struct Road {
    Waypoint to = 0;
    float length = 0;
  };

  /// Waypoints stay within `limits`. `meanwhile` is called often, and may throw to give up.
  Roadmap(std::shared_ptr<const Colliders> colliders, double radius, const Box2d& limits,
          const std::function<void()>& meanwhile);

  [[nodiscard]] const Clearance& clearance() const { return clearance_; }
  [[nodiscard]] std::span<const Vec2d> waypoints() const { return points_; }
  [[nodiscard]] std::span<const Road> roads_from(Waypoint waypoint) const {
    return std::span(roads_).subspan(first_road_[waypoint],
                                     first_road_[waypoint + 1] - first_road_[waypoint]);
  }

  /// Fills `scratch.in_view` with at least every waypoint that has a clear line to `eye`.
  void look_round(Vec2d eye, SearchScratch& scratch) const {
    clearance_.look_round(eye, points_, grid_, scratch.in_view);
  }
  /// Whether a shortest way from or to `point` could have its first bend at the waypoint.
  [[nodiscard]] bool can_bend_at(Waypoint waypoint, Vec2d point) const;

  /// `kNoRegion` in a wall, or in a room with no corner to go round.
  [[nodiscard]] Region region_at(Vec2d point, SearchScratch& scratch) const;
  /// The point of a region that is nearest to `target`.
  [[nodiscard]] Vec2d nearest_in(Region region, Vec2d target, SearchScratch& scratch) const;
  /// Where a circle comes to rest if it keeps pressing towards `target`.
  [[nodiscard]] Vec2d press_towards(Vec2d from, Vec2d target) const;
  /// `point`, moved out of whatever it overlaps.
  [[nodiscard]] Vec2d freed(Vec2d point) const;

 private:
  /// The outward normals of the polygon's two sides that meet at a waypoint.
  struct Bend {
    Vec2d before, after;
    double half_side = 0;
  };

  void wrap_corners();
  void wrap(Vec2d center, double reach, double first_degrees, double last_degrees, double step);
  void lay_roads(const std::function<void()>& meanwhile);
  [[nodiscard]] bool is_tangent(Waypoint waypoint, Vec2d along) const;

  std::shared_ptr<const Colliders> colliders_;
  Clearance clearance_;
  Box2d limits_;
  std::vector<Vec2d> points_;
  std::vector<Bend> bends_;
  std::vector<Region> regions_;
  BucketGrid grid_;
  std::vector<std::uint32_t> first_road_;
  std::vector<Road> roads_;
};

}  // namespace sortie::navigation
