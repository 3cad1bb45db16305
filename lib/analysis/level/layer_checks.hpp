#pragma once

#include "analysis/level/terrain/mend.hpp"
#include "formats/source/diagnostics.hpp"
#include "load/level/level.hpp"

namespace sortie::level {

// These two give at most one warning a layer, with a count and the first cells.

void report_unknown_cells(Level& level, std::size_t layer, const Cells& cells,
                          Diagnostics& diagnostics);
void report_terrain_seams(Level& level, std::size_t layer, const Cells& cells,
                          Diagnostics& diagnostics);

/// Warns, and is true, if a dual grid is saved at the half tile opposite to `offset`, in tiles.
bool report_opposite_offset(Level& level, std::size_t physical, std::size_t visual, double offset,
                            Diagnostics& diagnostics);

/// Names the tiles that a layer needs and its tile set lacks, those with the most cells first.
void report_missing_tiles(const Layer& layer, std::vector<MissingTile> missing,
                          Diagnostics& diagnostics);

}  // namespace sortie::level
