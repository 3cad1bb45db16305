#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "runtime/navigation/landmarks.hpp"
#include "runtime/navigation/regions.hpp"
#include "runtime/navigation/waypoints.hpp"

namespace sortie::navigation {

/// A visibility graph for circles of one radius. A road joins two waypoints if it is clear, and
/// touches both their polygons without cutting in. A waypoint's roads are laid at first use, and
/// are the same whenever that is. Use a roadmap from one thread at a time.
class Roadmap {
 public:
  struct Road {
    Waypoint to = 0;
    float length = 0;
  };

  /// Waypoints stay within `limits`.
  Roadmap(std::shared_ptr<const Colliders> colliders, double radius, const Box2d& limits);

  /// From now on `meanwhile` is called often during long work. It may throw to give up.
  void watch(std::function<void()> meanwhile) { meanwhile_ = std::move(meanwhile); }

  [[nodiscard]] const Waypoints& waypoints() const { return waypoints_; }
  [[nodiscard]] const Clearance& clearance() const { return waypoints_.clearance(); }

  /// The roads last until the next call.
  std::span<const Road> roads_from(Waypoint waypoint) {
    if (runs_[waypoint].first == kNotLaid) lay_roads(waypoint);
    return std::span(roads_).subspan(runs_[waypoint].first, runs_[waypoint].count);
  }

  /// Empty until the searches have cost about as much as placing them does.
  [[nodiscard]] const Landmarks& landmarks() const { return landmarks_; }
  /// Notes that a search, whose way passes `on_its_way`, has visited so many waypoints.
  void note_search(std::int64_t visits, Waypoint on_its_way);

  /// `kNoRegion` in a wall, or in a room with no corner to go round.
  [[nodiscard]] Region region_at(Vec2d point) const;
  bool is_same_region(Region one, Region other) {
    return one != kNoRegion && regions_.are_joined(waypoints_, one, other, meanwhile_);
  }
  /// The point of a region that is nearest to `target`.
  Vec2d nearest_in(Region region, Vec2d target);
  /// Where a circle comes to rest if it keeps pressing towards `target`.
  [[nodiscard]] Vec2d press_towards(Vec2d from, Vec2d target) const;
  /// `point`, moved out of whatever it overlaps.
  [[nodiscard]] Vec2d freed(Vec2d point) const;

 private:
  static constexpr std::uint32_t kNotLaid = UINT32_MAX;

  /// Where a waypoint's roads lie in `roads_`.
  struct Run {
    std::uint32_t first = kNotLaid;
    std::uint32_t count = 0;
  };

  void lay_roads(Waypoint from);
  Vec2d nearest_waypoint_in(Region region, Vec2d target);

  Waypoints waypoints_;
  Regions regions_;
  std::vector<Run> runs_;
  std::vector<Road> roads_;
  Waypoint laid_ = 0;  ///< How many waypoints have their roads.
  std::int64_t visits_ = 0;
  Landmarks landmarks_;
  std::vector<Waypoint> found_;  ///< A buffer.
  std::function<void()> meanwhile_ = [] {};
};

}  // namespace sortie::navigation
