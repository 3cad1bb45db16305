#include <array>
#include <catch2/catch.hpp>
#include <thread>

#include "api/open_worlds.hpp"

namespace sortie::test {

using Catch::Contains;

TEST_CASE("two worlds on two threads end as they do alone, and keep their own errors") {
  const char* const path =
      GENERATE("fixtures/scenes/flock.json", "fixtures/scenes/squad-door.json",
               "fixtures/game/checks/squad.json", "fixtures/stages/citadel.json");
  const WorldHandle alone = owned(sortie_open(path, nullptr));
  const WorldHandle copy = owned(sortie_copy(alone.get()));
  std::array<std::uint64_t, 2> hashes{};
  std::string other_error;
  CHECK(sortie_find(alone.get(), "nobody") == 0);
  std::thread of_copy([&] {
    step_times(copy.get(), 200);
    hashes[0] = sortie_hash(copy.get());
    other_error = sortie_error();
  });
  std::thread of_file([&] {
    const WorldHandle opened = owned(sortie_open(path, nullptr));
    step_times(opened.get(), 200);
    hashes[1] = sortie_hash(opened.get());
    sortie_step(nullptr);
  });
  step_times(alone.get(), 200);
  of_copy.join();
  of_file.join();
  CHECK(hashes == std::array{sortie_hash(alone.get()), sortie_hash(alone.get())});
  CHECK(other_error.empty());
  CHECK_THAT(sortie_error(), Contains("nobody"));
}

TEST_CASE("a world that has failed stays failed") {
  const WorldHandle world = open_text(
      R"(<bulletml><action label="top"><wait>3</wait><wait>1/$rank</wait></action></bulletml>)",
      {.rank = 0, .has_rank = 1});
  CHECK_FALSE(step_times(world.get(), 9));
  const std::string error = sortie_error();
  CHECK_THAT(error, Contains("file:1:") && Contains("divides by zero"));
  CHECK(sortie_hold_fire(world.get(), 1) == SORTIE_FAILED);
  CHECK(sortie_get_bullets(world.get()) == nullptr);
  CHECK(sortie_step(world.get()) == SORTIE_FAILED);
  CHECK(sortie_error() == error);
}

TEST_CASE("the id of an agent that has gone never names another") {
  const WorldHandle world = open_text(R"({"ticks": 1, "agents": [{"id": "a"}, {"id": "b"}]})");
  const sortie_pose pose{};
  const sortie_id first = sortie_spawn(world.get(), "a", &pose);
  REQUIRE(sortie_remove(world.get(), first) == SORTIE_OK);
  REQUIRE(step_times(world.get(), 1));
  CHECK(sortie_get_info(world.get())->event_count == 2);
  CHECK(sortie_get_event(world.get(), 1)->type == SORTIE_EVENT_REMOVED);
  CHECK(sortie_get_event(world.get(), 1)->name == std::string("a#1"));
  CHECK(sortie_spawn(world.get(), "b", &pose) != first);
  CHECK(sortie_move(world.get(), first, &pose) == SORTIE_NOT_FOUND);
  CHECK(step_times(world.get(), 100));
}

TEST_CASE("options of the wrong size, or with values out of range, are refused") {
  const auto refusal = [](const sortie_options& options) {
    return owned(sortie_open("fixtures/guns/fan.json", &options)) ? ""
                                                                  : std::string(sortie_error());
  };
  constexpr std::size_t kSize = sizeof(sortie_options);
  CHECK(refusal({.size = kSize}).empty());
  CHECK_THAT(refusal({.size = 0}), Contains("size"));
  CHECK_THAT(refusal({.size = kSize, .seed = UINT64_MAX, .has_seed = 1}), Contains("seed"));
  CHECK_THAT(refusal({.size = kSize, .rank = 2, .has_rank = 1}), Contains("rank"));
  CHECK_THAT(refusal({.size = kSize, .difficulty = "hard"}), Contains("difficult"));
  CHECK_THAT(refusal({.size = kSize, .override_count = 1}), Contains("overrides is null"));
  CHECK_THAT(refusal({.size = kSize, .threads = -1}), Contains("threads"));
  struct {
    sortie_options known{.size = kSize + sizeof(std::int64_t)};
    std::int64_t added = 0;
  } later;
  CHECK(refusal(later.known).empty());
  later.added = 1;
  CHECK_THAT(refusal(later.known), Contains("later release"));
  CHECK(sortie_open(nullptr, nullptr) == nullptr);
  CHECK_FALSE(open_text(R"({"ticks": 1, "agents": [{"id": "a"}]})", {.verse = "a"}));
  CHECK_THAT(sortie_error(), Contains("--verse is for guns, stages and BulletML"));
}

TEST_CASE("with a read callback, nothing comes from the disk") {
  CHECK_FALSE(open_text(R"({"kind": "stage", "include": "fixtures/stages/oracle/bullets.csv"})"));
  CHECK_THAT(sortie_error(), Contains("missing-file"));
  CHECK_FALSE(open_text(R"({"kind": "stage", "include": "fixtures/stages/oracle/*.csv"})"));
  CHECK_THAT(sortie_error(), Contains("`list` callback"));
}

TEST_CASE("a terrain that lacks a tile is refused before the game can need it") {
  const char* const set = "terrains[0].fallback=false";
  const sortie_options options{.size = sizeof options, .overrides = &set, .override_count = 1};
  CHECK(sortie_autotiler_open("fixtures/levels/terrain.json", 0, &options) == nullptr);
  CHECK_THAT(sortie_error(), Contains("no tile for mask 1"));
  CHECK(sortie_autotiler_open("fixtures/levels/terrain.json", 1, nullptr) == nullptr);
}

}  // namespace sortie::test
