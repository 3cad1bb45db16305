#include "runtime/scene/crowd/refuge.hpp"

#include <array>
#include <set>

namespace sortie::scene {

// A breadth-first search in short steps. A step slides along what it meets, so it finds its way
// into a gap that only just fits, and each cell of a lattice keeps the first place found in it.
std::vector<Vec2d> way_to_refuge(const RefugeQuery& query) {
  constexpr double kHalfRoot = 0.7071067811865476;
  constexpr std::array<Vec2d, 8> kTurns{{{0, 1},
                                         {0, -1},
                                         {kHalfRoot, kHalfRoot},
                                         {kHalfRoot, -kHalfRoot},
                                         {-kHalfRoot, kHalfRoot},
                                         {-kHalfRoot, -kHalfRoot},
                                         {1, 0},
                                         {-1, 0}}};
  constexpr double kSpareRoom = 1.1;  ///< Scales the two radii that part a refuge from a lane.
  const double stride = query.radius * 0.8;
  const double cell = stride * 0.7;
  const Vec2d along = query.lanes[0].foot_of(query.from).direction;
  const Vec2d ahead = along == Vec2d{} ? Vec2d{1, 0} : along;

  struct Place {
    Vec2d at;
    std::size_t before = 0;
  };
  std::vector<Place> places{{query.from}};
  std::set<std::pair<double, double>> cells{{0, 0}};
  std::vector<Collider> near;
  for (std::size_t i = 0; i < std::min(places.size(), query.max_places); ++i) {
    const Vec2d at = places[i].at;
    if (std::ranges::all_of(query.lanes, [&](const Lane& lane) {
          return lane.foot_of(at).distance >= (lane.radius + query.radius) * kSpareRoom;
        })) {
      std::vector<Vec2d> way{at};
      for (std::size_t back = places[i].before; back != 0; back = places[back].before)
        way.push_back(places[back].at);
      std::ranges::reverse(way);
      return way;
    }
    near.clear();
    for (const Collider& body : query.bodies) {
      if (length(body.from - at) < body.radius + query.radius + 2 * stride) near.push_back(body);
    }
    collider_tests += std::ssize(query.bodies);
    for (const Vec2d turn : kTurns) {
      Slide step{.position = at,
                 .motion = turned(turn, ahead) * stride,
                 .radius = query.radius,
                 .bodies = near};
      query.walls.slide(step);
      const Vec2d offset = (step.position - query.from) / cell;
      if (query.limits.contains(step.position) &&
          cells.emplace(std::round(offset.x), std::round(offset.y)).second)
        places.push_back({step.position, i});
    }
  }
  return {};
}

}  // namespace sortie::scene
