#include "runtime/bullets/world.hpp"

#include <hwy/targets.h>
#include <rapidcheck.h>

#include <bit>
#include <catch2/catch.hpp>
#include <set>

#include "formats/json/json.hpp"
#include "load/stage/load.hpp"
#include "sortie/core/hash.hpp"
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

std::uint64_t hash_of(const World& world, bool with_dependent = true) {
  std::vector<Hazard> hazards;
  world.hazards(hazards);
  std::uint64_t hash = with_dependent ? world.state().totals.hits : 0;
  for (const Hazard& hazard : hazards) {
    if (hazard.depends_on_player && !with_dependent) continue;
    for (const double value : {hazard.position.x, hazard.position.y}) {
      hash = hash_step(hash, std::bit_cast<std::uint64_t>(value));
    }
  }
  return hash;
}

std::uint64_t hash_of_run(World world, std::int64_t ticks) {
  std::uint64_t hash = 0;
  while (world.tick() < ticks) {
    world.step();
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
    for (int i = 0; i < 250; ++i) world.step();
    reused = world;
    const std::uint64_t expected = hash_of_run(world, world.tick() + 100);
    CHECK(hash_of_run(reused, world.tick() + 100) == expected);
    for (int i = 0; i < 50; ++i) reused.step(pacing(i));
  }
}

TEST_CASE("bullets not marked as depending on the player are the same wherever it goes") {
  test::Workspace space;
  World resting(citadel(space), {.holds_fire = true});
  World moving = resting;
  int with_free_bullets = 0;
  while (resting.tick() < 4200) {
    resting.step();
    moving.step(pacing(moving.tick()));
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
    while (world.tick() < 100 && !world.player_hit()) world.step();
    return world.player_hit();
  };
  CHECK(is_hit(3));  // 8 px apart, with radii 2 and 3.
  CHECK_FALSE(is_hit(2.99));
}

TEST_CASE("closing the gaps keeps each bullet's columns together") {
  REQUIRE(rc::check([](const std::vector<std::pair<bool, bool>>& plan) {
    Bullets bullets;
    std::vector<std::uint64_t> survivors;
    for (const auto& [accelerates, removed] : plan) {
      const std::uint32_t row = bullets.rows();
      bullets.add({1.0 * row, 0}, {0, 1.0 * row}, {.number = row});
      if (accelerates) bullets.accelerate_newest({0, 1});
      removed ? bullets.remove(row) : survivors.push_back(row);
    }
    std::vector<std::uint32_t> rows;
    bullets.compact(rows);
    bullets.advance(bullets.rows(), {}, rows);
    RC_ASSERT(bullets.rows() == survivors.size());
    for (std::uint32_t row = 0; row < bullets.rows(); ++row) {
      const auto was = static_cast<double>(survivors[row]);
      const Vec2d expected{was, was + (plan[survivors[row]].first ? 1 : 0)};
      RC_ASSERT(bullets.tag(row).number == survivors[row]);
      RC_ASSERT(bullets.position(row) == expected);
    }
  }));
}

TEST_CASE("the grid finds every box that brute force does") {
  REQUIRE(rc::check([](std::uint64_t seed, std::uint8_t count) {
    Random random(seed);
    const auto point = [&](double reach) {
      return Vec2d{random.signed_unit() * reach, random.signed_unit() * reach};
    };
    const auto box = [&] { return Box::swept(point(300), point(20), random.unit() * 10); };
    EnemyGrid grid;
    for (int i = 0; i <= count; ++i) grid.boxes.push_back(box());
    grid.index({{-200, -100}, {200, 100}});
    for (int shot = 0; shot < 30; ++shot) {
      const Box path = box();
      std::set<std::uint32_t> found;
      grid.near(path, [&](std::uint32_t index) { found.insert(index); });
      for (std::uint32_t i = 0; i < grid.boxes.size(); ++i) {
        RC_ASSERT(found.contains(i) || !path.overlaps(grid.boxes[i]));
      }
    }
  }));
}

TEST_CASE("the pair tests of a shot do not grow with the enemies") {
  const auto tests_for_ten_shots = [](int side) {
    EnemyGrid grid;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) grid.boxes.push_back(Box::swept({x * 40.0, y * 40.0}, {}, 8));
    }
    grid.index({{0, 0}, {side * 40.0, side * 40.0}});
    int tests = 0;
    for (int shot = 0; shot < 10; ++shot) {
      grid.near(Box::swept({shot * 37.0, 200}, {0, -8}, 3), [&](std::uint32_t) { ++tests; });
    }
    return tests;
  };
  CHECK(tests_for_ten_shots(10) < 60);
  CHECK(tests_for_ten_shots(300) < 60);
}

}  // namespace
}  // namespace sortie::stage
