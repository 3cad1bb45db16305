#include <catch2/catch.hpp>

#include "support/rooms.hpp"

namespace sortie::test {
namespace {

/// The seeds whose scene or mirror image fails. Each fault is shown as a warning.
int failures_among(std::uint64_t first_seed, int scenes) {
  int failures = 0;
  for (std::uint64_t seed = first_seed; seed < first_seed + scenes; ++seed) {
    const Rooms rooms = Rooms::random(seed);
    const std::string plain = fault_in(rooms, 1);
    const std::string mirrored = fault_in(rooms, -1);
    if (plain.empty() && mirrored.empty()) continue;
    WARN("seed " << seed << ": " << plain << "; mirrored: " << mirrored);
    ++failures;
  }
  return failures;
}

TEST_CASE("the judge of ways agrees with arithmetic on a box with a door") {
  std::vector<Capsule> room{{{0, 0}, {100, 0}},
                            {{100, 0}, {100, 40}},
                            {{100, 60}, {100, 100}},
                            {{100, 100}, {0, 100}},
                            {{0, 100}, {0, 0}}};
  for (const Vec2d outside : {Vec2d{150, 51}, Vec2d{-50, 33}}) {
    CHECK(has_way(room, 9.99, {50, 52}, outside));
    CHECK_FALSE(has_way(room, 10.01, {50, 52}, outside));
  }
  CHECK(has_way(room, 10.01, {150, 51}, {-50, 33}));
  // This leaves gaps of 4 and 10.
  room.push_back({{100, 47}, {100, 47}, 3});
  CHECK(has_way(room, 4.99, {50, 52}, {150, 51}));
  CHECK_FALSE(has_way(room, 5.01, {50, 52}, {150, 51}));
}

TEST_CASE("a scene with no way is found at fault") {
  const Rooms plugged{.walls = {{{0, 20}, {300, 20}}, {{0, -20}, {300, -20}}, {{0, -20}, {0, 20}}},
                      .standers = {{{150, 0}, 12}},
                      .walkers = {{{30, 0}, {250, 0}, 8, 120}}};
  CHECK(fault_in(plugged, 1) == "never arrives: 0");
}

TEST_CASE("where the radii leave a way, all arrive, unsquashed and steady") {
  CHECK(failures_among(0, 100) <= 1);
}

// Too long for every run: `load_tests '[thousand]'`.
TEST_CASE("99% of a thousand scenes pass, each with its mirror image", "[.][thousand]") {
  const int failures = failures_among(1'000'000, 1000);
  WARN(1000 - failures << " of 1000 pass");
  CHECK(failures <= 10);
}

}  // namespace
}  // namespace sortie::test
