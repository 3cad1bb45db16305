#include "load/level/tile_filter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"
#include "load/level/level.hpp"
#include "os/platform.hpp"

namespace sortie::level {

std::optional<TileName> parse_tile_name(std::string_view text) {
  std::vector<std::int32_t> numbers;
  for (const std::string_view part : split(text, ',')) {
    const std::int64_t number = parse_integer(part).value_or(-1);
    if (number < 0 || number > kMaxCoordinate) return {};
    numbers.push_back(static_cast<std::int32_t>(number));
  }
  if (numbers.size() == 1) return TileName{.number = numbers[0]};
  if (numbers.size() == 2) return TileName{.atlas = Point{numbers[0], numbers[1]}};
  return {};
}

std::vector<TileName> tile_names(const Node& node) {
  std::vector<TileName> names;
  for (const Node& item : node.is_list() ? node.children() : std::span(&node, 1)) {
    const std::string number = std::to_string(item.integer(-1));
    if (auto name = parse_tile_name(item.text(number))) {
      name->where = item.span();
      names.push_back(*name);
    }
  }
  return names;
}

bool TileFilter::matches(const Tile& tile) const {
  return patterns.empty() || std::any_of(patterns.begin(), patterns.end(),
                                         [&](const TilePattern& p) { return p.matches(tile); });
}

std::vector<Point> TileFilter::places_in(const Cells& physical) const {
  std::vector<Point> solid;
  solid.reserve(physical.size());
  if (patterns.empty()) os::will_fill(solid.data(), physical.size() * sizeof(Point));
  for (const Cell& cell : physical) {
    if (patterns.empty() || matches(cell.tile)) solid.push_back(cell.at);
  }
  return solid;
}

TileFilter tile_filter(const Level& level, std::span<const TileName> names) {
  TileFilter solid;
  for (const TileName& name : names) {
    const std::optional<TilePattern> pattern =
        name.atlas ? TilePattern{.atlas = name.atlas} : level.tile_numbered(name.number);
    if (!pattern) {
      level.fail_at(code::kInvalidValue, name.where,
                    fmt::format("has no tile with the number {}", name.number),
                    "name the tile by its atlas coordinates, as U,V");
    }
    solid.patterns.push_back(*pattern);
  }
  return solid;
}

}  // namespace sortie::level
