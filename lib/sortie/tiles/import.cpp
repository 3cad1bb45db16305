#include "sortie/tiles/import.hpp"

#include <algorithm>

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
    for (Cell& cell : imported) {
      if (theirs.supported && cell.tile.source == theirs.source)
        cell.tile.source = brush.source.value_or(0);
    }
  }
  // Decoration stays on top for now, so that the rebuild reports it as it covers it.
  Cells kept = layer.cells;
  std::erase_if(kept, [&](const Cell& cell) {
    return layer.brushes.size() > 1 || cell.tile.source == brush.source;
  });
  const auto over = [](const Cells& top, const Cells& bottom) {
    Cells both;
    std::set_union(top.begin(), top.end(), bottom.begin(), bottom.end(), std::back_inserter(both),
                   [](const Cell& a, const Cell& b) { return a.at < b.at; });
    return both;
  };
  layer.cells = over(kept, over(imported, layer.cells));
}

}  // namespace sortie::tiles
