#include "runtime/navigation/regions.hpp"

#include <array>
#include <utility>

#include "runtime/navigation/frontier.hpp"
#include "runtime/support/workers.hpp"

namespace sortie::navigation {
namespace {

struct RegionBuffers {
  std::array<Frontier, 2> frontiers;
  std::vector<Waypoint> in_view;
};

}  // namespace

Regions::Regions(std::size_t waypoints) : members_(waypoints) {
  for (Waypoint each = 0; each < waypoints; ++each) members_[each] = {each, each};
}

Waypoint Regions::root_of(Waypoint waypoint) {
  while (members_[waypoint].parent != waypoint)
    waypoint = members_[waypoint].parent = members_[members_[waypoint].parent].parent;
  return waypoint;
}

// The set with less left to explore grows towards the other, until they meet or it is complete.
bool Regions::are_joined(const Waypoints& waypoints, Waypoint one, Waypoint other,
                         const std::function<void()>& meanwhile) {
  if (root_of(one) == root_of(other)) return true;
  auto& [frontiers, in_view] = per_thread<RegionBuffers>();
  for (Frontier& frontier : frontiers) frontier.clear();
  const std::array ends{one, other};
  while (root_of(one) != root_of(other)) {
    const int side =
        members_[root_of(other)].unexplored < members_[root_of(one)].unexplored ? 1 : 0;
    const Waypoint root = root_of(ends[side]);
    if (members_[root].unexplored == 0) return false;

    Frontier& frontier = frontiers[side];
    const Vec2d aim = waypoints.point(ends[1 - side]);
    const auto offer = [&](Waypoint each) {
      if (!members_[each].is_explored) frontier.push(length(waypoints.point(each) - aim), each);
    };
    if (frontier.empty()) {
      offer(root);
      for (Waypoint each = members_[root].next; each != root; each = members_[each].next)
        offer(each);
    }
    const Waypoint from = frontier.pop().waypoint;
    members_[from].is_explored = true;
    --members_[root].unexplored;
    waypoints.look_round(waypoints.point(from), in_view);
    collider_tests += std::ssize(in_view);
    for (const Waypoint to : in_view) {
      const Waypoint joining = root_of(to);
      if (joining == root || !waypoints.is_clear_between(from, to)) continue;
      members_[joining].parent = root;
      members_[root].unexplored += members_[joining].unexplored;
      std::swap(members_[root].next, members_[joining].next);
      offer(to);
    }
    meanwhile();
  }
  return true;
}

}  // namespace sortie::navigation
