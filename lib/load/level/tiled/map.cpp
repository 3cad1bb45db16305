#include "load/level/tiled/map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/files/paths.hpp"
#include "formats/json/json.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::level {
namespace {

std::int32_t floor_to(std::int32_t value, std::int32_t step) {
  return value - (value % step + step) % step;
}

std::size_t index_in(const CellBox& box, Point at) {
  return (at.y - box.min.y) * columns_of(box) + (at.x - box.min.x);
}

}  // namespace

CellBox TiledMap::checked_box(std::int64_t x, std::int64_t y, std::int64_t width,
                              std::int64_t height, Span where) {
  if (width < 1 || height < 1) {
    fail(code::kLayerData, where, fmt::format("a size of {} by {} holds no cell", width, height));
  }
  if (std::min(x, y) < -kMaxCoordinate || std::max(x + width, y + height) - 1 > kMaxCoordinate) {
    fail(code::kCellRange, where, "this reaches past the coordinate 1,000,000,000");
  }
  const auto point = [](std::int64_t a, std::int64_t b) {
    return Point{static_cast<std::int32_t>(a), static_cast<std::int32_t>(b)};
  };
  return {point(x, y), point(x + width - 1, y + height - 1)};
}

TiledMap::TiledMap(const LevelFile& file, const TiledElement& map)
    : source_(file.source),
      grid_(tiled_grid(map)),
      sets_(file.files, file.diagnostics, map, grid_) {
  if (map.number("infinite") == 0) extent_ = box_of(map, "startx", "starty");
  if (grid_.layout == GridLayout::diamond_down) {
    first_corner_.x = (map.whole("height", 0) - 1.0) * grid_.step.x;
    projection_ = isometric_projection(grid_.cell_size, map.whole("height", 0));
  }
  const std::string order =
      grid_.shape == GridShape::square
          ? map.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"})
          : "";
  add_layers_in(map, {.order = {.direction = {order.starts_with("left") ? -1.0 : 1.0,
                                              order.ends_with("up") ? -1.0 : 1.0}}});
}

CellBox TiledMap::box_of(const TiledElement& element, std::string_view x, std::string_view y) {
  const std::int64_t width = element.whole("width");
  return checked_box(element.whole(x, 0), element.whole(y, 0), width, element.whole("height"),
                     element.is_xml() ? element.xml().name_span() : element.where("width"));
}

OpenLevel TiledMap::open(const std::shared_ptr<TiledMap>& map) {
  const Vec2d size = map->grid_.cell_size;
  const auto grid = size.x > 0 && size.y > 0 ? std::optional(map->grid_) : std::nullopt;
  Level level{.description = "a Tiled map",
              .frame = {[map] { return map->frame(); }},
              .extent = map->extent_,
              .tile_size = static_cast<int>(size.x)};
  level.tile_numbered = [map](std::int32_t number) {
    const std::optional<Tile> tile = map->sets_.tile_of(number);
    return tile ? std::optional(TilePattern{tile->source, tile->atlas}) : std::nullopt;
  };
  for (std::size_t i = 0; i < map->layers_.size(); ++i) {
    level.layers.push_back(
        {map->layers_[i], {[map, i] { return map->read(i); }}, {[grid] { return grid; }}, {[map] {
           return &map->sets_;
         }}});
  }
  level.scenery = {[map, tiles = level.layers] { return map->scenery(tiles); }};
  level.bodies = {[map] { return map->bodies(); }};
  level.nodes = {[map] { return map->nodes(); }};
  for (const OtherLayer& layer : map->others_) {
    if (layer.image != nullptr) level.textures.push_back(layer.image);
  }
  const auto write = [map](std::span<const LayerChange> changes) {
    std::vector<Splice> splices;
    for (const LayerChange& change : changes)
      map->write(change.layer.value(), *change.cells, splices);
    return splices;
  };
  return {std::move(level), write};
}

std::uint32_t TiledMap::id_of(std::size_t layer, const Cell& cell) {
  const auto& [source, atlas, alt] = cell.tile;
  const auto index = static_cast<std::size_t>(source);
  if (index >= sets_.size()) {
    fail_to_hold(source_, layers_[layer], cell,
                 fmt::format("the map has {}, and sources count them from 0",
                             counted(std::ssize(sets_), "tile set")));
  }
  if (alt % kFlipH != 0) {
    fail_to_hold(source_, layers_[layer], cell,
                 "Tiled has no alternative tiles; the layout five-flags uses flips");
  }
  const TiledSet& set = sets_[index];
  const std::int64_t local = atlas.y * set.columns + atlas.x;
  const std::int64_t end = index + 1 < sets_.size() ? sets_.first_id(index + 1) : kTiledIdBits + 1;
  if ((set.columns == 0 ? atlas.y != 0 : atlas.x >= set.columns) ||
      (set.count > 0 && local >= set.count) || set.first_id + local >= end) {
    fail_to_hold(source_, layers_[layer], cell,
                 fmt::format("tile set {} has {} in {}; check --source-id and --layout", source,
                             counted(set.count, "tile"), counted(set.columns, "column")));
  }
  return static_cast<std::uint32_t>(set.first_id + local) | reversed_nibble(alt / kFlipH) << 28;
}

