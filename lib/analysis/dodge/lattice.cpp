#include <array>
#include <cmath>

#include "analysis/dodge/cell_set.hpp"
#include "analysis/dodge/moves.hpp"
#include "analysis/dodge/rollout.hpp"
#include "analysis/dodge/search.hpp"

namespace sortie::dodge {
namespace {

using Point = Vector2<int>;

constexpr std::array<Point, 5> kLatticeMoves{{{0, 0}, {-1, 0}, {1, 0}, {0, 1}, {0, -1}}};
constexpr double kMaxPointsASide = 1024;

/// The grid whose centres are the places of the field that are whole steps from `start`.
CellGrid lattice_through(Vec2d start, stage::Field field, double step) {
  const auto steps_in = [&](Vec2d room) {
    return Vec2d{std::floor(room.x / step), std::floor(room.y / step)};
  };
  const Vec2d before = steps_in(start - field.min);
  field.size = (before + steps_in(field.max() - start) + Vec2d{0.5, 0.5}) * step;
  field.min = start - (before + Vec2d{0.5, 0.5}) * step;
  return {field, step};
}

/// The points that an unhit player can be at, tick by tick.
class Lattice {
 public:
  Lattice(const Question& question, Vec2d start, double speed)
      : grid_(lattice_through(start, question.model->field, speed)),
        reach_(question.model->player.radius + question.clearance + 1e-6 * speed),
        movers_(grid_) {
    const Vec2d first = (start - grid_.min) / speed;
    const Point point{static_cast<int>(first.x), static_cast<int>(first.y)};
    steps_.push_back({movers_});
    steps_.back().alive.add({{point.x, point.x}, {point.y, point.y}});
  }

  /// False if no point is left.
  bool step(std::span<const SweptShape> swept_shapes, Budget& budget) {
    const CellSet& before = steps_.back().alive;
    Step next{CellSet(grid_)};
    for (const SweptShape& sweep : swept_shapes) {
      if (!sweep.certain) continue;
      const Box2d near = sweep.bounds(reach_ + grid_.side);
      if (before.has_any(grid_.cells_in(near.min, near.max))) next.threats.push_back(sweep);
    }
    for (const Point move : kLatticeMoves) {
      movers_ = before;
      const Vec2d way = way_of(move);
      for (const SweptShape& sweep : next.threats) {
        const bool is_laser = sweep.is_laser();
        const Vec2d end = sweep.to - way;
        const Vec2d other = is_laser ? end + sweep.beam : sweep.newborn ? end : sweep.from();
        const double radius = sweep.radius + reach_ + (is_laser ? 1.01 * sweep.laser_pace(way) : 0);
        budget.spend(2 * movers_.remove_near(other, end, radius, grid_.all()));
      }
      remove_leavers(move);
      next.alive.add_shifted(movers_, {{move.x, move.x}, {move.y, move.y}});
    }
    budget.spend(2 * std::ssize(swept_shapes) + 3 * movers_.words());
    steps_.push_back(std::move(next));
    return steps_.back().alive.has_any(grid_.all());
  }

  /// The moves of one path to the last step, found backwards.
  [[nodiscard]] std::optional<std::vector<Vec2d>> moves() const {
    Point at;
    for (int index = 0; index < grid_.columns * grid_.rows; ++index) {
      const Point point{index % grid_.columns, index / grid_.columns};
      if (steps_.back().alive.has(point.x, point.y)) at = point;
    }
    std::vector<Vec2d> ways(steps_.size() - 1);
    for (std::size_t step = ways.size(); step > 0; --step) {
      const auto move = std::ranges::find_if(
          kLatticeMoves, [&](Point each) { return leads_to(step, at - each, at); });
      if (move == kLatticeMoves.end()) return std::nullopt;
      ways[step - 1] = way_of(*move);
      at = at - *move;
    }
    return ways;
  }

 private:
  struct Step {
    CellSet alive;
    std::vector<SweptShape> threats;
  };

  [[nodiscard]] Vec2d way_of(Point move) const {
    return {move.x * grid_.side, move.y * grid_.side};
  }

  /// The field's edge would cut their move short, and so take them off the lattice.
  void remove_leavers(Point move) {
    if (move.y != 0) movers_.remove(grid_.all().columns, move.y < 0 ? 0 : grid_.rows - 1);
    const int column = move.x < 0 ? 0 : grid_.columns - 1;
    for (int row = 0; move.x != 0 && row < grid_.rows; ++row) movers_.remove({column, column}, row);
  }

  [[nodiscard]] bool leads_to(std::size_t step, Point from, Point to) const {
    return grid_.all().columns.holds(from.x) && grid_.all().rows.holds(from.y) &&
           steps_[step - 1].alive.has(from.x, from.y) &&
           std::ranges::none_of(steps_[step].threats, [&](const SweptShape& sweep) {
             return sweep.meets(grid_.center(from.x, from.y), grid_.center(to.x, to.y), reach_);
           });
  }

  CellGrid grid_;
  double reach_;
  CellSet movers_;
  std::vector<Step> steps_;
};

}  // namespace

std::optional<Path> lattice_path(const Question& question, std::span<const Vec2d> lead,
                                 Budget& budget) {
  const double speed = top_speed(question.model->player);
  const stage::Field& field = question.model->field;
  if (speed * kMaxPointsASide < std::max(field.size.x, field.size.y)) return std::nullopt;
  stage::World world = start_world(question);
  for (const Vec2d place : lead.subspan(1)) {
    advance(world, place);
    budget.spend(step_cost(world));
  }
  Lattice lattice(question, lead.back(), speed);
  for (Rollout rollout(question, std::move(world)); rollout.tick() < question.model->ticks;) {
    if (budget.is_spent() || !lattice.step(rollout.step(lead.back()), budget)) return std::nullopt;
  }
  const std::optional<std::vector<Vec2d>> moves = lattice.moves();
  if (!moves) return std::nullopt;
  Path path(lead.begin(), lead.end());
  for (const Vec2d move : *moves) path.push_back(field.area().clamp(path.back() + move));
  return path;
}

}  // namespace sortie::dodge
