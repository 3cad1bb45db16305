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
#include "load/level/godot/tile_set.hpp"

namespace sortie::tiles {
namespace {

struct GodotLayer {
  const GodotSection* node = nullptr;
  GodotPacking packing = GodotPacking::layer;
  std::string key;         ///< Of the property that holds the cells. An empty layer has none.
  std::int64_t index = 0;  ///< Among a TileMap's layers.
};

/// N, for a key that starts "layer_N/".
std::optional<std::int64_t> tile_map_layer_of(std::string_view key) {
  const std::size_t slash = key.find('/');
  if (!key.starts_with("layer_") || slash == std::string_view::npos) return {};
  return parse_integer(key.substr(6, slash - 6));
}

class GodotLevel final : public Level {
 public:
  explicit GodotLevel(const LevelFile& file) : Level(file.source), files_(file.files) {
    require_utf8(source_);
    sections_ = parse_godot_text(files_, source_);
    scene_format_ = godot_value(files_, sections_.front().attribute("format")).integer();
    for (const GodotSection& section : sections_) {
      if (section.tag == "node") add_layers_of(section);
    }
  }

  [[nodiscard]] std::string_view description() const override {
    return writable() ? "a Godot scene" : "a Godot 3 scene";
  }
  [[nodiscard]] bool writable() const override { return !has_old_layers_; }

  std::optional<TilePattern> tile_numbered(std::int32_t number) override {
    return has_old_layers_ ? std::optional(TilePattern{.source = number}) : std::nullopt;
  }

  Cells read(std::size_t layer) override {
    const GodotLayer& own = own_[layer];
    const GodotEntry* data = own.node->property(own.key);
    if (data == nullptr) return {};
    Cells cells;
    cells.reserve(data->value.text().size() / 16);
    std::string pending;
    bool wants_version = own.packing == GodotPacking::layer;
    each_block_of(layer, data->value, [&](std::string_view bytes) {
      pending += bytes;
      if (wants_version && pending.size() >= 2) {
        if (const auto version = load_little_endian<std::uint16_t>(pending.data()); version != 0) {
          fail_data(layer, data->value, fmt::format("is of the unknown version {}", version));
        }
        pending.erase(0, 2);
        wants_version = false;
      }
      pending.erase(0, unpack_godot_cells(pending, own.packing, cells));
      require_within_limit(layer, std::ssize(cells), data->value);
    });
    if (!pending.empty()) {
      fail_data(layer, data->value, "is cut short: it ends in the middle of a cell");
    }
    sort_cells(layer, cells, data->value);
    return cells;
  }

  std::vector<Splice> write(std::span<const LayerChange> changes) override {
    std::vector<LayerChange> ordered(changes.begin(), changes.end());
    std::sort(ordered.begin(), ordered.end(), [](auto a, auto b) { return a.layer < b.layer; });
    std::vector<Splice> splices;
    for (const auto& [layer, cells] : ordered) {
      require_storable(layer, *cells);
      splices.push_back(splice_for(own_[layer], *cells));
    }
    return splices;
  }

  void require_square_grid(std::size_t layer) override {
    const GodotSection& node = *own_[layer].node;
    std::string_view shape;
    if (scene_format_ < 3) {
      if (number(node, "mode", 0) == 1) shape = "isometric";
      if (number(node, "mode", 0) == 2) shape = "drawn with a custom transform";
      if (number(node, "cell_half_offset", 2) != 2) shape = "staggered or hexagonal";
    } else if (const auto& set = tile_set_of(layer); set && set->shape != 0) {
      shape = set->shape == 1 ? "isometric" : set->shape == 2 ? "staggered" : "hexagonal";
    }
    if (shape.empty()) return;
    fail(code::kUnsupportedMap, node.heading,
         fmt::format("layer {} is {}", in_quotes(layers_[layer].path), shape),
         "sortie handles square grids only");
  }

