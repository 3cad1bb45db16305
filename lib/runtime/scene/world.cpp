#include "runtime/scene/world.hpp"

#include <utility>

#include "runtime/scene/motion.hpp"

namespace sortie::scene {

bool Step::can_afford(std::int64_t spent, std::int64_t work, bool recurs) const {
  const std::int64_t until = state.next_event < model.changes.size()
                                 ? std::min(model.ticks, model.changes[state.next_event].tick)
                                 : model.ticks;
  const std::int64_t times = recurs ? std::max<std::int64_t>(1, until - state.tick) : 1;
  return work <= (options.max_work - spent) / times;
}

void Step::abandon_for_work(const char* kind, std::int64_t work) const {
  abandon_step({.status = Status::too_much_work,
                .place = model.place,
                .quantity = kind,
                .count = work,
                .limit = options.max_work});
}

void Step::count_tests(const char* kind) const {
  state.pair_tests += std::exchange(collider_tests, 0);
  if (state.pair_tests > options.max_work) abandon_for_work(kind, 0);
}

World::World(std::shared_ptr<const Model> model) : model_(std::move(model)) {
  state_.has_crowd = model_->has_crowd;
  const std::span starting = std::span(model_->blocks).first(model_->starting_blocks);
  if (starting.empty() && !model_->recording) return;
  const AgentId agents = starting.empty() ? 0 : starting.back().agents.end;
  state_.for_each_column([&](auto& column) { column.reserve(agents); });
  for (const Block& block : starting) add_block(parts(), block);
  admit_recorded(parts(), 0);
  move_recorded(parts());
  // Tick 0 shows who is in formation, but an event of that tick may yet let a given velocity coast.
  std::vector<Vec2> given = state_.drift;
  choose_components(parts());
  state_.drift = std::move(given);
}

Status World::step(const StepOptions& options) {
  return guarded_step(failure_, state_.tick + 1, [&] {
    const Step step = parts(options);
    scratch_.events.clear();
    apply_due_events(step);
    if (!step.can_afford(state_.agent_steps, state_.rows(), true))
      step.abandon_for_work("agents' steps", state_.rows());
    state_.agent_steps += state_.rows();
    if (model_->has_crowd) scratch_.crowd.begin_step(state_.rows());
    change_states(step);
    choose_components(step);
    move_recorded(step);
    run_movers(step);
    find_ways(step);
    steer_from_snapshot(step);
    move_crowd(step);
    place_followers(step);
    move_crowd(step);
    ++state_.tick;
  });
}

void World::add(AgentId agent, const Pose& pose) {
  const Block& block = model_->block_of(agent);
  add_agent(parts(), block, agent, agent - block.agents.first, pose);
}

AgentId World::spawn(std::uint32_t block, const Pose& pose) {
  AgentId agent = std::max(model_->agents(), static_cast<AgentId>(state_.row_of.size()));
  if (!state_.free_ids.empty()) {
    agent = state_.free_ids.back();
    state_.free_ids.pop_back();
  }
  state_.host_spawns.resize(model_->blocks.size());
  const Block& like = model_->blocks[block];
  add_agent(parts(), like, agent, like.size() + state_.host_spawns[block]++, pose);
  return agent;
}

void World::remove(AgentId agent) { remove_agent(parts(), agent); }

void World::move(AgentId agent, const Pose& pose) { set_pose(state_, state_.find(agent), pose); }

bool World::set_value(AgentId agent, std::string_view name, double value) {
  const Row row = state_.find(agent);
  if (row == kNone) return false;
  const std::vector<std::string>& names = block_at(*model_, state_, row).value_names;
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) return false;
  state_.memory[state_.memory_at[row] + (found - names.begin())].number = value;
  plan_.note_changed(row);
  return true;
}

Pose World::pose(AgentId agent) const {
  const Row row = state_.find(agent);
  return {state_.body[row].position, state_.body[row].velocity, degrees_of_row(state_, row)};
}

}  // namespace sortie::scene
