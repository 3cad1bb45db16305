#include "analysis/dodge/dodge.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>

#include "analysis/dodge/aimed_proof.hpp"
#include "analysis/dodge/proof.hpp"
#include "analysis/dodge/rollout.hpp"
#include "analysis/dodge/search.hpp"
#include "runtime/stage/world.hpp"

namespace sortie::dodge {
namespace {

constexpr std::int64_t kMillion = 1'000'000;

/// Pixels of room that the first tries ask for, so that a witness grazes only where it has to.
constexpr std::array kComforts{12.0, 4.0, 1.0};
/// Rounds in which no search gets any farther, before they count as stuck.
constexpr int kStalledRounds = 2;
/// Rounds in which the searches try every fineness, and in which they reach their full patience.
constexpr int kRoundsOfEveryFineness = 3;
constexpr int kRoundsToFullPatience = 7;
/// Searches that are hit within this many ticks of each other have met the same dead end.
constexpr std::int64_t kSameDeadEndTicks = 64;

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
    look_for_a_way_through();
    check_for_aimed_bullets();
    for (int round = 0; round == 0 || left() > kMillion; ++round) {
      const std::int64_t reached_before = reached();
      if (play_round(round, workers)) return answer_;
      if (round == 0 && (follow_the_way_through() || is_lost_in_the_opening())) return answer_;
      check_for_aimed_bullets();
      stalled_rounds_ = reached() > reached_before ? 0 : stalled_rounds_ + 1;
      answer_.stop = reason_to_stop();
      if (answer_.stop != Stop::out_of_effort) return answer_;
    }
    if (are_proofs_done() && stalled_rounds_ >= kStalledRounds) answer_.stop = Stop::proofs_failed;
    return answer_;
  }

