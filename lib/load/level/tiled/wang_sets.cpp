#include <algorithm>
#include <set>

#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/tiled/tile_set.hpp"

namespace sortie::tiles {
namespace {

/// A tile's colours, clockwise from its top edge. 0 is none.
using WangId = std::array<std::int64_t, 8>;

// Which of `kPeeringNames` each of those is. On a diamond, the top edge faces up and right.
constexpr std::array<int, 8> kSquarePeering{12, 15, 0, 3, 4, 7, 8, 11};
constexpr std::array<int, 8> kDiamondPeering{14, 1, 2, 5, 6, 9, 10, 13};

WangId wang_id_of(const TiledElement& tile, std::int64_t colours) {
  std::vector<std::int64_t> numbers;
  for (const Node& number : tile.json()["wangid"].children()) numbers.push_back(number.integer(-1));
  if (tile.is_xml()) {
    for (const std::string_view number : split(tile.text("wangid"), ','))
      numbers.push_back(parse_integer(number).value_or(-1));
  }
  WangId id{};
  if (numbers.size() != id.size() ||
      std::ranges::any_of(numbers, [&](auto n) { return n < 0 || n > colours; })) {
    fail(code::kLayerData, tile.where("wangid"), "a wangid must be eight of its set's colours",
         "save the tile set in Tiled 1.5 or later");
  }
  std::ranges::copy(numbers, id.begin());
  return id;
}

PeeringBits flipped_bits(const WangId& id, std::int32_t alt, const Grid& grid) {
  PeeringBits bits = kNoPeering;
  for (int from = 0; from < 8; ++from) {
    int to = (alt & kTranspose) != 0 ? (14 - from) % 8 : from;
    if ((alt & kFlipH) != 0) to = (8 - to) % 8;
    if ((alt & kFlipV) != 0) to = (12 - to) % 8;
    bits[(grid.shape == GridShape::square ? kSquarePeering : kDiamondPeering)[to]] =
        static_cast<std::int16_t>(id[from] - 1);
  }
  return bits;
}

/// Whether the tile set lets Tiled's own brush flip a tile so.
bool is_allowed(const TiledElement& transformations, std::int32_t alt) {
  const bool across = transformations.number("hflip") != 0;
  const bool down = transformations.number("vflip") != 0;
  if (transformations.number("rotate") != 0)
    return across || down || flips_of(alt).determinant() > 0;
  return (alt & kTranspose) == 0 && (across || (alt & kFlipH) == 0) &&
         (down || (alt & kFlipV) == 0);
}

}  // namespace

std::vector<TerrainSet> wang_sets(const TiledSet& set, std::int32_t source, const Grid& grid) {
  std::vector<TerrainSet> made;
  const TiledElement holder = set.element.is_xml() ? set.element.child("wangsets") : set.element;
  for (const TiledElement& wang : holder.each("wangset", "wangsets")) {
    TerrainSet own{.matches_sides = wang.text("type") != "corner",
                   .matches_corners = wang.text("type") != "edge",
                   .is_wang = true};
    for (const TiledElement& colour : wang.each("wangcolor", "colors"))
      own.terrains.emplace_back(colour.text("name"));
    if (own.terrains.empty() || own.terrains.size() > 255) continue;
    std::set<PeeringBits> unflipped;
    for (std::int32_t alt = 0; alt <= kTransforms; alt += kFlipH) {
      const bool allowed = is_allowed(set.element.child("transformations"), alt);
      for (const TiledElement& tile : wang.each("wangtile", "wangtiles")) {
        const auto described = set.tiles.find(tile.whole("tileid"));
        const PeeringBits bits =
            flipped_bits(wang_id_of(tile, std::ssize(own.terrains)), alt, grid);
        if (alt == 0) unflipped.insert(bits);
        own.tiles.push_back(
            {.tile = {source, set.atlas_of(tile.whole("tileid")), alt},
             .bits = bits,
             .probability = described == set.tiles.end()
                                ? 1
                                : std::max(described->second.element.number("probability", 1), 0.0),
             .is_offered = alt == 0 || (allowed && !unflipped.contains(bits))});
      }
    }
    made.push_back(std::move(own));
  }
  return made;
}

}  // namespace sortie::tiles
