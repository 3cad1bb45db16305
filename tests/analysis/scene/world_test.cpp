#include "runtime/scene/world.hpp"

#include <catch2/catch.hpp>

#include "load/scene/hosted_agents.hpp"
#include "load/scene/load.hpp"
#include "sortie/scene/simulation.hpp"
#include "support/support.hpp"

namespace sortie::scene {
namespace {

TEST_CASE("a copy of a world goes on as the original does, and apart from it") {
  test::Workspace space;
  World world(load_scene(space.json(R"({"agents": [{"id": "bird", "count": 30,
      "scatter": {"radius": 9}, "components": [{"type": "wander"}, {"type": "separation"}]}],
      "events": [{"tick": 30, "agent": "bird3", "remove": true}]})"),
                         space.files, space.diagnostics));
  for (int i = 0; i < 20; ++i) REQUIRE(world.step() == Status::ok);
  World copy = world;
  for (int i = 0; i < 40; ++i) REQUIRE(world.step() == Status::ok);
  CHECK(copy.is_live(3));
  CHECK_FALSE(world.is_live(3));
  for (int i = 0; i < 40; ++i) REQUIRE(copy.step() == Status::ok);
  CHECK(copy.pose(29).position == world.pose(29).position);
}

TEST_CASE("agents come and go, and follow one that the host moves") {
  test::Workspace space;
  HostedAgents hosted(space.files, space.diagnostics, 60, 0, 1);
  const AgentId hunter =
      hosted.add_agent("hunter", space.json(R"({"components": [{"type": "chase"}]})"));
  const AgentId player = hosted.add_hosted("player", {});
  const AgentId extra = hosted.add_hosted("extra", {});
  World world(hosted.finish());
  REQUIRE(space.codes().empty());
  CHECK(hosted.is_named(player));
  CHECK_FALSE(hosted.is_named(extra));

  world.add(player, {});
  world.add(hunter, {});
  world.move(player, {.position = {0, 50}, .velocity = {99, 0}});
  REQUIRE(world.step() == Status::ok);
  CHECK(world.pose(player).position == Vec2{0, 50});
  CHECK(world.pose(hunter).velocity == Vec2{0, 120});
  world.remove(player);
  REQUIRE(world.step() == Status::ok);
  CHECK(world.pose(hunter).velocity == Vec2{});
  CHECK(world.pose(hunter).position.y == Approx(2));
}

struct Push final : Behaviour {
  [[nodiscard]] Vec2 steer(const Situation& now) const override {
    return direction * static_cast<float>(now.neighbours.count);
  }
  Vec2 direction;
};

TEST_CASE("a behaviour of one's own has a schema, defaults, neighbours and events") {
  const BehaviourType push{.name = "push",
                           .fields = R"({"along": {"type": "array", "default": [1, 0]}})",
                           .is_intent = true,
                           .has_neighbours = true,
                           .make = [](const Fields& fields) {
                             auto made = std::make_unique<Push>();
                             made->direction = fields.point("along");
                             return made;
                           }};
  const test::TempFolder folder;
  const auto scene = [&](const std::string& set) {
    return folder.write("scene.json",
                        R"({"ticks": 2, "expect": [{"agent": "a", "speed": {"max": 9}}],
      "agents": [{"id": "a", "components": [{"type": "push", "radius": 50}]}, {"id": "b"}],
      "events": [{"tick": 1, "agent": "a", "set": )" +
                            set + "}]}");
  };
  Simulation simulation(scene(R"({"along": [0, -1]})"), {push});
  simulation.step();
  CHECK(simulation.agents()[0].velocity == Vec2{120, 0});
  simulation.step();
  CHECK(simulation.agents()[0].velocity == Vec2{0, -120});
  CHECK_THAT(simulation.misses().at(0), Catch::Contains("at tick 1, \"a\" moves at 120"));

  CHECK_THROWS_WITH(Simulation(scene(R"({"along": 3})"), {push}), Catch::Contains("scene.json:3:"));
  CHECK_THROWS_WITH(Simulation(scene("{}")), Catch::Contains("push"));
  CHECK_THROWS_WITH(Simulation(scene("{}"), {push, push}), Catch::Contains("taken"));
}

}  // namespace
}  // namespace sortie::scene
