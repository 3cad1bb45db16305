#pragma once

#include "analysis/level/terrain/mend.hpp"
#include "formats/source/diagnostics.hpp"
#include "load/level/level.hpp"

namespace sortie::level {

// Each of the next two gives at most one warning a layer, with a count and the first cells.

void report_unknown_cells(const TileLayer& layer, const Cells& cells, Diagnostics& diagnostics);
void report_terrain_seams(const TileLayer& layer, const Cells& cells, Diagnostics& diagnostics);

/// Warns, and is true, if a dual grid is saved at the half tile opposite to `offset`, in tiles.
bool report_opposite_offset(const TileLayer& physical, const TileLayer& visual, double offset,
                            Diagnostics& diagnostics);

/// Names the tiles that a layer needs and its tile set lacks, those with the most cells first.
void report_missing_tiles(const Layer& layer, std::vector<MissingTile> missing,
                          Diagnostics& diagnostics);

/// Warns if `after` brings in a tile that the layer's tile set lacks.
void report_unknown_tiles(const TileLayer& layer, const Cells& before, const Cells& after,
                          Diagnostics& diagnostics);

/// Warns of each moving body whose middle is inside a wall that it collides with.
void report_bodies_in_walls(const Level& level, Diagnostics& diagnostics);

}  // namespace sortie::level
