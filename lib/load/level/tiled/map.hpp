#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/xml/xml.hpp"
#include "load/level/byte_coding.hpp"
#include "load/level/format.hpp"
#include "load/level/tiled/tile_set.hpp"

namespace sortie::level {

/// Throws if the map's orientation is not one of Tiled's.
Grid tiled_grid(const TiledElement& map);

/// A rectangle of a layer, as global tile ids in reading order: all of it, or one chunk.
struct TiledBlock {
  CellBox box;
  std::vector<std::uint32_t> ids;
  Span where;
};

/// What TMX and TMJ share: everything but their syntax.
class TiledMap : public Level {
 public:
  TiledMap(const LevelFile& file, const TiledElement& map);

  [[nodiscard]] std::string_view description() const override { return "a Tiled map"; }
  [[nodiscard]] bool writable() const override { return true; }
  [[nodiscard]] std::optional<CellBox> extent() const override { return extent_; }
  [[nodiscard]] int tile_size() const override { return static_cast<int>(grid_.cell_size.x); }
  std::optional<Grid> grid(std::size_t /*layer*/) override {
    return grid_.cell_size.x > 0 && grid_.cell_size.y > 0 ? std::optional(grid_) : std::nullopt;
  }
  TileSet* tile_set(std::size_t /*layer*/) override { return &sets_; }
  std::optional<Box2d> frame() override;
  std::pair<int, int> atlas_gaps(std::int32_t source) override;
  Cells read(std::size_t layer) override;
  std::optional<TilePattern> tile_numbered(std::int32_t number) override;

 protected:
  /// The layer's blocks with their boxes, and no ids yet.
  virtual std::vector<TiledBlock> blocks_of(std::size_t layer) = 0;
  /// The ids of one of those; none if its data is blank.
  virtual std::vector<std::uint32_t> ids_of(std::size_t layer, std::size_t index,
                                            const TiledBlock& block) = 0;

  /// Throws unless the box has cells and lies within the range of coordinates.
  static CellBox checked_box(std::int64_t x, std::int64_t y, std::int64_t width,
                             std::int64_t height, Span where);
  [[nodiscard]] Compression compression_named(std::size_t layer, std::string_view name,
                                              Span where) const;
  [[nodiscard]] std::vector<std::uint32_t> ids_from_base64(std::size_t layer, std::string_view text,
                                                           Compression compression,
                                                           const TiledBlock& block) const;
  static std::string base64_of(const TiledBlock& block, Compression compression);

  TiledBlock as_one_block(std::size_t layer, const Cells& cells, CellBox box);
  /// Only the chunks that hold something, of the size that the layer's already have.
  std::vector<TiledBlock> as_chunks(std::size_t layer, const Cells& cells);

  /// The cells of a map, a layer or a chunk, whose corner is at the attributes `x` and `y`, if any.
  static CellBox box_of(const TiledElement& element, std::string_view x, std::string_view y);

  std::vector<TiledElement> elements_;  ///< Of each layer.
  std::optional<CellBox> extent_;

 private:
  void add_layers_in(const TiledElement& parent, const Layer& group);
  std::optional<Tile> tile_of(std::uint32_t id);
  std::uint32_t id_of(std::size_t layer, const Cell& cell);

  Grid grid_;
  TiledSets sets_;
  Vec2d first_corner_;  ///< Of cell (0, 0), which on an isometric map is at the top in the middle.
  Box2d offsets_;       ///< Round those of all layers, of any kind.
};

/// The size of a new map, or nothing if it should be an infinite one.
std::optional<Point> fixed_size_for(const LevelPlan& plan);

}  // namespace sortie::level
