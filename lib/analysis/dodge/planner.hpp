#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "analysis/dodge/budget.hpp"
#include "analysis/dodge/dodge.hpp"
#include "analysis/dodge/forecast.hpp"

namespace sortie::dodge {

/// Which of the player's moves to try first, so as to get to a goal and rest there.
class Compass {
 public:
  explicit Compass(const stage::Player& player);

  /// Every move, the best first.
  [[nodiscard]] std::span<const Vec2d> moves(Vec2d from, Vec2d goal) const;

 private:
  double near_;
  std::array<std::vector<Vec2d>, 9> orders_;  ///< By the signs of the way to the goal.
};

/// Finds a way through a forecast, depth first. Places are exact, but of those that share a cell at
/// one step, only the first to be reached is followed.
class Planner {
 public:
  Planner(const stage::Model& model, double cell_side, Budget& budget);

  /// Follows `old`, which starts at the forecast's origin, for as long as that can still lead to
  /// the forecast's end, and then makes for `goal`. If nothing gets there before the budget has
  /// spent `until`, the result is the way that got farthest.
  const Path& plan(const Forecast& forecast, std::span<const Vec2d> old, Vec2d goal,
                   std::int64_t until);

  [[nodiscard]] const Compass& compass() const { return compass_; }

 private:
  /// A place on the way being tried.
  struct Stop {
    std::span<const Vec2d> untried;
    std::size_t first_threat;  ///< Index into `threats_`.
  };
  /// Eight by eight cells of one step.
  struct Tile {
    std::uint64_t key = 0;  ///< 0 in an empty slot.
    std::uint64_t seen = 0;
  };
  struct Cell {
    std::uint64_t& seen;
    std::uint64_t bit;
  };

  void arrive(const Forecast& forecast, Vec2d at, Vec2d goal);
  bool try_move(const Forecast& forecast, Vec2d to, Vec2d goal);
  Cell cell_at(std::size_t step, Vec2d point);
  Tile& tile_of(std::uint64_t key);

  const stage::Field& field_;
  Compass compass_;
  double cells_a_unit_;
  Budget& budget_;
  Path way_, farthest_;
  std::vector<Stop> stops_;
  std::vector<const SweptShape*> threats_;  ///< The shapes near each stop, in turn.
  /// A hash table, at most half full. With `std::unordered_map`, `dodge` takes 9 to 14% longer.
  std::vector<Tile> tiles_;
  std::size_t tiles_used_ = 0;
};

}  // namespace sortie::dodge
