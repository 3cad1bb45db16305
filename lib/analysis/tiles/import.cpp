#include "analysis/tiles/import.hpp"

namespace sortie::tiles {

Cells imported_physical(Level& from, const LayerName& name) {
  const std::optional<std::size_t> named = find_layer(from, name);
  return from.read(named ? *named : require_physical(from, {std::string(kPhysical), {}}));
}

void import_visual(Level& from, VisualLayer& layer, bool only) {
  Brush& brush = layer.brushes.front();
  std::optional<std::size_t> index = find_layer(from, brush.terrain->visual);
  if (!index && only) index = find_layer(from, {std::string(kVisual), {}});
  if (!index) return;
  Cells imported = from.read(*index);
  if (imported.empty()) return;

  if (layer.brushes.size() == 1) {
    const TileTable& table = brush.terrain->table;
    const SourceGuess theirs = guess_source(imported, {}, table);
    const SourceGuess ours = guess_source(layer.cells, {}, table);
    if (!brush.source && theirs.supported) {
      brush.source = !layer.cells.empty() && ours.supported ? ours.source : theirs.source;
    }
    imported = imported.with_tiles([&](Tile tile) {
      if (theirs.supported && tile.source == theirs.source) tile.source = brush.source.value_or(0);
      return tile;
    });
  }
  // Decoration stays on top for now, so that the rebuild reports it as it covers it.
  const Cells decoration = layer.cells.where(
      [&](const Tile& tile) { return layer.brushes.size() == 1 && tile.source != brush.source; });
  layer.cells = overlaid(decoration, overlaid(imported, layer.cells));
}

}  // namespace sortie::tiles
