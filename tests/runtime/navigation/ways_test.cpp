#include <algorithm>
#include <catch2/catch.hpp>
#include <numeric>

#include "runtime/math/trig.hpp"
#include "runtime/navigation/bypass.hpp"
#include "runtime/navigation/flow.hpp"
#include "sortie/core/random.hpp"

namespace sortie::navigation {
namespace {

const Box2d kEverywhere = Box2d{}.grown(INFINITY);

struct Ground {
  std::vector<Wall> walls;
  std::vector<Obstacle> obstacles;

  [[nodiscard]] Roadmap map(double radius, const Box2d& limits = kEverywhere) const {
    return {std::make_shared<Colliders>(walls, obstacles), radius, limits};
  }
};

Vec2d anywhere(Random& random, double side) { return {random.unit() * side, random.unit() * side}; }

/// Slanted walls and obstacles, or, for an odd seed, squares on a grid, whose ways often tie.
Ground random_ground(std::uint64_t seed, Random& random, int scale = 1) {
  Ground ground;
  for (int i = 0; i < 24 * scale * scale; ++i) {
    const Vec2d at = anywhere(random, 256.0 * scale);
    if (seed % 2 == 1) {
      const Vec2d cell{32 * std::floor(at.x / 32), 32 * std::floor(at.y / 32)};
      const std::array ring{cell, cell + Vec2d{16, 0}, cell + Vec2d{16, 16}, cell + Vec2d{0, 16}};
      for (int side = 0; side < 4; ++side)
        ground.walls.push_back({ring[side], ring[(side + 1) % 4]});
    } else if (i % 4 == 0) {
      ground.obstacles.push_back({at, 2 + random.unit() * 20});
    } else {
      ground.walls.push_back({at, at + anywhere(random, 160) - Vec2d{80, 80}});
    }
  }
  return ground;
}

TEST_CASE("roads and regions are those of trying every pair of waypoints") {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Random random(seed);
    Roadmap map = random_ground(seed, random).map(seed < 4 ? 8 : 5);
    const Waypoints& waypoints = map.waypoints();
    std::vector<Waypoint> region(waypoints.size());
    std::iota(region.begin(), region.end(), 0);
    int wrong = 0;
    for (Waypoint from = 0; from < waypoints.size(); ++from) {
      const auto roads = map.roads_from(from);
      for (Waypoint to = 0; to < waypoints.size(); ++to) {
        const Vec2d along = waypoints.point(to) - waypoints.point(from);
        const bool is_clear = to != from && waypoints.is_clear_between(from, to);
        const bool is_road = is_clear && waypoints.bend(from).is_tangent(along) &&
                             waypoints.bend(to).is_tangent(along);
        wrong += is_road != (std::ranges::count(roads, to, &Roadmap::Road::to) > 0) ? 1 : 0;
        if (is_clear && region[to] != region[from])
          std::ranges::replace(region, Waypoint{region[to]}, Waypoint{region[from]});
      }
    }
    for (int pair = 0; pair < 200; ++pair) {
      const auto one = static_cast<Waypoint>(random.unit() * waypoints.size());
      const auto other = static_cast<Waypoint>(random.unit() * waypoints.size());
      wrong += map.is_same_region(one, other) != (region[one] == region[other]) ? 1 : 0;
    }
    CAPTURE(seed);
    CHECK(wrong == 0);
  }
}

std::vector<std::pair<Waypoint, double>> way_of(Flow& flow, Roadmap& map, Vec2d start) {
  std::vector<std::pair<Waypoint, double>> way;
  for (Waypoint at = flow.first_from(map, start, kGoal).value_or(kGoal); at != kGoal;
       at = flow.after(at))
    way.emplace_back(at, flow.distance_from(at));
  return way;
}

TEST_CASE("a single search gives the shared search's way to the bit, ties and all") {
  std::size_t bends = 0;
  int with_landmarks = 0;
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    Random random(seed);
    const Ground ground = random_ground(seed, random, 2);
    // The two lay their roads in different orders. A radius of 8 only just fits between squares.
    Roadmap whole = ground.map(seed % 4 < 2 ? 8 : 5);
    Roadmap sparse = whole;
    const auto place = [&] {
      const Vec2d at = anywhere(random, 16);
      return Vec2d{32 * std::floor(at.x) + 24, 32 * std::floor(at.y) + 24};
    };
    const Vec2d goal = place();
    const Region region = whole.region_at(goal);
    if (region == kNoRegion) continue;
    Flow shared(region);
    // A target that has moved has a table.
    for (const Vec2d target : {goal + Vec2d{1, 0}, goal, goal}) shared.follow(whole, target);
    for (int trip = 0; trip < 120; ++trip) {
      const Vec2d start = place();
      Flow single(region);
      single.follow(sparse, goal);
      const auto way = way_of(single, sparse, start);
      CAPTURE(seed, trip);
      REQUIRE(way == way_of(shared, whole, start));
      bends += way.size();
      with_landmarks += sparse.landmarks().empty() ? 0 : 1;
    }
  }
  CHECK(bends > 2000);
  CHECK(with_landmarks > 200);
}

