#pragma once

#include <algorithm>
#include <deque>

#include "analysis/dodge/aimed_shots.hpp"
#include "analysis/dodge/budget.hpp"
#include "analysis/dodge/rollout.hpp"

namespace sortie::dodge {

/// What one step holds, whatever the player does.
struct Moment {
  std::vector<SweptShape> certain;
  std::vector<AimedShot> shots;
  std::vector<SweptShape> flown;  ///< From `flown_shapes`.
  bool clears_bullets = false;
  std::int64_t bullets = 0;  ///< In all the lists.
};

/// The steps from some tick on, each played once for all the cases that read it.
class Moments {
 public:
  explicit Moments(const Question& question) : model_(*question.model), rollout_(question) {}

  /// The step to `tick`. Null if it is past the end, or too far ahead to keep.
  const Moment* at(std::int64_t tick, Budget& budget) {
    while (rollout_.tick() < tick) {
      if (tick > model_.ticks || kept_bullets_ > kMaxKeptBullets) return nullptr;
      play_step(budget);
    }
    return &kept_[kept_.size() - 1 - (rollout_.tick() - tick)];
  }

  void forget_first() {
    kept_bullets_ -= kept_.front().bullets;
    kept_.pop_front();
  }

 private:
  static constexpr std::int64_t kMaxKeptBullets = 1'000'000;

  void play_step(Budget& budget) {
    Moment& moment = kept_.emplace_back();
    const std::span<const SweptShape> swept_shapes = rollout_.step(model_.player.start);
    for (const SweptShape& sweep : swept_shapes) {
      if (sweep.certain) moment.certain.push_back(sweep);
    }
    const stage::World& world = rollout_.world();
    moment.shots = aimed_shots(world);
    moment.flown = flown_shapes(world, swept_shapes);
    moment.clears_bullets = std::ranges::any_of(world.events(), [&](const StepEvent& event) {
      return event.type == StepEvent::Type::phase_ended &&
             model_.phases[event.source].clears_bullets;
    });
    moment.bullets = std::ssize(moment.certain) + std::ssize(moment.flown) + 1;
    for (const AimedShot& shot : moment.shots) moment.bullets += std::ssize(shot.bullets);
    kept_bullets_ += moment.bullets;
    budget.spend(50 + 2 * world.state().hostile.live());
  }

  const stage::Model& model_;
  Rollout rollout_;
  std::deque<Moment> kept_;
  std::int64_t kept_bullets_ = 0;
};

}  // namespace sortie::dodge
