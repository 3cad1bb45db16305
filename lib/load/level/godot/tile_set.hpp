#pragma once

#include <map>

#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"
#include "load/level/tile_set.hpp"
#include "project/project.hpp"
#include "runtime/level/grid.hpp"

namespace sortie::level {

/// The properties of an atlas source's tiles. Alternative -1 holds the ones that all share.
struct GodotAtlas {
  std::map<Tile, GodotSection> tiles;  ///< Each tile's properties, under source 0.
  bool has_collision = false;
};

/// A Godot 4 TileSet.
class GodotTileSet final : public TileSet {
 public:
  GodotTileSet(Files& files, Diagnostics& diagnostics, const GodotSection& resource);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  std::optional<TileData> find(const Tile& tile) override;
  std::span<const TerrainSet> terrain_sets() override;
  std::vector<const Texture*> textures() override;
  bool has_collision() override;

 private:
  struct TileSource {
    const GodotSection* section = nullptr;  ///< Null if it cannot be read.
    const GodotAtlas* atlas = nullptr;      ///< Null for a collection of scenes.
    std::optional<Texture> texture;
    std::optional<Point> texture_size;
  };

  void add_source(std::int32_t id, const GodotEntry& reference, Diagnostics& diagnostics);
  [[nodiscard]] Node value(const GodotSection* section, std::string_view key) const;

  Files& files_;
  const GodotSection& resource_;
  Grid grid_;
  std::map<std::int32_t, TileSource> sources_;
  std::optional<std::vector<TerrainSet>> terrain_sets_;
};

/// The resource that a property refers to, in its own file or another. Null, with a warning that
/// ends in `consequence`, if that file is missing or binary.
const GodotSection* godot_resource(Files& files, Diagnostics& diagnostics,
                                   const GodotEntry& reference, std::string_view consequence);

/// "not there" or "a binary file", for a message.
std::string_view why_unreadable(const GodotFile& file);

/// A `Color(r, g, b, a)`; white if there is none.
Tint godot_tint(const Node& color);

/// A `z_index`, kept within the engine's range.
int godot_z_index(const Node& value);

}  // namespace sortie::level
