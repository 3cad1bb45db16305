#include <fmt/core.h>

#include "analysis/tiles/compare.hpp"
#include "commands/diff/comparison.hpp"
#include "commands/json_fields.hpp"
#include "formats/source/text.hpp"

namespace sortie {
namespace {

std::string grid_point_json(tiles::Point at) { return fmt::format("[{}, {}]", at.x, at.y); }

std::string compared_tile_json(const std::optional<tiles::Tile>& tile) {
  if (!tile) return "null";
  return JsonFields()
      .count("source_id", tile->source)
      .raw("atlas_coords", grid_point_json(tile->atlas))
      .count("alt", tile->alt)
      .object();
}

std::string compared_layer_json(const tiles::LayerDifference& layer) {
  return JsonFields()
      .text("name", layer.layer)
      .flag("same", layer.same())
      .flag("in_expected", layer.in_expected)
      .flag("in_actual", layer.in_actual)
      .count("missing_cells", layer.missing)
      .count("extra_cells", layer.extra)
      .count("different_cells", layer.different)
      .list("first", layer.first,
            [](const tiles::CellDifference& cell) {
              return JsonFields()
                  .raw("pos", grid_point_json(cell.at))
                  .raw("expected", compared_tile_json(cell.expected))
                  .raw("actual", compared_tile_json(cell.actual))
                  .object();
            })
      .object();
}

}  // namespace

Comparison diff_levels(Files& files, Diagnostics& diagnostics, const std::string& expected,
                       const std::string& actual) {
  const std::vector<tiles::LayerDifference> layers =
      tiles::compare_levels(files, diagnostics, expected, actual);
  Comparison comparison;
  std::int64_t cells = 0;
  for (const tiles::LayerDifference& layer : layers) {
    cells += layer.cells;
    if (layer.same()) continue;
    comparison.same = false;
    comparison.text += tiles::to_text(layer);
  }
  if (comparison.same && cells == 0) {
    fail_file(code::kUsage, expected, "there are no cells to compare",
              "a comparison of nothing could never fail");
  }
  if (comparison.same) {
    comparison.text = fmt::format("same: {} in {}\n", counted(cells, "cell"),
                                  counted(static_cast<std::int64_t>(layers.size()), "layer"));
  }
  comparison.json = JsonFields()
                        .text("kind", "level")
                        .flag("same", comparison.same)
                        .list("layers", layers, compared_layer_json)
                        .object() +
                    "\n";
  return comparison;
}

}  // namespace sortie
