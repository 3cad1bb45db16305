#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "formats/files/files.hpp"
#include "load/level/tile_filter.hpp"

namespace sortie::level {

struct Edit {
  enum class Action { place, erase };
  Action action = Action::place;
  CellBox box;
};

/// "X,Y", or "X,Y:X,Y" for two opposite corners.
std::optional<CellBox> parse_box(std::string_view text);

/// A CSV file with the columns action, x and y, and for rectangles x2 and y2.
std::vector<Edit> read_edits(Files& files, const std::string& path);

/// The tile to place: the commonest one that fits the pattern, else the pattern's own.
Tile tile_to_place(const Cells& physical, const TilePattern& pattern);

/// The layer after the edits, in order. Placing puts `tile` on every cell but those that
/// `already_placed` counts. Throws, before it allocates, if they place more than a layer holds.
Cells edited(Cells physical, std::span<const Edit> edits, const Tile& tile,
             const TileFilter& already_placed);

}  // namespace sortie::level
