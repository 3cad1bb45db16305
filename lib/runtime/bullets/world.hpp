#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "runtime/bullets/model.hpp"
#include "runtime/bullets/step.hpp"

namespace sortie::stage {

/// A live hostile bullet. Nothing else can hit the player: an enemy's body does not.
struct Hazard {
  Vec2d position;
  Vec2d velocity;      ///< Of the last step, or at launch.
  Vec2d acceleration;  ///< Added to the velocity before each move.
  double radius = 0;
  bool scripted = false;  ///< A script may still turn it, or make it vanish.
  /// False only if, with fire held, it is born and flies the same whatever the player does.
  bool depends_on_player = false;
  bool newborn = false;  ///< Fired in the last step, so it has not moved yet.
};

/// A model being played. A copy goes on alone, and assigning one reuses the target's storage.
/// Different worlds may be used from different threads.
class World {
 public:
  explicit World(std::shared_ptr<const Model> model, Conduct conduct = {});

  /// The player rests, or follows the model's track. Throws `Error` past a limit.
  void step();
  /// The player goes in a straight line to `player_to`, which is not clamped to the field.
  void step(Vec2d player_to);

  [[nodiscard]] const Model& model() const { return *model_; }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] std::int64_t tick() const { return state_.tick; }
  [[nodiscard]] Vec2d player() const { return state_.gunners.front().position; }

  /// Whether a bullet touched the player at any moment of the last step.
  [[nodiscard]] bool player_hit() const { return state_.player_touched; }

  /// Replaces what `out` holds with the hostile bullets, in order of birth.
  void hazards(std::vector<Hazard>& out) const;

  /// What was fired in the last step, and the entries that came into the field. Not copied.
  [[nodiscard]] std::span<const Volley> volleys() const { return scratch_.volleys; }
  [[nodiscard]] std::span<const std::uint32_t> entered() const { return scratch_.entered; }

 private:
  std::shared_ptr<const Model> model_;
  Conduct conduct_;
  State state_;
  Scratch scratch_;
};

}  // namespace sortie::stage
