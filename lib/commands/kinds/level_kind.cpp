#include <set>

#include "analysis/tiles/layer_checks.hpp"
#include "analysis/tiles/learn.hpp"
#include "commands/kinds/kind.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/format.hpp"

namespace sortie {
namespace {

void report_missing_textures(tiles::Level& level, Diagnostics& diagnostics) {
  std::set<const tiles::TileSet*> sets;
  std::set<std::string> reported;
  const auto check = [&](const tiles::Texture& texture) {
    if (texture.exists || !reported.insert(texture.path).second) return;
    diagnostics.report(code::kMissingResource, texture.named_at,
                       "the picture " + in_quotes(texture.path) + " is not there");
  };
  for (std::size_t layer = 0; layer < level.layers().size(); ++layer) {
    tiles::TileSet* const set = level.tile_set(layer);
    if (set == nullptr || !sets.insert(set).second) continue;
    for (const tiles::Texture* texture : set->textures()) check(*texture);
  }
  for (const tiles::LooseTiles& layer : level.loose_tiles()) {
    if (!layer.tiles.empty()) check(*layer.tiles.front().texture);
  }
}

void check_level(const Input& input, Context& context) {
  const auto level =
      tiles::open_level(
          {context.files, context.diagnostics, *input.source, input.root, {.every_level = true}})
          .level;
  struct Named {
    std::size_t layer;
    tiles::Cells cells;
  };
  std::vector<Named> physical;
  std::vector<Named> visual;
  for (std::size_t i = 0; i < level->layers().size(); ++i) {
    const std::string& path = level->layers()[i].path;
    const std::string name = lower_case(path.substr(path.rfind('/') + 1));
    attempt(context.diagnostics, [&] {
      tiles::Cells cells = level->read(i);
      tiles::report_unknown_cells(*level, i, cells, context.diagnostics);
      tiles::report_terrain_seams(*level, i, cells, context.diagnostics);
      if (name != tiles::kPhysical && name != tiles::kVisual) return Outcome::yes;
      if (!level->grid(i).value_or(tiles::Grid()).has_straight_rows()) return Outcome::yes;
      (name == tiles::kPhysical ? physical : visual).push_back({i, std::move(cells)});
      return Outcome::yes;
    });
  }
  if (!context.diagnostics.has_errors()) report_missing_textures(*level, context.diagnostics);
  if (physical.size() != 1 || visual.size() != 1) return;
  if (!tiles::looks_stale(physical[0].cells, std::move(visual[0].cells), level->extent())) return;
  context.diagnostics.report(code::kStaleVisual, level->layers()[visual[0].layer].where,
                             "the visual layer does not follow from the physical one",
                             "`sortie tiles build --check` lists the cells");
}

}  // namespace

Kind level_kind() {
  Kind kind{
      .name = "level",
      .recognises =
          [](const Input& input) { return tiles::recognises_level(*input.source, input.root); },
      .check = check_level,
      .codes = code::kLevelCodes};
  for (const tiles::Format& format : tiles::formats()) {
    for (const std::string_view extension : format.extensions) {
      if (extension != ".json") kind.extensions.push_back(extension);
    }
  }
  return kind;
}

}  // namespace sortie
