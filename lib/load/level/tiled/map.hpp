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

/// Decodes and encodes a map's layers: everything that TMX and TMJ share, which is all but syntax.
class TiledMap {
 public:
  TiledMap(const LevelFile& file, const TiledElement& map);
  virtual ~TiledMap() = default;

  /// The level, whose layers and writer keep `map` alive.
  static OpenLevel open(const std::shared_ptr<TiledMap>& map);

 protected:
  /// Adds the splices that make a layer hold these cells.
  virtual void write(std::size_t layer, const Cells& cells, std::vector<Splice>& splices) = 0;
  /// The layer's blocks with their boxes, and no ids yet.
  virtual std::vector<TiledBlock> blocks_of(std::size_t layer) = 0;
  /// The ids of block `index`; none if its data is blank.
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
  /// The cells as chunks of the size that the layer already uses. Empty chunks are left out.
  std::vector<TiledBlock> as_chunks(std::size_t layer, const Cells& cells);

  /// The cells of a map, a layer or a chunk, whose corner is at the attributes `x` and `y`, if any.
  static CellBox box_of(const TiledElement& element, std::string_view x, std::string_view y);

  const Source& source_;
  std::vector<Layer> layers_;
  std::vector<TiledElement> elements_;  ///< One for each of `layers_`.
  std::optional<CellBox> extent_;

 private:
  /// An object layer or an image layer.
  struct OtherLayer : Layer {
    TiledElement element;
    bool has_objects = false;
    const Texture* image = nullptr;
  };

  Cells read(std::size_t layer);
  std::optional<Box2d> frame();
  void add_layers_in(const TiledElement& parent, const Layer& group);
  Scenery scenery(std::vector<TileLayer> tiles);
  Bodies bodies();
  std::vector<LevelNode> nodes();
  Picture image_picture(const OtherLayer& layer);
  /// The tile that an object shows, placed in its layer. Nothing for a plain shape.
  std::optional<TileData> object_tile(const TiledObject& object);
  std::uint32_t id_of(std::size_t layer, const Cell& cell);

  Grid grid_;
  TiledSets sets_;
  std::vector<OtherLayer> others_;
  Affine projection_;   ///< From the units of objects to pixels.
  Vec2d first_corner_;  ///< The corner of cell (0, 0), in pixels: top middle on an isometric map.
  Box2d offsets_;       ///< The box round the offsets of all layers, of any kind.
};

/// The size of a new map, or nothing if it should be an infinite one.
std::optional<Point> fixed_size_for(const LevelPlan& plan);

}  // namespace sortie::level