Cells TiledMap::read(std::size_t layer) {
  const std::vector<TiledBlock> blocks = blocks_of(layer);
  std::int64_t area = 0;
  for (const TiledBlock& block : blocks) {
    area += area_of(block.box);
    require_within_limit(source_, layers_[layer], area, block.where);
  }
  Cells cells;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const CellBox box = blocks[i].box;
    const std::vector<std::uint32_t> ids = ids_of(layer, i, blocks[i]);
    if (ids.empty()) continue;
    if (std::ssize(ids) != area_of(box)) {
      fail_data(layers_[layer], blocks[i].where,
                fmt::format("has {} where {} by {} makes {}", counted(std::ssize(ids), "cell"),
                            columns_of(box), rows_of(box), with_commas(area_of(box))));
    }
    if (blocks.size() == 1) cells.reserve(ids.size() - std::count(ids.begin(), ids.end(), 0U));
    auto id = ids.begin();
    for (Point at = box.min; at.y <= box.max.y; ++at.y) {
      for (at.x = box.min.x; at.x <= box.max.x; ++at.x, ++id) {
        if ((*id & kTiledIdBits) == 0) continue;
        const std::optional<Tile> tile = sets_.tile_of(*id);
        if (!tile) {
          fail_data(layers_[layer], blocks[i].where,
                    fmt::format("has the id {} at {}, which is in no tile set", *id, to_text(at)));
        }
        cells.push_back({at, *tile});
      }
    }
  }
  sort_cells(layers_[layer], cells, layers_[layer].where);
  return cells;
}

Compression TiledMap::compression_named(std::size_t layer, std::string_view name,
                                        Span where) const {
  if (name.empty()) return Compression::none;
  if (name == "zlib") return Compression::zlib;
  if (name == "gzip") return Compression::gzip;
  if (name == "zstd") return Compression::zstd;
  fail_data(layers_[layer], where, "has the unknown compression " + in_quotes(name));
}

std::vector<std::uint32_t> TiledMap::ids_from_base64(std::size_t layer, std::string_view text,
                                                     Compression compression,
                                                     const TiledBlock& block) const {
  const std::optional<std::string> stored = from_base64(text);
  if (!stored) fail_data(layers_[layer], block.where, "is not valid base64, or is cut short");
  if (stored->empty()) return {};
  const std::size_t size = area_of(block.box) * 4;
  const std::optional<std::string> bytes = decompressed(*stored, compression, size);
  if (!bytes)
    fail_data(layers_[layer], block.where, "does not decompress: it is corrupt or cut short");
  if (bytes->size() != size) {
    fail_data(layers_[layer], block.where,
              fmt::format("unpacks to {} than the {} bytes that {} by {} cells take",
                          bytes->size() > size ? "more" : "fewer", with_commas(size),
                          columns_of(block.box), rows_of(block.box)));
  }
  std::vector<std::uint32_t> ids(size / 4);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    ids[i] = load_little_endian<std::uint32_t>(bytes->data() + 4 * i);
  }
  return ids;
}

std::string TiledMap::base64_of(const TiledBlock& block, Compression compression) {
  std::string bytes(block.ids.size() * 4, '\0');
  for (std::size_t i = 0; i < block.ids.size(); ++i)
    store_little_endian(&bytes[4 * i], block.ids[i]);
  std::string text;
  append_base64(text, compressed(bytes, compression));
  return text;
}

TiledBlock TiledMap::as_one_block(std::size_t layer, const Cells& cells, CellBox box) {
  require_within_limit(source_, layers_[layer], area_of(box), layers_[layer].where);
  TiledBlock block{box, std::vector<std::uint32_t>(area_of(box))};
  for (const Cell& cell : cells) {
    if (!box.contains(cell.at)) {
      fail_to_hold(
          source_, layers_[layer], cell,
          fmt::format("the map is {} by {}: enlarge it or make it infinite, or pass --clip "
                      "to leave out the tiles that fall off it",
                      columns_of(box), rows_of(box)));
    }
    block.ids[index_in(box, cell.at)] = id_of(layer, cell);
  }
  return block;
}

std::vector<TiledBlock> TiledMap::as_chunks(std::size_t layer, const Cells& cells) {
  constexpr CellBox kUsual{{0, 0}, {15, 15}};
  const std::vector<TiledBlock> before = blocks_of(layer);
  const CellBox like = before.empty() ? kUsual : before.front().box;
  const Point reach = like.max - like.min;
  std::map<Point, TiledBlock> chunks;
  for (const Cell& cell : cells) {
    const Point corner{floor_to(cell.at.x, reach.x + 1), floor_to(cell.at.y, reach.y + 1)};
    TiledBlock& chunk = chunks[corner];
    if (chunk.ids.empty()) {
      require_within_limit(source_, layers_[layer], std::ssize(chunks) * area_of(like), {});
      chunk.box =
          checked_box(corner.x, corner.y, columns_of(like), rows_of(like), layers_[layer].where);
      chunk.ids.resize(area_of(like));
    }
    chunk.ids[index_in(chunk.box, cell.at)] = id_of(layer, cell);
  }
  std::vector<TiledBlock> blocks;
  blocks.reserve(chunks.size());
  for (auto& entry : chunks) blocks.push_back(std::move(entry.second));
  return blocks;
}

std::optional<Point> fixed_size_for(const LevelPlan& plan) {
  CellBox box;
  std::int64_t cells = 0;
  for (const auto& layer : plan.layers) {
    if (layer.cells->empty()) continue;
    const CellBox own = layer.cells->bounds();
    box = box.with(own);
    cells += std::ssize(*layer.cells);
  }
  // Chunks are worth their trouble only when most of the box would be empty.
  const bool compact = area_of(box) <= std::min(limits::kLayerCells, 16 * cells + 65'536);
  if (box.min != Point() || !compact) return {};
  return box.max + Point{1, 1};
}

}  // namespace sortie::level
