#include "runtime/level/layout.hpp"

#include <algorithm>

namespace sortie::level {
namespace {

// clang-format off
constexpr std::array<LayoutTile, 15> kFiveTiles{{
    {1, {0, 3}}, {2, {0, 1}}, {3, {2, 0}}, {4, {0, 2}}, {5, {2, 3}},
    {6, {1, 0}}, {7, {3, 2}}, {8, {0, 0}}, {9, {1, 1}}, {10, {2, 4}},
    {11, {3, 0}}, {12, {2, 2}}, {13, {3, 3}}, {14, {3, 1}}, {15, {4, 0}}}};

constexpr std::array<LayoutTile, 15> kStandardTiles{{
    {1, {3, 3}}, {2, {0, 0}}, {3, {3, 2}}, {4, {0, 2}}, {5, {1, 2}},
    {6, {2, 3}}, {7, {3, 1}}, {8, {1, 3}}, {9, {0, 1}}, {10, {3, 0}},
    {11, {2, 0}}, {12, {1, 0}}, {13, {2, 2}}, {14, {1, 1}}, {15, {2, 1}}}};

// Godot's two templates.
constexpr std::array<LayoutTile, 47> kBlobTiles{{
    {0, {0, 3}}, {1, {0, 2}}, {4, {1, 3}}, {5, {1, 2}}, {7, {8, 3}},
    {16, {0, 0}}, {17, {0, 1}}, {20, {1, 0}}, {21, {1, 1}}, {23, {4, 2}},
    {28, {8, 0}}, {29, {4, 1}}, {31, {8, 1}}, {64, {3, 3}}, {65, {3, 2}},
    {68, {2, 3}}, {69, {2, 2}}, {71, {5, 3}}, {80, {3, 0}}, {81, {3, 1}},
    {84, {2, 0}}, {85, {2, 1}}, {87, {7, 0}}, {92, {5, 0}}, {93, {7, 3}},
    {95, {8, 2}}, {112, {11, 0}}, {113, {7, 1}}, {116, {6, 0}}, {117, {4, 3}},
    {119, {9, 1}}, {124, {10, 0}}, {125, {9, 0}}, {127, {5, 1}}, {193, {11, 3}},
    {197, {6, 3}}, {199, {9, 3}}, {209, {7, 2}}, {213, {4, 0}}, {215, {10, 3}},
    {221, {10, 2}}, {223, {5, 2}}, {241, {11, 2}}, {245, {11, 1}}, {247, {6, 2}},
    {253, {6, 1}}, {255, {9, 2}}}};

constexpr std::array<LayoutTile, 16> kEdgeTiles{{
    {0, {0, 3}}, {1, {0, 2}}, {2, {1, 3}}, {3, {1, 2}}, {4, {0, 0}},
    {5, {0, 1}}, {6, {1, 0}}, {7, {1, 1}}, {8, {3, 3}}, {9, {3, 2}},
    {10, {2, 3}}, {11, {2, 2}}, {12, {3, 0}}, {13, {3, 1}}, {14, {2, 0}},
    {15, {2, 1}}}};

constexpr std::array<Piece, 16> kPieces{{
    {},
    {0, kFlipH | kFlipV}, {0, kFlipH}, {2, 0}, {0, kFlipV}, {2, kTranspose},
    {1, 0}, {3, kFlipV}, {0, 0}, {1, kFlipH}, {2, kTranspose | kFlipV},
    {3, 0}, {2, kFlipH}, {3, kFlipH | kFlipV}, {3, kFlipH}, {4, 0}}};
// clang-format on

/// The five pieces in a column, with `alt` telling how each is turned.
template <class Alt>
constexpr std::array<LayoutTile, 15> column_of_five(Alt alt) {
  std::array<LayoutTile, 15> tiles = kFiveTiles;
  for (LayoutTile& tile : tiles) tile = {tile.mask, {0, kPieces[tile.mask].row}, alt(tile)};
  return tiles;
}

constexpr auto kFiveAltTiles = column_of_five([](LayoutTile tile) { return tile.atlas.y; });
constexpr auto kFiveFlagsTiles =
    column_of_five([](LayoutTile tile) { return kPieces[tile.mask].transform; });

constexpr std::array<Layout, kLayoutNames.size()> kLayouts{{
    {kLayoutNames[0], MaskKind::dual, kFiveTiles},
    {kLayoutNames[1], MaskKind::dual, kFiveAltTiles},
    {kLayoutNames[2], MaskKind::dual, kFiveFlagsTiles},
    {kLayoutNames[3], MaskKind::dual, kStandardTiles},
    {kLayoutNames[4], MaskKind::blob, kBlobTiles},
    {kLayoutNames[5], MaskKind::edge, kEdgeTiles},
}};

}  // namespace

std::span<const Layout> layouts() { return kLayouts; }

const Layout& layout_named(std::string_view name) {
  return kLayouts.at(std::find(kLayoutNames.begin(), kLayoutNames.end(), name) -
                     kLayoutNames.begin());
}

Piece piece_for(int mask) { return kPieces[mask]; }

Point Layout::sheet() const {
  Point size;
  for (const LayoutTile& tile : tiles) {
    size = {std::max(size.x, tile.atlas.x + 1), std::max(size.y, tile.atlas.y + 1)};
  }
  return size;
}

std::int32_t Layout::transform_of(const Tile& tile) const {
  const std::int32_t alternative = tile.alt & ~kTransforms;
  if (alternative == 0) return tile.alt;
  for (const LayoutTile& known : tiles) {
    if (known.atlas == tile.atlas && known.alt == alternative) return kPieces[known.mask].transform;
  }
  return tile.alt & kTransforms;
}

int neighbour_mask(MaskKind kind, int neighbours) {
  int mask = 0;
  for (int side = 0; side < 4; ++side) {
    const auto has = [=](int step) { return (neighbours >> ((2 * side + step) % 8) & 1) != 0; };
    if (!has(0)) continue;
    mask |= 1 << (kind == MaskKind::edge ? side : 2 * side);
    if (kind == MaskKind::blob && has(1) && has(2)) mask |= 2 << (2 * side);
  }
  return mask;
}

bool is_mask(MaskKind kind, int mask) {
  if (kind == MaskKind::blob) return mask == neighbour_mask(kind, mask);
  return mask < 16 && mask >= (kind == MaskKind::dual ? 1 : 0);
}

}  // namespace sortie::level
