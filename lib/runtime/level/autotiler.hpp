#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>

#include "runtime/level/tile_table.hpp"

namespace sortie::level {

/// Keeps a layer of tiles up to date as cells are placed and erased. A change recomputes only the
/// tiles round its cell, and leaves what a full rebuild would.
class Autotiler {
 public:
  /// The layer starts empty. `table` must have a tile for every mask of this kind.
  Autotiler(TileTable table, MaskKind kind, Offset offset, std::uint64_t seed)
      : table_(std::move(table)), kind_(kind), offset_(offset), seed_(seed) {}

  void place(Point cell);
  void erase(Point cell);
  /// The places whose tile came, went or changed in the last `place` or `erase`.
  [[nodiscard]] const std::vector<Point>& changed() const { return changed_; }

  [[nodiscard]] const std::map<Point, Tile>& tiles() const { return tiles_; }

 private:
  void refresh_round(Point cell);
  [[nodiscard]] std::optional<int> mask_at(Point at) const;

  TileTable table_;
  MaskKind kind_;
  Offset offset_;
  std::uint64_t seed_;
  std::set<Point> solid_;
  std::map<Point, Tile> tiles_;
  std::vector<Point> changed_;
};

}  // namespace sortie::level
