#pragma once

#include <optional>
#include <vector>

#include "analysis/level/rebuild.hpp"

namespace sortie::level {

/// Which visual layers a level need not have yet.
enum class MayBeAbsent { none, default_name, any };

/// The layers that the tileset's terrains draw on, each once, with their cells. `numbering` is the
/// level that the physical cells came from. Throws if one is missing, or is the physical layer.
std::vector<VisualLayer> read_visual_layers(const Level& level, const Level& numbering,
                                            const AutotileConfig& config,
                                            std::optional<std::size_t> physical,
                                            MayBeAbsent absent);

/// Warns of each cell of decoration that a rebuild replaces.
void report_covered(const VisualLayer& layer, const Rebuilt& rebuilt, Diagnostics& diagnostics);

/// Warns that no cell counts, and says which tiles the layer does hold.
void report_nothing_solid(const Level& level, std::size_t layer, const Cells& physical,
                          Diagnostics& diagnostics);

Cells imported_physical(const Level& from, const LayerName& name);

/// Lays the imported counterpart of `layer`, if there is one, over its cells, so that a rebuild
/// keeps the variants and the decoration of both. The terrain's tiles take the source of `layer`.
/// The counterpart may be named "visual" if `layer` is the `only` visual layer.
void import_visual(const Level& from, VisualLayer& layer, bool only);

}  // namespace sortie::level
