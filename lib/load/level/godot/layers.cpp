#include "load/level/godot/layers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/godot/tile_set.hpp"
#include "runtime/math/trig.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::level {
namespace {

/// What a node passes on to its children. One that is not drawn passes on nothing.
struct Inherited {
  Affine transform;
  bool visible = true;
  Tint tint;
  int z_index = 0;
  int tree = 0;              ///< 0 until a drawn node starts one.
  std::string sorted_under;  ///< The highest node of the unbroken line above that sorts by y.
};

bool is_drawn(std::string_view type) {
  constexpr std::array<std::string_view, 10> kUndrawn{
      "Node",   "CanvasLayer", "ParallaxBackground", "SubViewport",       "Viewport",
      "Window", "Timer",       "AnimationPlayer",    "AudioStreamPlayer", "WorldEnvironment"};
  return std::ranges::count(kUndrawn, type) == 0 && !type.ends_with("3D");
}

class LayerFinder {
 public:
  LayerFinder(Files& files, Diagnostics& diagnostics, const Source& scene)
      : files_(files),
        scene_(scene),
        tree_(files, scene,
              [&files, &diagnostics](const GodotSection& node, const GodotFile& file) {
                // A model or other imported scene has no tiles.
                if (!file.path.empty() && extension_of(file.path) != ".scn" &&
                    extension_of(file.path) != ".res")
                  return;
                diagnostics.report(code::kMissingResource, node.heading,
                                   fmt::format("{} is {}, so node {} has only what is saved here",
                                               in_quotes(file.written), why_unreadable(file),
                                               in_quotes(godot_node_path(files, node))));
              }) {}

  std::vector<GodotLayer> find() {
    const auto speaks_of_tiles = [&](const GodotSection& node) {
      const GodotEntry* type = node.attribute("type");
      if (type != nullptr)
        return type->value.text() == R"("TileMap")" || type->value.text() == R"("TileMapLayer")";
      return std::ranges::any_of(node.properties, [](const GodotEntry& entry) {
        return entry.key == "tile_map_data" || entry.key.ends_with("tile_data");
      });
    };
    for (const std::string& path : tree_.paths_where(speaks_of_tiles)) add_layers_of(path);
    return std::move(layers_);
  }

 private:
  Node value(const GodotNode& node, std::string_view key) {
    return godot_value(files_, node.property(key));
  }

  Affine own_transform(const GodotNode& node) {
    // A Control keeps its place in its offsets.
    const Vec2d corner{value(node, "offset_left").number(), value(node, "offset_top").number()};
    const double rotation = value(node, "rotation").number();
    const Vec2d scale = value(node, "scale").point({1, 1});
    const Vec2d down = unit_at_radians(rotation + value(node, "skew").number());
    return {unit_at_radians(rotation) * scale.x, Vec2d{-down.y, down.x} * scale.y,
            value(node, "position").point(corner)};
  }

  const Inherited& passed_on_by(const std::string& path) {
    if (const auto known = inherited_.find(path); known != inherited_.end()) return known->second;
    const GodotNode node = tree_.node(path);
    if (!is_drawn(godot_value(files_, node.type()).text())) return inherited_[path];
    Inherited own = above(path);
    if (own.tree == 0) own.tree = static_cast<int>(inherited_.size()) + 1;
    own.transform =
        (value(node, "top_level").boolean() ? Affine() : own.transform) * own_transform(node);
    own.visible &= value(node, "visible").boolean(true);
    own.tint = own.tint * godot_tint(value(node, "modulate"));
    own.z_index = (value(node, "z_as_relative").boolean(true) ? own.z_index : 0) +
                  godot_z_index(value(node, "z_index"));
    if (!value(node, "y_sort_enabled").boolean()) {
      own.sorted_under.clear();
    } else if (own.sorted_under.empty()) {
      own.sorted_under = path;
    }
    return inherited_[path] = own;
  }

