#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/level/layer_checks.hpp"
#include "analysis/level/terrain/mend.hpp"
#include "analysis/level/visual_layers.hpp"
#include "commands/tiles/tiling.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"

namespace sortie {
namespace {

using level::Cells;
using level::TerrainSet;

bool holds_terrain(std::span<const TerrainSet> sets, const Cells& cells) {
  std::set<level::Tile> used;
  for (const level::TileUse& use : cells.uses())
    used.insert({use.tile.source, use.tile.atlas, use.tile.alt & ~level::kTransforms});
  return std::ranges::any_of(sets, [&](const TerrainSet& set) {
    return std::ranges::any_of(
        set.tiles, [&](const level::TerrainTile& tile) { return used.contains(tile.tile); });
  });
}

/// The layers with terrain tiles or, if a paint finds none, the layers that could have them.
std::vector<RetiledLayer> layers_to_mend(const TilesBuildJob& job, const level::Level& level,
                                         bool paints) {
  std::vector<RetiledLayer> layers;
  const std::string& name = job.tiling.visual;
  for (const std::size_t index :
       level::chosen_layers(level, std::span(&name, name.empty() ? 0 : 1))) {
    const level::TileLayer& layer = level.layers[index];
    if (!layer.terrain_sets().empty()) layers.push_back({layer.path, index, layer.cells()});
  }
  if (layers.empty()) {
    level.fail_at(code::kUnknownLayer, {},
                  name.empty() ? "has no layer whose tile set has terrains"
                               : "has no terrains in the tile set of layer " + in_quotes(name),
                  "--layout terrain needs a Godot terrain set, or a Tiled Wang set");
  }
  const auto is_bare = [&](const RetiledLayer& layer) {
    return !holds_terrain(level.layers[*layer.index].terrain_sets(), layer.before);
  };
  if (!std::ranges::all_of(layers, is_bare)) {
    std::erase_if(layers, is_bare);
  } else if (!paints && name.empty()) {
    level.fail_at(code::kUnknownLayer, {}, "has no terrain tiles in any layer");
  }
  if (paints && layers.size() > 1) {
    std::vector<std::string> names;
    names.reserve(layers.size());
    for (const RetiledLayer& layer : layers) names.push_back(in_quotes(layer.name));
    level.fail_at(code::kUnknownLayer, {}, "has several terrain layers",
                  "name one with --visual: " + listed(names, "or"));
  }
  return layers;
}

struct Brush {
  const TerrainSet* set = nullptr;
  std::int16_t terrain = level::kNoTerrain;
};

/// A terrain goes by its name, or by SET:TERRAIN in numbers from 0.
Brush brush_named(const std::string& wanted, std::span<const TerrainSet> sets,
                  const level::Level& level) {
  std::vector<Brush> found;
  std::vector<std::string> names;
  std::vector<std::string> numbers;
  for (const TerrainSet& set : sets) {
    for (std::size_t terrain = 0; terrain < set.terrains.size(); ++terrain) {
      const std::string number = fmt::format("{}:{}", &set - sets.data(), terrain);
      names.push_back(set.terrains[terrain].empty() ? number : set.terrains[terrain]);
      if (!wanted.empty() && wanted != number && lower_case(wanted) != lower_case(names.back()))
        continue;
      found.push_back({&set, static_cast<std::int16_t>(terrain)});
      numbers.push_back(number);
    }
  }
  if (found.empty())
    level.fail_at(code::kUsage, {}, "has no terrain " + in_quotes(wanted),
                  suggestion(wanted, names, "terrains"));
  if (found.size() > 1) {
    level.fail_at(
        code::kUsage, {},
        wanted.empty() ? "has several terrains" : "has several terrains named " + in_quotes(wanted),
        "say which with --terrain: " + listed(wanted.empty() ? names : numbers, "or"));
  }
  const Brush brush = found.front();
  const auto has_it = [&](const level::TerrainTile& tile) {
    return brush.set->is_wang ? std::ranges::count(tile.bits, brush.terrain) > 0
                              : tile.center == brush.terrain;
  };
  if (std::ranges::none_of(brush.set->tiles, has_it))
    level.fail_at(code::kUnknownTile, {},
                  "has no tile of the terrain " + in_quotes(brush.set->terrains[brush.terrain]));
  return brush;
}

/// Takes from the layer what the edits erase, and gives the places that they paint.
std::vector<level::Point> apply_edits(std::span<const level::Edit> edits, Cells& layer) {
  constexpr level::Tile kPaint{.source = -1};
  const level::TileFilter is_paint{{{.source = kPaint.source}}};
  const Cells edited = level::edited(layer, edits, kPaint, is_paint);
  Cells kept;
  auto place = edited.begin();
  for (const level::Cell cell : layer) {
    while (place != edited.end() && place->at < cell.at) ++place;
    if (place != edited.end() && place->at == cell.at) kept.push_back(cell);
  }
  layer = std::move(kept);
  return is_paint.places_in(edited);
}

/// The places that held a tile of the set before, and hold none now.
std::vector<level::Point> vacated_places(const RetiledLayer& layer, const TerrainSet& set) {
  std::set<level::Tile> members;
  for (const level::TerrainTile& tile : set.tiles) members.insert(tile.tile);
  const auto places_in = [&](const Cells& cells) {
    std::vector<level::Point> places;
    for (const level::Cell cell : cells) {
      if (members.contains(level::as_listed(set, cell.tile))) places.push_back(cell.at);
    }
    return places;
  };
  const std::vector<level::Point> before = places_in(layer.before);
  const std::vector<level::Point> after = places_in(layer.after);
  std::vector<level::Point> vacated;
  std::set_difference(before.begin(), before.end(), after.begin(), after.end(),
                      std::back_inserter(vacated));
  return vacated;
}

/// The edge of a map that has no fixed size.
std::optional<level::CellBox> box_round(const Cells& cells, std::span<const level::Point> painted) {
  std::optional<level::CellBox> box;
  if (!cells.empty()) box = cells.bounds();
  for (const level::Point at : painted) box = box.value_or(level::CellBox{at, at}).with(at);
  return box;
}

void require_terrain_flags(const TilesBuildJob& job) {
  const TilesOptions& tiling = job.tiling;
  const bool picks_cells = !tiling.physical.empty() || !tiling.solid.empty();
  if (!tiling.tileset.empty() || tiling.offset || tiling.source_id || job.placed_tile ||
      !job.atlases.empty() || (picks_cells && job.into.empty())) {
    fail_usage("--layout terrain takes its tiles from the level's own tile set",
               "leave out --tileset, --offset, --source-id, --tile and --atlas; --physical and "
               "--solid are for --into");
  }
  if (!job.terrain.empty() && !job.editing && job.into.empty())
    fail_usage("--terrain is what --place or --into paints");
}

void mend_layer(const TilingTask& task, RetiledLayer& layer) {
  const TilesBuildJob& job = task.job;
  const level::Level& level = task.opened.level;
  const std::optional<level::Level>& imported = task.imported;
  const level::TileLayer& saved = level.layers[layer.index.value()];
  const std::span<const TerrainSet> sets = saved.terrain_sets();
  const level::Grid grid = saved.grid();
  layer.after = layer.before;
  std::vector<level::Point> painted =
      task.edits.empty() ? std::vector<level::Point>() : apply_edits(task.edits, layer.after);
  const bool needs_brush = !painted.empty() || imported || !job.terrain.empty();
  const Brush brush = needs_brush ? brush_named(job.terrain, sets, level) : Brush();
  std::optional<std::int16_t> background;
  if (imported) {
    const std::string physical =
        job.tiling.physical.empty() ? std::string(level::kPhysical) : job.tiling.physical;
    painted = tile_filter(*imported, job.tiling.solid)
                  .places_in(level::imported_physical(*imported, {physical}));
    background = level::clear_terrain(layer.after, grid, *brush.set, brush.terrain, painted);
  }
  const auto extent = level.extent;
  if (job.tiling.clip && extent)
    std::erase_if(painted, [&](level::Point at) { return !extent->contains(at); });
  std::optional<level::CellBox> edge;
  if (job.extends_edges)
    edge = extent ? extent : box_round(imported ? layer.after : layer.before, painted);

  std::vector<level::MissingTile> missing;
  const auto mend = [&](const TerrainSet& set, level::TerrainEdit edit) {
    level::TerrainJob fitting{grid, set, job.tiling.seed.value_or(0), extent, edge};
    std::vector<level::Point> vacated;
    if (job.editing || imported) {
      vacated = vacated_places(layer, set);
      edit.vacated = vacated;
      fitting.edit = edit;
    }
    std::ranges::move(level::mend_terrain(layer.after, fitting), std::back_inserter(missing));
  };
  // The brush goes first, since it may cover the tiles of another set.
  if (brush.set != nullptr)
    mend(*brush.set, {.painted = painted, .terrain = brush.terrain, .background = background});
  for (const TerrainSet& set : sets) {
    if (&set != brush.set) mend(set, {});
  }
  level::report_missing_tiles(saved, std::move(missing), task.context.diagnostics);
  level::report_terrain_seams(saved, layer.after, task.context.diagnostics);
}

}  // namespace

Retiled retile_by_terrains(const TilingTask& task) {
  require_terrain_flags(task.job);
  Retiled retiled{layers_to_mend(task.job, task.opened.level, task.job.editing || task.imported)};
  for (RetiledLayer& layer : retiled.layers) mend_layer(task, layer);
  if (task.new_format != nullptr)
    fail_usage("terrains belong to the level's own tile set, so -o must keep its format");
  return retiled;
}

}  // namespace sortie
