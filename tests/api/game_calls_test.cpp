#include <rapidcheck.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <cmath>
#include <map>
#include <set>

#include "api/open_worlds.hpp"
#include "sortie/core/random.hpp"

namespace sortie::test {
namespace {

/// `a`, at (192, 100), has gun 1, which has these fields. The player is at (192, 400).
WorldHandle stage_with_gun(const std::string& fields, const std::string& player = "") {
  WorldHandle world =
      open_text(R"({"kind": "stage", "player": {)" + player + R"(}, "enemies": [{"enemyId": 1}],
          "guns": [{"gunId": 1, )" +
                fields + R"(}],
          "queue": [{"tick": 0, "type": "spawn", "entryId": "a", "enemyId": 1, "x": 192, "y": 100},
                    {"tick": 0, "type": "arm", "entryId": "a", "gunId": 1}]})");
  INFO(sortie_error());
  REQUIRE(world);
  return world;
}

std::size_t found_in(sortie_world* world, sortie_zone zone) {
  return sortie_find_bullets(world, SORTIE_ALL_BULLETS, &zone, nullptr)->count;
}

/// The last step's events of one type, each as its gun or its state.
std::vector<std::string> events_of(sortie_world* world, sortie_event_type type) {
  std::vector<std::string> all;
  for (std::size_t index = 0; index < sortie_get_info(world)->event_count; ++index) {
    const sortie_event& event = *sortie_get_event(world, index);
    if (event.type == type) all.push_back(std::string(event.gun) + event.state);
  }
  return all;
}

using Texts = std::vector<std::string>;

}  // namespace

TEST_CASE("a query finds the bullets that a fine walk along their moves finds") {
  const WorldHandle world = stage_with_gun(
      R"("shotWays": 36, "shotWaysAngleInterval": 10, "shotAngularSpeed": 1, "shotTimeInterval": 1,
         "bulletSpeedDefault": 20)");
  REQUIRE(step_times(world.get(), 30));
  const WorldHandle earlier = owned(sortie_copy(world.get()));
  REQUIRE(step_times(world.get(), 1));
  const sortie_columns before = *sortie_get_bullets(earlier.get());
  CHECK(rc::check([&](std::uint64_t seed) {
    Random random(seed);
    const auto below = [&](int end) { return static_cast<double>(random.next() % end); };
    const sortie_zone zone{below(460) - 40, below(500) - 40, below(2) * below(60),
                           below(2) * below(60), below(2) * below(40)};
    const sortie_columns& found = *sortie_find_bullets(world.get(), 1, &zone, nullptr);
    const std::set<std::uint64_t> ids(found.bullet_id, found.bullet_id + found.count);
    RC_ASSERT(ids.size() == found.count);
    for (std::size_t row = 0; row < before.count; ++row) {
      const double radians = before.rotation[row] * std::acos(-1) / 180;
      double nearest = 1e9;
      for (double moved = 0; moved <= 20; moved += 0.25) {
        const double x = before.x[row] + moved * std::cos(radians) - zone.x;
        const double y = before.y[row] + moved * std::sin(radians) - zone.y;
        nearest = std::min(nearest, std::hypot(x - std::clamp(x, 0.0, zone.width),
                                               y - std::clamp(y, 0.0, zone.height)));
        if (nearest > 70) break;
      }
      const double gap = nearest - zone.radius - 3;
      if (std::abs(gap) > 0.13) RC_ASSERT(ids.contains(before.bullet_id[row]) == (gap < 0));
    }
  }));
}

TEST_CASE("a query has beams, tails, the way to a bounce, and a bullet's last move") {
  const std::string once = R"("shotTimeInterval": 999, )";
  SECTION("a beam that turns through a box in one step") {
    const WorldHandle world = stage_with_gun(
        once +
        R"("bulletSpeedDefault": 0, "bulletLength": 100, "bulletTurnSpeed": 90, "shotAngle": -45)");
    step_times(world.get(), 2);
    CHECK(found_in(world.get(), {190, 190, 4, 4, 0}) == 1);
    CHECK(found_in(world.get(), {190, 205, 4, 4, 0}) == 0);
  }
  SECTION("a warning is no hit, but a bomb clears it") {
    const WorldHandle world = stage_with_gun(
        once + R"("bulletSpeedDefault": 0, "bulletLength": 100, "bulletWarnTicks": 9)");
    step_times(world.get(), 2);
    const sortie_zone tip{192, 200, 0, 0, 1};
    CHECK(found_in(world.get(), tip) == 0);
    CHECK(sortie_remove_bullets(world.get(), 1, &tip, nullptr)->count == 1);
  }
  SECTION("a tail") {
    const WorldHandle world =
        stage_with_gun(once + R"("bulletSpeedDefault": 10, "bulletTailTicks": 5)");
    step_times(world.get(), 21);
    CHECK(found_in(world.get(), {192, 245, 0, 0, 0}) == 1);
    CHECK(found_in(world.get(), {192, 235, 0, 0, 0}) == 0);
  }
  SECTION("a bounce") {
    const WorldHandle world =
        stage_with_gun(once + R"("bulletSpeedDefault": 120, "bulletBounces": 1)");
    step_times(world.get(), 4);  // From 340 down to 448, and back to 436.
    const sortie_zone passed{192, 380, 0, 0, 0};
    CHECK(found_in(world.get(), {0, 0, 384, 448, 0}) == 1);
    CHECK(sortie_remove_bullets(world.get(), 1, &passed, nullptr)->y[0] == 436);
    CHECK(found_in(world.get(), passed) == 0);
  }
  SECTION("one that has left, in a copy too") {
    const WorldHandle world = stage_with_gun(once + R"("bulletSpeedDefault": 500)");
    step_times(world.get(), 2);
    const sortie_zone passed{192, 380, 0, 0, 0};
    CHECK(found_in(owned(sortie_copy(world.get())).get(), passed) == 1);
    CHECK(sortie_remove_bullets(world.get(), 1, &passed, nullptr)->count == 0);
  }
}

TEST_CASE("a wall ends a fast bullet where it meets it, before the player behind it") {
  const WorldHandle world = stage_with_gun(R"("bulletSpeedDefault": 200, "shotTimeInterval": 999)");
  const double wall_y = GENERATE(380.0, 420.0);
  const sortie_zone wall{0, wall_y, 384, 0, 0};
  sortie_set_walls(world.get(), SORTIE_ENEMY_BULLETS, &wall, 1);
  step_times(world.get(), 3);
  CHECK(sortie_get_info(world.get())->hits == (wall_y > 400 ? 1 : 0));
  CHECK(sortie_get_bullets(world.get())->count == 0);
  const sortie_columns& stopped = *sortie_find_bullets(world.get(), 1, &wall, nullptr);
  REQUIRE(stopped.count == 1);
  CHECK(stopped.y[0] == Approx(wall_y - 3).margin(0.001));
}

TEST_CASE("a bullet that meets a wall neither fires nor bounces behind it") {
  // In its second move, it goes from 300 through the wall and the player to 500.
  const WorldHandle world = stage_with_gun(
      R"("bulletSpeedDefault": 200, "shotTimeInterval": 999, )" +
      std::string(GENERATE(R"("bulletLifetime": 2, "childGun": {"shotWays": 1})",
                           R"("trailGun": {"shotTimeInterval": 1, "bulletSpeedDefault": 0})",
                           R"("bulletBounces": 1)")));
  const sortie_zone wall{0, 340, 384, 0, 0};
  sortie_set_walls(world.get(), SORTIE_ENEMY_BULLETS, &wall, 1);
  step_times(world.get(), 3);
  CHECK(events_of(world.get(), SORTIE_EVENT_FIRED).empty());
  CHECK(sortie_get_info(world.get())->hits == 0);
  CHECK(found_in(world.get(), {0, 345, 384, 200, 0}) == 0);
}

TEST_CASE("each bullet grazes once, and grazing changes no hash") {
  const std::string gun =
      R"("shotSimultaneousCount": 5, "shotBulletPlaceInterval": 12, "burstCount": 1,
                             "bulletSpeedDefault": )" +
      std::string(GENERATE("1", "70"));
  const WorldHandle world = stage_with_gun(gun, R"("x": 198, "grazeRadius": 16)");
  const WorldHandle plain = stage_with_gun(gun, R"("x": 198)");
  step_times(world.get(), 400);
  step_times(plain.get(), 400);
  // They pass 30, 18, 6, 6 and 18 pixels away, and have a radius of 3.
  CHECK(sortie_get_info(world.get())->grazes == 4);
  CHECK(sortie_get_info(plain.get())->grazes == 0);
  CHECK(sortie_hash(world.get()) == sortie_hash(plain.get()));
}

