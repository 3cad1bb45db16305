#pragma once

#include "analysis/level/terrain/wishes.hpp"

namespace sortie::level {

/// A tile that a set lacks, and the cells that need it.
struct MissingTile {
  const TerrainSet* set = nullptr;
  std::int16_t center = kNoTerrain;
  PeeringBits bits = kNoPeering;
  std::vector<Point> places;
};

/// Refits the set's cells in `layer`: all of them, or those that an edit names or shares a side or
/// corner with. A cell keeps its tile unless another fits better. Returns the tiles that the
/// refitted cells need and the set lacks.
std::vector<MissingTile> mend_terrain(Cells& layer, const TerrainJob& job);

/// Takes a terrain out of `layer`, except at the sorted places `kept`, ready for an import. In a
/// Wang set it only returns the colour that is to replace the terrain: the commonest beside it.
std::optional<std::int16_t> clear_terrain(Cells& layer, const Grid& grid, const TerrainSet& set,
                                          std::int16_t terrain, std::span<const Point> kept);

}  // namespace sortie::level
