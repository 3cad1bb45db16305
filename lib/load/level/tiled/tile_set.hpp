#pragma once

#include <deque>
#include <map>
#include <memory>

#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"
#include "load/level/tile_set.hpp"
#include "load/level/tiled/element.hpp"
#include "runtime/level/grid.hpp"

namespace sortie::level {

/// Beyond Godot's three flags: a turn of 120 degrees, which only hexagonal maps use.
inline constexpr std::int32_t kHexTurn = 32768;

inline constexpr std::uint32_t kTiledIdBits = 0x0fffffff;

/// The top four bits of an id are the flips, from the highest: horizontal, vertical, diagonal, and
/// a turn that only hexagonal maps use. In `Tile::alt` the same four run the other way.
constexpr std::uint32_t reversed_nibble(std::uint32_t n) {
  return (n & 1) << 3 | (n & 2) << 1 | (n & 4) >> 1 | (n & 8) >> 3;
}

/// One tile set of a Tiled map. The set's index in the map is the `source` of its tiles.
struct TiledSet {
  TiledElement element;  ///< The map's element, and once read, the external file's.
  std::int64_t first_id = 1;
  bool is_read = false;
  bool is_built_in = false;  ///< The set is a part of Tiled, and has no file.
  std::int64_t columns = 0;  ///< 0 for a collection of pictures, which counts as one long row.
  std::int64_t count = 0;    ///< 0 if it is not known.
  Point tile_size;
  std::int32_t margin = 0;
  std::int32_t spacing = 0;
  const Texture* texture = nullptr;

  struct SavedTile {
    TiledElement element;
    const Texture* texture = nullptr;  ///< The tile's own picture, in a collection.
  };
  std::map<std::int64_t, SavedTile> tiles;  ///< The tiles that have an element, by id.

  [[nodiscard]] Point atlas_of(std::int64_t id) const;
};

class TiledSets;

/// An object of a map or of a tile's collision. An attribute that it lacks comes from its template.
struct TiledObject {
  TiledElement own;
  TiledElement base;          ///< The template's object, if there is a template.
  TiledSets* sets = nullptr;  ///< The tile sets that the object's `gid` counts in.

  [[nodiscard]] const TiledElement& holder(std::string_view name) const {
    return own.has(name) || !base ? own : base;
  }
  [[nodiscard]] double number(std::string_view name, double fallback = 0) const {
    return holder(name).number(name, fallback);
  }
  /// From the object's own pixels to its layer's. `projection` is that of an isometric grid.
  [[nodiscard]] Affine transform(const Affine& projection) const;
  /// The rectangle, ellipse, polygon or line, in the layer's pixels. Nothing for a point or a text.
  [[nodiscard]] std::optional<CollisionShape> shape(const Affine& projection) const;
};

/// From the units of objects to pixels, on an isometric grid of `rows` rows.
Affine isometric_projection(Vec2d cell_size, double rows);

/// All the tile sets of a map, each read when it is first needed.
class TiledSets final : public TileSet {
 public:
  TiledSets(Files& files, Diagnostics& diagnostics, const TiledElement& map, const Grid& grid);

  [[nodiscard]] std::size_t size() const { return sets_.size(); }
  [[nodiscard]] std::int64_t first_id(std::size_t index) const { return sets_[index].first_id; }
  const TiledSet& operator[](std::size_t index) {
    if (!sets_[index].is_read) read(sets_[index]);
    return sets_[index];
  }

  /// The tile that a global id stands for. Nothing if the id is below every set's.
  std::optional<Tile> tile_of(std::uint32_t id);
  /// The tile as it is drawn in a box of `size`, or else at its usual size. The result is placed
  /// from the bottom left corner of that box.
  std::optional<TileData> drawn(const Tile& tile, std::optional<Vec2d> size);
  TiledObject object(const TiledElement& element);
  /// The picture of a tile set, a tile or an image layer. Null if it names none.
  const Texture* add_texture(const TiledElement& owner);
  Point size_of(const Texture& texture, const TiledElement& owner);

  std::optional<TileData> find(const Tile& tile) override;
  std::span<const TerrainSet> terrain_sets() override;
  std::vector<const Texture*> textures() override;
  bool has_collision() override;
  std::pair<int, int> atlas_gaps(std::int32_t source) override {
    if (source < 0 || source >= std::ssize(sets_)) return {0, 0};
    return {(*this)[source].margin, (*this)[source].spacing};
  }

 private:
  void read(TiledSet& set);
  TiledElement read_file(const std::string& path, Span named_at);
  /// The texture and the region of it that show the tile with this id. Nothing if there is none.
  std::optional<TileData> region_of(const TiledSet& set, std::int64_t id);
  std::vector<CollisionShape> collision_of(const TiledSet& set, const TiledElement& tile,
                                           double height);

  struct Template {
    TiledElement object;
    std::unique_ptr<TiledSets> sets;
  };

  Files& files_;
  Diagnostics& diagnostics_;
  std::map<std::string, Template> templates_;
  const Grid& grid_;
  std::vector<TiledSet> sets_;
  std::deque<Texture> textures_;
  std::optional<std::vector<TerrainSet>> terrain_sets_;
};

/// The Wang sets of the tile set that is a map's `source`.
std::vector<TerrainSet> wang_sets(const TiledSet& set, std::int32_t source, const Grid& grid);

/// "#RRGGBB" or "#AARRGGBB", with or without the #.
std::optional<canvas::Color> tiled_color(std::string_view text);

/// A turn clockwise on the screen.
Affine turn_by(double degrees);

/// Applies a transform to a tile's picture and to its collision.
void move_tile(TileData& tile, const Affine& transform);

}  // namespace sortie::level
