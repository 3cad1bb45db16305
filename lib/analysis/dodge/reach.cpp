#include "analysis/dodge/reach.hpp"

#include "analysis/dodge/moves.hpp"

// Why this is sound. Take any point of a cell, and any move. Clamping never increases a distance,
// so all through the step that point is within half a diagonal of where the cell's centre would be
// under the same move. If the centre's path meets a bullet shrunk by that much, every path from the
// cell by that move is hit. The cells that are left go to every cell that the move can land in.

namespace sortie::dodge {
namespace {

constexpr double kMaxCellsASide = 8192;

/// A whole number of cells to a step keeps straight moves exact, so that reach is not overstated.
double cell_side(const stage::Model& model, int fineness) {
  const double extent = std::max(model.field.size.x, model.field.size.y);
  const double wanted = std::max(1 / model.field.pixels_per_unit, extent / 1024) / (1 << fineness);
  const double speed = top_speed(model.player);
  return std::max(speed / std::ceil(speed / wanted), extent / kMaxCellsASide);
}

}  // namespace

Reach::Reach(const Question& question, int fineness)
    : field_(question.model->field),
      grid_(field_, cell_side(*question.model, fineness)),
      moves_(moves_of(question.model->player)),
      speed_(top_speed(question.model->player)),
      // The second term outweighs all the rounding of the longest run.
      slack_(grid_.side * 0.70711 + 1e-8 * (length(field_.min) + length(field_.size))),
      reach_(question.model->player.radius + question.clearance - slack_),
      now_(grid_),
      before_(grid_),
      movers_(grid_) {
  restart(question.model->player.start);
}

void Reach::restart(Vec2d place) {
  settled_ = false;
  now_.clear();
  const Vec2d start = (place - field_.min) / grid_.side;
  const int column = std::min(static_cast<int>(start.x), grid_.columns - 1);
  const int row = std::min(static_cast<int>(start.y), grid_.rows - 1);
  now_.add({{column, column}, {row, row}});
}

void Reach::keep_near(Vec2d origin, std::span<const Vec2d> tips, double radius, Budget& budget) {
  CellSet far = now_;
  for (const Vec2d tip : tips)
    budget.spend(2 * far.remove_near(origin, tip, radius + slack_, grid_.all()));
  now_.remove(far);
  settled_ = false;
  budget.spend(now_.words());
}

void Reach::strike(const SweptShape& newborn, Budget& budget) {
  const double radius = newborn.radius + reach_;
  if (radius <= 0) return;
  budget.spend(2 * now_.remove_near(newborn.to, newborn.to + newborn.beam, radius, grid_.all()));
  settled_ = false;
}

void Reach::step(std::span<const SweptShape> swept_shapes, Budget& budget) {
  threats_.clear();
  for (const SweptShape& shape : swept_shapes) {
    if (shape.certain && shape.radius + reach_ > 0 && now_.has_any(surroundings(shape))) {
      threats_.push_back(shape);
    }
  }
  budget.spend(std::ssize(swept_shapes) * 2 + 50);
  if (threats_.empty() && settled_) return;
  was_threatened_ |= !threats_.empty();

  std::swap(before_, now_);
  now_.clear();
  for (const Vec2d move : moves_) {
    movers_ = before_;
    // Centres in this block end the move inside the field, so are not clamped.
    const Block free = grid_.cells_in(field_.min - move, field_.max() - move);
    for (const SweptShape& shape : threats_) {
      const auto remove = [&](Vec2d from, Vec2d to) {
        budget.spend(2 * movers_.remove_near(from, to, shape.radius + reach_, free));
      };
      if (shape.is_laser()) {
        // Whoever it meets at one of these moments is hit; leaving out the others is sound.
        shape.each_moment(move, std::max(shape.radius + reach_, grid_.side), remove);
      } else {
        remove(shape.newborn ? shape.to - move : shape.from(), shape.to - move);
      }
      budget.spend(remove_clamped(shape, move, free));
    }
    now_.add_shifted(movers_, {cells_crossed(move.x), cells_crossed(move.y)});
    budget.spend(now_.words() / 2);
  }
  settled_ = threats_.empty() && now_ == before_;
}

Block Reach::surroundings(const SweptShape& shape) const {
  return grid_.cells_in(shape.bounds(reach_ + speed_).min, shape.bounds(reach_ + speed_).max);
}

CellRange Reach::cells_crossed(double distance) const {
  const double cells = std::clamp(distance / grid_.side, -2 * kMaxCellsASide, 2 * kMaxCellsASide);
  return {static_cast<int>(std::floor(cells + 1e-12)), static_cast<int>(std::ceil(cells - 1e-12))};
}

/// The edge bends each of these paths differently, so they are tried one by one. Returns how
/// many.
int Reach::remove_clamped(const SweptShape& shape, Vec2d move, Block free) {
  const Block near = surroundings(shape);
  int tried = 0;
  for (int row = near.rows.first; row <= near.rows.last; ++row) {
    if (!free.rows.holds(row) || free.columns.empty()) {
      tried += remove_each(shape, move, near.columns, row);
      continue;
    }
    tried += remove_each(shape, move, near.columns.within({0, free.columns.first - 1}), row);
    tried += remove_each(shape, move, near.columns.within({free.columns.last + 1, INT32_MAX}), row);
  }
  return tried;
}

int Reach::remove_each(const SweptShape& shape, Vec2d move, CellRange columns, int row) {
  if (columns.empty() || !movers_.has_any({columns, {row, row}})) return 0;
  const double reach = shape.is_laser()
                           ? reach_ - (shape.laser_pace({}) + speed_) * SweptShape::kLaserTolerance
                           : reach_;
  for (int column = columns.first; column <= columns.last; ++column) {
    const Vec2d center = grid_.center(column, row);
    if (movers_.has(column, row) && shape.meets(center, clamped(center + move, field_), reach)) {
      movers_.remove({column, column}, row);
    }
  }
  return columns.last - columns.first + 1;
}

}  // namespace sortie::dodge
