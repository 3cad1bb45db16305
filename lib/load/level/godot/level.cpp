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
#include "load/level/godot/layers.hpp"
#include "load/level/godot/tile_set.hpp"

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

/// What the layers of a scene are decoded from.
struct GodotLevelFile {
  LevelFile file;
  std::vector<GodotLayer> layers;
  std::map<const GodotSection*, std::optional<GodotTileSet>> tile_sets;

  /// Null, with one warning, if the tile set cannot be read.
  GodotTileSet* tile_set(const GodotEntry& reference) {
    const auto [found, is_new] =
        tile_sets.try_emplace(godot_referred_section(file.files, &reference));
    if (is_new) {
      const GodotSection* resource =
          godot_resource(file.files, file.diagnostics, reference,
                         "its tiles are taken to exist, and to be squares of 16 px");
      if (resource != nullptr) found->second.emplace(file.files, file.diagnostics, *resource);
    }
    return found->second ? &*found->second : nullptr;
  }
};

TileLayer godot_tile_layer(const std::shared_ptr<GodotLevelFile>& scene, const GodotLayer& own) {
  TileLayer layer{own.layer, {[scene, &own] { return godot_cells(scene->file.source, own); }}};
  const GodotEntry* reference = own.node.property("tile_set");
  if (own.is_godot3()) {
    layer.stated_grid = {[scene, &own] { return godot3_grid(scene->file.files, own); }};
  } else if (reference == nullptr || reference->value.text() == "null") {
    layer.lacks_tile_set = own.node.type() != nullptr;
  } else {
    layer.tile_set = {[scene, reference] { return scene->tile_set(*reference); }};
    layer.stated_grid = {[scene, reference] {
      const GodotTileSet* set = scene->tile_set(*reference);
      return set == nullptr ? std::nullopt : std::optional(set->grid());
    }};
  }
  return layer;
}

OpenLevel read_godot_scene(const LevelFile& file) {
  require_utf8(file.source);
  const auto scene = std::make_shared<GodotLevelFile>(
      GodotLevelFile{file, godot_layers(file.files, file.diagnostics, file.source)});
  Level level{.description = "a Godot scene"};
  for (const GodotLayer& own : scene->layers) level.layers.push_back(godot_tile_layer(scene, own));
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

Format godot_format() {
  return {.extensions = {".tscn"}, .recognises = is_scene_with_tiles, .read = read_godot_scene};
}

}  // namespace sortie::level
