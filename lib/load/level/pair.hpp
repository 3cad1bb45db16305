#pragma once

#include <optional>

#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"
#include "runtime/level/cell.hpp"

namespace sortie::level {

/// Two whole numbers, in any spelling of a point, clamped to the range of coordinates.
Point pair_of(const Node& node);

/// The same, but reports a number below `min` or above `kMaxCoordinate`. Nothing if it is
/// absent or wrong.
std::optional<Point> checked_pair(const Node& node, std::int32_t min, Diagnostics& diagnostics);

}  // namespace sortie::level
