#pragma once

#include <deque>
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

/// What a Texture2D shows.
struct GodotTexture {
  const Texture* texture = nullptr;  ///< Null for no texture.
  std::optional<Vec2d> size;         ///< In pixels. Nothing if the file does not say.
  Vec2d shift;                       ///< From the Texture2D's pixels to those of the file.
  std::optional<Box2d> region;       ///< The part of the file that an AtlasTexture shows.
};

/// Follows references to textures, each once.
class GodotTextures {
 public:
  GodotTextures(Files& files, Diagnostics& diagnostics)
      : files_(files), diagnostics_(diagnostics) {}

  /// `reference` is an `ExtResource` or a `SubResource`. Anything else gives no texture.
  const GodotTexture& find(Span reference);
  const GodotTexture& find(const GodotEntry* entry) {
    return find(entry == nullptr ? Span() : entry->value);
  }

 private:
  GodotTexture read(const GodotSection& section, Span reference);

  Files& files_;
  Diagnostics& diagnostics_;
  std::map<const GodotSection*, GodotTexture> found_;
  std::deque<Texture> textures_;
  int depth_ = 0;  ///< How many textures are being read, one inside another.
};

/// The class of a `[sub_resource]`, or of the `[resource]` of a file.
std::string_view godot_resource_type(Files& files, const GodotSection& resource);

/// A Godot 4 TileSet.
class GodotTileSet final : public TileSet {
 public:
  GodotTileSet(Files& files, Diagnostics& diagnostics, GodotTextures& textures,
               const GodotSection& resource);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  std::optional<TileData> find(const Tile& tile) override;
  std::span<const TerrainSet> terrain_sets() override;
  std::vector<const Texture*> textures() override;
  bool has_collision() override;
  [[nodiscard]] bool has_scenes() const;

 private:
  struct TileSource {
    const GodotSection* section = nullptr;  ///< Null if it cannot be read.
    const GodotAtlas* atlas = nullptr;      ///< Null for a collection of scenes.
    GodotTexture picture;
  };

  void add_source(std::int32_t id, const GodotEntry& reference, Diagnostics& diagnostics,
                  GodotTextures& textures);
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

/// The points of a `PackedVector2Array`.
Polygon godot_points(const Node& array);

}  // namespace sortie::level
