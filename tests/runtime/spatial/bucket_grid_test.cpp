#include "runtime/spatial/bucket_grid.hpp"

#include <rapidcheck.h>

#include <catch2/catch.hpp>
#include <set>

#include "sortie/core/random.hpp"

namespace sortie {
namespace {

Box2d swept(Vec2d end, Vec2d move, double radius) {
  return Box2d::around(end - move, end).grown(radius);
}

TEST_CASE("the grid finds every box that brute force does") {
  REQUIRE(rc::check([](std::uint64_t seed, std::uint8_t count) {
    Random random(seed);
    const auto point = [&](double reach) {
      return Vec2d{random.signed_unit() * reach, random.signed_unit() * reach};
    };
    const auto box = [&] { return swept(point(300), point(20), random.unit() * 10); };
    std::vector<Box2d> boxes;
    BucketGrid grid;
    for (int i = 0; i <= count; ++i) boxes.push_back(box());
    grid.fit_and_fill(boxes, {{-200, -100}, {200, 100}});
    for (int shot = 0; shot < 30; ++shot) {
      const Box2d path = box();
      std::set<std::uint32_t> found;
      grid.near(path, [&](std::uint32_t index) { found.insert(index); });
      for (std::uint32_t i = 0; i < boxes.size(); ++i) {
        RC_ASSERT(found.contains(i) || !path.overlaps(boxes[i]));
      }
    }
  }));
}

TEST_CASE("the pair tests of a shot do not grow with the enemies") {
  const auto tests_for_ten_shots = [](int side) {
    std::vector<Box2d> boxes;
    BucketGrid grid;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) boxes.push_back(swept({x * 40.0, y * 40.0}, {}, 8));
    }
    grid.fit_and_fill(boxes, {{0, 0}, {side * 40.0, side * 40.0}});
    int tests = 0;
    for (int shot = 0; shot < 10; ++shot) {
      grid.near(swept({shot * 37.0, 200}, {0, -8}, 3), [&](std::uint32_t) { ++tests; });
    }
    return tests;
  };
  CHECK(tests_for_ten_shots(10) < 60);
  CHECK(tests_for_ten_shots(300) < 60);
}

}  // namespace
}  // namespace sortie
