// Godot's text scenes: TileMapLayer (4.3 on), TileMap (4.0 to 4.2), and Godot 3's TileMap.

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

#include "formats/files/paths.hpp"
#include "formats/godot/text.hpp"
#include "formats/source/text.hpp"
#include "load/level/byte_coding.hpp"
#include "load/level/codes.hpp"
#include "load/level/format.hpp"
#include "load/level/godot/cells.hpp"
#include "load/level/godot/reader.hpp"

namespace sortie::level {
namespace {

/// Calls `take` with the bytes that an array stands for, some at a time.
void each_block_of(const GodotLayer& own, Span value,
                   const std::function<void(std::string_view)>& take) {
  const bool of_bytes = own.packing == GodotPacking::layer;
  const Span arguments = godot_arguments(value);
  const std::string_view type = value.text().substr(0, value.text().find('('));
  if (arguments.source == nullptr ||
      (of_bytes ? type != "PackedByteArray"
                : !type.ends_with("IntArray") && type != "PackedInt32Array")) {
    fail_data(own.layer, value, of_bytes ? "is not a PackedByteArray" : "is not an array of int32");
  }
  const std::string_view text = arguments.text();
  if (of_bytes && text.starts_with('"') && text.ends_with('"')) {
    const std::string_view coded = text.substr(1, text.size() - 2);
    for (std::size_t at = 0; at < coded.size(); at += kGodotBlock) {
      const std::optional<std::string> bytes = from_base64(coded.substr(at, kGodotBlock));
      const bool is_last = at + kGodotBlock >= coded.size();
      if (!bytes || (!is_last && bytes->size() != kGodotBlock / 4 * 3)) {
        fail_data(own.layer, value, "is not valid base64, or is cut short");
      }
      take(*bytes);
    }
    return;
  }
  using Limits = std::numeric_limits<std::int32_t>;
  std::string bytes;
  const auto add = [&](std::int64_t number) {
    for (int i = 0; i < (of_bytes ? 1 : 4); ++i) bytes += static_cast<char>(number >> (8 * i));
    if (bytes.size() == kGodotBlock) take(std::exchange(bytes, {}));
  };
  const auto stray =
      each_decimal(text, of_bytes ? 0 : Limits::min(), of_bytes ? 255 : Limits::max(), add);
  if (stray) {
    fail_data(
        own.layer, value.source->span(arguments.begin + *stray, arguments.begin + *stray + 1),
        of_bytes ? "holds something that is not a byte" : "holds something that is not an int32");
  }
  take(bytes);
}

Cells godot_cells(const Source& scene, const GodotLayer& own) {
  const GodotEntry* data = own.holder->property(own.key);
  if (data == nullptr) return {};
  Cells cells;
  cells.reserve(data->value.text().size() / 16);
  std::string pending;
  bool wants_version = own.packing == GodotPacking::layer;
  each_block_of(own, data->value, [&](std::string_view bytes) {
    pending += bytes;
    if (wants_version && pending.size() >= 2) {
      if (const auto version = load_little_endian<std::uint16_t>(pending.data()); version != 0) {
        fail_data(own.layer, data->value, fmt::format("is of the unknown version {}", version));
      }
      pending.erase(0, 2);
      wants_version = false;
    }
    pending.erase(0, unpack_godot_cells(pending, own.packing, cells));
    require_within_limit(scene, own.layer, std::ssize(cells), data->value);
  });
  if (!pending.empty()) {
    fail_data(own.layer, data->value, "is cut short: it ends in the middle of a cell");
  }
  sort_cells(own.layer, cells, data->value);
  return cells;
}

Grid godot3_grid(Files& files, const GodotLayer& own) {
  const auto value = [&](std::string_view key) {
    return godot_value(files, own.node.property(key));
  };
  const std::int64_t half_offset = value("cell_half_offset").integer(2);
  if (value("mode").integer() == 2) {
    fail(code::kUnsupportedMap, own.layer.where,
         fmt::format("layer {} is drawn with a custom transform", in_quotes(own.layer.path)));
  }
  const Vec2d size = value("cell_size").point({64, 64});
  if (value("mode").integer() == 1)
    return Grid::of(GridShape::isometric, GridLayout::diamond_down, false, size);
  return Grid::of(half_offset == 2 ? GridShape::square : GridShape::half_offset,
                  GridLayout::stacked, half_offset % 3 == 1, size);
}

/// The end of the line after which Godot would put the layer's property.
std::size_t place_for_property(const Source& scene, const GodotLayer& own) {
  std::size_t after = own.holder->heading.end;
  bool past = false;
  for (const GodotEntry& entry : own.holder->properties) {
    const bool later =
        entry.key == "script" || entry.key.starts_with("metadata/") ||
        (own.packing == GodotPacking::layer ? entry.key == "tile_set"
                                            : tile_map_layer_of(entry.key).value_or(0) > own.index);
    past = past || later;
    // A TileMap reads its cells by the `format` that came before them.
    if (!past || entry.key == "format") after = entry.value.end;
  }
  return std::min(scene.bytes().find_first_of("\r\n", after), scene.bytes().size());
}

void require_storable(const Source& scene, const GodotLayer& own, const Cells& cells) {
  if (const Source& home = *own.holder->heading.source; &home != &scene) {
    fail_file(code::kUnsupportedMap, scene.name(),
              fmt::format("the cells of layer {} are saved in {}", in_quotes(own.layer.path),
                          home.name()),
              "change that file instead");
  }
  require_within_limit(scene, own.layer, std::ssize(cells));
  if (godot_holds(cells)) return;
  for (const Cell cell : cells) {
    const std::string_view objection = why_godot_cannot_store(cell);
    if (!objection.empty()) fail_to_hold(scene, own.layer, cell, std::string(objection));
  }
}

Splice splice_for(Files& files, const Source& scene, const GodotLayer& own, const Cells& cells) {
  require_storable(scene, own, cells);
  const GodotEntry* data = own.holder->property(own.key);
  const std::string_view before = data == nullptr ? "" : godot_arguments(data->value).text();
  const bool base64 = before.empty() ? scene_format(files, scene) >= 4 : before.starts_with('"');
  if (base64 && own.packing == GodotPacking::layer)
    require_readable_size(scene, 16 * cells.size() + 1);
  std::string array = godot_array(cells, own.packing, base64);
  if (data != nullptr) return {data->value, std::move(array)};

  const std::size_t at = place_for_property(scene, own);
  const std::string_view line_end = line_end_at(scene, at);
  const bool needs_format =
      own.packing == GodotPacking::tile_map && own.holder->property("format") == nullptr;
  array.insert(0,
               fmt::format("{}{}{} = ", needs_format ? fmt::format("{}format = 2", line_end) : "",
                           line_end, own.key));
  return {scene.span(at, at), std::move(array)};
}

std::vector<LevelNode> godot_nodes(GodotReader& reader) {
  std::vector<LevelNode> nodes;
  std::map<const PlacedNode*, std::size_t> indices;
  const GodotReader::Placed all = reader.place([](const SceneNode&) { return true; }, false);
  for (const PlacedNode& placed : all.nodes) {
    indices[&placed] = nodes.size();
    nodes.push_back(
        {placed.path,
         placed.parent == nullptr ? std::nullopt : std::optional(indices[placed.parent]),
         placed.transform});
  }
  return nodes;
}

OpenLevel read_godot_scene(const LevelFile& file) {
  require_utf8(file.source);
  const auto scene = std::make_shared<GodotReader>(file);
  Level level{.description = "a Godot scene",
              .scenery = {[scene] { return godot_scenery(*scene); }},
              .bodies = {[scene] { return godot_bodies(*scene); }},
              .nodes = {[scene] { return godot_nodes(*scene); }}};
  for (auto& [node, layer] : scene->place(speaks_of_tiles, false).tiles)
    level.layers.push_back(std::move(layer));
  if (std::ranges::any_of(scene->layers, &GodotLayer::is_godot3)) {
    level.description = "a Godot 3 scene";
    level.tile_numbered = [](std::int32_t number) { return TilePattern{.source = number}; };
    return {std::move(level)};
  }
  const auto write = [scene](std::span<const LayerChange> changes) {
    std::map<std::size_t, const Cells*> ordered;
    for (const LayerChange& change : changes) ordered[change.layer.value()] = change.cells;
    std::vector<Splice> splices;
    splices.reserve(ordered.size());
    for (const auto& [layer, cells] : ordered)
      splices.push_back(
          splice_for(scene->file.files, scene->file.source, scene->layers[layer], *cells));
    return splices;
  };
  return {std::move(level), write};
}

bool is_scene_with_tiles(const Source& source, const Node&) {
  const auto has = [&](std::string_view text) {
    return source.bytes().find(text) != std::string_view::npos;
  };
  // One that is emptied, or in another encoding, may have had tiles: let the reader say.
  if (!has("[gd_scene")) return extension_of(source.name()) == ".tscn";
  // A search that starts at a rare character is quicker, and most scenes have no tiles.
  if (!has("TileMap") && !has("_data = ") && !has("_set = ")) return false;
  return has(" type=\"TileMap\"") || has(" type=\"TileMapLayer\"") || has("\ntile_map_data = ") ||
         has("/tile_data = ") || has("\ntile_set = ");
}

}  // namespace

GodotReader::Placed GodotReader::place(const std::function<bool(const SceneNode&)>& wanted,
                                       bool with_scene_tiles) {
  Placed placed;
  const auto add_layers = [&](const PlacedNode& node) {
    std::vector<AddedScene> added;
    if (!speaks_of_tiles(*node.node)) return added;
    for (GodotLayer& found : godot_layers(file.files, file.source, node)) {
      const GodotLayer& own = layers.emplace_back(std::move(found));
      placed.tiles.emplace_back(&node, tile_layer(own));
      if (with_scene_tiles) add_scene_tiles(own, placed.tiles.back().second, added);
    }
    return added;
  };
  const GodotScene& scene = project_.scene(file.source);
  placed.nodes = place_nodes(
      file.files, scene,
      [&](const SceneNode& node) { return wanted(node) || speaks_of_tiles(node); }, add_layers);
  if (tile_scenes_.emplace(file.source.name(), &scene).second)
    report_unread_scenes(file.files, file.diagnostics, scene);
  return placed;
}

const GodotSection* GodotReader::resource(const GodotEntry* reference,
                                          std::string_view consequence) {
  if (reference == nullptr || reference->value.text() == "null") return nullptr;
  const auto [found, is_new] =
      resources_.try_emplace(godot_referred_section(file.files, reference));
  if (is_new) found->second = godot_resource(file.files, file.diagnostics, *reference, consequence);
  return found->second;
}

GodotTileSet* GodotReader::tile_set(const GodotLayer& own) {
  const GodotSection* section =
      own.is_godot3() ? nullptr
                      : resource(own.node.property("tile_set"),
                                 "its tiles are taken to exist, and to be squares of 16 px");
  if (section == nullptr) return nullptr;
  std::optional<GodotTileSet>& set = tile_sets_[section];
  if (!set) set.emplace(file.files, file.diagnostics, textures, *section);
  return &*set;
}

TileLayer GodotReader::tile_layer(const GodotLayer& own) {
  const std::shared_ptr<GodotReader> self = shared_from_this();
  const auto grid = [self, &own]() -> std::optional<Grid> {
    if (own.is_godot3()) return godot3_grid(self->file.files, own);
    const GodotTileSet* set = self->tile_set(own);
    return set == nullptr ? std::nullopt : std::optional(set->grid());
  };
  const GodotEntry* reference = own.node.property("tile_set");
  return {own.layer,
          {[self, &own] { return godot_cells(self->file.source, own); }},
          {grid},
          {[self, &own] { return self->tile_set(own); }},
          !own.is_godot3() && own.node.type() != nullptr &&
              (reference == nullptr || reference->value.text() == "null")};
}

const GodotScene* GodotReader::scene_of(const TileData& tile, const Layer& layer) {
  const auto [found, is_new] =
      tile_scenes_.try_emplace(tile.scene_path.empty() ? tile.scene : tile.scene_path);
  if (is_new && extension_of(tile.scene_path) == ".tscn") {
    found->second = &project_.scene(file.files.read_text(tile.scene_path, layer.where));
    report_unread_scenes(file.files, file.diagnostics, *found->second);
  } else if (is_new) {
    file.diagnostics.report(
        code::kMissingResource, layer.where,
        fmt::format(
            "the scene tile {} is not there as a text scene, so it has no picture or collision",
            in_quotes(tile.scene)));
  }
  return found->second;
}

void GodotReader::add_scene_tiles(const GodotLayer& own, const TileLayer& layer,
                                  std::vector<AddedScene>& added) {
  const std::string enabled =
      own.packing == GodotPacking::layer ? "enabled" : fmt::format("layer_{}/enabled", own.index);
  if (!godot_value(file.files, own.node.property(enabled)).boolean(true)) return;
  GodotTileSet* const set = tile_set(own);
  if (set == nullptr || !set->has_scenes()) return;
  const Cells cells = layer.cells();
  std::map<Tile, const GodotScene*> scenes;
  for (const TileUse& use : cells.uses()) {
    const std::optional<TileData> tile = set->find(use.tile);
    if (tile && !tile->scene.empty()) scenes[use.tile] = scene_of(*tile, layer);
  }
  for (const auto& [at, tile] : cells) {
    if (const GodotScene* scene = scenes[tile])
      added.push_back({scene, fmt::format("@{},{}", at.x, at.y),
                       Affine::shift(set->grid().center(at)) * flips_of(tile.alt)});
  }
}

Format godot_format() {
  return {.extensions = {".tscn"}, .recognises = is_scene_with_tiles, .read = read_godot_scene};
}

}  // namespace sortie::level
