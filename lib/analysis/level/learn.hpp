#pragma once

#include <optional>
#include <span>
#include <vector>

#include "load/level/autotile_config.hpp"

namespace sortie::level {

/// The tile of each mask, as read off a painted layer.
struct LearntTable {
  MaskKind kind = MaskKind::dual;
  Offset offset = Offset::minus_half;
  TileTable table;           ///< A variant's weight is how often it was seen.
  std::int64_t seen = 0;     ///< Tiles at places that should have one.
  std::int64_t missing = 0;  ///< Such places with none.
  std::int64_t extra = 0;    ///< Tiles elsewhere.
  bool clipped = false;      ///< Some places lie outside the map, and were not counted.

  [[nodiscard]] std::int64_t misfit() const { return missing + extra; }
};

/// The cells of the source that a layer has most of, or of `source` if it is given.
Cells cells_of_one_source(Cells cells, std::optional<std::int32_t> source);

/// Takes the grid and the offset that best explain where the tiles are, and reads off their masks.
LearntTable learn(std::span<const Point> solid, const Cells& painted,
                  std::optional<CellBox> extent);

/// Whether what would be learnt as a mask's variants are several terrains' tiles, which go by the
/// physical tiles beneath them and not by chance.
bool variants_follow_terrains(const LearntTable& learnt, const Cells& physical,
                              std::span<const Point> solid, const Cells& painted);

/// The built-in layout that agrees with every tile seen, or null.
const Layout* layout_matching(const LearntTable& learnt);

/// The physical tiles that must be the solid ones, for the painted tiles to be just where they are.
/// Empty if all of them are, or if no choice accounts for the places.
std::vector<TileName> learn_solid(const Cells& physical, const Cells& painted,
                                  std::optional<CellBox> extent);

/// Whether no layout, offset or choice of solid tiles explains the visual layer.
bool looks_stale(const Cells& physical, Cells visual, std::optional<CellBox> extent);

}  // namespace sortie::level
