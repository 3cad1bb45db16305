#pragma once

#include <vector>

#include "analysis/playtest/outlook.hpp"
#include "analysis/playtest/walls.hpp"
#include "runtime/stage/world.hpp"
#include "runtime/trace/swept_shape.hpp"
#include "sortie/core/random.hpp"

namespace sortie::playtest {

/// What the screen shows at one tick. The bot is given nothing else.
struct Sight {
  /// Bullets and bodies, and lasers from when they give their warning.
  std::vector<SweptShape> dangers;
  std::vector<Vec2d> targets;  ///< The enemies in the field.
};

/// Replaces what `sight` holds.
void look_at(const stage::World& world, Sight& sight);

/// A player with a person's limits. Of the model it keeps only the field and the player's own
/// size and speeds, so all that it knows of the bullets is what it has been shown.
class Bot {
 public:
  Bot(const stage::Model& model, const Limits& limits);

  /// To be filled with the present, before each `move`. It is read one reaction later.
  Sight& next_sight() { return sights_[ticks_ % sights_.size()]; }

  /// Where the player goes in the next step.
  Vec2d move();

 private:
  [[nodiscard]] Vec2d home(const Sight& sight) const;
  [[nodiscard]] Vec2d best_input(Vec2d goal, double cost_of_a_field) const;

  stage::Field field_;
  Vec2d start_;
  bool shoots_;
  Limits limits_;
  std::vector<Vec2d> moves_;
  std::vector<double> holds_;  ///< Ticks that a plan may hold its input for.
  std::vector<Sight> sights_;  ///< A ring of the last reaction's ticks.
  Outlook outlook_;
  WallFinder walls_;
  Random delays_;  ///< Draws how late each choice comes.
  std::size_t ticks_ = 0;
  Vec2d position_;
  Vec2d input_;
  std::int64_t wait_ = 0;  ///< Ticks until the next choice.
};

}  // namespace sortie::playtest
