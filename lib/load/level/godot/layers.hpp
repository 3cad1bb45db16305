#pragma once

#include <vector>

#include "load/level/godot/cells.hpp"
#include "load/level/level.hpp"
#include "project/placement.hpp"

namespace sortie::level {

/// A TileMapLayer (Godot 4.3 on), a layer of a TileMap (4.0 to 4.2), or Godot 3's TileMap.
struct GodotLayer {
  Layer layer;
  GodotNode node;
  const GodotSection* holder = nullptr;  ///< The section that has its cells, or would take them.
  GodotPacking packing = GodotPacking::layer;
  std::string key;         ///< The property that holds the cells, which an empty layer lacks.
  std::int64_t index = 0;  ///< The place among a TileMap's layers.

  [[nodiscard]] bool is_godot3() const { return is_before_godot4(packing); }
};

/// Whether the node is a TileMap or a TileMapLayer, as far as the files say.
bool speaks_of_tiles(const SceneNode& node);
/// The tile layers of a node that `speaks_of_tiles`, in the level whose file is `scene`.
std::vector<GodotLayer> godot_layers(Files& files, const Source& scene, const PlacedNode& placed);
DrawOrder draw_order_of(const PlacedNode& placed);
/// Warns of each instanced scene that is missing or binary.
void report_unread_scenes(Files& files, Diagnostics& diagnostics, const GodotScene& scene);

/// N, for a key that starts "layer_N/".
std::optional<std::int64_t> tile_map_layer_of(std::string_view key);

/// 2 is Godot 3, 3 is Godot 4, and 4 allows base64.
std::int64_t scene_format(Files& files, const Source& scene);

}  // namespace sortie::level
