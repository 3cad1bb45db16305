#pragma once

#include <tuple>

#include "analysis/level/terrain/field.hpp"

namespace sortie::level {

/// All the tiles of a set that have the same terrains.
struct TerrainPattern {
  std::int16_t center = kNoTerrain;
  PeeringBits bits = kNoPeering;
  std::vector<const TerrainTile*> tiles;  ///< The tiles that may be chosen; perhaps none.
};

/// What a cell should have.
struct TerrainWish {
  static constexpr std::int16_t kEither = -2;  ///< Terrains meet here, and any will do.

  std::int16_t center = kNoTerrain;
  PeeringBits bits = kNoPeering;
  std::uint16_t painted = 0;  ///< A bit for each of `bits` that was asked for outright.
  /// A bit for each seam that an edit found and does not reach. Such a seam is left as it is.
  std::uint16_t old_seams = 0;
  bool is_pinned = false;  ///< The cell is out of an edit's reach, and keeps its tile.

  friend bool operator<(const TerrainWish& a, const TerrainWish& b) {
    return std::tie(a.center, a.bits, a.painted, a.old_seams) <
           std::tie(b.center, b.bits, b.painted, b.old_seams);
  }
};

/// For each cell, an index into the patterns.
using PatternChoice = std::vector<std::uint32_t>;
inline constexpr std::uint32_t kNoPattern = UINT32_MAX;

/// Improves on `start` until it finds no way to leave fewer seams, or else to meet more wishes.
/// A cell goes back to its pattern in `saved` wherever that fits as well. Both may hold
/// `kNoPattern` for a cell that is not pinned. The set must offer a pattern with each cell's
/// centre.
PatternChoice choose_patterns(const TerrainField& field, std::span<const TerrainPattern> patterns,
                              std::span<const TerrainWish> wishes, const PatternChoice& start,
                              const PatternChoice& saved);

}  // namespace sortie::level
