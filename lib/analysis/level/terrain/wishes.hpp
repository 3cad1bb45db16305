#pragma once

#include <optional>

#include "analysis/level/terrain/solver.hpp"

namespace sortie::level {

/// What an edit does to the cells of one terrain set.
struct TerrainEdit {
  std::span<const Point> painted;  ///< Sorted cells that take `terrain`, which must have a tile.
  std::int16_t terrain = kNoTerrain;
  std::span<const Point> vacated;  ///< Sorted cells that lost their tile of the set.
  /// For an import into a Wang set: the colour that replaces `terrain` wherever it is not painted.
  std::optional<std::int16_t> background;
};

struct TerrainJob {
  const Grid& grid;
  const TerrainSet& set;
  std::uint64_t seed = 0;
  std::optional<CellBox> extent;        ///< No tile is added outside this box.
  std::optional<CellBox> extends_past;  ///< The ground is taken to run on outside this box.
  std::optional<TerrainEdit> edit;      ///< Without an edit, every cell of the set is refitted.
};

/// What each cell of the field should have, while the cells hold the patterns in `present`.
/// An edit asks only about the sides and corners of the cells that it names.
std::vector<TerrainWish> terrain_wishes(const TerrainField& field, const TerrainJob& job,
                                        std::span<const TerrainPattern> patterns,
                                        const PatternChoice& present);

}  // namespace sortie::level
