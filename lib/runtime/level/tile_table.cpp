#include "runtime/level/tile_table.hpp"

#include "sortie/core/hash.hpp"

namespace sortie::level {

TileTable::TileTable(const Layout& layout) {
  for (const LayoutTile& tile : layout.tiles) variants_[tile.mask] = {{tile.atlas, tile.alt}};
}

bool TileTable::has(const Tile& tile) const {
  for (int mask = 0; mask < kMaskCount; ++mask) {
    if (suits(mask, tile)) return true;
  }
  return false;
}

const Variant& TileTable::draw(int mask, Point at, std::uint64_t seed) const {
  const std::vector<Variant>& variants = variants_[mask];
  double total = 0;
  for (const Variant& variant : variants) total += variant.weight;
  // Levels are committed with their variants, so this draw can never change.
  const std::uint64_t hash = hash_step(hash_step(0, seed), static_cast<std::uint64_t>(at.key()));
  const double drawn = static_cast<double>(hash >> 32) * 0x1p-32 * total;
  double reached = 0;
  for (const Variant& variant : variants) {
    reached += variant.weight;
    if (drawn < reached) return variant;
  }
  return variants.back();
}

Point TileTable::sheet() const {
  CellBox box;
  for (const std::vector<Variant>& variants : variants_) {
    for (const Variant& variant : variants) box = box.with(variant.atlas);
  }
  return box.max + Point{1, 1};
}

}  // namespace sortie::level