TEST_CASE("a laser that outlasts the safe time hits in the first step after it") {
  const WorldHandle world =
      stage_with_gun(R"("bulletSpeedDefault": 0, "bulletLength": 400, "shotTimeInterval": 999)");
  sortie_make_safe(world.get(), 5);
  step_times(world.get(), 5);
  CHECK(sortie_get_info(world.get())->hits == 0);
  step_times(world.get(), 1);
  CHECK(events_of(world.get(), SORTIE_EVENT_HIT) == Texts{"gun 1"});
}

TEST_CASE("events name a child's gun, and its bullets can be removed by that name") {
  const WorldHandle world = stage_with_gun(
      R"("shotTimeInterval": 2, "bulletLifetime": 2, "childGun": {"shotWays": 3, "shotWaysAngleInterval": 9})");
  step_times(world.get(), 3);
  CHECK(events_of(world.get(), SORTIE_EVENT_FIRED) == Texts{"gun 1 child", "gun 1"});
  CHECK(sortie_remove_bullets(world.get(), 1, nullptr, "gun 1 child")->count == 3);
  CHECK(sortie_get_bullets(world.get())->count == 1);
  CHECK(sortie_remove_bullets(world.get(), 1, nullptr, "2") == nullptr);
  CHECK_THAT(sortie_error(), Catch::Contains("guns are gun 1 and gun 1 child"));
}