  std::optional<Vec2d> cell_size(std::size_t layer) override {
    if (scene_format_ < 3) {
      return godot_value(files_, own_[layer].node->property("cell_size")).point({64, 64});
    }
    const auto& set = tile_set_of(layer);
    return set ? std::optional(set->cell_size) : std::nullopt;
  }

  bool offers(std::size_t layer, const Tile& tile) override {
    const auto& set = tile_set_of(layer);
    return !set || set->offers(tile);
  }

 private:
  std::int64_t number(const GodotSection& node, std::string_view key, std::int64_t fallback) {
    return godot_value(files_, node.property(key)).integer(fallback);
  }

  const std::optional<GodotTileSet>& tile_set_of(std::size_t layer) {
    const auto [found, fresh] = tile_sets_.try_emplace(layer);
    if (fresh) {
      found->second =
          read_godot_tile_set(files_, sections_, own_[layer].node->property("tile_set"));
    }
    return found->second;
  }

  void add(const GodotLayer& own, std::string path, std::vector<std::string> aliases) {
    const GodotEntry* tile_set = own.node->property("tile_set");
    layers_.push_back({std::move(path), std::move(aliases), own.node->heading,
                       godot_resource_path(files_, sections_, tile_set)});
    own_.push_back(own);
  }

  // A node that comes from another scene has no type here, only the properties that it overrides.
  void add_layers_of(const GodotSection& node) {
    const std::string_view type = godot_value(files_, node.attribute("type")).text();
    const auto path = [&] { return godot_node_path(files_, node); };
    if (type == "TileMapLayer" || (type.empty() && node.property("tile_map_data") != nullptr)) {
      return add({&node, GodotPacking::layer, "tile_map_data"}, path(), {});
    }
    if (type != "TileMap" && !type.empty()) return;
    const GodotEntry* old_data = node.property("tile_data");
    if ((old_data != nullptr && old_data->value.text().find("Int") != std::string_view::npos) ||
        (scene_format_ < 3 && !type.empty())) {
      has_old_layers_ = true;
      const bool oldest = number(node, "format", type.empty() ? 1 : 0) == 0;
      return add({&node, oldest ? GodotPacking::godot2 : GodotPacking::godot3, "tile_data"}, path(),
                 {path() + ":0"});
    }
    std::map<std::int64_t, std::string_view> names;
    if (!type.empty()) names[0];
    for (const GodotEntry& entry : node.properties) {
      const auto index = tile_map_layer_of(entry.key);
      if (!index || (type.empty() && !entry.key.ends_with("/tile_data"))) continue;
      std::string_view& name = names[*index];
      if (entry.key.ends_with("/name")) name = godot_value(files_, &entry).text();
    }
    for (const auto& [index, name] : names)
      add_tile_map_layer(node, index, name, names.size() == 1);
  }

  void add_tile_map_layer(const GodotSection& node, std::int64_t index, std::string_view name,
                          bool alone) {
    if (const GodotEntry* format = node.property("format");
        format != nullptr && godot_value(files_, format).integer() != 2) {
      fail(code::kUnsupportedMap, format->value, "a Godot 4 TileMap must have format = 2",
           "open the scene in Godot and save it");
    }
    std::string path = godot_node_path(files_, node);
    std::vector<std::string> aliases{fmt::format("{}:{}", path, index)};
    if (!name.empty()) aliases.push_back(fmt::format("{}/{}", path, name));
    if (!alone) std::swap(path, aliases[0]);
    add({&node, GodotPacking::tile_map, fmt::format("layer_{}/tile_data", index), index}, path,
        aliases);
  }

  void require_storable(std::size_t layer, const Cells& cells) const {
    require_within_limit(layer, std::ssize(cells), {});
    if (godot_holds(cells)) return;
    for (const Cell cell : cells) {
      const std::string_view objection = why_godot_cannot_store(cell);
      if (!objection.empty()) fail_to_hold(layer, cell, std::string(objection));
    }
  }

