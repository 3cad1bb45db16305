#include "analysis/level/terrain/field.hpp"

#include <algorithm>

namespace sortie::level {

TerrainField::TerrainField(const Cells& layer, const Grid& grid, const TerrainSet& set,
                           std::span<const Point> more) {
  std::map<Tile, const TerrainTile*> members;
  for (const TerrainTile& tile : set.tiles) members.emplace(tile.tile, &tile);
  const auto add = [&](Point at, const TerrainTile* tile) {
    places.push_back(at);
    tiles.push_back(tile);
  };
  auto extra = more.begin();
  for (const Cell cell : layer) {
    for (; extra != more.end() && *extra < cell.at; ++extra) add(*extra, nullptr);
    const bool is_extra = extra != more.end() && *extra == cell.at;
    extra += is_extra ? 1 : 0;
    const auto member = members.find(as_listed(set, cell.tile));
    if (member != members.end() || is_extra)
      add(cell.at, member == members.end() ? nullptr : member->second);
  }
  for (; extra != more.end(); ++extra) add(*extra, nullptr);

  const Adjacency& adjacency = grid.adjacency();
  for (const Junction& junction : adjacency.junctions) {
    if (is_corner(junction.peering) ? set.matches_corners : set.matches_sides)
      junctions.push_back(junction);
  }
  neighbours_each_ = adjacency.neighbours.size();
  neighbours_.resize(places.size() * neighbours_each_);
  for (std::size_t way = 0; way < neighbours_each_; ++way) {
    // As the cells go on in order, so do their neighbours, or very nearly.
    std::size_t at = 0;
    for (std::size_t cell = 0; cell < places.size(); ++cell) {
      const Point wanted = neighbour_of(grid, places[cell], adjacency.neighbours[way]);
      at += at + 1 < places.size() && places[at] < wanted ? 1 : 0;
      if (places[at] != wanted) {
        at = std::lower_bound(places.begin(), places.end() - 1, wanted) - places.begin();
      }
      neighbours_[cell * neighbours_each_ + way] =
          places[at] == wanted ? static_cast<std::uint32_t>(at) : kNoCell;
    }
  }
}

std::vector<TerrainSeam> terrain_seams(const Cells& layer, const Grid& grid,
                                       std::span<const TerrainSet> sets) {
  std::vector<TerrainSeam> seams;
  for (const TerrainSet& set : sets) {
    const TerrainField field(layer, grid, set);
    for (std::uint32_t cell = 0; cell < field.size(); ++cell) {
      for (const auto& [peering, sharers] : field.junctions) {
        std::uint32_t first = cell;
        std::uint32_t differing = TerrainField::kNoCell;
        for (const Junction::Sharer& sharer : sharers) {
          const std::uint32_t other = field.neighbours(cell)[sharer.neighbour];
          if (other == TerrainField::kNoCell) continue;
          first = std::min(first, other);
          if (field.tiles[other]->bits[sharer.peering] != field.tiles[cell]->bits[peering])
            differing = std::min(differing, other);
        }
        if (first == cell && differing != TerrainField::kNoCell)
          seams.push_back({field.places[cell], field.places[differing], peering});
      }
    }
  }
  std::stable_sort(seams.begin(), seams.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  return seams;
}

}  // namespace sortie::level
