#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/navigation/roadmap.hpp"

namespace sortie::navigation {

/// In place of a waypoint: the goal itself.
inline constexpr Waypoint kGoal = UINT32_MAX;

/// The shortest way to one target from every waypoint of a region, which all who make for it share.
/// While the target moves, the ways near it are mended often and those far from it seldom, so that
/// none is out of date by more than a sixteenth of its length. Once it rests, all are exact.
class Flow {
 public:
  explicit Flow(Region region) : region_(region) {}

  /// Call once a tick, before the rest.
  void follow(const Roadmap& map, Vec2d target, SearchScratch& scratch);

  /// Frees the tables, until the next `follow`.
  void forget() {
    distance_ = std::vector<float>();
    next_ = std::vector<Waypoint>();
    is_exact_ = false;
  }

  /// The target, or the nearest that the region comes to it.
  [[nodiscard]] Vec2d goal() const { return goal_; }
  [[nodiscard]] bool is_exact() const { return is_exact_; }
  /// Goes up whenever every way has been found afresh for a target at rest.
  [[nodiscard]] std::uint32_t version() const { return version_; }

  /// The first bend on the way from a point, other than `not_this`. Nothing if there is no way.
  [[nodiscard]] std::optional<Waypoint> first_from(const Roadmap& map, Vec2d point,
                                                   Waypoint not_this, SearchScratch& scratch) const;
  [[nodiscard]] bool leads_on_from(Waypoint waypoint) const {
    return distance_[waypoint] != INFINITY;
  }
  [[nodiscard]] Waypoint after(Waypoint waypoint) const { return next_[waypoint]; }
  [[nodiscard]] double distance_from(Waypoint waypoint) const { return distance_[waypoint]; }

 private:
  /// Dijkstra's search, out to `reach`. Ways beyond that are kept, and made `lag` longer.
  void search(const Roadmap& map, float reach, float lag, SearchScratch& scratch);

  Region region_;
  Vec2d target_;
  Vec2d goal_;
  Vec2d goal_found_for_;    ///< Where the target was then.
  double travelled_ = 0;    ///< By the goal, since the ways were exact.
  double searched_at_ = 0;  ///< What `travelled_` was at the last search.
  bool is_exact_ = false;
  std::uint32_t version_ = 0;
  std::vector<float> distance_;
  std::vector<Waypoint> next_;
};

}  // namespace sortie::navigation
