#include <catch2/catch.hpp>

#include "load/scene/load.hpp"
#include "runtime/scene/world.hpp"
#include "support/allocations.hpp"
#include "support/support.hpp"

namespace sortie::scene {
namespace {

World world_of(test::Workspace& space, const std::string& json) {
  return World(load_scene(space.json(json), space.files, space.diagnostics));
}

void play(World& world, int ticks) {
  int failed = 0;
  for (int tick = 0; tick < ticks; ++tick) failed += world.step() == Status::ok ? 0 : 1;
  if (failed > 0) FAIL("a step failed");
}

TEST_CASE("a scene's step allocates nothing once warm, though a host spawns and removes") {
  test::Workspace space;
  World world = world_of(space, R"({"bounds": {"size": [200, 200], "mode": "wrap"}, "agents": [
      {"id": "bird", "count": 300, "scatter": {"radius": 90},
       "components": [{"type": "wander"}, {"type": "separation", "radius": 20}]},
      {"id": "wing", "count": 4, "components": [{"type": "formation", "leader": "bird0"}]}]})");
  const auto churn = [&] {
    const std::int64_t before = test::allocations();
    for (int round = 0; round < 30; ++round) {
      const AgentId guest = world.spawn(0, {.position = {50, 50}});
      play(world, 5);
      world.remove(guest);
      play(world, 5);
    }
    return test::allocations() - before;
  };
  CHECK(churn() > 0);
  churn();
  CHECK(churn() == 0);
}

TEST_CASE("a host's value turns a component on, and lays out one chunk of many") {
  test::Workspace space;
  World world =
      world_of(space, R"({"agents": [{"id": "guard", "count": 5000, "values": {"alarm": 0},
      "components": [{"type": "cruise", "speed": 60, "when": {"value": "alarm", "at_least": 1}}]}]})");
  play(world, 1);
  const std::int64_t laid_out = world.plan().chunks_laid_out;
  REQUIRE(laid_out > 5);
  REQUIRE(world.set_value(2500, "alarm", 1));
  CHECK_FALSE(world.set_value(2500, "panic", 1));
  play(world, 10);
  CHECK(world.plan().chunks_laid_out == laid_out + 1);
  CHECK(world.pose(2500).position.x == Approx(10));
  CHECK(world.pose(2499).position.x == 0);
}

}  // namespace
}  // namespace sortie::scene
