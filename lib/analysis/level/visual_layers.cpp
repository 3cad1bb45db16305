#include "analysis/level/visual_layers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/source/text.hpp"
#include "load/level/codes.hpp"

namespace sortie::level {

std::vector<VisualLayer> read_visual_layers(Level& level, Level& numbering,
                                            const AutotileConfig& config,
                                            std::optional<std::size_t> physical, Absent absent) {
  std::vector<VisualLayer> layers;
  for (const AutotileRule& rule : config.rules) {
    const LayerName& name = rule.visual;
    const bool optional = absent == Absent::any ||
                          (absent == Absent::default_name && lower_case(name.text) == kVisual);
    const std::optional<std::size_t> index =
        optional ? find_layer(level, name) : require_layer(level, name);
    if (index && index == physical) {
      level.fail_at(code::kUnknownLayer, name.where,
                    fmt::format("would have {} as both its physical and its visual layer",
                                in_quotes(level.layers()[*index].path)),
                    "rebuilding it would destroy it");
    }
    auto layer = std::find_if(layers.begin(), layers.end(), [&](const VisualLayer& other) {
      return other.index == index && (index || lower_case(other.name) == lower_case(name.text));
    });
    if (layer == layers.end()) {
      layer = layers.insert(layer, {.file = level.source().name(),
                                    .name = index ? level.layers()[*index].path : name.text,
                                    .index = index,
                                    .cells = index ? level.read(*index) : Cells(),
                                    .clip = config.clip ? level.extent() : std::nullopt});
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

void report_unknown_tiles(Level& level, std::size_t layer, const Cells& before, const Cells& after,
                          Diagnostics& diagnostics) {
  TileSet* const set = level.tile_set(layer);
  std::set<Tile> lacking;
  for (const TileUse& use : after.uses()) {
    if (set != nullptr && !set->find(use.tile)) lacking.insert(use.tile);
  }
  for (const TileUse& use : before.uses()) lacking.erase(use.tile);
  if (lacking.empty()) return;
  diagnostics.report(
      code::kUnknownTile, level.layers()[layer].where,
      fmt::format("the tile set of layer {} lacks {} of the tiles written to it, such as {}",
                  in_quotes(level.layers()[layer].path), lacking.size(), to_text(*lacking.begin())),
      "check --source-id and --layout");
}

void report_nothing_solid(const Level& level, std::size_t layer, const Cells& physical,
                          Diagnostics& diagnostics) {
  std::set<Point> places;
  for (const TileUse& use : physical.uses()) places.insert(use.tile.atlas);
  std::vector<std::string> held;
  held.reserve(places.size());
  for (const Point atlas : places) held.push_back(fmt::format("{},{}", atlas.x, atlas.y));
  diagnostics.add(diagnose_file(
      code::kNothingSolid, level.source().name(), 0,
      fmt::format("no cell of layer {} is solid", in_quotes(level.layers()[layer].path)),
      held.empty() ? "the layer is empty" : "its tiles are at " + listed(held)));
}

}  // namespace sortie::level
