#include "runtime/spatial/colliders.hpp"

#include <catch2/catch.hpp>

#include "sortie/core/random.hpp"

namespace sortie {
namespace {

TEST_CASE("a small place has the colliders that a walk of the whole tree finds, in its order") {
  std::size_t found = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    // Whole numbers make boxes that only touch.
    const auto point = [&](double reach) {
      return Vec2d{std::floor(random.signed_unit() * reach),
                   std::floor(random.signed_unit() * reach)};
    };
    std::vector<Wall> walls(1 + seed * seed / 3);
    for (Wall& wall : walls) {
      wall.from = point(300);
      wall.to = wall.from + point(seed % 4 == 0 ? 200 : 12);
    }
    const Colliders colliders(walls, std::array{Obstacle{point(300), 30}});
    for (int shot = 0; shot < 100; ++shot) {
      const Vec2d from = point(350);
      const Vec2d to = from + point(10);
      const double margin = shot % 30;
      std::vector<const Collider*> near;
      std::vector<const Collider*> expected;
      colliders.near(from, to, margin, [&](const Collider& each) { near.push_back(&each); });
      colliders.near(from, to, 1e9, [&](const Collider& each) {
        const Box2d box = Box2d::around(each.from, each.to).grown(each.radius);
        if (box.overlaps(Box2d::around(from, to).grown(margin))) expected.push_back(&each);
      });
      REQUIRE(near == expected);
      found += near.size();
    }
  }
  CHECK(found > 4000);
}

}  // namespace
}  // namespace sortie