  /// Calls `take` with the bytes that an array stands for, some at a time.
  void each_block_of(std::size_t layer, Span value,
                     const std::function<void(std::string_view)>& take) const {
    const bool of_bytes = own_[layer].packing == GodotPacking::layer;
    const Span arguments = godot_arguments(value);
    const std::string_view type = value.text().substr(0, value.text().find('('));
    if (arguments.source == nullptr ||
        (of_bytes ? type != "PackedByteArray"
                  : !type.ends_with("IntArray") && type != "PackedInt32Array")) {
      fail_data(layer, value, of_bytes ? "is not a PackedByteArray" : "is not an array of int32");
    }
    const std::string_view text = arguments.text();
    if (of_bytes && text.starts_with('"') && text.ends_with('"')) {
      const std::string_view coded = text.substr(1, text.size() - 2);
      for (std::size_t at = 0; at < coded.size(); at += kGodotBlock) {
        const std::optional<std::string> bytes = from_base64(coded.substr(at, kGodotBlock));
        const bool is_last = at + kGodotBlock >= coded.size();
        if (!bytes || (!is_last && bytes->size() != kGodotBlock / 4 * 3)) {
          fail_data(layer, value, "is not valid base64, or is cut short");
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
          layer, source_.span(arguments.begin + *stray, arguments.begin + *stray + 1),
          of_bytes ? "holds something that is not a byte" : "holds something that is not an int32");
    }
    take(bytes);
  }

  /// Where Godot would put the layer's property: after the line that ends at the result.
  [[nodiscard]] std::size_t place_for_property(const GodotLayer& own) const {
    std::size_t after = own.node->heading.end;
    bool past = false;
    for (const GodotEntry& entry : own.node->properties) {
      const bool later = entry.key == "script" || entry.key.starts_with("metadata/") ||
                         (own.packing == GodotPacking::layer
                              ? entry.key == "tile_set"
                              : tile_map_layer_of(entry.key).value_or(0) > own.index);
      past = past || later;
      // A TileMap reads its cells by the `format` that came before them.
      if (!past || entry.key == "format") after = entry.value.end;
    }
    return std::min(source_.bytes().find_first_of("\r\n", after), source_.bytes().size());
  }

  Splice splice_for(const GodotLayer& own, const Cells& cells) const {
    const GodotEntry* data = own.node->property(own.key);
    const std::string_view before = data == nullptr ? "" : godot_arguments(data->value).text();
    const bool base64 = before.empty() ? scene_format_ >= 4 : before.starts_with('"');
    if (base64 && own.packing == GodotPacking::layer)
      require_readable_size(source_, 16 * cells.size() + 1);
    std::string array = godot_array(cells, own.packing, base64);
    if (data != nullptr) return {data->value, std::move(array)};

    const std::size_t at = place_for_property(own);
    const std::string_view line_end = line_end_at(source_, at);
    const bool needs_format =
        own.packing == GodotPacking::tile_map && own.node->property("format") == nullptr;
    array.insert(0,
                 fmt::format("{}{}{} = ", needs_format ? fmt::format("{}format = 2", line_end) : "",
                             line_end, own.key));
    return {source_.span(at, at), std::move(array)};
  }

  Files& files_;
  std::vector<GodotSection> sections_;
  std::int64_t scene_format_ = 0;  ///< 2 is Godot 3, 3 is Godot 4, and 4 allows base64.
  bool has_old_layers_ = false;
  std::vector<GodotLayer> own_;
  std::map<std::size_t, std::optional<GodotTileSet>> tile_sets_;
};

bool is_scene_with_tiles(const Source& source, const Node&) {
  const auto has = [&](std::string_view text) {
    return source.bytes().find(text) != std::string_view::npos;
  };
  // One that is emptied, or in another encoding may have had tiles: let the reader say.
  if (!has("[gd_scene")) return extension_of(source.name()) == ".tscn";
  return has(" type=\"TileMap\"") || has(" type=\"TileMapLayer\"") || has("\ntile_map_data = ") ||
         has("/tile_data = ");
}

}  // namespace

Format godot_format() {
  return {.extensions = {".tscn"}, .recognises = is_scene_with_tiles, .open = open_as<GodotLevel>};
}

}  // namespace sortie::tiles
