#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/navigation/single_way.hpp"

namespace sortie::navigation {

/// The shortest ways to one target within a region, which all who make for it share.
///
/// At first each way is found when it is asked for. Once that has cost about as much as finding
/// them all, or once the target moves, a table holds the way from every waypoint. Both give the
/// same ways, to the bit.
///
/// While the target moves, the ways near it are mended often and those far from it seldom, so that
/// none is out of date by more than a sixteenth of its length. Once it rests, all are exact.
class Flow {
 public:
  explicit Flow(Region region) : region_(region) {}

  [[nodiscard]] Region region() const { return region_; }

  /// Call once a tick, before the rest.
  void follow(Roadmap& map, Vec2d target);

  /// Frees the ways, until the next `follow`.
  void forget();

  /// The target, or the nearest that the region comes to it.
  [[nodiscard]] Vec2d goal() const { return goal_; }
  [[nodiscard]] bool is_exact() const { return is_exact_; }
  /// Goes up whenever the ways start afresh for a target at rest.
  [[nodiscard]] std::uint32_t version() const { return version_; }

  /// The first bend on the way from a point, other than `not_this`. Nothing if there is no way.
  std::optional<Waypoint> first_from(Roadmap& map, Vec2d point, Waypoint not_this);

  // These take a waypoint that `first_from` or `after` has given in this version.
  [[nodiscard]] bool leads_on_from(Waypoint waypoint) const {
    return !has_table() || distance_[waypoint] != INFINITY;
  }
  [[nodiscard]] Waypoint after(Waypoint waypoint) const {
    return has_table() ? next_[waypoint] : leg_from(waypoint).next;
  }
  [[nodiscard]] double distance_from(Waypoint waypoint) const {
    return has_table() ? distance_[waypoint] : leg_from(waypoint).distance;
  }

 private:
  [[nodiscard]] bool has_table() const { return !distance_.empty(); }
  [[nodiscard]] const Leg& leg_from(Waypoint waypoint) const;
  /// Dijkstra's search, out to `reach`. Ways beyond that are kept, and made `lag` longer.
  void fill_table(Roadmap& map, float reach = INFINITY, float lag = 0);

  Region region_;
  Vec2d target_;
  Vec2d goal_;
  Vec2d goal_found_for_;    ///< Where the target was then.
  double travelled_ = 0;    ///< By the goal, since the ways were exact.
  double searched_at_ = 0;  ///< What `travelled_` was at the last search.
  bool has_goal_ = false;
  bool is_exact_ = false;
  std::uint32_t version_ = 0;

  std::vector<Leg> legs_;    ///< Of the single ways found so far, by rising waypoint.
  mutable Leg last_leg_;     ///< The one of those that was last asked for.
  std::int64_t visits_ = 0;  ///< To waypoints, in finding those.

  // The table, by waypoint.
  std::vector<float> distance_;
  std::vector<Waypoint> next_;
};

}  // namespace sortie::navigation
