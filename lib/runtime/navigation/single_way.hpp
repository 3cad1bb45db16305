#pragma once

#include <cstdint>
#include <vector>

#include "runtime/navigation/roadmap.hpp"

namespace sortie::navigation {

/// One straight part of a shortest way.
struct Leg {
  Waypoint from = kGoal;
  Waypoint next = kGoal;
  float distance = 0;  ///< From `from` all the way to the goal.
};

/// Appends the legs of the shortest way from `start` to `goal` whose first bend is not `not_this`,
/// from that bend on. Appends nothing if there is no way. Returns how many waypoints it visited.
///
/// It is an A* search, whose legs are to the bit those of Dijkstra's search from the goal.
std::int64_t find_single_way(Roadmap& map, Vec2d start, Vec2d goal, Waypoint not_this,
                             std::vector<Leg>& legs);

}  // namespace sortie::navigation
