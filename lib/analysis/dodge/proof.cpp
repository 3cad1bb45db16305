#include "analysis/dodge/proof.hpp"

#include "analysis/dodge/moves.hpp"
#include "analysis/dodge/reach.hpp"
#include "analysis/dodge/rollout.hpp"

namespace sortie::dodge {
namespace {

constexpr int kFinest = 4;
constexpr int kFinestForAWholeRun = 1;
constexpr std::int64_t kSnapshotTicks = 12;
constexpr std::int64_t kTicksPastTheHit = 30;
constexpr std::int64_t kOpeningTicks = 5;

/// Whether every move from `world` leads to a hit within the opening. `trap` keeps the latest.
bool is_always_hit(const Question& question, const stage::World& world, Trap& trap,
                   Budget& budget) {
  const stage::Model& model = *question.model;
  if (world.tick() >= std::min(kOpeningTicks, model.ticks) || budget.is_spent()) return false;
  if (world.tick() >= trap.tick) trap = {world.tick() + 1};
  const Vec2d pixel = Vec2d{1, 1} / model.field.pixels_per_unit;
  if (world.tick() + 1 == trap.tick) trap.refuge.push_back({world.player() - pixel / 2.0, pixel});
  return std::ranges::all_of(moves_of(model.player), [&](Vec2d move) {
    stage::World next = world;
    advance(next, clamped(world.player() + move, model.field));
    budget.spend(3 * step_cost(next));
    return is_hit(question, next) || is_always_hit(question, next, trap, budget);
  });
}

}  // namespace

/// The run so far, on one grid.
struct Prover::Attempt {
  Attempt(const Question& question, int fineness) : reach(question, fineness), rollout(question) {}

  Reach reach;
  Rollout rollout;
  CellSet older = reach.now();
  CellSet newer = older;
};

Prover::Prover(const Question& question) : question_(question) {}
Prover::~Prover() = default;

bool Prover::has_tried_the_whole_run() const { return fineness_ > kFinestForAWholeRun; }

bool Prover::is_done() const { return fineness_ > kFinest; }

std::optional<Trap> try_every_opening(const Question& question, Budget& budget) {
  Trap trap;
  if (!is_always_hit(question, start_world(question, question.clearance), trap, budget))
    return std::nullopt;
  return trap;
}

bool is_cornered(const Question& question, const Path& path, Budget& budget) {
  constexpr std::int64_t kTicksBeforeTheHit = 180;
  constexpr std::int64_t kTicksToClose = 120;
  const std::int64_t first_tick = std::ssize(path) - 1 - kTicksBeforeTheHit;
  const std::int64_t last_tick = std::min(question.model->ticks, std::ssize(path) + kTicksToClose);
  if (first_tick < 0) return false;
  stage::World world = start_world(question);
  for (; world.tick() < first_tick; budget.spend(step_cost(world)))
    advance(world, path[world.tick() + 1]);
  Reach reach(question, 0);
  reach.restart(path[first_tick]);
  for (Rollout rollout(question, std::move(world));
       rollout.tick() < last_tick && !budget.is_spent();) {
    reach.step(rollout.step(path[first_tick]), budget);
    if (reach.is_empty()) return true;
  }
  return false;
}

bool would_trap(const Question& question, const Path& path, Budget& budget) {
  const std::int64_t last_tick =
      std::min(question.model->ticks, std::ssize(path) + kTicksPastTheHit);
  Reach reach(question, 0);
  std::vector<SweptShape> fixed;
  for (Rollout rollout(question); rollout.tick() < last_tick && !budget.is_spent();) {
    const std::span<const SweptShape> swept_shapes =
        rollout.step(path[std::min(rollout.tick() + 1, std::ssize(path) - 1)]);
    fixed.assign(swept_shapes.begin(), swept_shapes.end());
    for (SweptShape& shape : fixed) shape.certain = true;
    reach.step(fixed, budget);
    if (reach.is_empty()) return true;
  }
  return false;
}

std::optional<Trap> Prover::go_on(std::int64_t searches_reach, Budget& budget) {
  while (fineness_ <= kFinest && !budget.is_spent()) {
    // A finer grid is dearer, and can only succeed at or soon after where the searches fail.
    const std::int64_t ticks = question_.model->ticks;
    const std::int64_t last_tick =
        fineness_ <= kFinestForAWholeRun ? ticks : std::min(ticks, searches_reach + 120);
    if (!attempt_) attempt_ = std::make_unique<Attempt>(question_, fineness_);
    auto& [reach, rollout, older, newer] = *attempt_;
    if (rollout.tick() >= last_tick) {
      // With nothing certain to dodge, no grid is fine enough.
      fineness_ = reach.was_threatened() ? fineness_ + 1 : kFinest + 1;
      attempt_.reset();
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
