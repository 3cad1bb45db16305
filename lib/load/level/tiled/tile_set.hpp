#pragma once

#include <deque>
#include <map>

#include "formats/files/files.hpp"
#include "load/level/tile_set.hpp"
#include "load/level/tiled/element.hpp"
#include "runtime/level/grid.hpp"

namespace sortie::level {

/// Beyond Godot's three flags: a turn of 120 degrees, which only hexagonal maps use.
inline constexpr std::int32_t kHexTurn = 32768;

/// One tile set of a Tiled map. The set's index in the map is the `source` of its tiles.
struct TiledSet {
  TiledElement element;  ///< The map's element, and once read, the external file's.
  std::int64_t first_id = 1;
  bool is_read = false;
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

/// All the tile sets of a map, each read when it is first needed.
class TiledSets final : public TileSet {
 public:
  TiledSets(Files& files, const TiledElement& map, const Grid& grid);

  [[nodiscard]] std::size_t size() const { return sets_.size(); }
  [[nodiscard]] std::int64_t first_id(std::size_t index) const { return sets_[index].first_id; }
  const TiledSet& operator[](std::size_t index) {
    if (!sets_[index].is_read) read(sets_[index]);
    return sets_[index];
  }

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
  const Texture* add_texture(const TiledElement& owner);
  Point size_of(const Texture& texture, const TiledElement& owner);

  Files& files_;
  const Grid& grid_;
  std::vector<TiledSet> sets_;
  std::deque<Texture> textures_;
  std::optional<std::vector<TerrainSet>> terrain_sets_;
};

/// The Wang sets of the tile set that is a map's `source`.
std::vector<TerrainSet> wang_sets(const TiledSet& set, std::int32_t source, const Grid& grid);

/// "#RRGGBB" or "#AARRGGBB", with or without the #.
std::optional<canvas::Color> tiled_color(std::string_view text);

}  // namespace sortie::level
