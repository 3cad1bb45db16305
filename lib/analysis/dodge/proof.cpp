#include "analysis/dodge/proof.hpp"

#include "analysis/dodge/cell_set.hpp"
#include "analysis/dodge/moves.hpp"
#include "analysis/dodge/rollout.hpp"
#include "runtime/trace/sweep.hpp"

// Why this is sound. Take any point of a cell, and any move. Clamping never increases a distance,
// so all through the step that point is within half a diagonal of where the cell's centre would be
// under the same move. If the centre's path meets a bullet shrunk by that much, every path from the
// cell by that move is hit. The cells that are left go to every cell that the move can land in.

namespace sortie::dodge {
namespace {

constexpr double kMaxCellsASide = 8192;
constexpr int kFinest = 4;  ///< A cell is about a pixel wide at 0, and half as wide at each step.
constexpr std::int64_t kSnapshotTicks = 12;

/// A whole number of cells to a step keeps straight moves exact, so that reach is not overstated.
double cell_side(const stage::Model& model, int fineness) {
  const double extent = std::max(model.field.size.x, model.field.size.y);
  const double wanted = std::max(1 / model.field.pixels_per_unit, extent / 1024) / (1 << fineness);
  const double speed = top_speed(model.player);
  return std::max(speed / std::ceil(speed / wanted), extent / kMaxCellsASide);
}

}  // namespace

/// The cells that a player who has not been hit may be in.
class Reach {
 public:
  Reach(const Question& question, int fineness)
      : field_(question.model->field),
        grid_(field_, cell_side(*question.model, fineness)),
        moves_(moves_of(question.model->player)),
        speed_(top_speed(question.model->player)),
        now_(grid_),
        before_(grid_),
        movers_(grid_) {
    // The second term outweighs all the rounding of the longest run.
    const double slack = grid_.side * 0.70711 + 1e-8 * (length(field_.min) + length(field_.size));
    reach_ = question.model->player.radius + question.clearance - slack;
    const Vec2d start = (question.model->player.start - field_.min) / grid_.side;
    const int column = std::min(static_cast<int>(start.x), grid_.columns - 1);
    const int row = std::min(static_cast<int>(start.y), grid_.rows - 1);
    now_.add({{column, column}, {row, row}});
  }

  [[nodiscard]] const CellSet& now() const { return now_; }
  [[nodiscard]] const CellSet& before() const { return before_; }
  [[nodiscard]] bool is_empty() const { return !now_.has_any(grid_.all()); }

  void step(std::span<const Sweep> sweeps, Budget& budget) {
    threats_.clear();
    for (const Sweep& sweep : sweeps) {
      if (sweep.certain && sweep.radius + reach_ > 0 && now_.has_any(surroundings(sweep))) {
        threats_.push_back(sweep);
      }
    }
    budget.spend(std::ssize(sweeps) * 2 + 50);
    if (threats_.empty() && settled_) return;

    std::swap(before_, now_);
    now_.clear();
    for (const Vec2d move : moves_) {
      movers_ = before_;
      // Centres in this block end the move inside the field, so are not clamped.
      const Block free = grid_.cells_in(field_.min - move, field_.max() - move);
      for (const Sweep& sweep : threats_) {
        const auto remove = [&](Vec2d from, Vec2d to) {
          budget.spend(2 * movers_.remove_near(from, to, sweep.radius + reach_, free));
        };
        if (sweep.is_laser()) {
          // Whoever it meets at one of these moments is hit; leaving out the others is sound.
          sweep.each_moment(move, std::max(sweep.radius + reach_, grid_.side), remove);
        } else {
          remove(sweep.newborn ? sweep.to - move : sweep.from(), sweep.to - move);
        }
        budget.spend(remove_clamped(sweep, move, free));
      }
      now_.add_shifted(movers_, {cells_crossed(move.x), cells_crossed(move.y)});
      budget.spend(now_.words() / 2);
    }
    settled_ = threats_.empty() && now_ == before_;
  }

