#include "analysis/level/terrain/mend.hpp"

#include <algorithm>
#include <set>

#include "sortie/core/hash.hpp"

namespace sortie::level {
namespace {

/// The patterns of a set, and which of them each cell of a field holds.
struct PatternTable {
  std::vector<TerrainPattern> patterns;
  PatternChoice present;
  /// The centre and bits of each offered tile.
  std::set<std::pair<std::int16_t, PeeringBits>> offered;

  PatternTable(const TerrainSet& set, const TerrainField& field) {
    std::map<std::pair<std::int16_t, PeeringBits>, std::uint32_t> index;
    std::vector<std::uint32_t> of_tile;
    for (const TerrainTile& tile : set.tiles) {
      PeeringBits bits = kNoPeering;
      for (const Junction& junction : field.junctions)
        bits[junction.peering] = tile.bits[junction.peering];
      const auto [found, is_new] = index.try_emplace({tile.center, bits}, patterns.size());
      if (is_new) patterns.push_back({tile.center, bits});
      of_tile.push_back(found->second);
      if (!tile.is_offered) continue;
      patterns[found->second].tiles.push_back(&tile);
      offered.insert(found->first);
    }
    present.reserve(field.size());
    for (const TerrainTile* tile : field.tiles)
      present.push_back(tile == nullptr ? kNoPattern : of_tile[tile - set.tiles.data()]);
  }
};

Cells without_places(const Cells& layer, std::span<const Point> sorted) {
  Cells kept;
  for (const Cell cell : layer) {
    if (!std::binary_search(sorted.begin(), sorted.end(), cell.at)) kept.push_back(cell);
  }
  return kept;
}

/// Picks a tile by probability, from the place and the seed alone.
Tile draw_tile(const TerrainPattern& pattern, Point at, std::uint64_t seed) {
  double total = 0;
  for (const TerrainTile* tile : pattern.tiles) total += tile->probability;
  const std::uint64_t hash = hash_step(hash_step(0, seed), static_cast<std::uint64_t>(at.key()));
  double left = static_cast<double>(hash >> 32) * 0x1p-32 * total;
  for (const TerrainTile* tile : pattern.tiles) {
    left -= tile->probability;
    if (left < 0) return tile->tile;
  }
  return pattern.tiles.front()->tile;
}

/// Removes the cells that an edit of a Wang set leaves with no colour. Returns the painted cells,
/// and the empty ones round them for which the set has just the right tile.
std::vector<Point> reshape_wang_layer(Cells& layer, const TerrainJob& job,
                                      std::span<const Point> painted) {
  std::set<Point> reached;
  for (const Point at : painted) {
    for (const GridSteps step : job.grid.adjacency().neighbours)
      reached.insert(neighbour_of(job.grid, at, step));
  }
  for (const Cell cell : layer) reached.erase(cell.at);
  reached.insert(painted.begin(), painted.end());
  const TerrainField field(layer, job.grid, job.set, std::vector(reached.begin(), reached.end()));
  const PatternTable table(job.set, field);
  const std::vector<TerrainWish> wishes = terrain_wishes(field, job, table.patterns, table.present);
  std::vector<Point> joining;
  std::vector<Point> leaving;
  for (std::uint32_t cell = 0; cell < field.size(); ++cell) {
    const Point at = field.places[cell];
    const TerrainWish& wish = wishes[cell];
    if (wish.painted == 0) continue;
    if (wish.bits == kNoPeering) {
      leaving.push_back(at);
    } else if (std::binary_search(painted.begin(), painted.end(), at) ||
               (reached.contains(at) && table.offered.contains({wish.center, wish.bits}) &&
                (!job.extent || job.extent->contains(at)))) {
      joining.push_back(at);
    }
  }
  layer = without_places(layer, leaving);
  return joining;
}

std::vector<MissingTile> missing_tiles(const TerrainField& field, const TerrainSet& set,
                                       const PatternTable& table,
                                       std::span<const TerrainWish> wishes,
                                       const PatternChoice& chosen) {
  std::vector<MissingTile> missing;
  std::map<std::pair<std::int16_t, PeeringBits>, std::size_t> index;
  for (std::uint32_t cell = 0; cell < field.size(); ++cell) {
    const PeeringBits& own = table.patterns[chosen[cell]].bits;
    PeeringBits needed = wishes[cell].bits;
    if (wishes[cell].is_pinned || needed == own) continue;
    // Where terrains meet, a cell needs whatever its neighbours have.
    for (const Junction& junction : field.junctions) {
      if (needed[junction.peering] != TerrainWish::kEither) continue;
      needed[junction.peering] = own[junction.peering];
      field.each_sharer(cell, junction, [&](std::uint32_t other, int peering) {
        const std::int16_t theirs = table.patterns[chosen[other]].bits[peering];
        if (theirs != own[junction.peering]) needed[junction.peering] = theirs;
      });
    }
    const std::pair key{wishes[cell].center, needed};
    if (needed == own || table.offered.contains(key)) continue;
    const auto [found, is_new] = index.try_emplace(key, missing.size());
    if (is_new) missing.push_back({&set, key.first, needed});
    missing[found->second].places.push_back(field.places[cell]);
  }
  return missing;
}

}  // namespace

std::vector<MissingTile> mend_terrain(Cells& layer, const TerrainJob& job) {
  std::vector<Point> joining;
  if (job.edit) {
    joining = job.set.is_wang ? reshape_wang_layer(layer, job, job.edit->painted)
                              : std::vector(job.edit->painted.begin(), job.edit->painted.end());
  }
  const TerrainField field(layer, job.grid, job.set, joining);
  const PatternTable table(job.set, field);
  std::vector<TerrainWish> wishes = terrain_wishes(field, job, table.patterns, table.present);
  PatternChoice saved = table.present;
  for (std::uint32_t cell = 0; cell < field.size(); ++cell) {
    if (saved[cell] != kNoPattern && table.patterns[saved[cell]].center != wishes[cell].center)
      saved[cell] = kNoPattern;
  }
  PatternChoice chosen = choose_patterns(field, table.patterns, wishes, saved, saved);
  // New Wang tiles change the votes. Each round that changes a tile removes a seam, so this ends.
  for (PatternChoice last = saved; job.set.is_wang && !job.edit && chosen != last;) {
    last = chosen;
    wishes = terrain_wishes(field, job, table.patterns, last);
    chosen = choose_patterns(field, table.patterns, wishes, last, saved);
  }
  Cells changed;
  for (std::uint32_t cell = 0; cell < field.size(); ++cell) {
    const Point at = field.places[cell];
    if (chosen[cell] != saved[cell])
      changed.push_back({at, draw_tile(table.patterns[chosen[cell]], at, job.seed)});
  }
  layer = overlaid(changed, layer);
  return missing_tiles(field, job.set, table, wishes, chosen);
}

std::optional<std::int16_t> clear_terrain(Cells& layer, const Grid& grid, const TerrainSet& set,
                                          std::int16_t terrain, std::span<const Point> kept) {
  const TerrainField field(layer, grid, set);
  if (set.is_wang) {
    std::vector<std::int64_t> uses(set.terrains.size() + 1);  // No colour comes first.
    for (const TerrainTile* tile : field.tiles) {
      if (std::ranges::count(tile->bits, terrain) == 0) continue;
      for (const Junction& junction : field.junctions) ++uses[tile->bits[junction.peering] + 1];
    }
    uses[terrain + 1] = 0;
    return static_cast<std::int16_t>(std::ranges::max_element(uses) - uses.begin() - 1);
  }
  std::vector<Point> cleared;
  for (std::uint32_t cell = 0; cell < field.size(); ++cell) {
    if (field.tiles[cell]->center == terrain &&
        !std::binary_search(kept.begin(), kept.end(), field.places[cell]))
      cleared.push_back(field.places[cell]);
  }
  layer = without_places(layer, cleared);
  return {};
}

}  // namespace sortie::level