TEST_CASE("a bullet's age counts the steps since it was first listed, and its texel agrees") {
  const WorldHandle world = owned(sortie_open(
      GENERATE("fixtures/stages/oracle/stage.json", "fixtures/bulletml/fireworks.xml"), nullptr));
  const std::uint32_t kinds = sortie_get_info(world.get())->kind_count;
  std::map<std::uint64_t, int> first_listed;
  std::vector<sortie_texel> texels(9999);
  std::size_t wrong = 0;
  for (int tick = 1; tick < 1700 && step_times(world.get(), 1); ++tick) {
    const sortie_columns& all = *sortie_get_bullets(world.get());
    std::size_t count = 0;
    sortie_pack_bullets(world.get(), texels.data(), texels.size(), &count);
    wrong += count != all.count ? 1 : 0;
    for (std::size_t row = 0; row < all.count; ++row) {
      const int age = tick - first_listed.emplace(all.bullet_id[row], tick).first->second;
      const auto look = static_cast<float>(4 * (all.kind[row] + kinds * age) + all.harmless[row]);
      const bool agrees =
          all.age[row] == age && texels[row].look == look &&
          texels[row].x == static_cast<float>(all.x[row]) &&
          std::abs(std::remainder(texels[row].rotation - all.rotation[row], 360)) < 0.01;
      wrong += agrees ? 0 : 1;
    }
  }
  CHECK(first_listed.size() > 100);
  CHECK(wrong == 0);
}

TEST_CASE("a texel points the way of its bullet, however far the gun has turned") {
  const WorldHandle world = stage_with_gun(R"("shotAngle": 900000010.5, "shotTimeInterval": 999)");
  step_times(world.get(), 1);
  sortie_texel texel{};
  std::size_t count = 0;
  sortie_pack_bullets(world.get(), &texel, 1, &count);
  CHECK(std::remainder(texel.rotation, 360) == 90 + 10.5);
}

TEST_CASE("a game's damage stops at a phase's mark, and the next phase follows") {
  const WorldHandle world = owned(sortie_open("fixtures/stages/oracle/stage.json", nullptr));
  step_times(world.get(), 1);
  const sortie_id boss = sortie_find(world.get(), "oracle");
  REQUIRE(sortie_damage(world.get(), boss, 1000) == SORTIE_OK);
  CHECK(sortie_get_agent(world.get(), boss)->durability == 215);
  step_times(world.get(), 1);
  CHECK(events_of(world.get(), SORTIE_EVENT_HIT) == Texts{""});
  CHECK(events_of(world.get(), SORTIE_EVENT_PHASE_ENDED) == Texts{"bloom"});
  CHECK(sortie_damage(world.get(), boss, -1) == SORTIE_BAD_ARGUMENT);
  CHECK(sortie_damage(world.get(), sortie_get_info(world.get())->player, 1) == SORTIE_BAD_ARGUMENT);
}

