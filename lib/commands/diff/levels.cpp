#include <fmt/core.h>

#include "analysis/level/compare.hpp"
#include "commands/diff/comparison.hpp"
#include "commands/tiles/tiling.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/source/text.hpp"
#include "load/level/format.hpp"
#include "render/level/overlays.hpp"

namespace sortie {
Comparison diff_levels(Files& files, Diagnostics& diagnostics, const std::string& expected,
                       const std::string& actual, Illustrate illustrate) {
  const auto before = level::open_level(files, diagnostics, expected, {.every_level = true}).level;
  const auto after = level::open_level(files, diagnostics, actual, {.every_level = true}).level;
  level::DifferenceMarks marks;
  const auto marker = [&](const level::TileLayer& layer) {
    return illustrate == Illustrate::yes ? marks.marker(layer) : level::CellVisitor();
  };
  const std::vector<level::LayerDifference> layers = level::compare_levels(before, after, marker);
  Comparison comparison;
  std::int64_t cells = 0;
  for (const level::LayerDifference& layer : layers) {
    cells += layer.cells;
    if (layer.same()) continue;
    comparison.same = false;
    comparison.text += level::to_text(layer);
  }
  // A Godot node and a Tiled object have nothing to do with each other.
  const bool has_nodes = before.description == after.description;
  const std::vector<level::LevelNode> known =
      has_nodes ? before.nodes() : std::vector<level::LevelNode>();
  const auto nodes =
      has_nodes ? level::compare_nodes(known, after.nodes()) : std::vector<level::NodeDifference>();
  comparison.same &= nodes.empty();
  comparison.text += level::to_text(nodes);
  if (comparison.same && cells == 0 && known.size() <= layers.size() + 1) {
    fail_file(code::kUsage, expected, "there are no cells to compare",
              "a comparison of nothing could never fail");
  }
  if (comparison.same) {
    comparison.text = fmt::format("same: {} in {}\n", counted(cells, "cell"),
                                  counted(static_cast<std::int64_t>(layers.size()), "layer"));
  }
  const auto node_json = [](const level::NodeDifference& node) {
    const auto place = [](std::optional<Vec2d> at) { return at ? Json{at->x, at->y} : Json(); };
    return Json{
        {"path", node.path}, {"expected", place(node.expected)}, {"actual", place(node.actual)}};
  };
  comparison.json = json_line({{"kind", "level"},
                               {"same", comparison.same},
                               {"layers", json_list(layers, difference_json)},
                               {"nodes", json_list(nodes, node_json)}}) +
                    "\n";
  if (illustrate == Illustrate::yes) comparison.plot = marks.whole(after, files, diagnostics);
  return comparison;
}

}  // namespace sortie