TEST_CASE("a short walk does no more work on a large meadow than on a small one") {
  const auto work_among = [](int side) {
    Ground ground;
    Random random(1);
    for (int ring = 0; ring < side; ++ring) {
      for (int i = 0; i <= 2 * ring; ++i) {
        const Vec2d cell{1.0 * std::min(i, ring), 1.0 * std::min(2 * ring - i, ring)};
        ground.obstacles.push_back({cell * 60 + anywhere(random, 50), 8});
      }
    }
    Roadmap map = ground.map(4);
    collider_tests = 0;
    const Vec2d rock = ground.obstacles[30].center;
    Flow flow(map.region_at(rock - Vec2d{13, 0}));
    flow.follow(map, rock + Vec2d{13, 0});
    REQUIRE(flow.first_from(map, rock - Vec2d{13, 0}, kGoal));
    return collider_tests;
  };
  CHECK(work_among(100) < 2 * work_among(30));
}

double distance_to(Vec2d point, Vec2d from, Vec2d to) {
  const double share = from == to ? 0 : dot(point - from, to - from) / dot(to - from, to - from);
  return length(from + (to - from) * std::clamp(share, 0.0, 1.0) - point);
}

double distance_between(Vec2d a, Vec2d b, Vec2d c, Vec2d d) {
  if (cross(b - a, c - a) * cross(b - a, d - a) < 0 &&
      cross(d - c, a - c) * cross(d - c, b - c) < 0)
    return 0;
  return std::min(
      {distance_to(a, c, d), distance_to(b, c, d), distance_to(c, a, b), distance_to(d, a, b)});
}

/// How near a straight move comes to anything.
double room_along(const Ground& ground, Vec2d from, Vec2d to) {
  double room = INFINITY;
  for (const Wall& wall : ground.walls)
    room = std::min(room, distance_between(from, to, wall.from, wall.to));
  for (const Obstacle& round : ground.obstacles)
    room = std::min(room, distance_to(round.center, from, to) - round.radius);
  return room;
}

/// The length of a bypass, which must touch nothing. Infinite if there is none.
double bypass_length(Ground ground, double radius, Vec2d from, Vec2d goal,
                     std::vector<Obstacle> standing, const Box2d& limits = kEverywhere) {
  Roadmap map = ground.map(radius, limits);
  std::vector<Vec2d> way;
  std::vector<Vec2d> again;
  const bool is_found = find_bypass(map, from, goal, standing, way);
  std::ranges::reverse(standing);
  find_bypass(map, from, goal, standing, again);
  REQUIRE((way == again && is_found != way.empty()));
  if (!is_found) return INFINITY;
  ground.obstacles.insert(ground.obstacles.end(), standing.begin(), standing.end());
  double total = 0;
  double room = INFINITY;
  for (const Vec2d point : way) {
    room = std::min(room, limits.contains(point) ? room_along(ground, from, point) : 0);
    total += length(point - std::exchange(from, point));
  }
  REQUIRE((room > radius - 1e-3 && from == goal));
  return total;
}

TEST_CASE("a bypass in the open is two tangents and an arc") {
  const double exact = 2 * (std::sqrt(100 * 100 - 20 * 20) + 20 * std::asin(0.2));
  CHECK(bypass_length({}, 8, {0, 0}, {200, 0}, {{{100, 0}, 12}}) == Approx(exact).epsilon(1e-3));
  CHECK(bypass_length({}, 8, {0, 0}, {200, 0}, {{{100, 20}, 12}}) == 200);
}

