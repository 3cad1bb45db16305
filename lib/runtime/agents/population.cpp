#include "runtime/agents/population.hpp"

#include <bit>

#include "runtime/agents/motion.hpp"
#include "runtime/math/trig.hpp"

namespace sortie::scene {
namespace {

/// `random` is a copy, salted, so that scattering uses up none of the agent's own draws.
Pose scattered(Pose pose, const Scatter& scatter, Random random) {
  random = Random(hash_step(random.next(), hash_text("scatter")) + random.next());
  const double first = random.unit();
  const double second = random.unit();
  const Vec2d offset =
      scatter.size ? Vec2d{(first - 0.5) * scatter.size->x, (second - 0.5) * scatter.size->y}
                   : unit_at_degrees(first * 360) * (scatter.radius * std::sqrt(second));
  pose.position += narrow(offset);
  pose.rotation = double{random.signed_unit()} * 180;
  pose.velocity += narrow(unit_at_degrees(pose.rotation) * scatter.speed);
  return pose;
}

/// Lets the script that will drive a new row put it at the start of its route.
void place_by_script(const Model& model, State& state, const Block& block, Row row) {
  const Loadout& loadout = model.loadouts[block.loadout];
  for (const Component& component : loadout.components) {
    if (!component.is_on || !(component.script || component.formation)) continue;
    if (component.script && component.tests.empty()) {
      Memory none;
      component.script->place({state.body[row], state.rotation[row], none, state.tick, model.dt},
                              block.is_placed || block.scatter);
    }
    return;
  }
}

void apply_set(const Model& model, State& state, const Change& change, Row row) {
  const Loadout& loadout = model.loadouts[change.loadout];
  state.loadout[row] = change.loadout;
  for (ComponentSet rest = change.restarted; rest != 0; rest &= rest - 1) {
    const Component& component = loadout.components[std::countr_zero(rest)];
    if (component.has_memory) state.memory[state.memory_at[row] + component.memory_at] = {};
  }
  Body& body = state.body[row];
  if (change.position) body.position = *change.position;
  if (change.velocity) state.drift[row] = body.velocity = *change.velocity;
  if (change.rotation) turn_to(body, state.rotation[row], to_radians(*change.rotation));
  if (change.seed) {
    const AgentId first = model.blocks[change.block].agents.first;
    state.random[row] = Random(*change.seed + (state.agent[row] - first));
  }
}

}  // namespace

void set_pose(State& state, Row row, const Pose& pose) {
  Body& body = state.body[row];
  body.position = pose.position;
  state.drift[row] = body.velocity = pose.velocity;
  turn_to(body, state.rotation[row], to_radians(pose.rotation));
}

void add_agent(const Model& model, State& state, const Block& block, AgentId agent,
               const Pose& pose) {
  const Row row = state.rows();
  state.for_each_column([](auto& column) { column.emplace_back(); });
  if (agent >= state.row_of.size()) state.row_of.resize(agent + 1, kNone);
  state.row_of[agent] = row;
  std::string id;
  block.append_id(agent, id);
  state.agent[row] = agent;
  state.key[row] = hash_text(id);
  state.loadout[row] = block.loadout;
  state.random[row] = block.seed ? Random(*block.seed + (agent - block.agents.first))
                                 : Random::stream(model.seed, state.key[row]);
  state.memory_at[row] = static_cast<std::uint32_t>(state.memory.size());
  state.memory.resize(state.memory.size() + model.loadouts[block.loadout].memories);
  set_pose(state, row, block.scatter ? scattered(pose, *block.scatter, state.random[row]) : pose);
}

void add_block(const Model& model, State& state, const Block& block) {
  for (AgentId agent = block.agents.first; agent < block.agents.end; ++agent) {
    add_agent(model, state, block, agent, block.pose);
    place_by_script(model, state, block, state.rows() - 1);
  }
}

void mark_gone(State& state, AgentId agent) { state.row_of[agent] = kNone; }

void close_gaps(const Model& model, State& state) {
  Row kept = 0;
  std::uint32_t memories = 0;
  for (Row row = 0; row < state.rows(); ++row) {
    if (state.row_of[state.agent[row]] == kNone) continue;
    const std::uint32_t count = model.loadouts[state.loadout[row]].memories;
    if (kept != row) {
      for (std::uint32_t i = 0; i < count; ++i) {
        state.memory[memories + i] = state.memory[state.memory_at[row] + i];
      }
      state.for_each_column([&](auto& column) { column[kept] = column[row]; });
      state.memory_at[kept] = memories;
      state.row_of[state.agent[kept]] = kept;
    }
    memories += count;
    ++kept;
  }
  state.for_each_column([&](auto& column) { column.resize(kept); });
  state.memory.resize(memories);
}

bool apply_changes(const Model& model, State& state) {
  const std::size_t first = state.next_event;
  bool has_gaps = false;
  for (; state.next_event < model.changes.size(); ++state.next_event) {
    const Change& change = model.changes[state.next_event];
    if (change.tick > state.tick) break;
    if (change.type == Change::Type::spawn) {
      add_block(model, state, model.blocks[change.block]);
      continue;
    }
    for (AgentId agent = change.agents.first; agent < change.agents.end; ++agent) {
      if (change.type == Change::Type::set) {
        apply_set(model, state, change, state.find(agent));
      } else {
        mark_gone(state, agent);
        has_gaps = true;
      }
    }
  }
  if (has_gaps) close_gaps(model, state);
  return state.next_event != first;
}

}  // namespace sortie::scene
