#pragma once

#include <deque>
#include <map>
#include <memory>

#include "load/level/format.hpp"
#include "load/level/godot/layers.hpp"
#include "load/level/godot/tile_set.hpp"

namespace sortie::level {

/// What the parts of a Godot level are decoded from. Each part keeps the reader alive.
class GodotReader : public std::enable_shared_from_this<GodotReader> {
 public:
  struct Placed {
    std::deque<PlacedNode> nodes;
    std::vector<std::pair<const PlacedNode*, TileLayer>> tiles;  ///< Each layer, with its node.
  };

  explicit GodotReader(const LevelFile& level_file)
      : file(level_file), project_(file.files, file.source.name()) {}

  /// The tile layers and the nodes that pass `wanted`, with their parents.
  Placed place(const std::function<bool(const SceneNode&)>& wanted, bool with_scene_tiles);
  /// A property of a node, or a missing node.
  [[nodiscard]] Node value(const PlacedNode& placed, std::string_view key) const {
    return godot_value(file.files, placed.node->property(key));
  }
  /// As `godot_resource`, but each file is looked for, and warned of, once. Null for no reference.
  const GodotSection* resource(const GodotEntry* reference, std::string_view consequence);

  const LevelFile file;
  std::deque<GodotLayer> layers;  ///< Every layer that has been placed, the level's own first.
  GodotTextures textures{file.files, file.diagnostics};

 private:
  TileLayer tile_layer(const GodotLayer& own);
  /// Null if the layer has no tile set that can be read.
  GodotTileSet* tile_set(const GodotLayer& own);
  void add_scene_tiles(const GodotLayer& own, const TileLayer& layer,
                       std::vector<AddedScene>& added);
  /// Null, with a warning, if the scene cannot be read.
  const GodotScene* scene_of(const TileData& tile, const Layer& layer);

  Project project_;
  std::map<const GodotSection*, const GodotSection*> resources_;
  std::map<const GodotSection*, std::optional<GodotTileSet>> tile_sets_;
  std::map<std::string, const GodotScene*> tile_scenes_;
};

Scenery godot_scenery(GodotReader& reader);
Bodies godot_bodies(GodotReader& reader);

}  // namespace sortie::level
