#include "analysis/dodge/planner.hpp"

#include <utility>

#include "analysis/dodge/moves.hpp"

namespace sortie::dodge {
namespace {

/// The player rests anywhere this near to its goal, and does not keep edging back into danger.
constexpr double kStepsNearGoal = 10;
constexpr std::size_t kMinTiles = 1 << 10;
constexpr std::size_t kMaxTiles = 1 << 21;
constexpr double kMaxCellsAcross = 1 << 22;

}  // namespace

Compass::Compass(const stage::Player& player) : near_(kStepsNearGoal * top_speed(player)) {
  const std::vector<Vec2d> moves = moves_of(player);
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      const Vec2d wish = normalized(Vec2d{1.0 * x, 1.0 * y}) * top_speed(player);
      std::vector<Vec2d>& order = orders_[y * 3 + x + 4] = moves;
      std::stable_sort(order.begin(), order.end(), [&](Vec2d a, Vec2d b) {
        return dot(a - wish, a - wish) < dot(b - wish, b - wish);
      });
    }
  }
}

std::span<const Vec2d> Compass::moves(Vec2d from, Vec2d goal) const {
  const auto sign = [&](double way) { return way > near_ ? 1 : way < -near_ ? -1 : 0; };
  return orders_[sign(goal.y - from.y) * 3 + sign(goal.x - from.x) + 4];
}

Planner::Planner(const stage::Model& model, double cell_side, Budget& budget)
    : field_(model.field),
      compass_(model.player),
      cells_a_unit_(
          std::min(1 / cell_side, kMaxCellsAcross / std::max(field_.size.x, field_.size.y))),
      budget_(budget) {}

const Path& Planner::plan(const Forecast& forecast, std::span<const Vec2d> old, Vec2d goal,
                          std::int64_t until) {
  const auto end = static_cast<std::size_t>(forecast.steps()) + 1;
  tiles_.assign(kMinTiles, {});
  tiles_used_ = 0;
  way_.clear();
  stops_.clear();
  threats_.clear();
  arrive(forecast, old.front(), goal);
  while (way_.size() < std::min(old.size(), end) && try_move(forecast, old[way_.size()], goal)) {
  }
  farthest_ = way_;

  while (!way_.empty() && way_.size() < end && tiles_used_ < kMaxTiles && budget_.spent() < until &&
         !budget_.is_spent()) {
    Stop& stop = stops_.back();
    if (stop.untried.empty()) {
      if (way_.size() > farthest_.size()) farthest_ = way_;
      threats_.resize(stop.first_threat);
      stops_.pop_back();
      way_.pop_back();
      continue;
    }
    const Vec2d move = stop.untried.front();
    stop.untried = stop.untried.subspan(1);
    try_move(forecast, clamped(way_.back() + move, field_), goal);
  }
  return way_.size() > farthest_.size() ? way_ : farthest_;
}

void Planner::arrive(const Forecast& forecast, Vec2d at, Vec2d goal) {
  const auto step = static_cast<int>(way_.size());
  way_.push_back(at);
  stops_.push_back({compass_.moves(at, goal), threats_.size()});
  if (step < forecast.steps()) budget_.spend(2 + forecast.gather(step, at, threats_) / 2);
}

bool Planner::try_move(const Forecast& forecast, Vec2d to, Vec2d goal) {
  budget_.spend(1);
  const Cell cell = cell_at(way_.size(), to);
  if ((cell.seen & cell.bit) != 0) return false;
  const auto near = std::span(threats_).subspan(stops_.back().first_threat);
  budget_.spend(std::ssize(near) / 2);
  for (const SweptShape* shape : near) {
    if (shape->meets(way_.back(), to, forecast.reach())) return false;
  }
  cell.seen |= cell.bit;
  arrive(forecast, to, goal);
  return true;
}

Planner::Cell Planner::cell_at(std::size_t step, Vec2d point) {
  if (tiles_used_ * 2 > tiles_.size()) {
    const std::vector<Tile> old = std::exchange(tiles_, std::vector<Tile>(tiles_.size() * 2));
    tiles_used_ = 0;
    for (const Tile& tile : old) {
      if (tile.key != 0) tile_of(tile.key).seen = tile.seen;
    }
  }
  // Rounding puts the start, and whole steps from it, well inside their cells.
  const Vec2d cells = (point - field_.min) * cells_a_unit_;
  const auto column = static_cast<std::uint64_t>(static_cast<std::int64_t>(cells.x + 0.4375));
  const auto row = static_cast<std::uint64_t>(static_cast<std::int64_t>(cells.y + 0.4375));
  return {tile_of(std::uint64_t{step} << 40 | row >> 3 << 20 | column >> 3).seen,
          std::uint64_t{1} << ((row & 7) << 3 | (column & 7))};
}

Planner::Tile& Planner::tile_of(std::uint64_t key) {
  const std::size_t mask = tiles_.size() - 1;
  std::size_t slot = (key ^ key >> 29) * 0x9e3779b97f4a7c15ULL >> 38 & mask;
  while (tiles_[slot].key != key && tiles_[slot].key != 0) slot = (slot + 1) & mask;
  if (std::exchange(tiles_[slot].key, key) == 0) ++tiles_used_;
  return tiles_[slot];
}

}  // namespace sortie::dodge
