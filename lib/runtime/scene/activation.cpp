#include <bit>

#include "runtime/scene/motion.hpp"
#include "runtime/scene/step.hpp"

namespace sortie::scene {
namespace {

/// Notes which of `passing` now drive a row. The first mover or formation overrides the rest.
void set_active(State& state, Row row, const Batch& batch, ComponentSet passing) {
  const ComponentSet sole = passing & batch.overriding;
  const ComponentSet now = sole != 0 ? sole & (0 - sole) : passing;
  const ComponentSet before = state.active[row];
  if (now == before) return;
  state.active[row] = now;
  const AgentDef& def = *batch.def;
  const bool intends = (now & def.intents) != 0;
  const bool intended = (before & def.intents) != 0;
  if (sole != 0 || (intends && before == 0) || (intended && now == 0)) state.drift[row] = {};
  if (!intends) state.intent[row] = {};
  if (sole != 0) state.eased[row] = {};
  // Intents that ease start from the velocity that they find.
  if (intends && !intended && def.eases())
    state.eased[row] = state.body[row].velocity - state.drift[row];
  if ((now & def.movers) != 0) {
    const Component& mover = def.components[std::countr_zero(now)];
    if (mover.has_memory) state.memory[state.memory_at[row] + mover.memory_at].flag = false;
  }
}

/// Those of a batch's components whose conditions hold for one row.
ComponentSet passing_components(const Step& step, const Chunk& chunk, const Batch& batch, Row row) {
  ComponentSet passing = batch.possible;
  for (std::uint32_t i = batch.first_test; i < batch.end_test; ++i) {
    const ConditionTest& test = chunk.tests[i];
    if (!all_hold(test.conditions, step.model, step.state, row)) passing &= ~test.bit;
  }
  return passing;
}

}  // namespace

void choose_components(const Step& step) {
  State& state = step.state;
  step.plan.update(step.model, state);
  collider_tests = 0;
  for (Chunk& chunk : step.plan.chunks()) {
    const bool is_new = std::exchange(chunk.is_new, false) || state.tick == 0;
    for (const Batch& batch : is_new ? chunk.batches : chunk.tested) {
      for (Row row = chunk.first + batch.first; row < chunk.first + batch.end; ++row) {
        set_active(state, row, batch, passing_components(step, chunk, batch, row));
      }
    }
    step.count_tests("the tests of conditions");
  }
}

void run_movers(const Step& step) {
  const Model& model = step.model;
  State& state = step.state;
  const auto move = [&](const AgentDef& def, Row row) {
    const ComponentSet active = state.active[row];
    if (active == 0) {
      return travel(
          step, row, def,
          def.eases() ? state.drift[row] + ease(model, state, row, def, {}) : state.drift[row],
          state.drift[row]);
    }
    if ((active & def.movers) == 0) return;
    const Component& component = def.components[std::countr_zero(active)];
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
      for (Row row = batch.first; row < batch.end; ++row) move(*batch.def, chunk.first + row);
    }
  });
}

}  // namespace sortie::scene
