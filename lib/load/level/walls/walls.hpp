#pragma once

#include "formats/source/diagnostics.hpp"
#include "load/level/level.hpp"
#include "load/level/tile_filter.hpp"

namespace sortie::level {

// Each of these gives merged outlines in world pixels: no edge lies inside the solid, and a point
// is solid if it is in an odd number of them.

struct WallOptions {
  std::vector<std::string> layers;  ///< Empty: all that collide.
  std::optional<int> physics_layer;
  std::vector<TileName> solid;  ///< Where there is no collision data, the tiles that count.
};

/// The tiles' collision polygons. Nothing if no tile set of those layers has any.
std::optional<std::vector<Polygon>> collision_walls(const Level& level, const WallOptions& options);

/// The collision polygons or, if there are none, the solid cells of the named layers or of the
/// physical one.
std::vector<Polygon> level_walls(const Level& level, const WallOptions& options);

/// The outline of some cells of a grid.
std::vector<Polygon> cell_walls(const Level& level, std::span<const Point> cells, const Grid& grid,
                                const Affine& transform);

}  // namespace sortie::level
