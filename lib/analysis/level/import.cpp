#include "analysis/level/import.hpp"

namespace sortie::level {

Cells imported_physical(Level& from, const LayerName& name) {
  const std::optional<std::size_t> named = find_layer(from, name);
  return from.read(named ? *named : require_physical(from, {std::string(kPhysical), {}}));
}

void import_visual(Level& from, VisualLayer& layer, bool only) {
  BoundRule& bound = layer.rules.front();
  std::optional<std::size_t> index = find_layer(from, bound.rule->visual);
  if (!index && only) index = find_layer(from, {std::string(kVisual), {}});
  if (!index) return;
  Cells imported = from.read(*index);
  if (imported.empty()) return;

  if (layer.rules.size() == 1) {
    const TileTable& table = bound.rule->table;
    const SourceGuess theirs = guess_source(imported, {}, table);
    const SourceGuess ours = guess_source(layer.cells, {}, table);
    if (!bound.source && theirs.supported) {
      bound.source = !layer.cells.empty() && ours.supported ? ours.source : theirs.source;
    }
    imported = imported.with_tiles([&](Tile tile) {
      if (theirs.supported && tile.source == theirs.source) tile.source = bound.source.value_or(0);
      return tile;
    });
  }
  // Decoration stays on top for now, so that the rebuild reports it as it covers it.
  const Cells decoration = layer.cells.where(
      [&](const Tile& tile) { return layer.rules.size() == 1 && tile.source != bound.source; });
  layer.cells = overlaid(decoration, overlaid(imported, layer.cells));
}

}  // namespace sortie::level
