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

/// The ticks at which the bot chooses an input. Nothing that happens in the game changes them.
class ChoiceTimes {
 public:
  ChoiceTimes(std::uint64_t seed, std::int64_t input_gap);

  [[nodiscard]] std::int64_t tick() const { return tick_; }
  /// How many choices came before the one at `tick`.
  [[nodiscard]] std::size_t count() const { return count_; }
  void advance();

 private:
  Random delays_;
  std::int64_t input_gap_;
  std::int64_t tick_ = 0;
  std::size_t count_ = 0;
};

/// A player with a person's limits. Of the model it keeps only the field and the player's own
/// size and speeds, so all that it knows of the bullets is what it has been shown.
class Bot {
 public:
  Bot(const stage::Model& model, const Limits& limits);

  /// Where the player goes in the world's next step. Call it once a tick, from tick 0. The world
  /// must not list the shapes of bullets that have gone.
  Vec2d move(const stage::World& world);

 private:
  [[nodiscard]] Vec2d home(const Sight& sight) const;
  [[nodiscard]] Vec2d best_input(Vec2d goal, double cost_of_a_field) const;

  stage::Field field_;
  Vec2d start_;
  bool shoots_;
  Limits limits_;
  std::vector<Vec2d> moves_;
  std::vector<double> holds_;  ///< Ticks that a plan may hold its input for.
  ChoiceTimes next_choice_;
  /// A choice reads only the sight of one reaction before it, so the bot looks at no other tick.
  ChoiceTimes next_to_look_for_;
  std::vector<Sight> sights_;  ///< A ring, by the count of the choice that will read each.
  Outlook outlook_;
  WallFinder walls_;
  Vec2d position_;
  Vec2d input_;
};

}  // namespace sortie::playtest
