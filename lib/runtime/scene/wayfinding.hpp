#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "runtime/navigation/flow.hpp"

namespace sortie::scene {

/// An agent's progress along its way.
struct Wayfinding {
  static constexpr std::uint32_t kNoRoute = UINT32_MAX;

  Vec2 expected;                   ///< The agent's next position, if nothing turns it aside.
  std::uint32_t route = kNoRoute;  ///< `kNoRoute` while the target is in clear view.
  navigation::Waypoint waypoint = navigation::kGoal;
  std::uint32_t version = 0;  ///< `Flow::version` when `waypoint` was chosen.
  bool has_no_way = false;    ///< To within reach of its target.
};

/// What agents of one radius, in one region, share on their way to one target.
struct Route {
  /// The radius, and the target's agent or point.
  using Purpose = std::tuple<float, std::uint32_t, float, float>;

  Purpose purpose;
  navigation::Region region = 0;
  navigation::Flow flow;
  std::int64_t used_at = -1;  ///< A tick.
};

/// The roadmaps and routes of a run, each made at first need.
struct Routes {
  std::map<float, std::shared_ptr<const navigation::Roadmap>> roadmaps;  ///< By radius.
  std::vector<Route> all;
  std::map<std::pair<Route::Purpose, navigation::Region>, std::uint32_t> index;
};

}  // namespace sortie::scene
