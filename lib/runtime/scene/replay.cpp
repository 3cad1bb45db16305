// Agents that do as a recording says.
#include <algorithm>

#include "runtime/math/trig.hpp"
#include "runtime/scene/motion.hpp"
#include "runtime/scene/step.hpp"

namespace sortie::scene {

namespace {

/// Reads on until `later` is the first snapshot at or after `tick`. False if there is none.
bool read_up_to(const Recording& recording, ReplayState& replay, std::int64_t tick) {
  while (replay.later.tick < tick) {
    std::swap(replay.earlier, replay.later);
    for (std::uint32_t i = 0; i < replay.earlier.samples.size(); ++i) {
      replay.earlier_index[replay.earlier.samples[i].id] = i;
    }
    if (!recording.read(replay.offset, replay.later)) {
      replay.later.tick = INT64_MAX;
      replay.later.samples.clear();
    }
  }
  return replay.later.tick != INT64_MAX;
}

/// Whether the velocity that a trace states is the one of the move from `from`, to within the
/// rounding of its positions. The stated one is then the more exact.
bool is_borne_out(const Model& model, const Sample& from, const Sample& to) {
  const double allowance =
      model.recording->rounding() + 3e-7 * (std::abs(to.position.x) + std::abs(to.position.y));
  const double shortfall = length(widen(to.velocity)) / model.tick_rate -
                           length(widen(to.position) - widen(from.position));
  // A bounce within the tick shortens the move.
  const bool may_have_bounced =
      to.velocity.x * from.velocity.x < 0 || to.velocity.y * from.velocity.y < 0;
  return shortfall >= -allowance && (shortfall <= allowance || may_have_bounced);
}

/// Where everyone is at `tick`. A trace may leave ticks out, and whoever has a row on both sides
/// of such a gap moves evenly across it.
void sample_at(const Model& model, ReplayState& replay, std::int64_t tick) {
  replay.now.clear();
  replay.earlier_index.resize(model.recorded_agents.size());
  if (!read_up_to(*model.recording, replay, tick)) return;
  const Snapshot& earlier = replay.earlier;
  const auto gap = static_cast<double>(replay.later.tick - earlier.tick);
  const bool is_recorded = replay.later.tick == tick;
  for (Sample sample : replay.later.samples) {
    const std::uint32_t index = replay.earlier_index[sample.id];
    if (index < earlier.samples.size() && earlier.samples[index].id == sample.id) {
      const Sample& from = earlier.samples[index];
      const Vec2d way = widen(sample.position) - widen(from.position);
      if (!is_recorded || !model.recording->has_velocity ||
          (gap == 1 && !is_borne_out(model, from, sample))) {
        sample.velocity = narrow(way * (model.tick_rate / gap));
      }
      if (!is_recorded) {
        const double share = static_cast<double>(tick - earlier.tick) / gap;
        sample.position = narrow(widen(from.position) + way * share);
        sample.rotation = static_cast<float>(
            from.rotation + wrap_degrees(double{sample.rotation} - from.rotation) * share);
      }
    } else if (!is_recorded) {
      continue;
    } else if (!model.recording->has_velocity) {
      sample.velocity = {};
    }
    replay.now.push_back(sample);
  }
}

}  // namespace

void admit_recorded(const Step& step, std::int64_t tick) {
  const Model& model = step.model;
  if (!model.recording) return;
  State& state = step.state;
  ReplayState& replay = state.replay;
  std::swap(replay.before, replay.now);
  sample_at(model, replay, tick);
  replay.last_seen.resize(model.recorded_agents.size(), -1);
  for (const Sample& sample : replay.now) {
    replay.last_seen[sample.id] = static_cast<std::int32_t>(tick);
    const AgentId agent = model.recorded_agents[sample.id];
    if (state.find(agent) != kNone) continue;
    const Block& block = model.block_of(agent);
    add_agent(step, block, agent, agent - block.agents.first,
              {sample.position, sample.velocity, sample.rotation});
    if (tick > 0) step.scratch.events.push_back({StepEvent::Type::spawned, agent});
  }
  for (const Sample& sample : replay.before) {
    if (replay.last_seen[sample.id] == tick) continue;
    remove_agent(step, model.recorded_agents[sample.id]);
    step.scratch.events.push_back({StepEvent::Type::removed, model.recorded_agents[sample.id]});
  }
}

void move_recorded(const Step& step) {
  State& state = step.state;
  for (const Sample& sample : state.replay.now) {
    const Row row = state.find(step.model.recorded_agents[sample.id]);
    Body& body = state.body[row];
    body.position = sample.position;
    body.velocity = sample.velocity;
    if (step.model.recording->has_rotation) {
      const double radians = to_radians(sample.rotation);
      if (static_cast<float>(radians) != state.rotation[row])
        turn_to(body, state.rotation[row], radians);
    } else if (const float speed = length(body.velocity); speed > 0) {
      face(body, state.rotation[row], body.velocity, speed);
    }
  }
}

}  // namespace sortie::scene
