#pragma once

#include <span>
#include <vector>

#include "analysis/dodge/budget.hpp"
#include "analysis/dodge/cell_set.hpp"
#include "analysis/dodge/dodge.hpp"
#include "runtime/trace/swept_shape.hpp"

namespace sortie::dodge {

/// The cells that a player who has not been hit may be in. A copy goes on alone.
class Reach {
 public:
  /// A cell is about a pixel wide at `fineness` 0, and half as wide at each step.
  Reach(const Question& question, int fineness);

  [[nodiscard]] const CellGrid& grid() const { return grid_; }
  [[nodiscard]] const CellSet& now() const { return now_; }
  [[nodiscard]] const CellSet& before() const { return before_; }
  [[nodiscard]] bool is_empty() const { return !now_.has_any(grid_.all()); }
  /// Whether any step has had a bullet to reckon with.
  [[nodiscard]] bool was_threatened() const { return was_threatened_; }

  /// Forgets the past: the player is at `place`.
  void restart(Vec2d place);

  /// Advances one tick. Only shapes that are `certain` take cells away.
  void step(std::span<const SweptShape> swept_shapes, Budget& budget);

  /// Takes away the cells that a bullet born in the last step covers.
  void strike(const SweptShape& newborn, Budget& budget);

  /// Keeps only the cells that have a point within `radius` of a line from `origin` to a tip.
  void keep_near(Vec2d origin, std::span<const Vec2d> tips, double radius, Budget& budget);

 private:
  [[nodiscard]] Block surroundings(const SweptShape& shape) const;
  [[nodiscard]] CellRange cells_crossed(double distance) const;
  int remove_clamped(const SweptShape& shape, Vec2d move, Block free);
  int remove_each(const SweptShape& shape, Vec2d move, CellRange columns, int row);

  const stage::Field& field_;
  CellGrid grid_;
  std::vector<Vec2d> moves_;
  double speed_;
  double slack_;  ///< No point of a cell is farther than this from its centre.
  /// From a bullet's edge to a centre whose whole cell is hit. May be negative.
  double reach_;
  CellSet now_, before_, movers_;
  std::vector<SweptShape> threats_;
  bool settled_ = false;  ///< With no threat, another step would change nothing.
  bool was_threatened_ = false;
};

}  // namespace sortie::dodge
