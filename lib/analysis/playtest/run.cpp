#include "analysis/playtest/run.hpp"

#include <algorithm>

#include "analysis/playtest/bot.hpp"

namespace sortie::playtest {
namespace {

/// What began to touch the player in the last step, if anything did.
std::optional<Culprit> new_culprit(const stage::World& world) {
  for (const StepEvent& event : world.events()) {
    if (event.type != StepEvent::Type::hit || event.subject != stage::kPlayerEntry) continue;
    if (event.source != stage::kNone) return Culprit{.gun = event.gun};
    for (const stage::Gunner& enemy : world.state().gunners) {
      if (enemy.is_touching) return Culprit{.enemy = world.model().entries[enemy.entry].enemy};
    }
  }
  return std::nullopt;
}

/// Cuts a run into stretches. One who shoots ends phases early, so each run has its own.
class VerseClock {
 public:
  explicit VerseClock(std::vector<Stretch>& stretches) : stretches_(stretches) {}

  void count_step(const stage::World& world) {
    const std::vector<Verse>& verses = world.model().verses;
    const std::int64_t start = world.tick() - 1;
    for (; next_ < verses.size() && verses[next_].tick <= start; ++next_)
      stretches_.push_back({next_, start, start});
    for (const StepEvent& event : world.events()) {
      if (event.type == StepEvent::Type::phase_began)
        stretches_.push_back({verses.size() + event.source, start, start});
    }
    if (!stretches_.empty()) stretches_.back().end = world.tick();
  }

 private:
  std::vector<Stretch>& stretches_;
  std::size_t next_ = 0;
};

}  // namespace

Run play_run(const std::shared_ptr<const stage::Model>& model, const Rules& rules,
             std::vector<Vec2d>* path) {
  Run run{.seed = model->seed, .ticks = model->ticks};
  stage::World world(model);
  Bot bot(*model, rules.limits);
  VerseClock clock(run.stretches);
  Culprit touching;  // A laser or a body can still be there when the safe ticks end.
  if (path != nullptr) path->assign(1, world.player());
  while (world.tick() < model->ticks) {
    if (!model->player.track) look_at(world, bot.next_sight());
    if ((model->player.track ? world.step() : world.step(bot.move())) != Status::ok)
      throw Failure(world.failure());
    if (path != nullptr) path->push_back(world.player());
    clock.count_step(world);
    if (!world.player_hit()) continue;
    touching = new_culprit(world).value_or(touching);
    if (run.hits.empty() || world.tick() > run.hits.back().tick + rules.safe_ticks)
      run.hits.push_back({world.tick(), world.player(), touching});
  }
  run.touches = world.state().totals.hits;
  return run;
}

}  // namespace sortie::playtest
