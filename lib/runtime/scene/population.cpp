#include <bit>

#include "runtime/math/trig.hpp"
#include "runtime/scene/motion.hpp"
#include "runtime/scene/step.hpp"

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

/// Lets the mover that will drive a new row put it at the start of its route.
void place_by_mover(const Model& model, State& state, const Block& block, Row row) {
  for (const Component& component : model.defs[block.def].components) {
    if (!component.is_on_with(block.values) || !(component.mover || component.formation)) continue;
    if (component.mover && component.conditions.empty()) {
      Memory none;
      component.mover->place({state.body[row], state.rotation[row], none, state.tick, model.dt},
                             block.is_placed || block.scatter);
    }
    return;
  }
}

void apply_set(const Step& step, const Change& change, Row row) {
  State& state = step.state;
  const AgentDef& def = step.model.defs[change.def];
  step.plan.note_changed(row);
  state.def[row] = change.def;
  for (const auto& [index, value] : change.values) {
    state.memory[state.memory_at[row] + index].number = value;
  }
  for (ComponentSet rest = change.restarted; rest != 0; rest &= rest - 1) {
    const Component& component = def.components[std::countr_zero(rest)];
    if (component.has_memory) state.memory[state.memory_at[row] + component.memory_at] = {};
  }
  Body& body = state.body[row];
  if (change.position) body.position = *change.position;
  if (change.velocity) state.drift[row] = body.velocity = *change.velocity;
  if (change.rotation) turn_to(body, state.rotation[row], to_radians(*change.rotation));
  if (change.velocity) state.eased[row] = {};
  if (change.state) enter_state(step, row, *change.state);
  if (change.seed) state.random[row] = Random(*change.seed + state.member[row]);
}

void close_gaps(const Step& step) {
  State& state = step.state;
  step.plan.note_gaps(state);
  Row kept = 0;
  std::uint32_t memories = 0;
  for (Row row = 0; row < state.rows(); ++row) {
    if (state.row_of[state.agent[row]] != row) {
      if (state.agent[row] >= step.model.agents()) state.free_ids.push_back(state.agent[row]);
      continue;
    }
    const std::uint32_t from = state.memory_at[row];
    const std::size_t end = row + 1 < state.rows() ? state.memory_at[row + 1] : state.memory.size();
    if (kept != row) {
      for (std::size_t i = from; i < end; ++i) state.memory[memories + i - from] = state.memory[i];
      state.for_each_column([&](auto& column) { column[kept] = column[row]; });
      state.memory_at[kept] = memories;
      state.row_of[state.agent[kept]] = kept;
    }
    memories += static_cast<std::uint32_t>(end - from);
    ++kept;
  }
  state.for_each_column([&](auto& column) { column.resize(kept); });
  state.memory.resize(memories);
  state.has_gaps = false;
}

}  // namespace

void set_pose(State& state, Row row, const Pose& pose) {
  Body& body = state.body[row];
  body.position = pose.position;
  state.drift[row] = body.velocity = pose.velocity;
  turn_to(body, state.rotation[row], to_radians(pose.rotation));
}

void add_agent(const Step& step, const Block& block, AgentId agent, std::uint32_t member,
               const Pose& pose) {
  State& state = step.state;
  const Row row = state.rows();
  state.for_each_column([](auto& column) { column.emplace_back(); });
  if (agent >= state.row_of.size()) state.row_of.resize(agent + 1, kNone);
  state.row_of[agent] = row;

  step.scratch.id.clear();
  block.append_id(member, step.scratch.id);
  state.agent[row] = agent;
  state.member[row] = member;
  state.key[row] = hash_text(step.scratch.id);
  state.def[row] = block.def;
  state.machine[row] = {block.state, static_cast<std::int32_t>(state.tick)};
  state.random[row] =
      block.seed ? Random(*block.seed + member) : Random::stream(step.model.seed, state.key[row]);
  state.memory_at[row] = static_cast<std::uint32_t>(state.memory.size());
  state.memory.insert(state.memory.end(), block.values.begin(), block.values.end());
  state.memory.resize(state.memory_at[row] + step.model.defs[block.def].memories);
  set_pose(state, row, block.scatter ? scattered(pose, *block.scatter, state.random[row]) : pose);
}

void add_block(const Step& step, const Block& block) {
  for (std::uint32_t member = 0; member < block.size(); ++member) {
    add_agent(step, block, block.agents.first + member, member, block.pose);
    place_by_mover(step.model, step.state, block, step.state.rows() - 1);
  }
}

void remove_agent(const Step& step, AgentId agent) {
  if (step.state.find(agent) == kNone) return;
  step.state.row_of[agent] = kNone;
  step.state.has_gaps = true;
}

void apply_due_events(const Step& step) {
  const Model& model = step.model;
  State& state = step.state;
  if (state.tick == 0) std::fill(state.active.begin(), state.active.end(), 0);
  for (; state.next_event < model.changes.size(); ++state.next_event) {
    const Change& change = model.changes[state.next_event];
    if (change.tick > state.tick) break;
    const bool spawns = change.type == Change::Type::spawn;
    if (spawns) add_block(step, model.blocks[change.block]);
    const AgentRange agents = spawns ? model.blocks[change.block].agents : change.agents;
    for (AgentId agent = agents.first; agent < agents.end; ++agent) {
      const Row row = state.find(agent);
      if (row == kNone) continue;  // The host has removed it.
      if (change.type == Change::Type::set) {
        apply_set(step, change, row);
        continue;
      }
      if (!spawns) remove_agent(step, agent);
      step.scratch.events.push_back(
          {spawns ? StepEvent::Type::spawned : StepEvent::Type::removed, agent});
    }
  }
  admit_recorded(step, state.tick + 1);
  if (state.has_gaps) close_gaps(step);
}

}  // namespace sortie::scene
