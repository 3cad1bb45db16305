#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "runtime/navigation/waypoints.hpp"

namespace sortie::navigation {

/// A part of the free ground that is cut off from the others, named by any one of its waypoints.
using Region = Waypoint;
inline constexpr Region kNoRegion = UINT32_MAX;

/// Which waypoints are joined by a chain of clear lines. It explores only as far as each question
/// needs, and no answer depends on those before it.
class Regions {
 public:
  explicit Regions(std::size_t waypoints);

  /// `meanwhile` is called often, and may throw to give up.
  bool are_joined(const Waypoints& waypoints, Waypoint one, Waypoint other,
                  const std::function<void()>& meanwhile);

 private:
  /// A waypoint, in a set of those that are known to be joined.
  struct Member {
    Waypoint parent = 0;
    Waypoint next = 0;             ///< The members of a set form a ring.
    std::uint32_t unexplored = 1;  ///< Of a set's root: how many members have not looked round.
    bool is_explored = false;
  };

  Waypoint root_of(Waypoint waypoint);

  std::vector<Member> members_;
};

}  // namespace sortie::navigation
