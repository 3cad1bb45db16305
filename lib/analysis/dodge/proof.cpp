#include "analysis/dodge/proof.hpp"

#include "analysis/dodge/reach.hpp"
#include "analysis/dodge/rollout.hpp"

namespace sortie::dodge {
namespace {

constexpr int kFinest = 4;
constexpr int kFinestForAWholeRun = 1;
constexpr std::int64_t kSnapshotTicks = 12;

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

bool would_trap(const Question& question, const Path& path, Budget& budget) {
  constexpr std::int64_t kTicksPastTheHit = 30;
  const std::int64_t last_tick =
      std::min(question.model->ticks, std::ssize(path) + kTicksPastTheHit);
  Reach reach(question, 0);
  std::vector<Sweep> fixed;
  for (Rollout rollout(question); rollout.tick() < last_tick && !budget.is_spent();) {
    const std::span<const Sweep> sweeps =
        rollout.step(path[std::min(rollout.tick() + 1, std::ssize(path) - 1)]);
    fixed.assign(sweeps.begin(), sweeps.end());
    for (Sweep& sweep : fixed) sweep.certain = true;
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
