#include "runtime/scene/steering.hpp"

#include "runtime/scene/motion.hpp"

namespace sortie::scene {
namespace {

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

}  // namespace

void ask_behaviours(const SteeringCall& call) {
  static constexpr Neighbours kAlone;
  const Model& model = call.step.model;
  State& state = call.step.state;
  const Body* const targets = call.targets();
  Memory none;
  for (const SteeringTask& task : call.tasks) {
    const ComponentLanes& lanes = call.chunk.steering.components[task.components];
    for (Row lane = 0; lane < kLanes; ++lane) {
      const Row at = task.first + lane;
      const Row row = call.chunk.first + at;
      Vec2 wish;
      if ((call.columns.active[at] & lanes.bit[lane]) != 0) {
        const std::uint32_t memory_at = lanes.memory_at[lane];
        wish = lanes.behaviour[lane]->steer(
            {state.body[row], model.defs[state.def[row]].traits, state.drift[row],
             targets[lanes.target[lane]],
             lanes.request[lane] == kNone ? kAlone : call.neighbours(lanes.request[lane], at),
             memory_at == kNone ? none : state.memory[state.memory_at[row] + memory_at],
             state.random[row], model.dt});
      }
      call.columns.wish.set(at, wish);
    }
  }
}

void move_steered(const Step& step, Row row, Vec2 direction) {
  State& state = step.state;
  const AgentDef& def = step.model.defs[state.def[row]];
  const bool intends = (state.active[row] & def.intents) != 0;
  if (intends && def.delays_intent) std::swap(direction, state.intent[row]);
  const Vec2 intended = direction * def.traits.move_speed;
  const Vec2 drift = def.forces != 0 ? state.drift[row] : Vec2{};
  travel(step, row, def,
         drift + (def.eases() ? ease(step.model, state, row, def, intended) : intended),
         drift + intended);
}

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
