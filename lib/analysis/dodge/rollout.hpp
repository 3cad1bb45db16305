#pragma once

#include <span>
#include <utility>
#include <vector>

#include "analysis/dodge/dodge.hpp"
#include "runtime/stage/world.hpp"

namespace sortie::dodge {

/// Moving four bullets is one step of `--effort`.
inline constexpr std::int64_t kWorkPerEffort = 4'000'000;

/// The question's world at tick 0. No one play of it may take more than the whole effort.
inline stage::World start_world(const Question& question, double hit_margin = 0) {
  return stage::World(
      question.model,
      {.holds_fire = true, .hit_margin = hit_margin, .max_work = question.effort * kWorkPerEffort});
}

/// Throws the world's `Failure` if it cannot go on.
inline void advance(stage::World& world, Vec2d player_to) {
  if (world.step(player_to) != Status::ok) throw Failure(world.failure());
}

/// The work of one step of a world.
inline std::int64_t step_cost(const stage::World& world) {
  const stage::State& state = world.state();
  return 20 + state.hostile.live() / 4 + std::ssize(state.hostile.scripted) +
         4 * state.live_enemies();
}

inline bool is_hit(const Question& question, const stage::World& world) {
  return world.player_hit() && world.tick() > question.safe_until;
}

/// Steps a world, and tells what its bullets swept through, once they can harm.
class Rollout {
 public:
  Rollout(const Question& question, stage::World world)
      : safe_until_(question.safe_until), world_(std::move(world)) {}
  explicit Rollout(const Question& question) : Rollout(question, start_world(question)) {}

  /// Valid until the next call.
  std::span<const SweptShape> step(Vec2d player_to) {
    advance(world_, player_to);
    if (tick() > safe_until_) world_.swept_shapes(shapes_);
    return shapes_;
  }
  [[nodiscard]] std::int64_t tick() const { return world_.tick(); }

  [[nodiscard]] const stage::World& world() const { return world_; }

 private:
  std::int64_t safe_until_;
  stage::World world_;
  std::vector<SweptShape> shapes_;
};

}  // namespace sortie::dodge
