#include <catch2/catch.hpp>
#include <cmath>

#include "runtime/math/trig.hpp"
#include "sortie/core/random.hpp"

using namespace sortie;

TEST_CASE("random streams give Godot's draws") {
  Random random(42);
  CHECK(random.next() == 492690617);
  CHECK(random.next() == 1919685028);
}

TEST_CASE("a stream depends on both the seed and the id") {
  const auto first = [](std::uint64_t seed, const char* id) {
    return Random::stream(seed, hash_text(id)).next();
  };
  CHECK(first(1, "a") != first(1, "b"));
  CHECK(first(1, "a") != first(2, "a"));
}

TEST_CASE("our trig agrees with the C library's long doubles") {
  Random random(1);
  long double worst_unit = 0;
  long double worst_angle = 0;
  const auto compare = [&](Vec2d unit, long double radians) {
    worst_unit = std::max(
        {worst_unit, std::abs(unit.x - std::cos(radians)), std::abs(unit.y - std::sin(radians))});
  };
  for (int i = 0; i < 100'000; ++i) {
    const double angle = random.signed_unit() * (i % 2 == 0 ? 7.0 : 100'000.0);
    compare(unit_at_radians(angle), angle);
    compare(unit_at_degrees(angle), std::fmod(angle, 360) * std::acos(-1.0L) / 180);
    const Vec2d v{random.signed_unit(), random.signed_unit()};
    worst_angle =
        std::max(worst_angle, std::abs(radians_of(v) - std::atan2(v.y * 1.0L, v.x * 1.0L)));
  }
  CHECK(worst_unit < 3e-16);
  CHECK(worst_angle < 6e-16);
}

TEST_CASE("right angles are exact") {
  CHECK(unit_at_degrees(90) == Vec2d{0, 1});
  CHECK(unit_at_degrees(-180) == Vec2d{-1, 0});
  CHECK(unit_at_degrees(270 + 360e12) == Vec2d{0, -1});
  CHECK(degrees_of({-1, 0}) == 180);
  CHECK(degrees_of({0, -2}) == -90);
  CHECK(degrees_of({}) == 0);
  CHECK(wrap_degrees(-180) == 180);
  CHECK(wrap_degrees(725) == 5);
  CHECK(std::isnan(unit_at_radians(INFINITY).x));
}
