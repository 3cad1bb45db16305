
#include <array>

#include "runtime/agents/motion.hpp"
#include "runtime/agents/step.hpp"

namespace sortie::scene {
namespace {

/// What the components of each row in a chunk add up to.
struct SteeringSums {
  std::array<Vec2, Chunk::kMaxRows> intent;
  std::array<Vec2, Chunk::kMaxRows> force;
};

void find_neighbours(const Step& step) {
  Scratch& scratch = step.scratch;
  scratch.neighbours.resize(step.plan.queries.size());
  for (std::size_t i = 0; i < step.plan.queries.size(); ++i) {
    const NeighbourQuery& query = step.plan.queries[i];
    if (query.askers.empty()) continue;
    const std::int64_t pairs = scratch.search.prepare(query, step.state, step.options.workers);
    if (!step.can_afford(step.state.pair_tests, pairs, query.radius == kUnlimited)) {
      const Block& block = block_at(step.model, step.state, query.askers[0]);
      abandon_step({.status = Status::too_many_neighbours,
                    .place = block.place,
                    .subject = block.id,
                    .count = pairs,
                    .limit = step.options.max_work});
    }
    step.state.pair_tests += pairs;
    scratch.neighbours[i].resize(query.askers.size());
    scratch.search.answer(query, step.state, scratch.neighbours[i], step.options.workers);
  }
}

/// As much of `force` as is left of `budget` after `spent`.
Vec2 affordable(Vec2 force, Vec2 spent, float budget) {
  const float left = std::max(0.0F, budget - length(spent));
  const float size = length(force);
  return size > left && std::isfinite(size) ? force * (left / size) : force;
}

void run_tasks(const Step& step, const Chunk& chunk, SteeringSums& sums) {
  static constexpr Neighbours kAlone;
  State& state = step.state;
  const Body* const targets = &step.scratch.targets[chunk.first_target];
  const Row base = chunk.first;
  const float dt = step.model.dt;
  Memory none;
  for (const SteeringTask& task : chunk.tasks) {
    const Neighbours* neighbours = nullptr;
    if (task.request != kNone) {
      const NeighbourRequest& request = chunk.requests[task.request];
      neighbours = &step.scratch.neighbours[request.query][request.first_asker];
    }
    for (Row at = task.first; at < task.end; ++at) {
      const Row row = base + at;
      if ((state.active[row] & task.bit) == 0) continue;
      const Vec2 wish =
          task.behaviour->steer(
              {state.body[row], task.loadout->traits, state.drift[row], targets[task.target],
               neighbours == nullptr ? kAlone : neighbours[at - task.first],
               task.memory_at == kNone ? none : state.memory[state.memory_at[row] + task.memory_at],
               state.random[row], dt}) *
          task.weight;
      Vec2& sum = (task.is_intent ? sums.intent : sums.force)[at];
      sum += task.by_priority ? affordable(wish, sum, task.loadout->traits.max_force) : wish;
    }
  }
}

void apply_force(const Model& model, State& state, Row row, const Loadout& loadout, Vec2 force) {
  const Traits& traits = loadout.traits;
  const float strength = length(force);
  if (!std::isfinite(strength)) fail_runaway(model, state, row, "force");
  // Dividing by the greater leaves a factor of exactly 1 below the cap, with no branch to miss.
  const auto cap = [](float size, float max) { return max / std::max({size, max, 1e-30F}); };
  Vec2 velocity =
      state.drift[row] + force * cap(strength, traits.max_force) / traits.mass * model.dt;
  velocity = velocity * std::max(0.0F, 1 - traits.friction * model.dt);
  const float speed = length(velocity);
  if (!std::isfinite(speed)) fail_runaway(model, state, row, "velocity");
  state.drift[row] = velocity * cap(speed, traits.max_speed);
  // The last creep towards a place of rest is a few bits of the position a tick, so rounding, and
  // not the agent, decides its direction.
  const Vec2 at = state.body[row].position;
  const bool creeps = loadout.has_goal && speed < traits.max_speed * 0.005F &&
                      speed * model.dt < std::max(std::abs(at.x), std::abs(at.y)) * 1e-5F;
  if (loadout.intents == 0 && speed > 0 && traits.max_speed > 0 && !creeps) {
    face(state.body[row], state.rotation[row], velocity, speed);
  }
}

Vec2 intended_velocity(const Model& model, State& state, Row row, const Loadout& loadout,
                       Vec2 sum) {
  const float squared = dot(sum, sum);
  if (!std::isfinite(squared)) fail_runaway(model, state, row, "intent");
  // Normalising a lone intent again would move its last bit away from the engine's.
  Vec2 direction = std::abs(squared - 1) < 1e-6F ? sum : normalized(sum);
  if (squared < loadout.full_intent * loadout.full_intent) direction = sum / loadout.full_intent;
  if (loadout.delays_intent) std::swap(direction, state.intent[row]);
  return direction * loadout.traits.move_speed;
}

void run_batched_intents(const Step& step, const Chunk& chunk, SteeringSums& sums) {
  const Model& model = step.model;
  State& state = step.state;
  const Body* const targets = &step.scratch.targets[chunk.first_target];
  const Row base = chunk.first;
  std::array<const BatchedIntent*, Chunk::kMaxRows> active;
  std::array<BatchItem, Chunk::kMaxRows> items;
  VectorBatch vectors;
  std::size_t count = 0;
  for (const BatchedIntent& intent : chunk.batched) {
    const Row row = base + intent.row;
    if (!intent.is_alone && (state.active[row] & intent.bit) == 0) continue;
    items[count] = {intent.behaviour, &state.memory[state.memory_at[row] + intent.memory_at],
                    &state.random[row]};
    vectors.set(count, targets[intent.target].position - state.body[row].position);
    active[count++] = &intent;
  }
  chunk.steer_batch(std::span(items).first(count), vectors);
  for (std::size_t i = 0; i < count; ++i) {
    const BatchedIntent& intent = *active[i];
    if (!intent.is_alone) {
      sums.intent[intent.row] += vectors[i] * intent.factor;
      continue;
    }
    Body& body = state.body[base + intent.row];
    body.velocity = vectors[i] * intent.factor;
    body.position += body.velocity * model.dt;
    confine(model, state, base + intent.row);
  }
}

void steer_chunk(const Step& step, const Chunk& chunk) {
  if (chunk.steered.empty() && chunk.batched.empty()) return;
  const Model& model = step.model;
  State& state = step.state;
  const Row base = chunk.first;
  SteeringSums sums;
  if (!chunk.batched.empty()) run_batched_intents(step, chunk, sums);
  run_tasks(step, chunk, sums);
  // Short loops let the processor overlap the square roots of several agents.
  for (const Batch& batch :
       std::span(chunk.steered).first(chunk.has_forces ? chunk.steered.size() : 0)) {
    const Loadout& loadout = *batch.loadout;
    for (Row at = batch.first; at < batch.end && loadout.forces != 0; ++at) {
      if ((state.active[base + at] & (loadout.intents | loadout.forces)) == 0) continue;
      apply_force(model, state, base + at, loadout, sums.force[at]);
    }
  }
  for (const Batch& batch : chunk.steered) {
    const Loadout& loadout = *batch.loadout;
    for (Row row = base + batch.first; row < base + batch.end; ++row) {
      const ComponentSet active = state.active[row];
      if ((active & (loadout.intents | loadout.forces)) == 0) continue;
      Vec2 velocity = loadout.forces != 0 ? state.drift[row] : Vec2{};
      if (const bool intends = (active & loadout.intents) != 0; intends || loadout.eases()) {
        const Vec2 intended =
            intends ? intended_velocity(model, state, row, loadout, sums.intent[row - base])
                    : Vec2{};
        velocity += loadout.eases() ? ease(model, state, row, loadout, intended) : intended;
      }
      travel(step, row, loadout, velocity);
    }
  }
}

}  // namespace

// A behaviour sees others only through the neighbours' sums and the copied targets, so moving each
// agent in place still leaves every one of them looking at the same moment.
void steer_from_snapshot(const Step& step) {
  find_neighbours(step);
  std::vector<Body>& targets = step.scratch.targets;
  targets.clear();
  for (const Chunk& chunk : step.plan.chunks()) {
    for (const Target& target : chunk.targets) {
      targets.push_back(target.agent == kNone ? target.place
                                              : step.state.body[step.state.find(target.agent)]);
    }
  }
  step.for_each_chunk([&](const Chunk& chunk) { steer_chunk(step, chunk); });
}

}  // namespace sortie::scene
