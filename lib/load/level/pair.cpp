#include "load/level/pair.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"
#include "load/level/codes.hpp"

namespace sortie::level {

Point pair_of(const Node& node) {
  const auto whole = [](double value) {
    return static_cast<std::int32_t>(std::clamp<double>(value, -kMaxCoordinate, kMaxCoordinate));
  };
  const Vec2d pair = node.point();
  return {whole(pair.x), whole(pair.y)};
}

std::optional<Point> checked_pair(const Node& node, std::int32_t min, Diagnostics& diagnostics) {
  const std::optional<Vec2d> pair = node.as_point();
  if (!pair || diagnostics.has_error_in(node.span())) return {};
  for (const double value : {pair->x, pair->y}) {
    if (value >= min && value <= kMaxCoordinate) continue;
    diagnostics.report(
        code::kCellRange, node.span(), fmt::format("the coordinate {} is out of range", value),
        fmt::format("it must be from {} to {}", with_commas(min), with_commas(kMaxCoordinate)));
    return {};
  }
  return pair_of(node);
}

}  // namespace sortie::level
