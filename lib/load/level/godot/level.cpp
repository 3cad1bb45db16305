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

class GodotLevel final : public Level {
 public:
  explicit GodotLevel(const LevelFile& file)
      : Level(file.source), files_(file.files), diagnostics_(file.diagnostics) {
    require_utf8(source_);
    own_ = godot_layers(files_, diagnostics_, source_);
    for (GodotLayer& own : own_) {
      has_old_layers_ |= own.is_godot3();
      layers_.push_back(std::move(own.layer));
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
    const GodotEntry* data = own.holder->property(own.key);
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
      require_own(layer);
      require_storable(layer, *cells);
      splices.push_back(splice_for(own_[layer], *cells));
    }
    return splices;
  }

  std::optional<Grid> grid(std::size_t layer) override {
    if (own_[layer].is_godot3()) return godot3_grid(layer);
    const GodotTileSet* set = tile_set(layer);
    return set == nullptr ? std::nullopt : std::optional(set->grid());
  }

  GodotTileSet* tile_set(std::size_t layer) override {
    const GodotEntry* reference = tile_set_reference(layer);
    if (own_[layer].is_godot3() || reference == nullptr) return nullptr;
    const auto [found, is_new] = tile_sets_.try_emplace(godot_referred_section(files_, reference));
    if (is_new) {
      const GodotSection* resource =
          godot_resource(files_, diagnostics_, *reference,
                         "its tiles are taken to exist, and to be squares of 16 px");
      if (resource != nullptr) found->second.emplace(files_, diagnostics_, *resource);
    }
    return found->second ? &*found->second : nullptr;
  }

  [[nodiscard]] bool lacks_tile_set(std::size_t layer) const override {
    const GodotLayer& own = own_[layer];
    return !own.is_godot3() && own.node.type() != nullptr && tile_set_reference(layer) == nullptr;
  }

 private:
  /// Null if the layer names no tile set.
  [[nodiscard]] const GodotEntry* tile_set_reference(std::size_t layer) const {
    const GodotEntry* reference = own_[layer].node.property("tile_set");
    return reference != nullptr && reference->value.text() != "null" ? reference : nullptr;
  }

  Grid godot3_grid(std::size_t layer) {
    const auto value = [&](std::string_view key) {
      return godot_value(files_, own_[layer].node.property(key));
    };
    const std::int64_t half_offset = value("cell_half_offset").integer(2);
    if (value("mode").integer() == 2) {
      fail(
          code::kUnsupportedMap, layers_[layer].where,
          fmt::format("layer {} is drawn with a custom transform", in_quotes(layers_[layer].path)));
    }
    const Vec2d size = value("cell_size").point({64, 64});
    if (value("mode").integer() == 1)
      return Grid::of(GridShape::isometric, GridLayout::diamond_down, false, size);
    return Grid::of(half_offset == 2 ? GridShape::square : GridShape::half_offset,
                    GridLayout::stacked, half_offset % 3 == 1, size);
  }

  void require_own(std::size_t layer) const {
    const Source& home = *own_[layer].holder->heading.source;
    if (&home == &source_) return;
    fail_file(code::kUnsupportedMap, source_.name(),
              fmt::format("the cells of layer {} are saved in {}", in_quotes(layers_[layer].path),
                          home.name()),
              "change that file instead");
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
    std::size_t after = own.holder->heading.end;
    bool past = false;
    for (const GodotEntry& entry : own.holder->properties) {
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
    const GodotEntry* data = own.holder->property(own.key);
    const std::string_view before = data == nullptr ? "" : godot_arguments(data->value).text();
    const bool base64 =
        before.empty() ? scene_format(files_, source_) >= 4 : before.starts_with('"');
    if (base64 && own.packing == GodotPacking::layer)
      require_readable_size(source_, 16 * cells.size() + 1);
    std::string array = godot_array(cells, own.packing, base64);
    if (data != nullptr) return {data->value, std::move(array)};

    const std::size_t at = place_for_property(own);
    const std::string_view line_end = line_end_at(source_, at);
    const bool needs_format =
        own.packing == GodotPacking::tile_map && own.holder->property("format") == nullptr;
    array.insert(0,
                 fmt::format("{}{}{} = ", needs_format ? fmt::format("{}format = 2", line_end) : "",
                             line_end, own.key));
    return {source_.span(at, at), std::move(array)};
  }

  Files& files_;
  Diagnostics& diagnostics_;
  bool has_old_layers_ = false;
  std::vector<GodotLayer> own_;
  std::map<const GodotSection*, std::optional<GodotTileSet>> tile_sets_;
};

bool is_scene_with_tiles(const Source& source, const Node&) {
  const auto has = [&](std::string_view text) {
    return source.bytes().find(text) != std::string_view::npos;
  };
  // One that is emptied, or in another encoding, may have had tiles: let the reader say.
  if (!has("[gd_scene")) return extension_of(source.name()) == ".tscn";
  return has(" type=\"TileMap\"") || has(" type=\"TileMapLayer\"") || has("\ntile_map_data = ") ||
         has("/tile_data = ") || has("\ntile_set = ");
}

}  // namespace

Format godot_format() {
  return {.extensions = {".tscn"}, .recognises = is_scene_with_tiles, .open = open_as<GodotLevel>};
}

}  // namespace sortie::level
