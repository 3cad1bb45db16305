#include <catch2/catch.hpp>

#include "analysis/scene/motion_faults.hpp"
#include "analysis/scene/travelled_path.hpp"

namespace sortie::scene {
namespace {

/// The legs of a move of (20, 8) from (90, 50), in bounds of 100 by 100.
std::vector<PathLeg> legs_over_the_edge(Bounds::Mode mode, Vec2 end) {
  Model model;
  model.dt = 1;
  model.bounds = Bounds{{100, 100}, mode};
  return travelled_path(model, {90, 50}, {end, {20, 8}});
}

/// The first tick at which an agent that turns by an angle every `period` ticks shakes, or -1.
std::int64_t first_shake(Vec2 turn, int period) {
  const Model model;
  State state;
  state.body = {{.velocity = {60, 0}}};
  JitterWatch watch;
  for (; state.tick < 300; ++state.tick) {
    if (state.tick % period == 0) state.body[0].velocity = turned(state.body[0].velocity, turn);
    if (watch.shakes(model, state, 0)) return state.tick;
  }
  return -1;
}

TEST_CASE("a move that wraps is two legs, and crosses nothing between them") {
  const std::vector<PathLeg> legs = legs_over_the_edge(Bounds::Mode::wrap, {10, 58});
  REQUIRE(legs.size() == 2);
  CHECK(legs[0].to == Vec2d{100, 54});
  CHECK(legs[1].from == Vec2d{0, 54});
  CHECK(legs[1].to == Vec2d{10, 58});
  CHECK_FALSE(legs[0].rebounds);
}

TEST_CASE("a move that bounces is mirrored at the edge") {
  const std::vector<PathLeg> legs = legs_over_the_edge(Bounds::Mode::bounce, {90, 58});
  REQUIRE(legs.size() == 2);
  CHECK(legs[0].rebounds);
  CHECK(legs[1].from == Vec2d{100, 54});
  CHECK(legs[1].to == Vec2d{90, 58});
}

TEST_CASE("an agent shakes once it has turned back on more than 15 ticks in 60") {
  CHECK(first_shake({-1, 0}, 1) == 16);
  CHECK(first_shake({-1, 0}, 3) == 48);
  CHECK(first_shake({-1, 0}, 4) == -1);
  CHECK(first_shake({0, 1}, 1) == -1);  // A right angle is not a turn back.
}

}  // namespace
}  // namespace sortie::scene