 private:
  [[nodiscard]] Block surroundings(const Sweep& sweep) const {
    return grid_.cells_in(sweep.bounds(reach_ + speed_).min, sweep.bounds(reach_ + speed_).max);
  }

  [[nodiscard]] CellRange cells_crossed(double distance) const {
    const double cells = std::clamp(distance / grid_.side, -2 * kMaxCellsASide, 2 * kMaxCellsASide);
    return {static_cast<int>(std::floor(cells + 1e-12)),
            static_cast<int>(std::ceil(cells - 1e-12))};
  }

  /// The edge bends each of these paths differently, so they are tried one by one. Returns how
  /// many.
  int remove_clamped(const Sweep& sweep, Vec2d move, Block free) {
    const Block near = surroundings(sweep);
    int tried = 0;
    for (int row = near.rows.first; row <= near.rows.last; ++row) {
      if (!free.rows.holds(row) || free.columns.empty()) {
        tried += remove_each(sweep, move, near.columns, row);
        continue;
      }
      tried += remove_each(sweep, move, near.columns.within({0, free.columns.first - 1}), row);
      tried +=
          remove_each(sweep, move, near.columns.within({free.columns.last + 1, INT32_MAX}), row);
    }
    return tried;
  }

  int remove_each(const Sweep& sweep, Vec2d move, CellRange columns, int row) {
    if (columns.empty() || !movers_.has_any({columns, {row, row}})) return 0;
    const double reach = sweep.is_laser()
                             ? reach_ - (sweep.laser_pace({}) + speed_) * Sweep::kLaserTolerance
                             : reach_;
    for (int column = columns.first; column <= columns.last; ++column) {
      const Vec2d center = grid_.center(column, row);
      if (movers_.has(column, row) && sweep.meets(center, clamped(center + move, field_), reach)) {
        movers_.remove({column, column}, row);
      }
    }
    return columns.last - columns.first + 1;
  }

  const stage::Field& field_;
  CellGrid grid_;
  std::vector<Vec2d> moves_;
  double speed_;
  /// From a bullet's edge to a centre whose whole cell is hit. May be negative.
  double reach_ = 0;
  CellSet now_, before_, movers_;
  std::vector<Sweep> threats_;
  bool settled_ = false;  ///< With no threat, another step would change nothing.
};

/// The run so far, on one grid.
struct Prover::Attempt {
  Attempt(const Question& question, int fineness)
      : reach(question, fineness), rollout(start_world(question)) {}

  Reach reach;
  Rollout rollout;
  CellSet older = reach.now();
  CellSet newer = older;
};

Prover::Prover(const Question& question) : question_(question) {}
Prover::~Prover() = default;

std::optional<Trap> Prover::go_on(std::int64_t searches_reach, Budget& budget) {
  while (fineness_ <= kFinest && !budget.is_spent()) {
    // A finer grid is dearer, and can only succeed at or soon after where the searches fail.
    const std::int64_t ticks = question_.model->ticks;
    const std::int64_t last_tick = fineness_ < 2 ? ticks : std::min(ticks, searches_reach + 120);
    if (!attempt_) attempt_ = std::make_unique<Attempt>(question_, fineness_);
    auto& [reach, rollout, older, newer] = *attempt_;
    if (rollout.tick() >= last_tick) {
      attempt_.reset();
      ++fineness_;
      continue;
    }
    reach.step(rollout.step(question_.model->player.start), budget);
    const std::int64_t tick = rollout.tick();
    if (reach.is_empty()) {
      const std::int64_t snapshots = std::max<std::int64_t>((tick - 1) / kSnapshotTicks - 1, 0);
      return Trap{tick, reach.before().areas(), older.areas(), snapshots * kSnapshotTicks};
    }
    if (tick % kSnapshotTicks != 0) continue;
    std::swap(older, newer);
    newer = reach.now();
  }
  return std::nullopt;
}

}  // namespace sortie::dodge
