#pragma once

#include <optional>
#include <vector>

#include "analysis/level/rebuild.hpp"

namespace sortie::level {

/// Which visual layers a level need not have yet.
enum class Absent { none, default_name, any };

/// The layers that the tileset's terrains draw on, each once, with their cells. `numbering` is the
/// level that the physical cells came from. Throws if one is missing, or is the physical layer.
std::vector<VisualLayer> read_visual_layers(Level& level, Level& numbering,
                                            const AutotileConfig& config,
                                            std::optional<std::size_t> physical, Absent absent);

/// Warns of each cell of decoration that a rebuild replaces.
void report_covered(const VisualLayer& layer, const Rebuilt& rebuilt, Diagnostics& diagnostics);

/// Warns if `after` brings in a tile that the layer's tile set lacks.
void report_unknown_tiles(Level& level, std::size_t layer, const Cells& before, const Cells& after,
                          Diagnostics& diagnostics);

/// Warns that no cell counts, and says which tiles the layer does hold.
void report_nothing_solid(const Level& level, std::size_t layer, const Cells& physical,
                          Diagnostics& diagnostics);

}  // namespace sortie::level