  /// Bisects between no clearance and the question's, with short searches that mend the best try.
  /// They have a tenth of the effort to themselves.
  std::optional<double> best_clearance() {
    constexpr int kTries = 4;
    Budget budget(total_ / 10, meter());
    std::optional<double> best;
    double failed = question_.clearance;
    Question eased = question_;
    for (int tries = 1; tries <= kTries && !budget.is_spent(); ++tries) {
      const double middle = (best.value_or(0) + failed) / 2;
      const double rounded = std::floor(middle) > best.value_or(0) ? std::floor(middle) : middle;
      eased.clearance = best || tries < kTries ? rounded : 0;
      const Path path = search(eased, {.patience = kMillion / 2, .lead = answer_.path}, budget);
      if (std::ssize(path) > eased.model->ticks && !replay(eased, path).hit) {
        best = eased.clearance;
      } else {
        failed = eased.clearance;
      }
    }
    return best;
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

  /// Calls `task(budget)` with all the effort that is left, and counts what it spends.
  template <class Task>
  auto charged(Task task) {
    Budget budget(left(), meter());
    auto result = task(budget);
    spent_ += budget.spent();
    return result;
  }

  /// A way through the certain bullets makes the proofs that rest on them needless.
  void look_for_a_way_through() {
    constexpr std::int64_t kTicksBeforeTheHit = 768;
    const auto lead =
        std::span(answer_.path).first(std::max<std::int64_t>(reached() - kTicksBeforeTheHit, 1));
    Budget budget(std::min(left() / 8, 24 * kMillion), meter());
    way_through_ = lattice_path(question_, lead, budget);
    spent_ += budget.spent();
  }

  /// Mends the way through where other bullets hit it. True if that gives a witness.
  bool follow_the_way_through() {
    if (!way_through_) return false;
    Budget budget(left() / 8, meter());
    const Path path = search(question_, {.patience = kMillion, .lead = *way_through_}, budget);
    spent_ += budget.spent();
    return accept(path, replay(question_, path));
  }

  /// An aimed proof has to end at or soon after the best try's hit, with a shot that is in flight.
  void check_for_aimed_bullets() {
    if (!way_through_ || aimed_prover_.is_done() ||
        std::exchange(aim_checked_reach_, reached()) == reached())
      return;
    is_aimed_proof_idle_ = !charged(
        [&](Budget& budget) { return aimed_prover_.has_shots_to_use(answer_.path, budget); });
  }

  bool is_lost_in_the_opening() {
    Budget budget(std::min(left(), 16 * kMillion), meter());
    std::optional<Trap> trap = try_every_opening(question_, budget);
    spent_ += budget.spent();
    if (!trap) return false;
    answer_.verdict = Verdict::impossible;
    answer_.trap = std::move(*trap);
    return true;
  }

  [[nodiscard]] bool are_proofs_done() const {
    return (way_through_ || prover_.is_done()) && (is_aimed_proof_idle_ || aimed_prover_.is_done());
  }

  /// `out_of_effort` if there is no reason to stop before the effort is used up.
  Stop reason_to_stop() {
    if (is_beyond_proof()) return Stop::beyond_proof;
    if (are_proofs_done() &&
        (same_hit_rounds_ >= kRoundsOfEveryFineness || stalled_rounds_ >= kRoundsToFullPatience))
      return Stop::proofs_failed;
    if (way_through_ && are_proofs_done() && shortfall_ <= kSameDeadEndTicks &&
        spent_ >= total_ / 32 && std::exchange(cornered_reach_, reached()) != reached() &&
        charged([&](Budget& budget) { return is_cornered(question_, answer_.path, budget); }))
      return Stop::cornered;
    return Stop::out_of_effort;
  }

  /// The searches have stalled against bullets that leave no gap, and no proof can count on those.
  bool is_beyond_proof() {
    if (stalled_rounds_ < kStalledRounds || !(way_through_ || prover_.has_tried_the_whole_run()) ||
        !aimed_prover_.is_done() || std::exchange(judged_reach_, reached()) == reached())
      return false;
    return charged([&](Budget& budget) { return would_trap(question_, answer_.path, budget); });
  }

  /// A proof of what is false would take all it is given, while a search waits for its turn. So
  /// each prover starts with only a part of its share.
  std::optional<Trap> prove(std::int64_t share, std::int64_t patience, std::int64_t& spent) {
    const std::int64_t allowance = std::min(share, 3 * patience);
    Budget certain(allowance, meter(1));
    std::optional<Trap> trap;
    if (!way_through_) trap = prover_.go_on(reached(), certain);
    Budget aimed(allowance, share, meter(1));
    if (!trap && !is_aimed_proof_idle_) trap = aimed_prover_.go_on(answer_.path, aimed);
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
    const std::int64_t reached_before = reached();
    if (accept(paths[0], replays[0])) return true;
    if (trap) {
      answer_.verdict = Verdict::impossible;
      answer_.trap = std::move(*trap);
      return true;
    }
    spent_ += std::max(spent[0] + spent[1] + spent[2], kMillion);
    if (accept(paths[2], replays[2])) return true;
    shortfall_ = reached() - std::min(replays[0].hit.value_or(0), replays[2].hit.value_or(0));
    same_hit_rounds_ = shortfall_ > 0 ? 0 : reached() > reached_before ? 1 : same_hit_rounds_ + 1;
    return false;
  }

  static Tactics tactics(int round, int task) {
    return {.fineness = task == 0 ? 0 : 1 + round % 3,
            .patience = (4 * kMillion) << std::min(round, kRoundsToFullPatience - 1),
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
  int stalled_rounds_ = 0;              ///< Since the best try last grew.
  std::int64_t judged_reach_ = 0;       ///< Of the last try that `is_beyond_proof` looked into.
  std::int64_t cornered_reach_ = 0;     ///< The same for `is_cornered`.
  std::int64_t aim_checked_reach_ = 0;  ///< The same for `check_for_aimed_bullets`.
  std::optional<Path> way_through_;     ///< No certain bullet hits it.
  bool is_aimed_proof_idle_ = false;    ///< It has nothing to work with, until the best try grows.
  std::int64_t shortfall_ = 0;  ///< Ticks from the last round's earlier hit to the best try's.
  int same_hit_rounds_ = 0;  ///< In a row, in which both searches were hit in the best try's tick.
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
    Decision decision(question, progress);
    Answer answer = decision.run(workers);
    if (answer.verdict == Verdict::unknown && question.clearance > 0)
      answer.best_clearance = decision.best_clearance();
    return answer;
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
