#pragma once

#include <map>
#include <span>
#include <vector>

#include "load/level/cells.hpp"
#include "load/level/tile_set.hpp"
#include "runtime/level/grid.hpp"

namespace sortie::level {

/// The name under which `set` lists a cell's tile. Godot's brush takes no notice of a cell's flips.
inline Tile as_listed(const TerrainSet& set, Tile tile) {
  if (!set.is_wang) tile.alt &= ~kTransforms;
  return tile;
}

/// The cell that lies one `step` from `at`.
inline Point neighbour_of(const Grid& grid, Point at, GridSteps step) {
  const auto [across, down] = grid.steps_to(at);
  return grid.cell_at({across + step.across, down + step.down});
}

/// The cells of a layer that belong to one terrain set, and which of them touch.
class TerrainField {
 public:
  static constexpr std::uint32_t kNoCell = UINT32_MAX;

  /// `more` lists further places, sorted, that join the field whatever they hold.
  TerrainField(const Cells& layer, const Grid& grid, const TerrainSet& set,
               std::span<const Point> more = {});

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(places.size()); }
  [[nodiscard]] std::span<const std::uint32_t> neighbours(std::uint32_t cell) const {
    return std::span(neighbours_).subspan(cell * neighbours_each_, neighbours_each_);
  }

  /// Calls `visit(cell, peering)` for this cell, and for each other that shares its junction.
  template <class Visit>
  void each_sharer(std::uint32_t cell, const Junction& junction, Visit visit) const {
    visit(cell, junction.peering);
    for (const Junction::Sharer& sharer : junction.sharers) {
      if (const std::uint32_t other = neighbours(cell)[sharer.neighbour]; other != kNoCell)
        visit(other, sharer.peering);
    }
  }

  std::vector<Point> places;              ///< The cells, by y and then x.
  std::vector<const TerrainTile*> tiles;  ///< Null where one of `more` had no tile of the set.
  std::vector<Junction> junctions;        ///< The sides and corners that the set matches.

 private:
  std::size_t neighbours_each_ = 0;
  std::vector<std::uint32_t> neighbours_;
};

/// Two cells that give the side or corner which they share different terrains.
struct TerrainSeam {
  Point first;
  Point second;
  int peering = 0;  ///< The junction's index into `kPeeringNames`, for the first cell.
};

/// One for each side or corner that is in dispute, by y and then x. Other tiles make no seams.
std::vector<TerrainSeam> terrain_seams(const Cells& layer, const Grid& grid,
                                       std::span<const TerrainSet> sets);

}  // namespace sortie::level
