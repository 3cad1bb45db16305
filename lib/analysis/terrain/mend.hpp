#pragma once

#include "analysis/terrain/field.hpp"

namespace sortie::tiles {

struct TerrainJob {
  const Grid& grid;
  const TerrainSet& set;
  std::uint64_t seed = 0;
  std::optional<CellBox> extent;   ///< No tile is added outside it.
  std::span<const Point> painted;  ///< Sorted. These cells take `terrain`, which must have a tile.
  std::int16_t terrain = kNoTerrain;
};

/// The layer with the right tile in each cell of the set. A cell that fits keeps its tile, and so
/// does any that is not of the set.
Cells mend_terrain(const Cells& layer, const TerrainJob& job);

}  // namespace sortie::tiles
