// Opens a stage at a verse or a phase, by playing up to it with no player.
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "runtime/stage/world.hpp"

namespace sortie::stage {
namespace {

/// A phase or a wait that only damage is meant to end is often given a huge `untilTicks`.
constexpr double kPatienceSeconds = 120;

/// Before a step: ends each wait that has lasted `max_ticks`.
void end_overdue_waits(State& state, std::int64_t max_ticks) {
  const auto end_wait = [&](QueueClock& clock) {
    if (clock.waited >= max_ticks) clock.waited = std::numeric_limits<std::int64_t>::max();
  };
  end_wait(state.clock);
  for (RunningPhase& running : state.phases) end_wait(running.clock);
}

/// Before a step: beats each phase that has had its time. One with a mark of durability has at most
/// `patience` ticks, and any other `max_ticks`.
void beat_overdue_phases(const Model& model, State& state, std::int64_t patience,
                         std::int64_t max_ticks) {
  for (const RunningPhase& running : state.phases) {
    const Phase& phase = model.phases[running.phase];
    const std::uint32_t index = find_gunner(state, {phase.entry});
    const std::int64_t ticks = std::min(phase.ticks, phase.until_durability ? patience : max_ticks);
    const std::int64_t age = state.tick - running.start;
    if (index == kNone || age == 0 || age + 1 < ticks) continue;
    Gunner& enemy = state.gunners[index];
    if (phase.until_durability.value_or(0) > 0)
      enemy.durability = std::min(enemy.durability, enemy.min_durability);
    enemy.min_durability = enemy.durability;
    // A last phase that is cut short ends as a player would end it.
    enemy.gone = phase.next == kNone && ticks < phase.ticks;
  }
}

}  // namespace

Status World::step_unplayed(std::int64_t patience, std::int64_t max_ticks) {
  end_overdue_waits(state_, max_ticks);
  beat_overdue_phases(*model_, state_, patience, max_ticks);
  scratch_.has_gone = std::ranges::any_of(state_.gunners, &Gunner::gone);
  return step(player());
}

bool World::skip_to(PracticeStart start) {
  const std::int64_t max_ticks = std::llround(kPatienceSeconds * model_->tick_rate);
  const auto tick_if_reached = [&](const World& world) -> std::optional<std::int64_t> {
    if (start.phase == kNone) {
      if (!world.state_.has_begun(model_->verses[start.verse])) return {};
      return world.tick() - 1;
    }
    for (const StepEvent& event : world.events()) {
      if (event.type == StepEvent::Type::phase_began && event.source == start.phase)
        return world.tick() - 1;
    }
    return {};
  };
  const bool held_fire = std::exchange(options_.holds_fire, true);
  make_safe(limits::kTicks);
  // An enemy that leaves at a set time shows a late phase only to a player who shoots well.
  for (const std::int64_t patience : {max_ticks, std::int64_t{1}}) {
    // A start shows only once it is past, so a rehearsal looks for it.
    World rehearsal = *this;
    const State& state = rehearsal.state_;
    const auto may_come = [&] {
      return start.phase == kNone || state.clock.next_event < model_->events.size() ||
             !state.phases.empty();
    };
    std::optional<std::int64_t> tick;
    while (!tick && may_come() && state.tick < limits::kTicks) {
      if (rehearsal.step_unplayed(patience, max_ticks) != Status::ok) {
        failure_ = rehearsal.failure_;
        return true;
      }
      tick = tick_if_reached(rehearsal);
    }
    if (!tick) continue;
    while (state_.tick < *tick && step_unplayed(patience, max_ticks) == Status::ok) {
    }
    end_overdue_waits(state_, max_ticks);  // The start may be listed straight after one.
    std::vector<BulletSighting> cleared;
    remove_bullets({.sides = {true, true}}, cleared);
    state_.game->passages.clear();
    state_.game->grazes = 0;
    make_safe(0);
    options_.holds_fire = held_fire;
    scratch_.events.clear();
    for (const Gunner& enemy : std::span(state_.gunners).subspan(1))
      parts().announce(StepEvent::Type::spawned, enemy);
    return true;
  }
  return false;
}

}  // namespace sortie::stage
