#include "runtime/agents/motion.hpp"

#include <fmt/core.h>

#include <bit>

#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "runtime/math/trig.hpp"

namespace sortie::scene {
namespace {

/// Into [0, size). fmod is exact.
float wrapped(float value, float size) {
  const float rest = std::fmod(value, size);
  const float inside = rest < 0 ? rest + size : rest;
  return inside < size ? inside : 0;
}

}  // namespace

void set_active(State& state, Row row, const Loadout& loadout, ComponentSet possible) {
  const ComponentSet sole = possible & (loadout.scripts | loadout.formations);
  const ComponentSet now = sole != 0 ? sole & (0 - sole) : possible;
  const ComponentSet before = state.active[row];
  if (now == before) return;
  state.active[row] = now;

  const bool intends = (now & loadout.intents) != 0;
  const bool intended = (before & loadout.intents) != 0;
  if (sole != 0 || (intends && before == 0) || (intended && now == 0)) state.drift[row] = {};
  if (!intends) state.intent[row] = {};
  if ((now & loadout.scripts) != 0) {
    const Component& script = loadout.components[std::countr_zero(now)];
    if (script.has_memory) state.memory[state.memory_at[row] + script.memory_at].flag = false;
  }
}

ComponentSet passing_components(const State& state, const Run& run, Row row) {
  ComponentSet passing = run.possible;
  for (ComponentSet rest = passing; rest != 0; rest &= rest - 1) {
    const int index = std::countr_zero(rest);
    for (const DistanceTest& test : run.loadout->components[index].tests) {
      const double distance =
          length(widen(*position_of(test.to, state)) - widen(state.body[row].position));
      if (distance < test.at_least || distance >= test.below) {
        passing &= ~(ComponentSet{1} << index);
      }
    }
  }
  return passing;
}

void move_scripted_agents(const Model& model, const Plan& plan, State& state, Workers* workers) {
  const auto move = [&](const Loadout& loadout, Row row) {
    const ComponentSet active = state.active[row];
    if (active == 0) return travel(model, state, row, loadout, state.drift[row]);
    if ((active & loadout.scripts) == 0) return;
    const Component& component = loadout.components[std::countr_zero(active)];
    Memory none;
    Memory& memory =
        component.has_memory ? state.memory[state.memory_at[row] + component.memory_at] : none;
    component.script->advance(
        {state.body[row], state.rotation[row], memory, state.tick + 1, model.dt});
    confine(model, state, row);
  };
  in_pieces(state.rows() > kAgentsInPiece ? workers : nullptr, plan.movers.size(), 64,
            [&](std::size_t begin, std::size_t end) {
              for (const Run& run : std::span(plan.movers).subspan(begin, end - begin)) {
                for (Row row = run.first; row < run.end; ++row) move(*run.loadout, row);
              }
            });
}

double degrees_of_row(const State& state, Row row) {
  const float rotation = state.rotation[row];
  return std::isnan(rotation) ? degrees_of(widen(state.body[row].heading))
                              : wrap_degrees(to_degrees(rotation));
}

void turn_to(Body& body, float& rotation, double radians) {
  rotation = static_cast<float>(radians);
  body.heading = narrow(unit_at_radians(rotation));
}

void fail_runaway(const Model& model, const State& state, Row row, const char* what) {
  const AgentId agent = state.agent[row];
  fail(sortie::code::kNotFinite, model.block_of(agent).span,
       fmt::format("the {} of agent {} ran away to infinity or NaN at tick {}", what,
                   in_quotes(model.id_of(agent)), state.tick + 1),
       "look for a huge speed or weight, or a tiny mass");
}

void bring_back(const Model& model, State& state, Row row) {
  Body& body = state.body[row];
  for (float Vec2::*const axis : {&Vec2::x, &Vec2::y}) {
    const float size = model.bounds->size.*axis;
    float& at = body.position.*axis;
    if (model.bounds->mode == Bounds::Mode::wrap) {
      at = wrapped(at, size);
      continue;
    }
    if (at >= 0 && at <= size) continue;
    const Loadout& loadout = model.loadouts[state.loadout[row]];
    float& drift = state.drift[row].*axis;
    const float outward = at < 0 ? -1 : 1;
    // A follower's place is not a flight that could rebound.
    if (model.bounds->mode == Bounds::Mode::clamp ||
        (state.active[row] & loadout.formations) != 0) {
      const float edge = at < 0 ? 0 : size;
      const float speed = body.velocity.*axis + (edge - at) / model.dt;
      body.velocity.*axis = speed * outward > size * 1e-5F ? speed : 0;
      at = edge;
      if (drift * outward > 0) drift = 0;
      continue;
    }
    const float folded = wrapped(at, 2 * size);
    at = folded > size ? 2 * size - folded : folded;
    if (drift * outward > 0) drift = -drift;
    const bool is_turned = (state.active[row] & loadout.scripts) != 0 ||
                           (state.active[row] != 0 && loadout.intents == 0);
    if (is_turned && body.heading.*axis * outward > 0) {
      body.heading.*axis = -(body.heading.*axis);
      face(body, state.rotation[row], body.heading, 1);
    }
  }
}

void slide_row(const Model& model, State& state, Row row, float radius) {
  Body& body = state.body[row];
  const Vec2 motion = body.velocity * model.dt;
  Vec2d position = widen(body.position);
  Vec2d drift = widen(state.drift[row]);
  if (!model.terrain->slide(position, widen(motion), radius, drift)) {
    body.position += motion;
    return;
  }
  body.velocity = narrow((position - widen(body.position)) / double{model.dt});
  body.position = narrow(position);
  state.drift[row] = narrow(drift);
}

}  // namespace sortie::scene
