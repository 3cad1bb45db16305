#include <hwy/targets.h>

#include <bit>
#include <catch2/catch.hpp>
#include <map>

#include "formats/json/json.hpp"
#include "load/stage/load.hpp"
#include "runtime/stage/world.hpp"
#include "sortie/core/hash.hpp"
#include "support/allocations.hpp"
#include "support/support.hpp"

namespace sortie::stage {
namespace {

std::shared_ptr<const Model> stage_of(test::Workspace& space, const Source& source) {
  Model model =
      load_stage({source, parse_json(space.files, source), space.files, space.diagnostics});
  REQUIRE(space.diagnostics.errors() == 0);
  return std::make_shared<const Model>(std::move(model));
}

std::shared_ptr<const Model> citadel(test::Workspace& space) {
  return stage_of(space, space.files.read_text("fixtures/stages/citadel.json"));
}

template <class... Move>
void step(World& world, Move... player_to) {
  if (world.step(player_to...) != Status::ok) FAIL("the step failed");
}

std::uint64_t hash_of(const World& world, bool with_dependent = true) {
  std::vector<SweptShape> swept_shapes;
  world.swept_shapes(swept_shapes);
  std::uint64_t hash = with_dependent ? world.state().totals.hits : 0;
  for (const SweptShape& shape : swept_shapes) {
    if (shape.gone || (!shape.certain && !with_dependent)) continue;
    for (const double value : {shape.to.x, shape.to.y}) {
      hash = hash_step(hash, std::bit_cast<std::uint64_t>(value));
    }
  }
  return hash;
}

std::uint64_t hash_of_run(World world, std::int64_t ticks) {
  std::uint64_t hash = 0;
  while (world.tick() < ticks) {
    step(world);
    if (world.tick() % 20 == 0) hash = hash_step(hash, hash_of(world));
  }
  return hash;
}

Vec2d pacing(std::int64_t tick) { return {20.0 + static_cast<double>(tick * 3 % 340), 380}; }

TEST_CASE("every vector width gives the same bits") {
  test::Workspace space;
  const World start(citadel(space));
  const std::uint64_t widest = hash_of_run(start, 4200);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    const std::uint64_t hash = hash_of_run(start, 4200);
    hwy::SetSupportedTargetsForTest(0);
    CHECK(hash == widest);
  }
}

TEST_CASE("a copy goes on as the original does, whatever it held before") {
  test::Workspace space;
  World world(citadel(space));
  World reused = world;
  while (world.tick() < 4000) {
    for (int i = 0; i < 250; ++i) step(world);
    reused = world;
    const std::uint64_t expected = hash_of_run(world, world.tick() + 100);
    CHECK(hash_of_run(reused, world.tick() + 100) == expected);
    for (int i = 0; i < 50; ++i) step(reused, pacing(i));
  }
}

TEST_CASE("bullets not marked as depending on the player are the same wherever it goes") {
  test::Workspace space;
  World resting(citadel(space), {.holds_fire = true});
  World moving = resting;
  int with_free_bullets = 0;
  while (resting.tick() < 4200) {
    step(resting);
    step(moving, pacing(moving.tick()));
    REQUIRE(hash_of(resting, false) == hash_of(moving, false));
    with_free_bullets += hash_of(resting, false) != 0 ? 1 : 0;
  }
  CHECK(with_free_bullets > 2000);
  CHECK(resting.state().totals.hits != moving.state().totals.hits);
}

TEST_CASE("a hit margin widens the player") {
  test::Workspace space;
  const auto model = stage_of(space, space.files.hold("test.json", R"({
    "guns": [{"gunId": 1}], "enemies": [{"enemyId": 1}],
    "queue": [{"tick": 0, "type": "spawn", "entryId": 1, "enemyId": 1, "x": 200, "y": 300},
              {"tick": 0, "type": "arm", "entryId": 1, "gunId": 1}]})"));
  const auto is_hit = [&](double margin) {
    World world(model, {.hit_margin = margin});
    while (world.tick() < 100 && !world.player_hit()) step(world);
    return world.player_hit();
  };
  CHECK(is_hit(3));  // 8 px apart, with radii 2 and 3.
  CHECK_FALSE(is_hit(2.99));
}

constexpr const char* kTurret = R"({
  "guns": [{"gunId": 1, "shotTimeInterval": 10}, {"gunId": 2, "bulletSpeedDefault": 8, "shotTimeInterval": 5}],
  "enemies": [{"enemyId": 1, "durability": 2}], "player": {"guns": [{"gunId": 2}]},
  "queue": [{"tick": 500, "type": "spawn", "entryId": "base", "enemyId": 1, "x": 50, "y": 50},
            {"tick": 500, "type": "spawn", "entryId": "arm", "enemyId": 1, "parent": "base", "xOffset": 30},
            {"tick": 500, "type": "arm", "entryId": "arm", "gunId": 1},
            {"tick": 505, "type": "disarm", "entryId": "arm"}]})";