  Inherited above(const std::string& path) {
    if (std::ranges::count(path, '/') > limits::kNesting) {
      fail_file(code::kLimit, scene_.name(),
                fmt::format("a layer lies deeper than the limit of {} nodes", limits::kNesting));
    }
    const std::size_t slash = path.rfind('/');
    return path == "." ? Inherited()
                       : passed_on_by(slash == path.npos ? "." : path.substr(0, slash));
  }

  /// `prefix` starts the keys of one of a TileMap's layers.
  Layer& add(const std::string& path, GodotLayer own, const std::string& prefix = {}) {
    const GodotNode& node = own.node;
    own.holder = node.sections.back();
    for (const GodotSection* section : node.sections) {
      if (section->property(own.key) != nullptr) own.holder = section;
    }
    const Inherited& inherited = passed_on_by(path);
    const bool enabled = value(node, prefix + "enabled").boolean(true);
    const bool sorts_cells = value(node, prefix + "y_sort_enabled").boolean();
    const bool is_elsewhere = own.holder->heading.source != &scene_;
    const auto quadrant = value(node, "rendering_quadrant_size")
                              .integer(value(node, "cell_quadrant_size").integer(16));
    own.layer = {
        .path = path == "." ? godot_node_path(files_, *node.sections.back()) : path,
        .where = own.holder->heading,
        .tile_set = godot_file(files_, node.property("tile_set")).written,
        .node = path,
        .saved_name = is_elsewhere ? godot_node_path(files_, *own.holder) : "",
        .transform = inherited.transform,
        .visible = enabled && inherited.visible,
        .collides = enabled && value(node, "collision_enabled").boolean(true),
        .tint = inherited.tint *
                godot_tint(value(node, prefix.empty() ? "self_modulate" : prefix + "modulate")),
        .order = {.z_index = inherited.z_index +
                             (prefix.empty() ? 0 : godot_z_index(value(node, prefix + "z_index"))),
                  .tree = inherited.tree,
                  .sorted_under = inherited.sorted_under.empty() ? above(path).sorted_under
                                                                 : inherited.sorted_under,
                  .sorts_cells = sorts_cells,
                  .sort_offset = value(node, prefix + "y_sort_origin").number(),
                  .direction = {sorts_cells && value(node, "x_draw_order_reversed").boolean() ? -1.0
                                                                                              : 1.0,
                                1},
                  .quadrant = static_cast<int>(std::clamp<std::int64_t>(quadrant, 1, 128))}};
    return layers_.emplace_back(std::move(own)).layer;
  }

  // A node of a scene that cannot be read has no type, only the properties that are overridden.
  void add_layers_of(const std::string& path) {
    const GodotNode node = tree_.node(path);
    if (node.sections.empty()) return;
    const std::string_view type = godot_value(files_, node.type()).text();
    if (type == "TileMapLayer" || (type.empty() && node.property("tile_map_data") != nullptr)) {
      add(path, {.node = node, .key = "tile_map_data"});
      return;
    }
    if (type != "TileMap" && !type.empty()) return;
    const GodotEntry* old_data = node.property("tile_data");
    if ((old_data != nullptr && old_data->value.text().find("Int") != std::string_view::npos) ||
        (scene_format(files_, scene_) < 3 && !type.empty())) {
      const bool oldest = value(node, "format").integer(type.empty() ? 1 : 0) == 0;
      Layer& layer = add(path, {.node = node,
                                .packing = oldest ? GodotPacking::godot2 : GodotPacking::godot3,
                                .key = "tile_data"});
      layer.aliases = {layer.path + ":0"};
      return;
    }
    add_tile_map(path, node, !type.empty());
  }

  void add_tile_map(const std::string& path, const GodotNode& node, bool is_whole) {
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
      Layer& layer = add(path,
                         {.node = node,
                          .packing = GodotPacking::tile_map,
                          .key = prefix + "tile_data",
                          .index = index},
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
  GodotTree tree_;
  std::map<std::string, Inherited> inherited_;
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

std::vector<GodotLayer> godot_layers(Files& files, Diagnostics& diagnostics, const Source& scene) {
  return LayerFinder(files, diagnostics, scene).find();
}

}  // namespace sortie::level