TEST_CASE("a bypass takes the other door") {
  const Ground rooms{{{{100, -500}, {100, -15}}, {{100, 15}, {100, 85}}, {{100, 115}, {100, 500}}},
                     {}};
  const Box2d limits = Box2d{}.grown(400);
  CHECK(bypass_length(rooms, 8, {0, 0}, {200, 0}, {{{100, 0}, 8}}, limits) ==
        Approx(2 * std::hypot(100, 93)).epsilon(0.02));
  CHECK(bypass_length(rooms, 8, {0, 0}, {200, 0}, {{{100, 0}, 8}, {{100, 100}, 8}}, limits) ==
        INFINITY);
}

TEST_CASE("a start that overlaps a disc has a way") {
  Roadmap map = Ground{}.map(8);
  std::vector<Vec2d> way;
  CHECK(find_bypass(map, {0, 0}, {200, 0}, std::array{Obstacle{{15, 0}, 8}}, way));
}

// A chain of walls, obstacles and discs runs across a corridor. Whether there is a way follows from
// the width of its one gap, which is a hundredth of a pixel too narrow or too wide.
TEST_CASE("a bypass finds a gap if and only if it fits") {
  for (std::uint64_t seed = 0; seed < 1200; ++seed) {
    Random random(seed);
    const double radius = 2 + random.unit() * 14;
    const Vec2d across = unit_at_degrees(random.unit() * 360);
    const auto at = [&](double x, double y) { return turned({x, y}, across); };
    Ground ground{{{at(-200, -300), at(200, -300)},
                   {at(200, -300), at(200, 300)},
                   {at(200, 300), at(-200, 300)},
                   {at(-200, 300), at(-200, -300)}},
                  {}};
    const bool fits = seed % 2 == 0;
    const double half = radius + (fits ? 0.005 : -0.005);
    const double size = 2 + random.unit() * 30;
    std::vector<Obstacle> standing{{at(-half - size, 0), size}};
    ground.walls.push_back({at(-200, 0), standing[0].center});
    const double other = 2 + random.unit() * 30;
    const std::uint64_t edge = seed / 2 % 4;
    ground.walls.push_back({at(edge < 2 ? half : half + other, 0), at(200, 0)});
    if (edge == 1) ground.walls.push_back({at(half, -50), at(half, 50)});
    if (edge == 2) ground.obstacles.push_back({at(half + other, 0), other});
    if (edge == 3) standing.push_back({at(half + other, 0), other});

    // Every third start touches the disc, as that of an agent that is held up does.
    const Vec2d touching = turned(unit_at_degrees(-1 - random.unit() * 89), across);
    const Vec2d from = seed % 3 == 0 ? standing[0].center + touching * (size + radius)
                                     : at(random.signed_unit() * 150, -200);
    Ground all = ground;
    all.obstacles.insert(all.obstacles.end(), standing.begin(), standing.end());
    if (room_along(all, from, from) < radius - 1e-9) continue;
    CAPTURE(seed);
    const Vec2d goal = at(random.signed_unit() * 150, 200);
    REQUIRE((bypass_length(ground, radius, from, goal, standing) < INFINITY) == fits);
  }
}

TEST_CASE("a bypass is as short as the way on a map that has the discs as obstacles") {
  int found = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const Ground ground = random_ground(seed, random);
    const double radius = 2 + random.unit() * 5;
    std::vector<Obstacle> standing(8);
    for (Obstacle& disc : standing) disc = {anywhere(random, 256), 3 + random.unit() * 14};
    Ground all = ground;
    all.obstacles.insert(all.obstacles.end(), standing.begin(), standing.end());
    const Vec2d from = anywhere(random, 256);
    const Vec2d goal = anywhere(random, 256);
    if (room_along(all, from, from) < radius || room_along(all, goal, goal) < radius) continue;

    Roadmap map = all.map(radius);
    std::vector<Leg> legs;
    find_single_way(map, from, goal, kGoal, legs);
    double expected = room_along(all, from, goal) >= radius ? length(goal - from) : INFINITY;
    if (expected == INFINITY && !legs.empty())
      expected = length(map.waypoints().point(legs[0].from) - from) + legs[0].distance;
    CAPTURE(seed);
    const double ours = bypass_length(ground, radius, from, goal, standing);
    REQUIRE((expected == INFINITY ? ours == INFINITY : ours == Approx(expected).epsilon(0.01)));
    found += legs.empty() ? 0 : 1;
  }
  CHECK(found > 50);
}

}  // namespace
}  // namespace sortie::navigation
