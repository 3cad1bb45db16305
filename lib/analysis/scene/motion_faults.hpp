#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"
#include "runtime/scene/model.hpp"
#include "runtime/scene/state.hpp"

namespace sortie::scene {

/// The most ticks of a second on which a steady agent turns by more than 90 degrees.
std::int64_t turns_allowed(double tick_rate);
/// How long an agent stays in one place before it is stuck.
std::int64_t stuck_ticks(double tick_rate);

// Each watch follows one agent, and is shown it at every tick that it is live.

/// Counts the ticks of the last second on which an agent turned by more than 90 degrees.
class JitterWatch {
 public:
  /// Whether the agent of `row` is shaking now.
  bool shakes(const Model& model, const State& state, Row row);
  /// The last tick with such a turn, within the last second; else -1.
  [[nodiscard]] std::int32_t last_turn() const { return turns_.empty() ? -1 : turns_.back(); }
  /// The message "shakes: ...", once `shakes` is true.
  [[nodiscard]] std::string fault() const;

 private:
  Vec2 velocity_, heading_, position_, move_;
  std::int64_t tick_ = -2;
  std::vector<std::int32_t> turns_;
};

/// Measures a recorded agent's speed by its moves, which a velocity column need not match.
class MoveWatch {
 public:
  /// Whether a move ended at this tick, which needs the agent to have been there a tick ago.
  bool step(Vec2 position, std::int64_t tick);
  /// Call after a `step` that found a move. Gives the mean speed of the latest moves, if that is
  /// outside `min` to `max` by more than the rounding of the recording's positions explains.
  std::optional<double> speed_outside(const Model& model, double min, double max);

 private:
  Vec2 position_;
  std::int64_t tick_ = -2;
  double move_ = 0;  ///< In px.
  Vec2 anchor_;      ///< Where the moves that are held to `max` began.
  std::int64_t anchor_tick_ = 0;
  double slow_distance_ = 0;  ///< Pixels covered by the latest moves below `min`.
  std::int64_t slow_ticks_ = 0;
};

/// Where agents are heading, and whether they have got there.
class Goals {
 public:
  /// `given` takes the place of each agent's own goal.
  explicit Goals(const Model& model, std::optional<Goal> given = {})
      : model_(&model), given_(given) {}
  /// The goal of the row's first active component that has one.
  [[nodiscard]] std::optional<Goal> of(const State& state, Row row) const;
  /// Bodies cannot all stand on one spot, so a crowd has arrived when it is packed round it.
  bool is_reached(const State& state, Row row, const Goal& goal);

 private:
  const Model* model_;
  std::optional<Goal> given_;
  std::int64_t counted_at_ = -1;
  /// By target: the sum of the squared radii of the agents that make for it.
  std::map<std::tuple<AgentId, float, float>, double> crowds_;
};

/// Notices an agent that stays within 1 px for two seconds, short of its goal.
class StuckWatch {
 public:
  /// "is stuck ..." at the tick when it has been for that long, and otherwise empty.
  std::string fault(const Model& model, const State& state, Row row, Goals& goals);

 private:
  Vec2 anchor_;
  std::int32_t since_ = 0;
  std::int32_t tick_ = -2;
};

/// Looks for the faults of motion that `validate --run` warns of, once for each block.
class MotionLint {
 public:
  explicit MotionLint(const Model& model);
  /// Call at every tick, from 0.
  void watch(const State& state);
  void report(const Files& files, Diagnostics& diagnostics) const;

 private:
  struct Finding {
    const DiagnosticCode* code;
    std::string message, cure;
  };
  void note(const State& state, Row row, Finding finding);

  const Model* model_;
  Goals goals_;
  std::vector<JitterWatch> jitter_;  ///< By agent.
  std::vector<StuckWatch> stuck_;
  std::map<std::pair<std::uint32_t, std::string_view>, Finding> findings_;  ///< By block and code.
};

/// An agent's id in quotes, or a point.
std::string name_of(const Model& model, const Target& target);

}  // namespace sortie::scene
