#include <bit>

#include "runtime/agents/motion.hpp"
#include "runtime/agents/step.hpp"

namespace sortie::scene {
namespace {

/// Notes which of `passing` now drive a row. The first mover or formation overrides the rest.
void set_active(State& state, Row row, const Loadout& loadout, ComponentSet passing) {
  const ComponentSet sole = passing & (loadout.movers | loadout.formations);
  const ComponentSet now = sole != 0 ? sole & (0 - sole) : passing;
  const ComponentSet before = state.active[row];
  if (now == before) return;
  state.active[row] = now;
  const bool intends = (now & loadout.intents) != 0;
  const bool intended = (before & loadout.intents) != 0;
  if (sole != 0 || (intends && before == 0) || (intended && now == 0)) state.drift[row] = {};
  if (!intends) state.intent[row] = {};
  if ((now & loadout.movers) != 0) {
    const Component& mover = loadout.components[std::countr_zero(now)];
    if (mover.has_memory) state.memory[state.memory_at[row] + mover.memory_at].flag = false;
  }
}

/// Those of a batch's components whose distance tests hold for one row.
ComponentSet passing_components(const State& state, const Batch& batch, Row row) {
  ComponentSet passing = batch.possible;
  for (ComponentSet rest = passing; rest != 0; rest &= rest - 1) {
    const int index = std::countr_zero(rest);
    for (const DistanceTest& test : batch.loadout->components[index].distance_tests) {
      const Vec2d apart = widen(*position_of(test.to, state)) - widen(state.body[row].position);
      if (!test.range.holds(length(apart))) passing &= ~(ComponentSet{1} << index);
    }
  }
  return passing;
}

}  // namespace

void choose_components(const Step& step) {
  State& state = step.state;
  step.plan.update(step.model, state);
  for (Chunk& chunk : step.plan.chunks()) {
    const bool is_new = std::exchange(chunk.is_new, false) || state.tick == 0;
    for (const Batch& batch : is_new ? chunk.batches : chunk.tested) {
      for (Row row = chunk.first + batch.first; row < chunk.first + batch.end; ++row) {
        set_active(state, row, *batch.loadout, passing_components(state, batch, row));
      }
    }
  }
}

void run_movers(const Step& step) {
  const Model& model = step.model;
  State& state = step.state;
  const auto move = [&](const Loadout& loadout, Row row) {
    const ComponentSet active = state.active[row];
    if (active == 0) return travel(model, state, row, loadout, state.drift[row]);
    if ((active & loadout.movers) == 0) return;
    const Component& component = loadout.components[std::countr_zero(active)];
    Memory none;
    Memory& memory =
        component.has_memory ? state.memory[state.memory_at[row] + component.memory_at] : none;
    component.mover->advance(
        {state.body[row], state.rotation[row], memory, state.tick + 1, model.dt});
    confine(model, state, row);
  };
  const std::span<const Chunk> chunks = step.plan.chunks();
  if (std::all_of(chunks.begin(), chunks.end(), [](auto& chunk) { return chunk.moved.empty(); }))
    return;
  step.for_each_chunk([&](const Chunk& chunk) {
    for (const Batch& batch : chunk.moved) {
      for (Row row = batch.first; row < batch.end; ++row) move(*batch.loadout, chunk.first + row);
    }
  });
}

}  // namespace sortie::scene
