#pragma once

#include "runtime/scene/step.hpp"
#include "runtime/support/status.hpp"

namespace sortie::scene {

/// Agents in motion. A copy shares the constant model, and goes on alone from the same state.
/// Between steps, a host can do whatever an event can.
class World {
 public:
  /// Starts with the agents that the model has at tick 0.
  explicit World(std::shared_ptr<const Model> model);

  [[nodiscard]] Status step(const StepOptions& options = {});
  [[nodiscard]] const Failure& failure() const { return failure_; }
  /// What happened in the last step. Not copied.
  [[nodiscard]] std::span<const StepEvent> events() const { return scratch_.events; }

  /// Brings in one of the model's own agents, which is not live.
  void add(AgentId agent, const Pose& pose);
  /// Brings in one more agent like those of a block. Its number is used again after it has gone.
  AgentId spawn(std::uint32_t block, const Pose& pose);
  /// Does nothing if the agent is not live. Its row stays until the next step.
  void remove(AgentId agent);
  /// Puts a live agent somewhere. Before `step`, move each hosted one to where that step leaves it.
  void move(AgentId agent, const Pose& pose);
  /// False if the agent is not live, or has no such value.
  bool set_value(AgentId agent, std::string_view name, double value);

  [[nodiscard]] bool is_live(AgentId agent) const { return state_.find(agent) != kNone; }
  /// A live agent's pose. The rotation is in (-180, 180].
  [[nodiscard]] Pose pose(AgentId agent) const;
  [[nodiscard]] const Model& model() const { return *model_; }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] const Plan& plan() const { return plan_; }

 private:
  Step parts(const StepOptions& options = {}) {
    return {*model_, state_, plan_, scratch_, options};
  }

  std::shared_ptr<const Model> model_;
  State state_;
  Plan plan_;
  Failure failure_;
  NotCopied<Scratch> scratch_;
};

}  // namespace sortie::scene
