#include "analysis/terrain/mend.hpp"

#include <algorithm>
#include <set>

#include "analysis/terrain/solver.hpp"
#include "sortie/core/hash.hpp"

namespace sortie::tiles {
namespace {

constexpr std::uint32_t kAbsent = TerrainField::kNoCell;

struct PatternTable {
  std::vector<TerrainPattern> patterns;
  std::vector<std::uint32_t> of_tile;  ///< For each of the set's.

  PatternTable(const TerrainSet& set, const TerrainField& field) {
    std::map<std::pair<std::int16_t, PeeringBits>, std::uint32_t> index;
    for (const TerrainTile& tile : set.tiles) {
      PeeringBits bits = kNoPeering;
      for (const Junction& junction : field.junctions)
        bits[junction.peering] = tile.bits[junction.peering];
      const auto [found, is_new] = index.try_emplace({tile.center, bits}, patterns.size());
      if (is_new) patterns.push_back({tile.center, bits});
      if (tile.is_offered) patterns[found->second].tiles.push_back(&tile);
      of_tile.push_back(found->second);
    }
  }
};

bool is_painted(const TerrainJob& job, Point at) {
  return std::binary_search(job.painted.begin(), job.painted.end(), at);
}

/// A junction wants a terrain if every cell that shares it has that terrain.
std::vector<TerrainWish> wishes_by_center(const TerrainField& field, const TerrainJob& job) {
  std::vector<TerrainWish> wishes(field.size());
  for (std::uint32_t cell = 0; cell < field.size(); ++cell) {
    wishes[cell].center =
        is_painted(job, field.places[cell]) ? job.terrain : field.tiles[cell]->center;
  }
  for (std::uint32_t cell = 0; cell < field.size(); ++cell) {
    for (const auto& [peering, sharers] : field.junctions) {
      std::int16_t& bit = wishes[cell].bits[peering] = wishes[cell].center;
      for (const Junction::Sharer& sharer : sharers) {
        const std::uint32_t other = field.neighbours(cell)[sharer.neighbour];
        if (other == kAbsent) bit = kNoTerrain;
        if (bit != kNoTerrain && wishes[other].center != wishes[cell].center)
          bit = TerrainWish::kEither;
      }
    }
  }
  return wishes;
}

/// A junction wants the colour that most of its tiles give it. In a tie, a tile that agrees with
/// its other neighbours outweighs one that does not, and then the commoner colour wins.
std::vector<TerrainWish> wishes_by_vote(const TerrainField& field, const TerrainJob& job) {
  const auto each_sharer = [&](std::uint32_t cell, const Junction& junction, auto visit) {
    visit(cell, junction.peering);
    for (const Junction::Sharer& sharer : junction.sharers) {
      if (const std::uint32_t other = field.neighbours(cell)[sharer.neighbour]; other != kAbsent)
        visit(other, sharer.peering);
    }
  };
  std::vector<int> weight(field.size(), 1000);
  std::vector<bool> painted(field.size());
  std::vector<std::int64_t> uses(job.set.terrains.size() + 1);  // No colour comes first.
  for (std::uint32_t cell = 0; cell < field.size(); ++cell) {
    painted[cell] = is_painted(job, field.places[cell]);
    if (field.tiles[cell] == nullptr) continue;
    for (const Junction& junction : field.junctions) {
      ++uses[field.tiles[cell]->bits[junction.peering] + 1];
      each_sharer(cell, junction, [&](std::uint32_t other, int peering) {
        if (field.tiles[other] != nullptr &&
            field.tiles[other]->bits[peering] != field.tiles[cell]->bits[junction.peering])
          --weight[cell];
      });
    }
  }
  std::vector<TerrainWish> wishes(field.size());
  std::vector<std::pair<std::int16_t, int>> votes;
  for (std::uint32_t cell = 0; cell < field.size(); ++cell) {
    for (const Junction& junction : field.junctions) {
      votes.clear();
      bool is_asked_for = false;
      each_sharer(cell, junction, [&](std::uint32_t other, int peering) {
        is_asked_for |= painted[other];
        if (field.tiles[other] != nullptr)
          votes.emplace_back(field.tiles[other]->bits[peering], weight[other]);
      });
      std::tuple<int, std::int64_t, std::int16_t> winner{0, 0, kNoTerrain};
      for (const auto& candidate : votes) {
        int total = 0;
        for (const auto& [colour, share] : votes) total += colour == candidate.first ? share : 0;
        winner = std::max(winner, {total, uses[candidate.first + 1], candidate.first});
      }
      wishes[cell].bits[junction.peering] = is_asked_for ? job.terrain : std::get<2>(winner);
      if (is_asked_for) wishes[cell].painted |= 1U << junction.peering;
    }
  }
  return wishes;
}

/// By their probabilities, from the place and the seed alone.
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

Cells mend_once(const Cells& layer, const TerrainJob& job, std::span<const Point> joining) {
  const TerrainField field(layer, job.grid, job.set, joining);
  const PatternTable table(job.set, field);
  const std::vector<TerrainWish> wishes =
      (job.set.is_wang ? wishes_by_vote : wishes_by_center)(field, job);
  PatternChoice present(field.size(), kNoPattern);
  for (std::uint32_t cell = 0; cell < field.size(); ++cell) {
    const TerrainTile* tile = field.tiles[cell];
    if (tile != nullptr && tile->center == wishes[cell].center)
      present[cell] = table.of_tile[tile - job.set.tiles.data()];
  }
  const PatternChoice chosen = choose_patterns(field, table.patterns, wishes, present);
  Cells changed;
  for (std::uint32_t cell = 0; cell < field.size(); ++cell) {
    const Point at = field.places[cell];
    if (chosen[cell] != present[cell])
      changed.push_back({at, draw_tile(table.patterns[chosen[cell]], at, job.seed)});
  }
  return overlaid(changed, layer);
}

/// The painted cells, and the empty ones round them for which a Wang set has just the right tile.
std::vector<Point> with_fringe(const Cells& layer, const TerrainJob& job) {
  std::set<Point> reached(job.painted.begin(), job.painted.end());
  for (const Point at : job.painted) {
    const auto [across, down] = job.grid.steps_to(at);
    for (const GridSteps step : job.grid.adjacency().neighbours)
      reached.insert(job.grid.cell_at({across + step.across, down + step.down}));
  }
  for (const Cell cell : layer) reached.erase(cell.at);
  const TerrainField field(layer, job.grid, job.set, [&] {
    reached.insert(job.painted.begin(), job.painted.end());
    return std::vector(reached.begin(), reached.end());
  }());
  std::set<PeeringBits> offered;
  for (const TerrainPattern& pattern : PatternTable(job.set, field).patterns) {
    if (!pattern.tiles.empty() && pattern.bits != kNoPeering) offered.insert(pattern.bits);
  }
  const std::vector<TerrainWish> wishes = wishes_by_vote(field, job);
  std::vector<Point> joining;
  for (std::uint32_t cell = 0; cell < field.size(); ++cell) {
    const Point at = field.places[cell];
    const bool fits = reached.contains(at) && offered.contains(wishes[cell].bits) &&
                      (!job.extent || job.extent->contains(at));
    if (fits || is_painted(job, at)) joining.push_back(at);
  }
  return joining;
}

}  // namespace

Cells mend_terrain(const Cells& layer, const TerrainJob& job) {
  if (!job.set.is_wang) return mend_once(layer, job, job.painted);
  // New tiles change the votes, so a set that lacks some may take a few goes to come to rest.
  constexpr int kGoes = 8;
  Cells mended =
      mend_once(layer, job, job.painted.empty() ? std::vector<Point>() : with_fringe(layer, job));
  for (int go = 1; go < kGoes; ++go) {
    Cells again = mend_once(mended, {job.grid, job.set, job.seed}, {});
    if (again == mended) break;
    mended = std::move(again);
  }
  return mended;
}

}  // namespace sortie::tiles
