#include "analysis/level/learn.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/level/visual_layers.hpp"
#include "commands/tiles/jobs.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"

namespace sortie {
namespace {

void warn_of_guesses(const level::LearntTable& learnt, const level::Layout* known,
                     const level::VisualLayer& layer, Diagnostics& diagnostics) {
  const std::string misfit =
      fmt::format("layer {} does not follow the solid cells: {} missing and {} extra",
                  in_quotes(layer.name), with_commas(learnt.missing), with_commas(learnt.extra));
  if (learnt.misfit() > learnt.seen / 4) {
    fail_file(code::kStaleVisual, layer.file, misfit, "check --physical, --visual and --solid");
  }
  if (learnt.misfit() > 0) {
    diagnostics.add(diagnose_file(code::kStaleVisual, layer.file, 0, misfit,
                                  "wrong tiles may have been learnt as variants; check --solid"));
  }
  std::string unseen;
  for (int mask = 0; mask < level::kMaskCount; ++mask) {
    if (!is_mask(learnt.kind, mask) || !learnt.table[mask].empty()) continue;
    unseen += fmt::format("{}{}", unseen.empty() ? "" : ", ", mask);
  }
  if (unseen.empty()) return;
  diagnostics.add(diagnose_file(
      code::kUnseenMask, layer.file, 0, "masks never seen: " + unseen,
      known == nullptr
          ? "a level that needs one will not build until it is added"
          : fmt::format("they are taken from {}, which all the rest match", known->name)));
}

}  // namespace

Outcome TilesLearnJob::run(Context& context) const {
  level::AutotileConfig config = autotile_config_from(tiling, context);
  const auto level = open_level_input(input, tiling.open, context).level;
  const std::size_t physical = level::require_physical(level, config.physical);
  level::require_square_grid(level.layers[physical],
                             level.layers[physical].grid().has_straight_rows());
  level::VisualLayer layer =
      level::read_visual_layers(level, level, config, physical, level::MayBeAbsent::none).front();
  const level::Cells painted = level::cells_of_one_source(std::move(layer.cells), tiling.source_id);
  if (painted.empty()) {
    fail_file(code::kLayerData, layer.file,
              fmt::format("layer {} has no tiles to learn from", in_quotes(layer.name)));
  }
  const level::Cells cells = level.layers[physical].cells();
  level::AutotileRule& rule = config.rules.front();
  if (rule.solid.empty()) rule.solid = level::learn_solid(cells, painted, level.extent);
  const std::vector<level::Point> solid = tile_filter(level, rule.solid).places_in(cells);
  const level::LearntTable learnt = level::learn(solid, painted, level.extent);
  if (level::variants_follow_terrains(learnt, cells, solid, painted)) {
    fail_file(
        code::kLayerData, layer.file,
        fmt::format("layer {} paints several terrains, whose tiles would pass for variants of one",
                    in_quotes(layer.name)),
        "name the cells of one terrain with --solid, and give each terrain a visual layer");
  }
  const level::Layout* known = level::layout_matching(learnt);
  warn_of_guesses(learnt, known, layer, context.diagnostics);

  config.offset = learnt.offset;
  config.clip = learnt.clipped;
  rule.source = painted.begin()->tile.source;
  rule.table = learnt.table;
  rule.own_table = known == nullptr;
  const auto on_its_grid = [&](const level::Layout& layout) { return layout.kind == learnt.kind; };
  const auto all = level::layouts();
  rule.layout = known != nullptr ? known : &*std::find_if(all.begin(), all.end(), on_its_grid);
  context.files.write(output, to_json(config));
  context.notes.write(fmt::format(
      "learnt from {}: {}{}\n", counted(learnt.seen, "tile"),
      known == nullptr ? "a table of its own" : fmt::format("the layout {}", known->name),
      learnt.kind == level::MaskKind::dual ? fmt::format(", offset {}", in_tiles(learnt.offset))
                                           : ""));
  return Outcome::yes;
}

}  // namespace sortie
