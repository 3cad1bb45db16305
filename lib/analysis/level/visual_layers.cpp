#include "analysis/level/visual_layers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/source/text.hpp"
#include "load/level/codes.hpp"

namespace sortie::level {

std::vector<VisualLayer> read_visual_layers(const Level& level, const Level& numbering,
                                            const AutotileConfig& config,
                                            std::optional<std::size_t> physical,
                                            MayBeAbsent absent) {
  std::vector<VisualLayer> layers;
  for (const AutotileRule& rule : config.rules) {
    const LayerName& name = rule.visual;
    const bool optional = absent == MayBeAbsent::any ||
                          (absent == MayBeAbsent::default_name && lower_case(name.text) == kVisual);
    const std::optional<std::size_t> index =
        optional ? find_layer(level, name) : require_layer(level, name);
    if (index && index == physical) {
      level.fail_at(code::kUnknownLayer, name.where,
                    fmt::format("would have {} as both its physical and its visual layer",
                                in_quotes(level.layers[*index].path)),
                    "rebuilding it would destroy it");
    }
    auto layer = std::find_if(layers.begin(), layers.end(), [&](const VisualLayer& other) {
      return other.index == index && (index || lower_case(other.name) == lower_case(name.text));
    });
    if (layer == layers.end()) {
      layer = layers.insert(layer, {.file = level.source->name(),
                                    .name = index ? level.layers[*index].path : name.text,
                                    .index = index,
                                    .cells = index ? level.layers[*index].cells() : Cells(),
                                    .clip = config.clip ? level.extent : std::nullopt});
    }
    layer->rules.push_back({&rule, tile_filter(numbering, rule.solid), rule.source});
  }
  return layers;
}

void report_covered(const VisualLayer& layer, const Rebuilt& rebuilt, Diagnostics& diagnostics) {
  constexpr std::size_t kNamed = 10;
  const auto warn = [&](std::string message) {
    diagnostics.add(diagnose_file(code::kCoveredTile, layer.file, 0, std::move(message)));
  };
  const Cells& covered = rebuilt.covered;
  auto cell = covered.begin();
  for (std::size_t i = 0; i < std::min(covered.size(), kNamed); ++i, ++cell) {
    warn(fmt::format("a tile belongs at {} of layer {}, and replaces {}", to_text(cell->at),
                     in_quotes(layer.name), to_text(cell->tile)));
  }
  if (covered.size() <= kNamed) return;
  warn(fmt::format("tiles replace {} more of other sources in layer {}",
                   with_commas(covered.size() - kNamed), in_quotes(layer.name)));
}

void report_nothing_solid(const Level& level, std::size_t layer, const Cells& physical,
                          Diagnostics& diagnostics) {
  std::set<Point> places;
  for (const TileUse& use : physical.uses()) places.insert(use.tile.atlas);
  std::vector<std::string> held;
  held.reserve(places.size());
  for (const Point atlas : places) held.push_back(fmt::format("{},{}", atlas.x, atlas.y));
  diagnostics.add(diagnose_file(
      code::kNothingSolid, level.source->name(), 0,
      fmt::format("no cell of layer {} is solid", in_quotes(level.layers[layer].path)),
      held.empty() ? "the layer is empty" : "its tiles are at " + listed(held)));
}

Cells imported_physical(const Level& from, const LayerName& name) {
  const std::optional<std::size_t> named = find_layer(from, name);
  return from.layers[named ? *named : require_physical(from, {std::string(kPhysical), {}})].cells();
}

void import_visual(const Level& from, VisualLayer& layer, bool only) {
  BoundRule& bound = layer.rules.front();
  std::optional<std::size_t> index = find_layer(from, bound.rule->visual);
  if (!index && only) index = find_layer(from, {std::string(kVisual), {}});
  if (!index) return;
  Cells imported = from.layers[*index].cells();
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
