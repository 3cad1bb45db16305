// `--layout rules`: LDtk's auto-layers follow from its IntGrid layers.

#include <fmt/core.h>

#include "analysis/level/rules/apply.hpp"
#include "commands/tiles/tiling.hpp"
#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"

namespace sortie {
namespace {

void require_rule_flags(const TilesBuildJob& job, const level::Level& level) {
  const TilesOptions& tiling = job.tiling;
  if (!tiling.tileset.empty() || !tiling.visual.empty() || !tiling.solid.empty() || tiling.offset ||
      tiling.source_id || tiling.seed || !job.atlases.empty() || !job.into.empty()) {
    fail_usage("--layout rules takes its settings from the LDtk project",
               "leave out --tileset, --visual, --solid, --offset, --source-id, --seed, --atlas and "
               "--into");
  }
  if (!tiling.physical.empty() && !job.editing)
    fail_usage("with --layout rules, --physical is the layer that `tiles edit` changes");
  if (!level.auto_layers.decode) {
    level.fail_at(
        code::kUnsupportedMap, {}, "has no rules",
        "--layout rules takes an LDtk project: the .ldtk file, and not one level's .ldtkl");
  }
  if (level::format_named_by(job.output) != nullptr && extension_of(job.output) != ".ldtk")
    fail_usage("rules belong to the LDtk project, so -o must keep its format");
}

/// The IntGrid after the edits, which must stay inside it and use its own values.
RetiledLayer edited_int_grid(const TilingTask& task, const level::AutoLayers& project) {
  const level::Level& level = task.opened.level;
  const std::size_t index = level::require_physical(level, task.config.physical);
  const level::TileLayer& layer = level.layers[index];
  const level::IntGrid& grid = project.grids[index];
  RetiledLayer edited{layer.path, index, layer.cells()};
  for (const level::Cell cell : edited_physical(task, edited.before, {})) {
    if (level::CellBox{{}, grid.size - level::Point{1, 1}}.contains(cell.at)) {
      edited.after.push_back(cell);
    } else if (!task.config.clip) {
      level::fail_to_hold(*level.source, layer, cell,
                          fmt::format("the layer is {} by {}; --clip leaves out what falls off it",
                                      grid.size.x, grid.size.y));
    }
  }
  for (const level::TileUse& use : edited.after.uses()) {
    const bool is_new =
        std::ranges::count(edited.before.uses(), use.tile, &level::TileUse::tile) == 0;
    if (!is_new || (use.tile.atlas.y == 0 && grid.groups.contains(use.tile.atlas.x))) continue;
    std::vector<std::string> values;
    values.reserve(grid.groups.size());
    for (const auto& [value, group] : grid.groups) values.push_back(std::to_string(value));
    level.fail_at(
        code::kInvalidValue, {},
        fmt::format("has no value {} in layer {}", use.tile.atlas.x, in_quotes(layer.path)),
        "give --tile " + listed(values, "or"));
  }
  return edited;
}

}  // namespace

Retiled retile_by_rules(const TilingTask& task) {
  const level::Level& level = task.opened.level;
  require_rule_flags(task.job, level);
  const std::shared_ptr<const level::AutoLayers> project = level.auto_layers();
  if (project->layers.empty() && !task.job.editing)
    level.fail_at(code::kUnknownLayer, {}, "has no auto-layer");
  Retiled retiled;
  std::vector<level::Splice>& splices = retiled.splices.emplace();
  std::map<std::size_t, level::Cells> values;
  if (task.job.editing) {
    const RetiledLayer& edited = retiled.layers.emplace_back(edited_int_grid(task, *project));
    splices = level::value_splices(project->grids[edited.index.value()], edited.after);
    values[edited.index.value()] = edited.after;
  }
  for (const level::AutoLayer& layer : project->layers) {
    if (!values.contains(layer.source)) values[layer.source] = level.layers[layer.source].cells();
    level::RebuiltAutoLayer rebuilt =
        level::rebuild_auto_layer(layer, project->grids[layer.source], values[layer.source]);
    if (rebuilt.has_older_flips) {
      task.context.notes.write(fmt::format(
          "{}: layer {} has flipped tiles as LDtk chose them before 1.3.4, which is not stale\n",
          level.source->name(), in_quotes(layer.path)));
    }
    if (!rebuilt.difference.same() && !task.job.check)
      splices.push_back(level::tiles_splice(layer, rebuilt.tiles));
    // An IntGrid that has rules of its own is listed twice after an edit.
    const bool is_edited = task.job.editing && retiled.layers.front().name == layer.path;
    retiled.layers.push_back({.name = is_edited ? layer.path + " (tiles)" : layer.path,
                              .index = layer.source,
                              .difference = std::move(rebuilt.difference)});
  }
  return retiled;
}

}  // namespace sortie
