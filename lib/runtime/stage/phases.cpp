#include "runtime/stage/step.hpp"

namespace sortie::stage {
namespace {

void disarm_guns_of(const Step& step, const RunningPhase& running) {
  const Phase& phase = step.model.phases[running.phase];
  for (const QueueEvent& event : std::span(phase.events).first(running.clock.next_event)) {
    if (event.type != QueueEvent::Type::arm) continue;
    step.scratch.disarmed.push_back(event.mount);
    step.scratch.has_gone = true;
  }
}

/// Takes a phase back to its first event, if its loop is over after `age` ticks of the phase.
void loop_phase(const Step& step, RunningPhase& running, std::int64_t age) {
  const std::int64_t loop_ticks = step.model.phases[running.phase].loop_ticks;
  if (loop_ticks == 0 || age - running.clock.held < loop_ticks) return;
  disarm_guns_of(step, running);
  running.clock = {.held = age};
  ++running.loops;
}

void end_phase(const Step& step, const RunningPhase& running) {
  const Phase& phase = step.model.phases[running.phase];
  step.scratch.events.push_back(
      {.type = StepEvent::Type::phase_ended, .subject = phase.entry, .source = running.phase});
  disarm_guns_of(step, running);
  Side& bullets = step.state.hostile;
  for (std::uint32_t row = 0; phase.clears_bullets && row < bullets.rows(); ++row) {
    if (bullets.is_live(row)) remove_bullet(step, bullets, row);
  }
}

}  // namespace

void begin_phase(const Step& step, std::uint32_t phase, std::int64_t start) {
  Gunner& enemy = step.state.gunners[find_gunner(step.state, {step.model.phases[phase].entry})];
  enemy.min_durability = step.model.phases[phase].until_durability.value_or(kNoMinDurability);
  step.state.phases.push_back({phase, start});
}

void apply_phase_events(const Step& step) {
  // An event may spawn an enemy and begin its phases, so the list may grow.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (std::size_t index = 0; index < step.state.phases.size(); ++index) {
    const RunningPhase running = step.state.phases[index];
    const Phase& phase = step.model.phases[running.phase];
    if (find_gunner(step.state, {phase.entry}) == kNone) continue;
    const std::int64_t age = step.state.tick - running.start;
    if (age == 0)
      step.scratch.events.push_back(
          {.type = StepEvent::Type::phase_began, .subject = phase.entry, .source = running.phase});
    QueueClock clock = running.clock;
    step.scratch.loops = running.loops;
    apply_events(step, phase.events, clock, age);
    step.scratch.loops = 0;
    step.state.phases[index].clock = clock;
  }
}

void end_phases(const Step& step) {
  std::vector<RunningPhase>& phases = step.state.phases;
  if (phases.empty()) return;
  remove_gone(step);  // A joint's phase ends with its parent.
  const std::int64_t now = step.state.tick + 1;
  const std::size_t running_count = phases.size();
  for (std::size_t index = 0; index < running_count; ++index) {
    const RunningPhase running = phases[index];
    const Phase& phase = step.model.phases[running.phase];
    const std::uint32_t enemy = find_gunner(step.state, {phase.entry});
    if (enemy != kNone) {
      Gunner& gunner = step.state.gunners[enemy];
      if (now - running.start < phase.ticks && gunner.durability > gunner.min_durability) {
        loop_phase(step, phases[index], now - running.start);
        continue;
      }
      gunner.min_durability = kNoMinDurability;
    }
    end_phase(step, running);
    phases[index].phase = kNone;
    if (enemy != kNone && phase.next != kNone) begin_phase(step, phase.next, now);
  }
  std::erase_if(phases, [](const RunningPhase& running) { return running.phase == kNone; });
}

}  // namespace sortie::stage
