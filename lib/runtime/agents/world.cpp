#include "runtime/agents/world.hpp"

#include "runtime/agents/motion.hpp"
#include "runtime/agents/population.hpp"

namespace sortie::scene {

World::World(std::shared_ptr<const Model> model) : model_(std::move(model)) {
  const std::span starting = std::span(model_->blocks).first(model_->starting_blocks);
  if (starting.empty()) return;
  state_.for_each_column([&](auto& column) { column.reserve(starting.back().agents.end); });
  for (const Block& block : starting) add_block(*model_, state_, block);

  // Tick 0 shows who is in formation, but an event of that tick may yet let a given velocity coast.
  std::vector<Vec2> given = state_.drift;
  choose_components();
  state_.drift = std::move(given);
}

void World::step(const Effort& effort) {
  if (!buffers_.scratch) buffers_.scratch = std::make_shared<Scratch>();
  apply_due_events();
  choose_components();
  move_scripted_agents(*model_, *plan_, state_, effort.workers);
  steer_from_snapshot(*model_, *plan_, state_, *buffers_.scratch, effort);
  place_followers(*model_, *plan_, state_);
  ++state_.tick;
}

void World::apply_due_events() {
  if (state_.tick == 0) std::fill(state_.active.begin(), state_.active.end(), 0);
  if (apply_changes(*model_, state_)) plan_.reset();
}

void World::choose_components() {
  const bool is_new = !plan_ || state_.tick == 0;
  if (!plan_) plan_ = std::make_shared<Plan>(*model_, state_);
  for (const Run& run : is_new ? plan_->runs : plan_->tested) {
    for (Row row = run.first; row < run.end; ++row) {
      set_active(state_, row, *run.loadout, passing_components(state_, run, row));
    }
  }
}

void World::add(AgentId agent, const Pose& pose) {
  add_agent(*model_, state_, model_->block_of(agent), agent, pose);
  plan_.reset();
}

void World::remove(AgentId agent) {
  if (!is_live(agent)) return;
  mark_gone(state_, agent);
  close_gaps(*model_, state_);
  plan_.reset();
}

void World::move(AgentId agent, const Pose& pose) { set_pose(state_, state_.find(agent), pose); }

Pose World::pose(AgentId agent) const {
  const Row row = state_.find(agent);
  return {state_.body[row].position, state_.body[row].velocity, degrees_of_row(state_, row)};
}

}  // namespace sortie::scene
