#include "runtime/scene/neighbours/nearest.hpp"

namespace sortie::scene {
namespace {

struct NearestSoFar {
  double squared = 0;
  std::uint32_t at = kNone;  ///< In the grid.
};

/// Looks in every cell that holds a point within `reach` of the agent at `own`.
void look_around(const AgentGrid& grid, std::uint32_t own, double reach, NearestSoFar& best) {
  const Vec2d here{grid.x[own], grid.y[own]};
  const std::int64_t left = grid.unwrapped(here.x - reach);
  const std::int64_t top = grid.unwrapped(here.y - reach);
  const std::int64_t right = std::min(grid.unwrapped(here.x + reach), left + grid.columns - 1);
  const std::int64_t bottom = std::min(grid.unwrapped(here.y + reach), top + grid.rows - 1);
  for (std::int64_t line = top; line <= bottom; ++line) {
    for (std::int64_t column = left; column <= right; ++column) {
      const std::uint32_t cell = grid.wrapped_cell(column, line);
      for (std::uint32_t j = grid.start[cell]; j < grid.start[cell + 1]; ++j) {
        const Vec2d apart = Vec2d{grid.x[j], grid.y[j]} - here;
        const double squared = j == own ? best.squared : dot(apart, apart);
        if (squared >= best.squared) continue;
        best = {squared, j};
        if (squared == 0) return;
      }
    }
  }
}

NearestSoFar nearest_within(const AgentGrid& grid, std::uint32_t own, double bound,
                            double cell_size) {
  NearestSoFar best{bound * bound};
  const double table = cell_size * std::max(grid.columns, grid.rows);
  for (double reach = std::min(cell_size, bound);; reach = std::min(reach * 2, bound)) {
    look_around(grid, own, reach, best);
    if (best.squared <= reach * reach || reach > table) return best;
  }
}

}  // namespace

std::vector<NearestFinder::Pair> NearestFinder::lower(
    const State& state, std::span<const Row> rows, std::span<double> bounds,
    const std::function<std::uint32_t(Row)>& kind_of, Workers* workers) {
  if (rows.size() < 2 || *std::max_element(bounds.begin(), bounds.end()) == 0) return {};
  // About one agent to a cell, whether they fill an area or lie along a line.
  const Vec2d spread = spread_of(state.body, rows);
  const auto count = static_cast<double>(rows.size());
  const double cell_size =
      std::max({std::sqrt(spread.x * spread.y / count), (spread.x + spread.y) / count, 1e-3});
  grid_.fit(state.body, rows, cell_size);
  grid_.has_courses = false;
  grid_.sort(state.body, rows, workers);

  std::vector<std::vector<Pair>> found(rows.size() / kAgentsInPiece + 1);
  in_pieces(workers, rows.size(), kAgentsInPiece, [&](std::size_t begin, std::size_t end) {
    // The piece's own last find bounds the next of that kind, so a crowd leaves few pairs.
    std::uint32_t last_kind = kNone;
    double last_distance = 0;
    for (auto own = static_cast<std::uint32_t>(begin); own < end; ++own) {
      const Row row = rows[grid_.items[own]];
      const std::uint32_t kind = bounds.size() == 1 ? 0 : kind_of(row);
      const double bound = kind == last_kind ? last_distance : bounds[kind];
      if (bound == 0) continue;
      const NearestSoFar best = nearest_within(grid_, own, bound, cell_size);
      if (best.at == kNone) continue;
      last_kind = kind;
      last_distance = std::sqrt(best.squared);
      found[begin / kAgentsInPiece].push_back({row, rows[grid_.items[best.at]], last_distance});
    }
  });

  std::vector<Pair> lowering;
  for (const std::vector<Pair>& pairs : found) {
    for (const Pair& pair : pairs) {
      double& bound = bounds[kind_of(pair.row)];
      if (pair.distance >= bound) continue;
      bound = pair.distance;
      lowering.push_back(pair);
    }
  }
  return lowering;
}

}  // namespace sortie::scene
