#pragma once

#include <array>
#include <cstdint>

#include "runtime/level/cell.hpp"

namespace sortie::level {

/// Which physical cells a tile looks at.
enum class MaskKind : std::uint8_t {
  dual,  ///< The four round a corner: top left 1, bottom left 2, top right 4, bottom right 8.
  blob,  ///< Eight neighbours, clockwise from north = 1. A corner counts only with both its sides.
  edge,  ///< North 1, east 2, south 4, west 8.
};

/// Where a dual grid lies: half a tile up and left of the physical one, or down and right.
enum class Offset : std::uint8_t { minus_half, plus_half };

constexpr double in_tiles(Offset offset) { return offset == Offset::minus_half ? -0.5 : 0.5; }

inline constexpr int kTopLeft = 1;
inline constexpr int kBottomLeft = 2;
inline constexpr int kTopRight = 4;
inline constexpr int kBottomRight = 8;
inline constexpr int kMaskCount = 256;

/// The neighbour that each bit of a blob mask stands for.
inline constexpr std::array<Point, 8> kNeighbours{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// The physical cell, from a visual one, that each bit of a dual mask stands for.
constexpr std::array<Point, 4> corners_of(Offset offset) {
  const std::int32_t low = offset == Offset::minus_half ? -1 : 0;
  return {{{low, low}, {low, low + 1}, {low + 1, low}, {low + 1, low + 1}}};
}

/// The blob or edge mask of a cell whose solid neighbours are these bits of `kNeighbours`.
int neighbour_mask(MaskKind kind, int neighbours);

/// Whether a tile can have this mask.
bool is_mask(MaskKind kind, int mask);

}  // namespace sortie::level
