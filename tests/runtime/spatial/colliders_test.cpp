#include "runtime/spatial/colliders.hpp"

#include <rapidcheck.h>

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

TEST_CASE("a sliding circle never enters a solid, however fast it goes") {
  REQUIRE(rc::check([](std::uint64_t seed) {
    Random random(seed);
    const auto point = [&](double size) {
      return Vec2d{random.signed_unit(), random.signed_unit()} * size;
    };
    std::vector<Wall> walls{{{-100, -100}, {100, -100}},
                            {{100, -100}, {100, 100}},
                            {{100, 100}, {-100, 100}},
                            {{-100, 100}, {-100, -100}}};
    for (int i = 0; i < 6; ++i)
      walls.push_back({point(40) + Vec2d{50, 0}, point(40) + Vec2d{50, 0}});
    const std::vector<Obstacle> obstacles{{point(20) + Vec2d{-20, 40}, 15}};
    const Colliders colliders(walls, obstacles);
    Vec2d at{-80, -80};
    for (int step = 0; step < 100; ++step) {
      Vec2d velocity;
      Slide move{at,
                 point(step % 2 == 0 ? 30 : 3000),
                 5,
                 step % 4 < 2 ? SlideMode::grounded : SlideMode::floating,
                 {&velocity, 1}};
      colliders.slide(move);
      at = widen(narrow(move.position));
      RC_ASSERT(std::max(std::abs(at.x), std::abs(at.y)) < 100);
      for (const Collider& solid : colliders.all()) {
        RC_ASSERT(length(at - solid.nearest(at)) > solid.radius + 4.99);
      }
    }
  }));
}

}  // namespace
}  // namespace sortie
