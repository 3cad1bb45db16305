// The IntGrid layers of an LDtk project, or of one of its separate level files.

#include <fmt/core.h>

#include <algorithm>

#include "formats/files/paths.hpp"
#include "formats/json/json.hpp"
#include "formats/source/text.hpp"
#include "load/level/cells.hpp"
#include "load/level/codes.hpp"
#include "load/level/format.hpp"
#include "load/level/ldtk/rules.hpp"

namespace sortie::level {
namespace {

bool is_ldtk(const Source&, const Node& root) {
  return root["layerInstances"] || (root["jsonVersion"] && root["levels"]);
}

struct LdtkEntry {
  std::string name;  ///< "World/Level", where a project has several worlds.
  Node level;
};

std::vector<LdtkEntry> levels_of_project(const Node& root) {
  if (root["layerInstances"]) return {{std::string(root["identifier"].text()), root}};
  std::vector<LdtkEntry> entries;
  const auto add = [&](const Node& world, const std::string& prefix) {
    for (const Node& level : world["levels"].children()) {
      entries.push_back({prefix + std::string(level["identifier"].text()), level});
    }
  };
  add(root, "");
  const auto worlds = root["worlds"].children();
  for (const Node& world : worlds) {
    add(world, worlds.size() == 1 ? "" : std::string(world["identifier"].text()) + '/');
  }
  return entries;
}

/// The levels that the options ask for. Throws if they must pick one, and do not.
std::vector<LdtkEntry> chosen_ldtk_levels(const LevelFile& file) {
  std::vector<LdtkEntry> entries = levels_of_project(file.root);
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const LdtkEntry& entry : entries) names.push_back(entry.name);
  const std::string wanted = lower_case(file.options.level);
  if (wanted.empty() && (file.options.every_level || entries.size() <= 1)) return entries;
  std::erase_if(entries, [&](const LdtkEntry& entry) {
    return lower_case(entry.name) != wanted &&
           lower_case(entry.level["identifier"].text()) != wanted;
  });
  if (entries.size() == 1) return entries;
  fail_file(code::kUnknownLayer, file.source.name(),
            wanted.empty()
                ? fmt::format("the project has {} levels; pick one with --level", names.size())
                : fmt::format("the project has {} named {}", counted(std::ssize(entries), "level"),
                              in_quotes(file.options.level)),
            "its levels are " + listed(names));
}

Cells int_grid_cells(const Source& source, const Layer& layer, const Node& saved) {
  const Node& values = saved["intGridCsv"];
  if (!values.is_list())
    fail_data(layer, layer.where, "has no \"intGridCsv\"; save it in LDtk 1.0 or later");
  const auto side = [&](std::string_view key) {
    return std::clamp<std::int64_t>(saved[key].integer(), 0, kMaxCoordinate);
  };
  const std::int64_t width = side("__cWid");
  require_within_limit(source, layer, width * side("__cHei"), layer.where);
  if (std::ssize(values.children()) != width * side("__cHei")) {
    fail_data(layer, values.key_span(),
              fmt::format("has {} for {} by {} cells",
                          counted(std::ssize(values.children()), "value"), width, side("__cHei")));
  }
  Cells cells;
  Point at;
  for (const Node& value : values.children()) {
    if (!value.is_integer() || value.number() < 0 || value.number() > kMaxCoordinate) {
      fail_data(layer, value.span(), fmt::format("has {} for a value", describe(value)));
    }
    const auto number = static_cast<std::int32_t>(value.number());
    if (number != 0) cells.push_back({at, {.atlas = {number, 0}}});
    if (++at.x == width) at = {0, at.y + 1};
  }
  return cells;
}

/// A layer of any type that has a tile set.
struct LdtkTileLayer {
  Layer layer;
  Node saved;
  Texture texture;
};

PictureLayer saved_pictures(const LdtkTileLayer& own, const Node& definitions) {
  const double cell = own.saved["__gridSize"].number();
  const std::int64_t side =
      ldtk_item(definitions["tilesets"], own.saved["__tilesetDefUid"])["tileGridSize"].integer(
          own.saved["__gridSize"].integer());
  const auto pixels = static_cast<std::int32_t>(std::clamp<std::int64_t>(side, 0, kMaxCoordinate));
  // The pivot is the point that a tile has in common with its cell, whatever their sizes.
  const Node definition = ldtk_item(definitions["layers"], own.saved["layerDefUid"]);
  const Vec2d half{cell / 2, cell / 2};
  const Vec2d corner = Vec2d{definition["tilePivotX"].number(), definition["tilePivotY"].number()} *
                           (cell - pixels) -
                       half;
  PictureLayer layer{own.layer};
  for (const std::string_view list : {"autoLayerTiles", "gridTiles"}) {
    for (const Node& tile : own.saved[list].children()) {
      const auto flips = static_cast<std::int32_t>(tile["f"].integer() & 3) * kFlipH;
      const Vec2d from = tile["src"].point();
      layer.pictures.push_back({&own.texture,
                                box_outline({from, from + to_vector({pixels, pixels})}),
                                Affine::shift(tile["px"].point() + half) * flips_of(flips) *
                                    Affine::shift(corner - from),
                                {{1, 1, 1, tile["a"].number(1)}}});
    }
  }
  return layer;
}

OpenLevel read_ldtk(const LevelFile& file) {
  const Source& source = file.source;
  if (!is_ldtk(source, file.root))
    fail(code::kUnsupportedMap, file.root.span(), "this is not an LDtk project or level");
  const Node& definitions = file.root["defs"];
  Level level{.description = "an LDtk level", .tile_numbered = tile_of_value};
  const auto painted = std::make_shared<std::vector<LdtkTileLayer>>();
  std::vector<LdtkEntry> entries = chosen_ldtk_levels(file);
  for (auto& [name, entry] : entries) {
    if (const Node path = entry["externalRelPath"];
        path.is_string() && !entry["layerInstances"].is_list()) {
      entry = parse_json(
          file.files, file.files.read_text(path_beside(source.name(), path.text()), path.span()));
    }
    for (const Node& saved : entry["layerInstances"].children()) {
      const std::string prefix = entries.size() == 1 ? "" : name + '/';
      const Vec2d offset{saved["__pxTotalOffsetX"].number(), saved["__pxTotalOffsetY"].number()};
      // The top layer comes first.
      Layer layer{.path = prefix + std::string(saved["__identifier"].text()),
                  .where = saved["__type"].span(),
                  .transform = Affine::shift(offset),
                  .visible = saved["visible"].boolean(true),
                  .tint = {{1, 1, 1, saved["__opacity"].number(1)}},
                  .order = {.z_index = -static_cast<int>(level.layers.size() + painted->size())}};
      if (const Node& written = saved["__tilesetRelPath"]; written.is_string()) {
        // The path starts at the project, which for a separate level file is one folder up.
        const std::string path =
            path_beside(source.name(), (definitions ? "" : "../") + std::string(written.text()));
        painted->push_back(
            {layer, saved, {path, file.files.system().is_plain_file(path), written.span()}});
        layer.visible = false;  // An IntGrid's tiles show in place of its values.
      }
      if (saved["__type"].text() != "IntGrid") continue;
      const double side = saved["__gridSize"].number();
      level.layers.push_back(
          {layer,
           {[&source, layer, saved] { return int_grid_cells(source, layer, saved); }},
           {[side] {
             return side > 0 ? std::optional(Grid{.cell_size = {side, side}}) : std::nullopt;
           }}});
    }
  }
  for (const LdtkTileLayer& own : *painted) {
    if (own.saved["autoLayerTiles"].at(0) || own.saved["gridTiles"].at(0))
      level.textures.push_back(&own.texture);
  }
  level.scenery = {[painted, definitions, layers = level.layers] {
    Scenery scenery{layers};
    for (const LdtkTileLayer& own : *painted)
      scenery.pictures.push_back(saved_pictures(own, definitions));
    return scenery;
  }};
  if (definitions) {
    level.auto_layers = {[project = file.root, entries] {
      auto all = std::make_shared<AutoLayers>();
      for (const auto& [name, entry] : entries)
        add_auto_layers(project, entry, entries.size() == 1 ? "" : name + '/', *all);
      return all;
    }};
  }
  return {std::move(level)};
}

}  // namespace

Format ldtk_format() {
  return {
      .extensions = {".ldtk", ".ldtkl"}, .json = true, .recognises = is_ldtk, .read = read_ldtk};
}

}  // namespace sortie::level
