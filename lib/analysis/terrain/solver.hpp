#pragma once

#include <tuple>

#include "analysis/terrain/field.hpp"

namespace sortie::tiles {

/// All the tiles of a set that have the same terrains.
struct TerrainPattern {
  std::int16_t center = kNoTerrain;
  PeeringBits bits = kNoPeering;
  std::vector<const TerrainTile*> tiles;  ///< Those that may be chosen; perhaps none.
};

/// What a cell should have.
struct TerrainWish {
  static constexpr std::int16_t kEither = -2;  ///< Terrains meet here, and any will do.

  std::int16_t center = kNoTerrain;
  PeeringBits bits = kNoPeering;
  std::uint16_t painted = 0;  ///< A bit for each of `bits` that was asked for outright.

  friend bool operator<(const TerrainWish& a, const TerrainWish& b) {
    return std::tie(a.center, a.bits, a.painted) < std::tie(b.center, b.bits, b.painted);
  }
};

/// For each cell, an index into the patterns.
using PatternChoice = std::vector<std::uint32_t>;
inline constexpr std::uint32_t kNoPattern = UINT32_MAX;

/// Patterns that leave as few seams as it can find, and then meet the most wishes. Each cell must
/// have a pattern with its centre. They follow from the wishes and the places alone, but wherever
/// those in `present` do as well without a seam, or do better, they stay.
PatternChoice choose_patterns(const TerrainField& field, std::span<const TerrainPattern> patterns,
                              std::span<const TerrainWish> wishes, PatternChoice present);

}  // namespace sortie::tiles