TEST_CASE("practice starts at a verse or a phase, however long what comes before may last") {
  const std::string stage = R"({"kind": "stage", "enemies": [{"enemyId": 1, "durability": 9}],
    "player": {"grazeRadius": 999}, "guns": [{"gunId": 1}], "queue": [
      {"tick": 0, "type": "spawn", "entryId": "a", "enemyId": 1, "x": 9, "y": 9},
      {"tick": 0, "type": "arm", "entryId": "a", "gunId": 1},
      {"type": "phase", "entryId": "a", "phaseId": "long", "untilTicks": 1000000, "untilDurability": 4},
      {"type": "phase", "entryId": "a", "phaseId": "last", "untilTicks": 50},
      {"tick": 5, "type": "spawn", "entryId": "b", "enemyId": 1, "x": 9, "y": 9},
      {"type": "phase", "entryId": "b", "phaseId": "first", "untilTicks": 99, "untilDurability": 4},
      {"type": "phase", "entryId": "b", "phaseId": "hurried", "untilTicks": 99},
      {"type": "phase", "entryId": "b", "phaseId": "never", "untilTicks": 99},
      {"tick": 20, "type": "despawn", "entryId": "b"},
      {"tick": 30, "type": "wait", "entryId": "a", "untilTicks": 100},
      {"tick": 40, "type": "verse", "verseId": "later"}]})";
  const auto [verse, tick] = GENERATE(table<const char*, int>(
      {{"long", 0}, {"first", 5}, {"hurried", 7}, {"last", 7200}, {"later", 140}}));
  const WorldHandle world = open_text(stage, {.verse = verse});
  INFO(verse << sortie_error());
  REQUIRE(world);
  CHECK(sortie_get_info(world.get())->tick == tick);
  CHECK(sortie_get_info(world.get())->safe_ticks == 0);
  CHECK(sortie_get_info(world.get())->grazes == 0);
  CHECK(sortie_get_bullets(world.get())->count == 0);
  step_times(world.get(), 1);
  CHECK(events_of(world.get(), SORTIE_EVENT_SPAWNED).size() + 1 ==
        sortie_get_agents(world.get())->count);
  if (tick != 140) CHECK(events_of(world.get(), SORTIE_EVENT_PHASE_BEGAN) == Texts{verse});
  CHECK_FALSE(open_text(stage, {.verse = "never"}));
  CHECK_THAT(sortie_error(), Catch::Contains("never comes to"));
}

TEST_CASE("practice starts before a wait of the same tick, or after it, as they are listed") {
  const std::string stage = R"({"kind": "stage", "enemies": [{"enemyId": 1}], "queue": [
      {"tick": 30, "type": "verse", "verseId": "before"},
      {"tick": 30, "type": "spawn", "entryId": "before", "enemyId": 1, "x": 9, "y": 9},
      {"tick": 30, "type": "wait", "entryId": "before", "untilTicks": 1000000},
      {"tick": 30, "type": "verse", "verseId": "after"},
      {"tick": 30, "type": "spawn", "entryId": "after", "enemyId": 1, "x": 9, "y": 9}]})";
  const auto [verse, tick] = GENERATE(table<const char*, int>({{"before", 30}, {"after", 7230}}));
  const WorldHandle world = open_text(stage, {.verse = verse});
  INFO(verse << sortie_error());
  REQUIRE(world);
  CHECK(sortie_get_info(world.get())->tick == tick);
  CHECK(sortie_find(world.get(), verse) == 0);
  step_times(world.get(), 1);
  CHECK(sortie_find(world.get(), verse) != 0);
}

TEST_CASE("a gun on a muzzle fires as it does alone") {
  const char* const path = GENERATE("fixtures/guns/serpents.json", "fixtures/guns/moons.json",
                                    "fixtures/guns/lasers.json");
  const auto places = [&](bool on_muzzle) {
    const WorldHandle world = owned(sortie_open(path, nullptr));
    const sortie_pose pose{.x = 192, .y = 96, .rotation = 90};
    if (on_muzzle) REQUIRE(sortie_arm(world.get(), nullptr, &pose) != 0);
    REQUIRE(step_times(world.get(), 90));
    const sortie_columns& bullets = *sortie_get_bullets(world.get());
    REQUIRE(bullets.count > 0);
    return std::pair(std::vector(bullets.x, bullets.x + bullets.count),
                     std::vector(bullets.y, bullets.y + bullets.count));
  };
  CHECK(places(true) == places(false));
}

TEST_CASE("nothing hits a muzzle, and it may leave the field and come back") {
  const WorldHandle world = open_text(R"({"kind": "stage", "player": {"guns": [{"gunId": 1}]},
      "guns": [{"gunId": 1, "bulletSpeedDefault": 10, "shotTimeInterval": 999, "bulletHomingSpeed": 9},
               {"gunId": 2, "shotAngularRandomize": 90}]})");
  sortie_pose pose{196, 300};
  const sortie_id muzzle = sortie_arm(world.get(), "2", &pose);
  sortie_arm(world.get(), "2", &pose);
  step_times(world.get(), 21);
  const sortie_columns& bullets = *sortie_get_bullets(world.get());
  CHECK(bullets.x[0] == 192);
  CHECK(bullets.y[0] == 200);
  CHECK(bullets.rotation[1] != bullets.rotation[2]);
  pose.x = -500;
  sortie_move(world.get(), muzzle, &pose);
  step_times(world.get(), 2);
  CHECK(sortie_get_agent(world.get(), muzzle) != nullptr);
  CHECK(sortie_arm(world.get(), nullptr, &pose) == 0);
}

}  // namespace sortie::test
