#pragma once

#include <span>
#include <vector>

#include "load/level/tile_set.hpp"

namespace sortie::level {

/// Small polygons to be merged, as the corners of each in turn.
struct PolygonList {
  std::vector<Vec2d> corners;
  std::vector<std::uint32_t> ends;
};

/// No corner may be further than this from 0.
inline constexpr double kMaxWallCoordinate = 1e12;

/// The outlines of all that the polygons cover, to 1/1024 of a unit. No edge lies inside it, and a
/// point is covered if it is in an odd number of them. Time is linear in the polygons.
std::vector<Polygon> merged(const PolygonList& polygons);

}  // namespace sortie::level