TEST_CASE("a host spawns an entry with its joints and guns, moves it and removes it") {
  test::Workspace space;
  World world(stage_of(space, space.files.hold("test.json", kTurret)), {.holds_fire = true});
  CHECK_FALSE(world.spawn(2, {}));  // A joint comes only with its parent.
  const GunnerId copy = world.spawn(1, {100, 20}).value_or(GunnerId());
  REQUIRE(copy.copy == 1);
  step(world);
  std::vector<SweptShape> swept_shapes;
  world.swept_shapes(swept_shapes);
  REQUIRE(swept_shapes.size() == 1);
  CHECK(swept_shapes[0].to == Vec2d{130, 20});

  // The queue's own "base" comes and is disarmed, and the copy fires on: once in every 10 ticks.
  CHECK(world.move(copy, {200, 20}));
  while (world.tick() < 600) step(world);
  CHECK(world.state().live_enemies() == 4);
  CHECK(world.state().totals.fired == 60 + 1);
  CHECK(world.state().gunners[2].position == Vec2d{230, 20});

  CHECK(world.remove(copy));
  CHECK_FALSE(world.remove(copy));
  CHECK(world.state().live_enemies() == 2);
  CHECK(world.events().back().type == StepEvent::Type::removed);
}

TEST_CASE("a step tells of each hit, and of the enemy that it destroys") {
  test::Workspace space;
  World world(stage_of(space, space.files.hold("test.json", kTurret)));
  REQUIRE(world.spawn(1, {192, 300}));
  std::vector<StepEvent::Type> of_base;
  while (world.tick() < 100) {
    step(world);
    for (const StepEvent& event : world.events()) {
      if (event.subject == 1) of_base.push_back(event.type);
    }
  }
  using enum StepEvent::Type;
  CHECK(of_base == std::vector{entered, hit, hit, destroyed, removed});
}

TEST_CASE("a bullet's sweeps join up under one id, to the step in which it goes") {
  test::Workspace space;
  World world(citadel(space));
  std::map<std::uint64_t, Vec2d> last;
  std::vector<SweptShape> swept_shapes;
  std::int64_t broken = 0;
  std::int64_t gone = 0;
  while (world.tick() < 1500) {
    step(world);
    world.swept_shapes(swept_shapes);
    for (const SweptShape& shape : swept_shapes) {
      broken += shape.newborn == last.contains(shape.id) ||
                (!shape.newborn && length(shape.from() - last[shape.id]) > 1e-9);
      last[shape.id] = shape.to;
      if (shape.gone) gone += static_cast<std::int64_t>(last.erase(shape.id));
    }
  }
  CHECK(broken == 0);
  CHECK(gone > 100);
  CHECK(std::ssize(last) == world.state().hostile.live());
}

TEST_CASE("a step that fails gives a status, and the world then stays as it is") {
  test::Workspace space;
  World world(citadel(space), {.max_work = 1000});
  while (world.step() == Status::ok) REQUIRE(world.tick() < 1000);
  const std::int64_t tick = world.tick();
  CHECK(world.step() == Status::too_much_work);
  CHECK(world.tick() == tick);
  CHECK(world.failure().tick == tick + 1);
}

TEST_CASE("a stage's step allocates nothing once warm") {
  test::Workspace space;
  const World start(citadel(space));
  World world = start;
  const auto play = [&] {
    world = start;
    const std::int64_t before = test::allocations();
    while (world.tick() < 4200 && world.step() == Status::ok) {
    }
    return test::allocations() - before;
  };
  CHECK(play() > 0);
  play();  // Buffers that swap places have now both grown.
  CHECK(play() == 0);
  CHECK(world.tick() == 4200);
}

}  // namespace
}  // namespace sortie::stage
