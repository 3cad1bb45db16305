// Dual grids, blob47 and edge16: a visual layer follows from the solid cells of a physical one.

#include "analysis/level/convert.hpp"
#include "analysis/level/layer_checks.hpp"
#include "analysis/level/visual_layers.hpp"
#include "commands/tiles/tiling.hpp"

namespace sortie {
namespace {

/// A misspelt name must not make a new layer where the real one may be.
level::MayBeAbsent layers_allowed_absent(const TilingTask& task) {
  const bool json = task.opened.format == &level::default_format();
  if (!task.opened.write || (json && task.config.rules.size() > 1)) return level::MayBeAbsent::any;
  return json || task.new_format != nullptr ? level::MayBeAbsent::default_name
                                            : level::MayBeAbsent::none;
}

std::unique_ptr<Output> in_new_format(const TilingTask& task, const level::TileLayer& layer,
                                      const level::Cells& physical,
                                      std::span<const level::VisualLayer> visuals) {
  const level::Level& level = task.opened.level;
  Files& files = task.context.files;
  level::require_square_grid(layer);
  const level::Atlases atlases = level::read_atlases(
      files, task.job.atlases, task.job.tile_size > 0 ? task.job.tile_size : level.tile_size,
      task.config);
  std::unique_ptr<Output> output = files.create(task.target);
  level::write_converted(files, task.context.diagnostics,
                         {level, layer, physical, visuals, task.config, atlases}, *task.new_format,
                         task.target, *output);
  return output;
}

}  // namespace

level::Cells edited_physical(const TilingTask& task, level::Cells physical,
                             const level::TileFilter& solid) {
  const level::Level& level = task.opened.level;
  const level::TileFilter placed =
      task.job.placed_tile ? level::tile_filter(level, {&*task.job.placed_tile, 1}) : solid;
  level::TilePattern pattern = placed.patterns.empty() ? level::TilePattern() : placed.patterns[0];
  if (physical.empty() && placed.patterns.empty())
    pattern = level.tile_numbered(1).value_or(pattern);
  const level::Tile tile = level::tile_to_place(physical, pattern);
  return level::edited(std::move(physical), task.edits, tile, placed);
}

Retiled retile_by_masks(const TilingTask& task) {
  const level::Level& level = task.opened.level;
  Diagnostics& diagnostics = task.context.diagnostics;
  const std::size_t index = level::require_physical(level, task.config.physical);
  const level::TileLayer& physical = level.layers[index];
  level::require_square_grid(physical, true);
  level::Cells cells = physical.cells();
  std::vector<level::VisualLayer> visuals =
      level::read_visual_layers(level, task.imported ? *task.imported : level, task.config, index,
                                layers_allowed_absent(task));

  Retiled retiled;
  const bool changes_physical = task.job.editing || task.imported;
  if (changes_physical) {
    retiled.layers.push_back({physical.path, index, cells});
    cells = task.imported
                ? level::imported_physical(*task.imported, task.config.physical)
                : edited_physical(task, std::move(cells), visuals.front().rules.front().solid);
  }
  bool any_solid = false;
  for (level::VisualLayer& layer : visuals) {
    level::Cells saved = task.imported ? layer.cells : level::Cells();
    if (task.imported) level::import_visual(*task.imported, layer, visuals.size() == 1);
    if (layer.index) {
      level::require_square_grid(level.layers[*layer.index], true);
      retiled.is_misplaced |= level::report_opposite_offset(
          physical, level.layers[*layer.index], task.config.shift_of(*layer.rules.front().rule),
          diagnostics);
    }
    level::Rebuilt rebuilt = level::rebuild_on(physical.grid(), cells, layer, task.config);
    any_solid = any_solid || rebuilt.any_solid;
    if (!task.job.check) level::report_covered(layer, rebuilt, diagnostics);
    retiled.layers.push_back(
        {layer.name, layer.index, std::move(task.imported ? saved : layer.cells)});
    layer.cells = std::move(rebuilt.cells);
  }
  if (!any_solid) level::report_nothing_solid(level, index, cells, diagnostics);
  if (task.new_format != nullptr && !task.job.check)
    retiled.converted = in_new_format(task, physical, cells, visuals);

  auto result = retiled.layers.begin();
  if (changes_physical) (result++)->after = std::move(cells);
  for (level::VisualLayer& layer : visuals) (result++)->after = std::move(layer.cells);
  return retiled;
}

}  // namespace sortie
