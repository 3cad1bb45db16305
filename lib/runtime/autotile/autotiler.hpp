#pragma once

#include <map>
#include <set>

#include "load/level/tileset.hpp"

namespace sortie::tiles {

/// One terrain kept up to date cell by cell, as a game or an editor does it. A change recomputes
/// only the tiles round its cell, and leaves what a full rebuild would.
class Autotiler {
 public:
  /// It starts empty. `terrain` must outlive it, and have a tile for every mask.
  Autotiler(const Terrain& terrain, Offset offset, std::uint64_t seed)
      : terrain_(terrain), offset_(offset), seed_(seed) {}

  void place(Point cell);
  void erase(Point cell);

  [[nodiscard]] Cells visual() const;

 private:
  void refresh_round(Point cell);
  [[nodiscard]] std::optional<int> mask_at(Point at) const;

  const Terrain& terrain_;
  Offset offset_;
  std::uint64_t seed_;
  std::set<Point> solid_;
  std::map<Point, Tile> tiles_;
};

}  // namespace sortie::tiles
