#include <fmt/core.h>

#include "analysis/level/compare.hpp"
#include "commands/diff/comparison.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/source/text.hpp"
#include "load/level/format.hpp"
#include "render/level/difference_marks.hpp"
#include "render/level/level_picture.hpp"

namespace sortie {
namespace {

Json compared_tile_json(const std::optional<level::Tile>& tile) {
  if (!tile) return {};
  return {{"source_id", tile->source},
          {"atlas_coords", {tile->atlas.x, tile->atlas.y}},
          {"alt", tile->alt}};
}

Json compared_layer_json(const level::LayerDifference& layer) {
  const auto cell_json = [](const level::CellDifference& cell) {
    return Json{{"pos", {cell.at.x, cell.at.y}},
                {"expected", compared_tile_json(cell.expected)},
                {"actual", compared_tile_json(cell.actual)}};
  };
  return {{"name", layer.layer},
          {"same", layer.same()},
          {"in_expected", layer.in_expected},
          {"in_actual", layer.in_actual},
          {"missing_cells", layer.missing},
          {"extra_cells", layer.extra},
          {"different_cells", layer.different},
          {"first", json_list(layer.first, cell_json)}};
}

}  // namespace

Comparison diff_levels(Files& files, Diagnostics& diagnostics, const std::string& expected,
                       const std::string& actual, Illustrate illustrate) {
  const auto before = level::open_level(files, diagnostics, expected, {.every_level = true}).level;
  const auto after = level::open_level(files, diagnostics, actual, {.every_level = true}).level;
  level::DifferenceMarks marks;
  const auto marker = [&](level::Level& level, std::size_t layer) {
    return illustrate == Illustrate::yes ? marks.marker(level, layer) : level::CellVisitor();
  };
  const std::vector<level::LayerDifference> layers = level::compare_levels(*before, *after, marker);
  Comparison comparison;
  std::int64_t cells = 0;
  for (const level::LayerDifference& layer : layers) {
    cells += layer.cells;
    if (layer.same()) continue;
    comparison.same = false;
    comparison.text += level::to_text(layer);
  }
  if (comparison.same && cells == 0) {
    fail_file(code::kUsage, expected, "there are no cells to compare",
              "a comparison of nothing could never fail");
  }
  if (comparison.same) {
    comparison.text = fmt::format("same: {} in {}\n", counted(cells, "cell"),
                                  counted(static_cast<std::int64_t>(layers.size()), "layer"));
  }
  comparison.json = json_line({{"kind", "level"},
                               {"same", comparison.same},
                               {"layers", json_list(layers, compared_layer_json)}}) +
                    "\n";
  if (illustrate == Illustrate::yes) comparison.plot = marks.whole(*after, files, diagnostics);
  return comparison;
}

}  // namespace sortie
