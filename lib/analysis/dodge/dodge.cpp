#include "analysis/dodge/dodge.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "analysis/dodge/aimed_proof.hpp"
#include "analysis/dodge/proof.hpp"
#include "analysis/dodge/rollout.hpp"
#include "analysis/dodge/search.hpp"
#include "runtime/bullets/world.hpp"

namespace sortie::dodge {
namespace {

constexpr std::int64_t kMillion = 1'000'000;

/// Pixels of room that the first tries ask for, so that a witness grazes only where it has to.
constexpr std::array kComforts{12.0, 4.0, 1.0};
/// Rounds in which no search gets any farther, before they count as stuck.
constexpr int kStalledRounds = 2;

/// Alternates searches and proofs of growing patience and fineness until one of them succeeds.
class Decision {
 public:
  Decision(const Question& question, Progress& progress)
      : question_(question), progress_(progress), total_(question.effort * kMillion) {}

  Answer run(Workers& workers) {
    for (const double comfort : kComforts) {
      Budget budget(left() / 8, meter());
      const double room = comfort / question_.model->field.pixels_per_unit;
      const Path path = search(question_, {.comfort = room, .patience = kMillion}, budget);
      if (accept(path, replay(question_, path))) return answer_;
      spent_ += budget.spent();
      if (left() <= 0) return answer_;
    }
    for (int round = 0; round == 0 || left() > kMillion; ++round) {
      const std::int64_t reached_before = reached();
      if (play_round(round, workers)) break;
      stalled_rounds_ = reached() > reached_before ? 0 : stalled_rounds_ + 1;
      answer_.is_beyond_proof = is_beyond_proof();
      if (answer_.is_beyond_proof) break;
    }
    return answer_;
  }

 private:
  [[nodiscard]] std::int64_t left() const { return total_ - spent_; }

  /// A task stops early only once one that is listed before it has succeeded, so the first success
  /// in the list is the same however the tasks are scheduled.
  Budget::Listener meter(int task = 0) {
    return [this, task](std::int64_t work) {
      progress_.update("searching", std::min(shown_ += work, total_), total_);
      return first_success_ >= task;
    };
  }

  /// The searches have stalled against bullets that leave no gap, and no proof can count on those.
  bool is_beyond_proof() {
    if (stalled_rounds_ < kStalledRounds || !prover_.has_tried_the_whole_run() ||
        !aimed_prover_.is_done() || std::exchange(judged_reach_, reached()) == reached())
      return false;
    Budget budget(left(), meter());
    const bool has_no_gap = would_trap(question_, answer_.path, budget);
    spent_ += budget.spent();
    return has_no_gap;
  }

  /// A proof of what is false would take all it is given, while a search waits for its turn. So
  /// each prover starts with only a part of its share.
  std::optional<Trap> prove(std::int64_t share, std::int64_t patience, std::int64_t& spent) {
    const std::int64_t allowance = std::min(share, 3 * patience);
    Budget certain(allowance, meter(1));
    std::optional<Trap> trap = prover_.go_on(reached(), certain);
    Budget aimed(allowance, share, meter(1));
    if (!trap) trap = aimed_prover_.go_on(answer_.path, aimed);
    spent = certain.spent() + aimed.spent();
    return trap;
  }

  bool play_round(int round, Workers& workers) {
    constexpr int kTasks = 3;
    const std::int64_t share = left() / (aimed_prover_.is_done() ? kTasks : kTasks + 1);
    std::array<std::int64_t, kTasks> spent{};
    std::array<Path, kTasks> paths;
    std::array<Replay, kTasks> replays;
    std::optional<Trap> trap;
    workers.for_each(kTasks, [&](std::size_t index) {
      const auto task = static_cast<int>(index);
      const Tactics chosen = tactics(round, task);
      bool success = false;
      if (task == 1) {
        trap = prove(share, chosen.patience, spent[task]);
        success = trap.has_value();
      } else {
        Budget budget(share, meter(task));
        paths[task] = search(question_, chosen, budget);
        replays[task] = replay(question_, paths[task]);
        success = !replays[task].hit;
        spent[task] = budget.spent();
      }
      for (int first = first_success_; success && task < first;) {
        if (first_success_.compare_exchange_weak(first, task)) break;
      }
    });
    if (accept(paths[0], replays[0])) return true;
    if (trap) {
      answer_.verdict = Verdict::impossible;
      answer_.trap = std::move(*trap);
      return true;
    }
    spent_ += std::max(spent[0] + spent[1] + spent[2], kMillion);
    return accept(paths[2], replays[2]);
  }

  static Tactics tactics(int round, int task) {
    return {.fineness = task == 0 ? 0 : 1 + round % 3,
            .patience = (4 * kMillion) << std::min(round, 6),
            .seed = static_cast<std::uint64_t>(round * 3 + task + 1)};
  }

  [[nodiscard]] std::int64_t reached() const { return std::ssize(answer_.path) - 1; }

  /// Keeps a try if its replay from the start, in a world of its own, is the best so far.
  bool accept(Path path, const Replay& replayed) {
    const std::optional<std::int64_t> hit = replayed.hit;
    spent_ += replayed.work / (kWorkPerEffort / kMillion);
    if (hit && *hit <= reached()) return false;
    path.resize(hit.value_or(question_.model->ticks) + 1, Vec2d(path.back()));
    answer_.path = std::move(path);
    if (!hit) answer_.verdict = Verdict::dodgeable;
    return !hit;
  }

  const Question& question_;
  Progress& progress_;
  std::int64_t total_;
  std::int64_t spent_ = 0;
  Prover prover_{question_};
  AimedProver aimed_prover_{question_};
  int stalled_rounds_ = 0;         ///< Since the best try last grew.
  std::int64_t judged_reach_ = 0;  ///< Of the last try that `is_beyond_proof` looked into.
  std::atomic<std::int64_t> shown_ = 0;
  std::atomic<int> first_success_ = INT32_MAX;
  Answer answer_;
};

/// A player who cannot move has one path, so nothing is left to depend on.
Answer decide_at_rest(const Question& question) {
  const Vec2d start = question.model->player.start;
  const std::optional<std::int64_t> hit = replay(question, {start}).hit;
  Path path(hit.value_or(question.model->ticks) + 1, start);
  if (!hit) return {Verdict::dodgeable, std::move(path)};
  const Vec2d pixel = Vec2d{1, 1} / question.model->field.pixels_per_unit;
  return {Verdict::impossible, std::move(path), {*hit, {{start - pixel / 2.0, pixel}}}};
}

}  // namespace

Answer decide(const Question& question, Workers& workers, Progress& progress) {
  const stage::Player& player = question.model->player;
  try {
    if (player.speed == 0 && player.focus_speed == 0) return decide_at_rest(question);
    return Decision(question, progress).run(workers);
  } catch (const Failure& failure) {
    if (failure.status != Status::too_much_work || failure.limit == question.model->max_work) throw;
    return {.path = Path(failure.tick, player.start), .played_until = failure.tick - 1};
  }
}

Replay replay(const Question& question, const Path& path) {
  stage::World world = start_world(question, question.clearance);
  while (world.tick() < question.model->ticks && !is_hit(question, world)) {
    advance(world, path[std::min(world.tick() + 1, std::ssize(path) - 1)]);
  }
  return {is_hit(question, world) ? std::optional(world.tick()) : std::nullopt, world.state().work};
}

}  // namespace sortie::dodge
