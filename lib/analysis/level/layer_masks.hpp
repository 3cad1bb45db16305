#pragma once

#include <span>
#include <vector>

#include "runtime/level/masks.hpp"

namespace sortie::level {

/// A place that gets a tile.
struct MaskedCell {
  Point at;
  std::uint8_t mask = 0;
  std::uint8_t rule = 0;  ///< Its index, where several rules share a layer.
};

/// Every place that gets a tile, in order, from the solid cells in order. Linear in their number.
/// A dual grid can have four places for each cell, so it is cut short once there are over `max`.
std::vector<MaskedCell> masks_of(std::span<const Point> solid, MaskKind kind, Offset offset,
                                 std::int64_t max = INT32_MAX);

}  // namespace sortie::level
