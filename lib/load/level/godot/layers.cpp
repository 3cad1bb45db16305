#include "load/level/godot/layers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/godot/tile_set.hpp"
#include "project/placement.hpp"

namespace sortie::level {
namespace {

DrawOrder tile_layer_order(const PlacedNode& placed, std::int64_t index, bool sorts_cells) {
  DrawOrder order = draw_order_of(placed);
  if (sorts_cells && placed.sorts_by_y) {
    order.sort_step = order.steps.size() - 3;
    if (placed.sorter->transform.determinant() != 0)
      order.to_sorter = placed.sorter->transform.inverse() * placed.transform;
  }
  // The layers of one TileMap are drawn in turn, and one may sort its cells though the node does
  // not.
  order.steps.insert(order.steps.end(), {static_cast<double>(index), 0});
  if (sorts_cells && !placed.sorts_by_y) order.sort_step = order.steps.size() - 1;
  return order;
}

class LayerFinder {
 public:
  LayerFinder(Files& files, const Source& scene) : files_(files), scene_(scene) {}

  std::vector<GodotLayer> find(const PlacedNode& placed) && {
    add_layers_of(placed);
    return std::move(layers_);
  }

 private:
  Node value(const GodotNode& node, std::string_view key) {
    return godot_value(files_, node.property(key));
  }

  /// `prefix` starts the keys of one of a TileMap's layers.
  Layer& add(const PlacedNode& placed, GodotLayer own, const std::string& prefix = {}) {
    const std::string& path = placed.path;
    own.node.sections = placed.node->sections;
    const GodotNode& node = own.node;
    own.holder = node.sections.back();
    for (const GodotSection* section : node.sections) {
      if (section->property(own.key) != nullptr) own.holder = section;
    }
    const bool enabled = value(node, prefix + "enabled").boolean(true);
    const bool sorts_cells = value(node, prefix + "y_sort_enabled").boolean();
    const bool is_elsewhere = own.holder->heading.source != &scene_;
    const auto quadrant = value(node, "rendering_quadrant_size")
                              .integer(value(node, "cell_quadrant_size").integer(16));
    own.layer = {
        .path = path == "." ? godot_node_path(files_, *node.sections.back()) : path,
        .where = own.holder->heading,
        .tile_set_path = godot_file(files_, node.property("tile_set")).written,
        .node = path,
        .saved_name = is_elsewhere ? godot_node_path(files_, *own.holder) : "",
        .transform = placed.transform,
        .visible = enabled && placed.visible,
        .collides = enabled && value(node, "collision_enabled").boolean(true),
        .tint = Tint{placed.modulate} *
                godot_tint(value(node, prefix.empty() ? "self_modulate" : prefix + "modulate")),
        .order = tile_layer_order(placed, own.index, sorts_cells)};
    DrawOrder& order = own.layer.order;
    if (!prefix.empty()) order.z_index += godot_z_index(value(node, prefix + "z_index"));
    order.to_sorter =
        order.to_sorter * Affine::shift({0, value(node, prefix + "y_sort_origin").number()});
    if (sorts_cells && value(node, "x_draw_order_reversed").boolean()) order.direction.x = -1;
    order.quadrant = static_cast<int>(std::clamp<std::int64_t>(quadrant, 1, 128));
    return layers_.emplace_back(std::move(own)).layer;
  }

  void add_layers_of(const PlacedNode& placed) {
    const GodotNode& node = *placed.node;
    const std::string_view type = placed.type;
    if (type == "TileMapLayer" || (type.empty() && node.property("tile_map_data") != nullptr)) {
      add(placed, {.key = "tile_map_data"});
      return;
    }
    const GodotEntry* old_data = node.property("tile_data");
    if ((old_data != nullptr && old_data->value.text().find("Int") != std::string_view::npos) ||
        (scene_format(files_, scene_) < 3 && !type.empty())) {
      const bool oldest = value(node, "format").integer(type.empty() ? 1 : 0) == 0;
      Layer& layer = add(placed, {.packing = oldest ? GodotPacking::godot2 : GodotPacking::godot3,
                                  .key = "tile_data"});
      layer.aliases = {layer.path + ":0"};
      return;
    }
    add_tile_map(placed);
  }

