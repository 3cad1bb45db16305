#pragma once

#include <span>
#include <vector>

#include "runtime/scene/crowd/lane.hpp"

namespace sortie::scene {

/// A circle that must get out of some lanes.
struct RefugeQuery {
  Vec2d from;
  double radius = 0;
  const Colliders& walls;
  Box2d limits;                      ///< Its centre stays within these.
  std::span<const Collider> bodies;  ///< Agents that it cannot pass through.
  std::span<const Lane> lanes;
  std::size_t max_places = 0;  ///< How many places the search may try.
};

/// The way to the nearest place that is clear of the lanes. Empty if the search finds none.
std::vector<Vec2d> way_to_refuge(const RefugeQuery& query);

}  // namespace sortie::scene
