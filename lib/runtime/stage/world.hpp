#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "runtime/stage/model.hpp"
#include "runtime/stage/step.hpp"
#include "runtime/support/status.hpp"

namespace sortie::stage {

/// A model being played. A copy goes on alone, and assigning one reuses the target's storage.
/// Different worlds may be used from different threads.
class World {
 public:
  explicit World(std::shared_ptr<const Model> model, WorldOptions options = {});

  /// The player rests, or follows the model's track.
  [[nodiscard]] Status step();
  /// The player goes in a straight line to `player_to`, which is not clamped to the field.
  [[nodiscard]] Status step(Vec2d player_to);
  [[nodiscard]] const Failure& failure() const { return failure_; }

  // Between steps, a host can do what the queue can. Each of these is false, or empty, if there is
  // nobody to do it to.

  /// Another enemy like an entry that is no joint, with the joints and guns that the queue gives
  /// that entry in its first tick. They all share the copy's number.
  std::optional<GunnerId> spawn(std::uint32_t entry, Vec2d position);
  /// An enemy goes at once, with its joints. Its bullets fly on.
  bool remove(GunnerId enemy);
  /// For a joint, `position` is its offset from its parent.
  bool move(GunnerId gunner, Vec2d position);
  /// One of the `values` that the components of a steered enemy test.
  bool set_value(GunnerId enemy, std::string_view name, double value);
  /// The player's guns wait, where they are in their bursts, until it is called with false.
  void hold_fire(bool holds) { options_.holds_fire = holds; }

  [[nodiscard]] const Model& model() const { return *model_; }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] std::int64_t tick() const { return state_.tick; }
  [[nodiscard]] Vec2d player() const { return state_.gunners.front().position; }

  /// Whether a bullet touched the player at any moment of the last step.
  [[nodiscard]] bool player_hit() const { return state_.player_touched; }

  // A copy of a world knows neither of these until its own first step.

  /// What happened in the last step, and what the host has done since.
  [[nodiscard]] std::span<const StepEvent> events() const { return scratch_.events; }
  /// Replaces what `out` holds with all that could hit the player in the last step: the hostile
  /// bullets that live on, in order of birth, and then the rest: those that went or bounced, and
  /// bodies.
  void swept_shapes(std::vector<SweptShape>& out) const;
  /// The queue's events that took effect in the last step.
  [[nodiscard]] std::span<const QueueEvent* const> ran() const { return scratch_.ran; }

 private:
  Step parts() { return {*model_, options_, state_, scratch_}; }

  std::shared_ptr<const Model> model_;
  WorldOptions options_;
  State state_;
  Failure failure_;
  NotCopied<Scratch> scratch_;
};

}  // namespace sortie::stage
