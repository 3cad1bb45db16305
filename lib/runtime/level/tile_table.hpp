#pragma once

#include <cstdint>
#include <vector>

#include "runtime/level/layout.hpp"

namespace sortie::level {

struct Variant {
  Point atlas;
  std::int32_t alt = 0;
  double weight = 1;  ///< 0 or more, against the other variants of its mask.
};

/// The variants of each mask. A mask with none has no tile.
class TileTable {
 public:
  TileTable() = default;
  explicit TileTable(const Layout& layout);

  std::vector<Variant>& operator[](int mask) { return variants_[mask]; }
  const std::vector<Variant>& operator[](int mask) const { return variants_[mask]; }

  /// Whether `tile`, whatever its source, is right for the mask.
  [[nodiscard]] bool suits(int mask, const Tile& tile) const {
    for (const Variant& variant : variants_[mask]) {
      if (variant.atlas == tile.atlas && variant.alt == tile.alt) return true;
    }
    return false;
  }
  /// Whether `tile` is right for any mask.
  [[nodiscard]] bool has(const Tile& tile) const;
  /// Picks a variant by weight, from the place and the seed alone. The mask must have one.
  [[nodiscard]] const Variant& pick(int mask, Point at, std::uint64_t seed) const {
    return variants_[mask].size() == 1 ? variants_[mask].front() : draw(mask, at, seed);
  }
  /// The columns and rows of the smallest atlas that holds every variant.
  [[nodiscard]] Point sheet() const;

 private:
  [[nodiscard]] const Variant& draw(int mask, Point at, std::uint64_t seed) const;

  std::vector<std::vector<Variant>> variants_{kMaskCount};
};

}  // namespace sortie::level
