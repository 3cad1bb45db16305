#pragma once

#include <span>
#include <vector>

#include "runtime/navigation/roadmap.hpp"

namespace sortie::navigation {

/// Finds the shortest way from `from` to `goal` for a circle of the map's radius, round the map's
/// walls and obstacles and also round `standing`, which are a few discs of their own radii.
///
/// It finds a way whenever the radii leave one, even through a gap that only just fits. It then
/// fills `way` with the bends and, last, the goal. Otherwise it empties `way` and returns false.
///
/// A start in a wall is moved out of it first, but a goal in a wall has no way. A disc that the
/// circle overlaps at the start or at the goal is shrunk until it only touches. The order of the
/// discs does not matter. The search counts in `collider_tests`.
bool find_bypass(Roadmap& map, Vec2d from, Vec2d goal, std::span<const Obstacle> standing,
                 std::vector<Vec2d>& way);

}  // namespace sortie::navigation
