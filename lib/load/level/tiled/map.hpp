#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/xml/xml.hpp"
#include "load/level/byte_coding.hpp"
#include "load/level/format.hpp"

namespace sortie::tiles {

/// A tile set of a Tiled map. Its place among them is the `source` of its tiles.
struct TiledSet {
  std::int64_t first_id = 1;
  std::int64_t columns = 0;  ///< 0 for a collection of pictures, which counts as one long row.
  std::int64_t count = 0;    ///< 0 if it is not known.
  std::string file;          ///< Of an external set that has not been read yet.
  Span named_at;
  /// The picture of a set that gives neither its columns nor the picture's size.
  std::string unmeasured_image;
  Point tile_size;
  std::int64_t margin = 0;
  std::int64_t spacing = 0;

  /// How many tiles of `size` pixels fit along a side of the picture.
  [[nodiscard]] std::int64_t tiles_along(std::int64_t side, std::int64_t size) const {
    return size + spacing > 0
               ? std::max<std::int64_t>((side - margin + spacing) / (size + spacing), 0)
               : 0;
  }
};

TiledSet tiled_set_from(const XmlElement& element);
TiledSet tiled_set_from(const Node& object);

/// An attribute as a whole number. Throws if it is something else, or is absent with no fallback.
std::int64_t whole_attribute(const XmlElement& element, std::string_view name,
                             std::optional<std::int64_t> fallback = {});
std::int64_t whole_member(const Node& object, std::string_view key,
                          std::optional<std::int64_t> fallback = {});

/// A rectangle of a layer, as global tile ids in reading order: all of it, or one chunk.
struct TiledBlock {
  CellBox box;
  std::vector<std::uint32_t> ids;
  Span where;
};

/// What TMX and TMJ share: everything but their syntax.
class TiledMap : public Level {
 public:
  explicit TiledMap(const LevelFile& file) : Level(file.source), files_(file.files) {}

  [[nodiscard]] std::string_view description() const override { return "a Tiled map"; }
  [[nodiscard]] bool writable() const override { return true; }
  [[nodiscard]] std::optional<CellBox> extent() const override { return extent_; }
  [[nodiscard]] int tile_size() const override { return static_cast<int>(cell_size_.x); }
  std::optional<Vec2d> cell_size(std::size_t /*layer*/) override { return cell_size_; }
  Cells read(std::size_t layer) override;
  void require_square_grid(std::size_t layer) override;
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

  std::vector<TiledSet> sets_;
  std::string_view orientation_;
  Span orientation_at_;
  std::optional<CellBox> extent_;
  Vec2d cell_size_;

 private:
  const TiledSet& loaded_set(std::size_t index);
  std::optional<Tile> tile_of(std::uint32_t id);
  std::uint32_t id_of(std::size_t layer, const Cell& cell);

  Files& files_;
};

/// The size of a new map, or nothing if it should be an infinite one.
std::optional<Point> fixed_size_for(const LevelPlan& plan);

}  // namespace sortie::tiles