  void add_tile_map(const PlacedNode& placed) {
    const GodotNode& node = *placed.node;
    const bool is_whole = !placed.type.empty();
    std::map<std::int64_t, std::string_view> names;
    if (is_whole) names[0];
    for (const GodotSection* section : node.sections) {
      for (const GodotEntry& entry : section->properties) {
        const auto index = tile_map_layer_of(entry.key);
        if (!index || (!is_whole && !entry.key.ends_with("/tile_data"))) continue;
        std::string_view& name = names[*index];
        if (entry.key.ends_with("/name")) name = godot_value(files_, &entry).text();
      }
    }
    if (const Node format = value(node, "format");
        format && format.integer() != 2 && !names.empty()) {
      fail(code::kUnsupportedMap, format.span(), "a Godot 4 TileMap must have format = 2",
           "open the scene in Godot and save it");
    }
    for (const auto& [index, name] : names) {
      const std::string prefix = fmt::format("layer_{}/", index);
      Layer& layer = add(
          placed, {.packing = GodotPacking::tile_map, .key = prefix + "tile_data", .index = index},
          prefix);
      layer.aliases = {fmt::format("{}:{}", layer.path, index)};
      if (!name.empty()) layer.aliases.push_back(fmt::format("{}/{}", layer.path, name));
      if (names.size() == 1) continue;
      std::swap(layer.path, layer.aliases[0]);
      if (!layer.saved_name.empty()) layer.saved_name += fmt::format(":{}", index);
    }
  }

  Files& files_;
  const Source& scene_;
  std::vector<GodotLayer> layers_;
};

}  // namespace

std::optional<std::int64_t> tile_map_layer_of(std::string_view key) {
  const std::size_t slash = key.find('/');
  if (!key.starts_with("layer_") || slash == std::string_view::npos) return {};
  return parse_integer(key.substr(6, slash - 6));
}

std::int64_t scene_format(Files& files, const Source& scene) {
  return godot_value(files, parse_godot_text(files, scene).front().attribute("format")).integer();
}

// A node of a scene that cannot be read has no type, only the properties that are overridden.
bool speaks_of_tiles(const SceneNode& node) {
  if (const GodotEntry* type = node.type())
    return type->value.text() == R"("TileMap")" || type->value.text() == R"("TileMapLayer")";
  return std::ranges::any_of(node.sections, [](const GodotSection* section) {
    return std::ranges::any_of(section->properties, [](const GodotEntry& entry) {
      return entry.key == "tile_map_data" || entry.key.ends_with("tile_data");
    });
  });
}

void report_unread_scenes(Files& files, Diagnostics& diagnostics, const GodotScene& scene) {
  for (const GodotScene* each : scene.with_dependencies()) {
    std::set<std::string_view> reported;
    for (const auto& [node, file, inner, error] : each->instances) {
      // A model or other imported scene has no tiles.
      const std::string extension = extension_of(file.path);
      if (!file.path.empty() && extension != ".scn" && extension != ".res") continue;
      if (!reported.insert(file.written).second) continue;
      diagnostics.report(
          code::kMissingResource, node->heading,
          fmt::format("{} is {}, so node {} has only what is saved here", in_quotes(file.written),
                      why_unreadable(file), in_quotes(godot_node_path(files, *node))));
    }
  }
}

DrawOrder draw_order_of(const PlacedNode& placed) {
  return {
      {placed.order.canvas_layer, placed.order.canvas}, placed.order.z_index, placed.order.steps};
}

std::vector<GodotLayer> godot_layers(Files& files, const Source& scene, const PlacedNode& placed) {
  return LayerFinder(files, scene).find(placed);
}

}  // namespace sortie::level
