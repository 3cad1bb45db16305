#include <algorithm>
#include <charconv>
#include <set>

#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/tiled/tile_set.hpp"

namespace sortie::level {
namespace {

/// A tile's colours, clockwise from its top edge. 0 is none.
using WangId = std::array<std::int64_t, 8>;

// Which of `kPeeringNames` each of those is. On a diamond, the top edge faces up and right.
constexpr std::array<int, 8> kSquarePeering{12, 15, 0, 3, 4, 7, 8, 11};
constexpr std::array<int, 8> kDiamondPeering{14, 1, 2, 5, 6, 9, 10, 13};

/// A Wang set as the file gives it, in the form of any version of Tiled.
struct SavedWangSet {
  std::string type;
  std::vector<std::string> colours;
  std::vector<std::pair<std::int64_t, WangId>> tiles;  ///< By the tile's id.
};

/// A JSON list of whole numbers, or an attribute with commas between them. An empty one is -1, and
/// anything else is -2.
std::vector<std::int64_t> numbers_in(const TiledElement& tile, std::string_view name) {
  std::vector<std::int64_t> numbers;
  for (const Node& number : tile.json()[name].children()) numbers.push_back(number.integer(-2));
  if (tile.is_xml()) {
    for (const std::string_view number : split(tile.text(name), ','))
      numbers.push_back(number.empty() ? -1 : parse_integer(number).value_or(-2));
  }
  return numbers;
}

/// Before Tiled 1.5, XML gave a wangid in hexadecimal, with the top edge as its last digit.
std::vector<std::int64_t> wang_numbers(const TiledElement& tile) {
  const std::string_view text = tile.text("wangid");
  if (!text.starts_with("0x")) return numbers_in(tile, "wangid");
  std::uint32_t digits = 0;
  const char* const end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data() + 2, end, digits, 16);
  if (parsed.ec != std::errc() || parsed.ptr != end) return {};
  std::vector<std::int64_t> numbers;
  for (int shift = 0; shift < 32; shift += 4) numbers.push_back(digits >> shift & 15);
  return numbers;
}

SavedWangSet read_wang_set(const TiledElement& wang) {
  SavedWangSet set{wang.choice("type", {"mixed", "corner", "edge"})};
  const auto add_colours = [&](std::string_view xml_name, std::string_view json_name) {
    const std::vector<TiledElement> colours = wang.each(xml_name, json_name);
    for (const TiledElement& colour : colours) set.colours.emplace_back(colour.text("name"));
    return std::ssize(colours);
  };
  // Before Tiled 1.5, edges and corners each had colours of their own, numbered from 1.
  const std::int64_t shared = add_colours("wangcolor", "colors");
  const std::int64_t edges = add_colours("wangedgecolor", "edgecolors");
  const std::int64_t corners = add_colours("wangcornercolor", "cornercolors");
  if ((edges == 0) != (corners == 0)) set.type = edges == 0 ? "corner" : "edge";
  if (set.colours.empty()) return set;
  for (const TiledElement& tile : wang.each("wangtile", "wangtiles")) {
    // Tiled before 1.5 also listed flipped tiles, whose colours follow from the unflipped one's.
    const auto is_set = [&](std::string_view flip) {
      return tile.text(flip) == "true" || (tile.text(flip) != "false" && tile.number(flip) != 0);
    };
    if (is_set("hflip") || is_set("vflip") || is_set("dflip")) continue;
    const std::vector<std::int64_t> numbers = wang_numbers(tile);
    WangId id{};
    for (std::size_t i = 0; i < id.size(); ++i) {
      const bool at_corner = i % 2 == 1;
      if (numbers.size() != id.size() || numbers[i] < 0 ||
          numbers[i] > shared + (at_corner ? corners : edges))
        fail(code::kLayerData, tile.where("wangid"), "a wangid must be eight of its set's colours");
      id[i] = numbers[i] + (at_corner && numbers[i] > 0 ? edges : 0);
    }
    set.tiles.emplace_back(tile.whole("tileid"), id);
  }
  return set;
}

/// The terrains of a tile set from before Tiled 1.5, which Tiled now reads as a set of corners.
SavedWangSet read_terrain_types(const TiledSet& tile_set) {
  // A tile lists its top left, top right, bottom left and bottom right corners.
  constexpr std::array<std::size_t, 4> kCorners{7, 1, 5, 3};
  const TiledElement& own = tile_set.element;
  SavedWangSet set{"corner"};
  for (const TiledElement& terrain :
       (own.is_xml() ? own.child("terraintypes") : own).each("terrain", "terrains"))
    set.colours.emplace_back(terrain.text("name"));
  if (set.colours.empty()) return set;
  for (const auto& [tile, described] : tile_set.tiles) {
    const TiledElement& element = described.element;
    if (element.is_xml() ? element.text("terrain").empty() : !element.has("terrain")) continue;
    const std::vector<std::int64_t> numbers = numbers_in(element, "terrain");
    WangId id{};
    for (std::size_t i = 0; i < kCorners.size(); ++i) {
      if (numbers.size() != kCorners.size() || numbers[i] < -1 ||
          numbers[i] >= std::ssize(set.colours)) {
        fail(code::kLayerData, element.where("terrain"),
             "a tile's \"terrain\" must be four of its set's terrains");
      }
      id[kCorners[i]] = numbers[i] + 1;
    }
    if (std::ranges::max(id) > 0) set.tiles.emplace_back(tile, id);
  }
  return set;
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
  std::vector<SavedWangSet> saved{read_terrain_types(set)};
  const TiledElement holder = set.element.is_xml() ? set.element.child("wangsets") : set.element;
  for (const TiledElement& wang : holder.each("wangset", "wangsets"))
    saved.push_back(read_wang_set(wang));
  std::vector<TerrainSet> made;
  for (const SavedWangSet& wang : saved) {
    if (wang.colours.empty() || wang.colours.size() > 255) continue;
    TerrainSet own{.terrains = wang.colours,
                   .matches_sides = wang.type != "corner",
                   .matches_corners = wang.type != "edge",
                   .is_wang = true};
    std::set<PeeringBits> unflipped;
    for (std::int32_t alt = 0; alt <= kTransforms; alt += kFlipH) {
      const bool allowed = is_allowed(set.element.child("transformations"), alt);
      for (const auto& [tile, id] : wang.tiles) {
        const auto described = set.tiles.find(tile);
        const PeeringBits bits = flipped_bits(id, alt, grid);
        if (alt == 0) unflipped.insert(bits);
        own.tiles.push_back(
            {.tile = {source, set.atlas_of(tile), alt},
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

}  // namespace sortie::level
