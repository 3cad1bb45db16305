#pragma once

#include <cstdint>
#include <memory>

#include "runtime/agents/state.hpp"
#include "runtime/support/limits.hpp"
#include "runtime/support/workers.hpp"

namespace sortie::scene {

struct Model;
struct Plan;
struct Scratch;

/// Where an agent is and how it moves: pixels, pixels a second and degrees.
struct Pose {
  Vec2 position;
  Vec2 velocity;
  double rotation = 0;
};

/// What a step may spend. Neither changes a path.
struct Effort {
  Workers* workers = nullptr;                       ///< Null: the caller's thread alone.
  std::int64_t max_work = limits::kDefaultMaxWork;  ///< Pair tests in the whole run.
};

/// Agents in motion. A copy shares the constant model, and goes on alone from the same state.
class World {
 public:
  /// A scene's starts with the agents of its file, and a `Cast`'s with none.
  explicit World(std::shared_ptr<const Model> model);

  /// Brings in an agent that is not live.
  void add(AgentId agent, const Pose& pose);
  /// Does nothing if the agent is not live.
  void remove(AgentId agent);
  /// Puts a live agent somewhere. Before `step`, move each puppet to where that step leaves it.
  void move(AgentId agent, const Pose& pose);

  /// Throws `Error` if a value stops being finite, or the run passes `max_work`.
  void step(const Effort& effort = {});

  [[nodiscard]] bool is_live(AgentId agent) const { return state_.find(agent) != kNone; }
  /// Of a live agent. The rotation is in (-180, 180].
  [[nodiscard]] Pose pose(AgentId agent) const;

  [[nodiscard]] const Model& model() const { return *model_; }
  [[nodiscard]] const State& state() const { return state_; }

 private:
  /// Buffers that carry nothing from one step to the next, so a copy leaves them behind.
  struct Buffers {
    Buffers() = default;
    Buffers(const Buffers& /*other*/) {}
    Buffers& operator=(const Buffers& /*other*/) { return *this; }  // NOLINT(*-self-assignment)
    std::shared_ptr<Scratch> scratch;
  };

  void apply_due_events();
  void choose_components();

  std::shared_ptr<const Model> model_;
  std::shared_ptr<const Plan> plan_;  ///< Null after a change in who is live, or in what they do.
  State state_;
  Buffers buffers_;
};

}  // namespace sortie::scene
