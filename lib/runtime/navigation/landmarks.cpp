#include "runtime/navigation/landmarks.hpp"

#include <cmath>

#include "runtime/navigation/frontier.hpp"
#include "runtime/navigation/roadmap.hpp"

namespace sortie::navigation {
namespace {

/// Dijkstra's search. Infinite where no road leads.
std::vector<double> distances_by_road(Roadmap& map, Waypoint source) {
  std::vector<double> distances(map.waypoints().size(), INFINITY);
  Frontier frontier;
  frontier.push(distances[source] = 0, source);
  while (!frontier.empty()) {
    const Frontier::Entry from = frontier.pop();
    const double distance = distances[from.waypoint];
    if (from.cost > static_cast<float>(distance)) continue;
    const std::span<const Roadmap::Road> roads = map.roads_from(from.waypoint);
    collider_tests += std::ssize(roads);
    for (const Roadmap::Road road : roads) {
      if (const double through = distance + road.length; through < distances[road.to])
        frontier.push(distances[road.to] = through, road.to);
    }
  }
  return distances;
}

}  // namespace

// Each landmark is the waypoint that is furthest from those before it, and from the seed.
Landmarks::Landmarks(Roadmap& map, Waypoint seed) : distances_(map.waypoints().size()) {
  std::vector<double> to_nearest = distances_by_road(map, seed);
  std::ranges::replace(to_nearest, double{INFINITY}, -1);
  rounding_ = std::ranges::max(to_nearest) * 1e-6;
  for (std::size_t i = 0; i < kCount; ++i) {
    const auto landmark = std::ranges::max_element(to_nearest) - to_nearest.begin();
    const std::vector<double> distances = distances_by_road(map, static_cast<Waypoint>(landmark));
    for (Waypoint each = 0; each < distances.size(); ++each) {
      distances_[each][i] = static_cast<float>(distances[each]);
      to_nearest[each] = std::min(to_nearest[each], distances[each]);
    }
  }
}

std::optional<Landmarks::Bearings> Landmarks::bearings_of(const Roadmap& map, Vec2d point,
                                                          std::span<const Waypoint> seen) const {
  if (empty() || seen.empty()) return {};
  Bearings bearings;
  bearings.near.fill(INFINITY);
  bearings.far.fill(-INFINITY);
  for (const Waypoint each : seen) {
    if (distances_[each][0] == INFINITY) return {};
    const double last_leg = length(map.waypoints().point(each) - point) - rounding_;
    for (std::size_t i = 0; i < kCount; ++i) {
      const double distance = distances_[each][i];
      bearings.near[i] = std::min(bearings.near[i], static_cast<float>(distance + last_leg));
      bearings.far[i] = std::max(bearings.far[i], static_cast<float>(distance - last_leg));
    }
  }
  return bearings;
}

}  // namespace sortie::navigation
