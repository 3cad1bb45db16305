#pragma once

#include <vector>

#include "load/level/godot/cells.hpp"
#include "load/level/level.hpp"
#include "project/tree.hpp"

namespace sortie::level {

/// A TileMapLayer (Godot 4.3 on), a layer of a TileMap (4.0 to 4.2), or Godot 3's TileMap.
struct GodotLayer {
  Layer layer;
  GodotNode node;
  const GodotSection* holder = nullptr;  ///< The section that has its cells, or would take them.
  GodotPacking packing = GodotPacking::layer;
  std::string key;         ///< Of the property that holds the cells. An empty layer has none.
  std::int64_t index = 0;  ///< Among a TileMap's layers.

  [[nodiscard]] bool is_godot3() const { return is_before_godot4(packing); }
};

/// Every tile layer that the engine would have, in the order of its tree, placed by its parents.
std::vector<GodotLayer> godot_layers(Files& files, Diagnostics& diagnostics, const Source& scene);

/// N, for a key that starts "layer_N/".
std::optional<std::int64_t> tile_map_layer_of(std::string_view key);

/// 2 is Godot 3, 3 is Godot 4, and 4 allows base64.
std::int64_t scene_format(Files& files, const Source& scene);

}  // namespace sortie::level
