#include "analysis/playtest/attempt.hpp"

#include <algorithm>
#include <utility>

#include "analysis/playtest/bot.hpp"
#include "analysis/stage/coverage.hpp"

namespace sortie::playtest {
namespace {

/// What hit the player first in the last step, if anything did.
std::optional<Culprit> culprit_of_step(const stage::World& world) {
  for (const StepEvent& event : world.events()) {
    if (event.type != StepEvent::Type::hit || event.subject != stage::kPlayerEntry) continue;
    if (event.source != stage::kNone) return Culprit{.gun = event.gun};
    for (const stage::Gunner& enemy : world.state().gunners) {
      if (enemy.is_touching) return Culprit{.enemy = world.model().entries[enemy.entry].enemy};
    }
    return Culprit{};  // The body went in the same step.
  }
  return std::nullopt;
}

/// Cuts a run into stretches. A bot that shoots ends phases early, so each run has its own.
class VerseClock {
 public:
  explicit VerseClock(std::vector<Stretch>& stretches) : stretches_(stretches) {}

  void count_step(const stage::World& world) {
    const std::vector<Verse>& verses = world.model().verses;
    for (; next_ < verses.size() && world.state().has_begun(verses[next_]); ++next_)
      begin(next_, world);
    for (const StepEvent& event : world.events()) {
      if (event.type == StepEvent::Type::phase_began) begin(verses.size() + event.source, world);
    }
    for (const std::size_t stretch : open_) stretches_[stretch].end = world.tick();
    for (const StepEvent& event : world.events()) {
      if (event.type != StepEvent::Type::phase_ended) continue;
      std::erase_if(open_, [&](std::size_t stretch) {
        return stretches_[stretch].verse == verses.size() + event.source;
      });
    }
  }

  [[nodiscard]] bool is_in(std::size_t verse) const {
    return std::ranges::any_of(open_, [&](auto each) { return stretches_[each].verse == verse; });
  }

 private:
  /// A plain verse ends when any other begins. Phases of different enemies can overlap.
  void begin(std::size_t verse, const stage::World& world) {
    std::erase_if(open_, [&](std::size_t stretch) {
      return stretches_[stretch].verse < world.model().verses.size();
    });
    open_.push_back(stretches_.size());
    stretches_.push_back({verse, world.tick() - 1, world.tick() - 1});
  }

  std::vector<Stretch>& stretches_;
  std::vector<std::size_t> open_;  ///< Indices into `stretches_`.
  std::size_t next_ = 0;           ///< Index into `Model::verses`.
};

/// Drops all that lies outside one verse.
void narrow_to(std::size_t verse, Attempt& run) {
  std::erase_if(run.stretches, [&](const Stretch& each) { return each.verse != verse; });
  const Stretch kept = run.stretches.empty() ? Stretch{} : run.stretches.front();
  std::erase_if(run.hits,
                [&](const Hit& hit) { return hit.tick <= kept.start || hit.tick > kept.end; });
  run.scored_ticks = kept.end - kept.start;
}

}  // namespace

Attempt play_attempt(const std::shared_ptr<const stage::Model>& model, const Rules& rules,
                     std::vector<Vec2d>* path) {
  Attempt run{.seed = model->seed};
  stage::World world(model, {.lists_gone_shapes = false});
  Bot bot(*model, rules.limits);
  VerseClock clock(run.stretches);
  const std::int64_t min_ticks = std::max(rules.min_ticks, stage::last_phase_event_tick(*model));
  bool was_in_verse = false;
  if (path != nullptr) path->assign(1, world.player());
  while (world.tick() < model->ticks &&
         (world.tick() < min_ticks || !world.state().phases.empty())) {
    if ((model->player.track ? world.step() : world.step(bot.move(world))) != Status::ok)
      throw Failure(world.failure());
    if (path != nullptr) path->push_back(world.player());
    clock.count_step(world);
    const std::optional<Culprit> culprit =
        world.player_hit() ? culprit_of_step(world) : std::nullopt;
    if (culprit && (run.hits.empty() || world.tick() > run.hits.back().tick + rules.safe_ticks))
      run.hits.push_back({world.tick(), world.player(), *culprit});
    const bool is_in_verse = rules.verse && clock.is_in(*rules.verse);
    if (std::exchange(was_in_verse, is_in_verse) && !is_in_verse) break;
  }
  run.ticks = run.scored_ticks = world.tick();
  run.touches = world.state().totals.hits;
  if (rules.verse) narrow_to(*rules.verse, run);
  return run;
}

}  // namespace sortie::playtest
