#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/source/node.hpp"
#include "load/level/cells.hpp"

namespace sortie::level {

struct Level;

/// A tile as a user names it: "U,V", or a number whose meaning depends on the level's format.
struct TileName {
  std::optional<Point> atlas;
  std::int32_t number = 0;
  Span where;
};

std::optional<TileName> parse_tile_name(std::string_view text);

/// One name or a list of them, from a value that has passed its schema.
std::vector<TileName> tile_names(const Node& node);

/// Matches the tiles that have these parts, however they are flipped.
struct TilePattern {
  std::optional<std::int32_t> source;
  std::optional<Point> atlas;

  [[nodiscard]] bool matches(const Tile& tile) const {
    return (!source || *source == tile.source) && (!atlas || *atlas == tile.atlas);
  }
};

/// Picks the cells whose tile matches any of the patterns. With no pattern, it picks all.
struct TileFilter {
  std::vector<TilePattern> patterns;

  [[nodiscard]] bool matches(const Tile& tile) const;
  [[nodiscard]] std::vector<Point> places_in(const Cells& physical) const;
};

/// Throws if a name is a number and the level has no tile of that number.
TileFilter tile_filter(const Level& level, std::span<const TileName> names);

}  // namespace sortie::level
