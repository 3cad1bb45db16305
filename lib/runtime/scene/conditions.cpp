#include <algorithm>

#include "runtime/scene/motion.hpp"
#include "runtime/scene/step.hpp"

namespace sortie::scene {
namespace {

[[gnu::noinline]] bool sees(const Condition& condition, const Model& model, const Body& body,
                            Vec2d apart) {
  return dot(apart, widen(course_of(body))) >= (condition.min_cosine - 1e-6) * length(apart) &&
         !model.colliders->first_contact(widen(body.position), apart, 0);
}

[[gnu::always_inline]] inline bool holds(const Condition& condition, const Model& model,
                                         const State& state, Row row) {
  switch (condition.type) {
    case Condition::Type::value:
      return condition.range.holds(state.memory_of(row)[condition.value].number);
    case Condition::Type::state:
      return std::ranges::count(condition.states, state.machine[row].state) > 0;
    case Condition::Type::after:
      return condition.range.holds(static_cast<double>(state.tick - state.machine[row].since) /
                                   model.tick_rate);
    case Condition::Type::negation:
      return !all_hold(condition.negated, model, state, row);
    case Condition::Type::distance_to:
    case Condition::Type::sees:
      break;
  }
  const Body* const target = body_of(condition.target, state);
  if (target == nullptr) return false;
  const Body& body = state.body[row];
  const Vec2d apart = widen(target->position) - widen(body.position);
  return condition.range.holds(length(apart)) &&
         (condition.type == Condition::Type::distance_to || sees(condition, model, body, apart));
}

}  // namespace

bool all_hold(std::span<const Condition> conditions, const Model& model, const State& state,
              Row row) {
  for (const Condition& condition : conditions) {
    if (!holds(condition, model, state, row)) return false;
  }
  return true;
}

void enter_state(const Step& step, Row row, std::uint32_t state) {
  step.state.machine[row] = {state, static_cast<std::int32_t>(step.state.tick)};
  step.scratch.events.push_back(
      {.type = StepEvent::Type::state_changed, .subject = step.state.agent[row], .source = state});
}

void change_states(const Step& step) {
  if (!step.model.has_transitions) return;
  const State& state = step.state;
  collider_tests = 0;
  for (Row row = 0; row < state.rows(); ++row) {
    const std::uint32_t now = state.machine[row].state;
    for (const Transition& transition : step.model.defs[state.def[row]].transitions) {
      const bool fits = transition.from.empty() ? now != transition.to
                                                : std::ranges::count(transition.from, now) > 0;
      ++collider_tests;
      if (!fits || !all_hold(transition.conditions, step.model, state, row)) continue;
      enter_state(step, row, transition.to);
      break;
    }
    step.count_tests("the tests of conditions");
  }
}

}  // namespace sortie::scene
