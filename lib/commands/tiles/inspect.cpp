#include <fmt/format.h>

#include <cmath>
#include <map>

#include "analysis/level/layer_checks.hpp"
#include "analysis/level/terrain/field.hpp"
#include "commands/tiles/jobs.hpp"
#include "formats/files/paths.hpp"
#include "formats/image/png.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "render/level/overlays.hpp"

namespace sortie {
namespace {

struct LayerInfo {
  const level::Layer* layer = nullptr;
  std::optional<level::Grid> grid;
  std::int64_t cells = 0;
  std::optional<level::CellBox> bounds;
  std::int64_t missing = 0;
  std::int64_t seams = 0;
  std::int64_t colliding = 0;
  std::vector<std::string> terrains;
  std::map<std::string, std::int64_t> scenes;  ///< How many cells hold each scene tile.
};

LayerInfo info_on(const level::TileLayer& layer) {
  const level::Cells cells = layer.cells();
  LayerInfo info{&layer, layer.stated_grid(), std::ssize(cells)};
  if (!cells.empty()) info.bounds = cells.bounds();
  if (layer.lacks_tile_set) info.missing = info.cells;
  level::TileSet* const set = layer.tile_set();
  if (set == nullptr) return info;
  for (const level::TileUse& use : cells.uses()) {
    const std::optional<level::TileData> tile = set->find(use.tile);
    if (!tile) info.missing += use.cells;
    if (tile && !tile->scene.empty()) info.scenes[tile->scene] += use.cells;
    if (tile && !tile->collision.empty() && info.layer->collides) info.colliding += use.cells;
  }
  for (const level::TerrainSet& each : set->terrain_sets())
    info.terrains.insert(info.terrains.end(), each.terrains.begin(), each.terrains.end());
  info.seams = std::ssize(
      level::terrain_seams(cells, info.grid.value_or(level::Grid()), set->terrain_sets()));
  return info;
}

std::string_view shape_name(const LayerInfo& info) {
  return level::kGridShapeNames[static_cast<std::size_t>(info.grid.value_or(level::Grid()).shape)];
}

Json pixels_json(Vec2d point) {
  return {std::round(point.x * 1e4) / 1e4 + 0.0, std::round(point.y * 1e4) / 1e4 + 0.0};
}

Json info_json(const LayerInfo& info) {
  const level::Layer& layer = *info.layer;
  const auto box = [](level::CellBox cells) {
    return Json{{"min", {cells.min.x, cells.min.y}}, {"max", {cells.max.x, cells.max.y}}};
  };
  return {{"path", layer.node.empty() ? layer.path : layer.node},
          {"name", layer.path},
          {"cells", info.cells},
          {"missing", info.missing},
          {"shape", shape_name(info)},
          {"cell_size", info.grid ? pixels_json(info.grid->cell_size) : Json()},
          {"bounds", info.bounds ? box(*info.bounds) : Json()},
          {"origin", pixels_json(layer.transform.origin)},
          {"visible", layer.visible},
          {"colliding", info.colliding},
          {"terrains", info.terrains},
          {"seams", info.seams},
          {"scene_tiles", info.scenes},
          {"file", layer.where.source == nullptr ? Json() : Json(layer.where.source->name())}};
}

std::string info_line(const LayerInfo& info) {
  std::string line =
      fmt::format("{}: {}, {}", info.layer->path, counted(info.cells, "cell"), shape_name(info));
  if (info.grid) line += fmt::format(" {}x{}", info.grid->cell_size.x, info.grid->cell_size.y);
  if (!info.layer->visible) line += "; hidden";
  if (info.colliding > 0) line += fmt::format("; {} with collision", with_commas(info.colliding));
  if (info.missing > 0) line += fmt::format("; {} with no tile", with_commas(info.missing));
  if (!info.terrains.empty())
    line += fmt::format("; terrain {}; {}", listed(info.terrains), counted(info.seams, "seam"));
  for (const auto& [scene, cells] : info.scenes)
    line += fmt::format("; {} of {}", with_commas(cells), scene);
  if (!info.layer->saved_name.empty()) line += "; saved in " + info.layer->where.source->name();
  return report::escape_line(line) + "\n";
}

}  // namespace

Outcome TilesInfoJob::run(Context& context) const {
  const auto level = open_level_input(input, open, context).level;
  std::vector<LayerInfo> layers;
  std::string text = level.layers.empty() ? "no tile layers\n" : "";
  for (const level::TileLayer& layer : level.layers)
    text += info_line(layers.emplace_back(info_on(layer)));
  if (json) {
    const std::optional<Box2d> frame = level::picture_frame(level, context.files);
    const Json picture =
        frame ? Json{{"min", pixels_json(frame->min)}, {"max", pixels_json(frame->max)}} : Json();
    text = json_document({{"layers", json_list(layers, info_json)}, {"picture", picture}});
  }
  context.files.write("-", text);
  return Outcome::yes;
}

Outcome TilesWallsJob::run(Context& context) const {
  const std::string extension = extension_of(output);
  if (!extension.empty() && extension != ".json" && extension != ".png")
    fail_usage("-o must name a .json or a .png file");
  if (json && extension == ".json")
    fail_usage("--json prints what -o FILE.json would save, so give one of them");
  if (has_scale && extension != ".png") fail_usage("--scale is for -o FILE.png");
  const auto level = open_level_input(input, open, context).level;
  const level::Walls found = level::level_walls(level, walls);
  if (found.empty()) {
    context.diagnostics.add(
        diagnose_file(code::kNothingSolid, level.source->name(), 0, "no tile of the level is solid",
                      "without collision polygons, --layer names a layer whose cells are"));
  }
  if (!found.unused_layers.empty()) {
    context.notes.write(fmt::format("{}: left out the objects of {}, which --layer can name\n",
                                    level.source->name(), listed(found.unused_layers)));
  }
  if (extension == ".png") {
    level::LevelPictureOptions picture{.overlays = level::wall_overlays(found),
                                       .notes = &context.notes};
    if (has_scale) picture.scale = scale;
    context.files.write(output, canvas::encode_png(level::level_picture(
                                    level, picture, context.files, context.diagnostics)));
    if (!json) return Outcome::yes;
  }
  // A polygon at a time, since one value for them all would take ten times the memory.
  const std::unique_ptr<Output> out = context.files.create(extension == ".png" ? "-" : output);
  const auto write_list = [&](std::string_view start, const auto& items, auto item_json) {
    out->write(start);
    for (const auto& item : items)
      out->write((&item == items.data() ? "\n  " : ",\n  ") + json_line(item_json(item)));
    out->write(items.empty() ? "]" : "\n]");
  };
  const auto corners_json = [](const level::Polygon& corners) {
    return json_list(corners, pixels_json);
  };
  write_list(R"({"polygons": [)", found.polygons, corners_json);
  if (!found.one_way.empty()) {
    write_list(R"(, "one_way": [)", found.one_way, [&](const level::OneWayWall& wall) {
      return Json{{"direction", pixels_json(wall.direction)},
                  {"polygon", corners_json(wall.outline)}};
    });
  }
  if (!found.lines.empty()) write_list(R"(, "lines": [)", found.lines, corners_json);
  out->write("}\n");
  out->commit();
  return Outcome::yes;
}

}  // namespace sortie
