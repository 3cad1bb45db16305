#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "runtime/navigation/flow.hpp"
#include "runtime/navigation/sight_line.hpp"

namespace sortie::scene {

/// What agents of one radius, in one region, share on their way to one target.
struct Route {
  /// The radius, and the target's agent or point.
  using Purpose = std::tuple<float, std::uint32_t, float, float>;

  Purpose purpose;
  navigation::Flow flow;
  std::int64_t used_at = -1;  ///< A tick.
};

/// The roadmaps and routes of a run, each made at first need.
struct Routes {
  std::map<float, navigation::Roadmap> roadmaps;  ///< By radius.
  std::vector<Route> all;
  std::multimap<Route::Purpose, std::uint32_t> index;  ///< Into `all`: one for each region.
  /// By row, though a line holds for whoever comes to have that row.
  std::vector<navigation::SightLine> sight_lines;
};

}  // namespace sortie::scene
