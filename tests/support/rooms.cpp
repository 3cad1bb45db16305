#include "support/rooms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>

#include "load/scene/load.hpp"
#include "runtime/scene/world.hpp"
#include "sortie/core/random.hpp"
#include "support/support.hpp"

namespace sortie::test {
namespace {

constexpr int kTicksInSecond = 60;
constexpr int kTicksToArrive = 60 * kTicksInSecond;

Vec2d nearest_on(const Capsule& capsule, Vec2d point) {
  const Vec2d along = capsule.to - capsule.from;
  if (along == Vec2d{}) return capsule.from;
  return capsule.from +
         along * std::clamp(dot(point - capsule.from, along) / dot(along, along), 0.0, 1.0);
}

bool crosses(Vec2d a, Vec2d b, Vec2d c, Vec2d d) {
  return (cross(b - a, c - a) > 0) != (cross(b - a, d - a) > 0) &&
         (cross(d - c, a - c) > 0) != (cross(d - c, b - c) > 0);
}

/// A point of each, as near as can be. Their segments do not cross, though they may touch.
std::pair<Vec2d, Vec2d> bridge_between(const Capsule& a, const Capsule& b) {
  const std::array<std::pair<Vec2d, Vec2d>, 4> bridges{{{a.from, nearest_on(b, a.from)},
                                                        {a.to, nearest_on(b, a.to)},
                                                        {nearest_on(a, b.from), b.from},
                                                        {nearest_on(a, b.to), b.to}}};
  return std::ranges::min(bridges, {}, [](auto ends) { return length(ends.first - ends.second); });
}

bool is_clear_of(const std::vector<Capsule>& capsules, Vec2d at, double radius) {
  return std::ranges::all_of(capsules, [&](const Capsule& each) {
    return length(nearest_on(each, at) - at) > each.radius + radius + 0.5;
  });
}

/// Draws the parts of `Rooms`, in the order of its methods.
class RoomDraw {
 public:
  explicit RoomDraw(std::uint64_t seed)
      : random_(hash_step(0, seed)),
        size_{between(360, 560), between(200, 320)},
        widest_(between(6, 12)) {}

  void add_walls() {
    add_outline({{{0, 0}, {size_.x, 0}, size_, {0, size_.y}}});
    const int partitions = whole(1, 2);
    for (int i = 1; i <= partitions; ++i) {
      const double left = size_.x * i / (partitions + 1) + between(-30, 10);
      const double right = left + (whole(0, 1) == 0 ? 0 : between(8, 48));
      const int doors = whole(1, 2);
      double top = 0;
      for (int door = 0; door < doors; ++door) {
        const double width = 2 * widest_ * between(1.05, 2.6);
        const double opens = size_.y * door / doors + between(4, size_.y / doors - width - 4);
        add_partition(left, right, top, opens);
        doors_.push_back({(left + right) / 2, opens + width / 2});
        top = opens + width;
      }
      add_partition(left, right, top, size_.y);
    }
    solid_ = rooms_.walls;
  }

  void add_bodies() {
    for (int left = whole(0, 2); left > 0; --left) {
      const Vec2d at = anywhere();
      if (const double radius = between(8, 24); claim(at, radius))
        rooms_.pillars.push_back({at, at, radius});
    }
    const std::size_t count = whole(0, 8);
    for (int tries = 0; tries < 100 && rooms_.standers.size() < count; ++tries) {
      const double radius = between(5, 14);
      Vec2d at = somewhere();
      if (whole(0, 3) == 0) {
        const Vec2d foot = nearest_on(rooms_.walls[whole(0, std::ssize(rooms_.walls) - 1)], at);
        at = foot + normalized(at - foot) * (radius + between(1, 2 * widest_));
      }
      if (claim(at, radius)) rooms_.standers.push_back({at, radius, whole(0, 3) == 0});
    }
  }

  void add_walkers() {
    std::vector<Capsule> starts = solid_;
    std::vector<Capsule> goals = solid_;
    const std::size_t count = whole(2, 12);
    for (int tries = 0; tries < 300 && rooms_.walkers.size() < count; ++tries) {
      const Rooms::Walker walker{anywhere(), whole(0, 3) == 0 ? somewhere() : anywhere(),
                                 widest_ * between(0.6, 1), between(60, 180),
                                 whole(0, 4) == 0 ? between(400, 1200) : 0};
      if (std::abs(walker.from.x - walker.to.x) < size_.x / 4 ||
          !is_free(starts, walker.from, walker.radius) ||
          !is_free(goals, walker.to, walker.radius) ||
          !has_way(solid_, walker.radius + 0.01, walker.from, walker.to))
        continue;
      starts.push_back({walker.from, walker.from, walker.radius});
      goals.push_back({walker.to, walker.to, walker.radius});
      rooms_.walkers.push_back(walker);
    }
  }

  [[nodiscard]] const Rooms& rooms() const { return rooms_; }

 private:
  double between(double min, double max) { return min + (max - min) * random_.unit(); }
  int whole(int min, std::ptrdiff_t max) {
    return min + static_cast<int>(random_.next() % (max - min + 1));
  }
  Vec2d anywhere() { return {between(0, size_.x), between(0, size_.y)}; }
  /// As often as not, in or near a door.
  Vec2d somewhere() {
    if (whole(0, 1) == 0) return anywhere();
    const Vec2d door = doors_[whole(0, std::ssize(doors_) - 1)];
    return door + Vec2d{between(-50, 50), between(-25, 25)};
  }

  void add_outline(const std::array<Vec2d, 4>& corners) {
    for (std::size_t i = 0; i < 4; ++i) rooms_.walls.push_back({corners[i], corners[(i + 1) % 4]});
  }
  void add_partition(double left, double right, double top, double bottom) {
    if (left == right) return rooms_.walls.push_back({{left, top}, {left, bottom}});
    add_outline({{{left, top}, {right, top}, {right, bottom}, {left, bottom}}});
    blocks_.push_back({{left, top}, {right, bottom}});
  }

  [[nodiscard]] bool is_free(const std::vector<Capsule>& taken, Vec2d at, double radius) const {
    return Box2d{{}, size_}.contains(at) && is_clear_of(taken, at, radius) &&
           std::ranges::none_of(blocks_, [&](const Box2d& block) { return block.contains(at); });
  }
  bool claim(Vec2d at, double radius) {
    if (!is_free(solid_, at, radius)) return false;
    solid_.push_back({at, at, radius});
    return true;
  }

  Random random_;
  Vec2d size_;
  double widest_;  ///< No walker has a greater radius.
  Rooms rooms_;
  std::vector<Vec2d> doors_;
  std::vector<Box2d> blocks_;
  std::vector<Capsule> solid_;
};

/// An agent shakes if it turns back more than 15 times in a second. A pause between two moves does
/// not hide a turn, so this is stricter than the expectation `steady`.
class Shaking {
 public:
  bool after(Vec2 move, int tick) {
    if (length(move) < 0.002F) return false;
    if (dot(move, std::exchange(last_move_, move)) < 0) turns_.push_back(tick);
    while (!turns_.empty() && turns_.front() <= tick - kTicksInSecond) turns_.pop_front();
    return turns_.size() > kTicksInSecond / 4;
  }

 private:
  Vec2 last_move_;
  std::deque<int> turns_;
};

}  // namespace

bool has_way(const std::vector<Capsule>& capsules, double radius, Vec2d from, Vec2d to) {
  // A ring parts the two places if it crosses the line between them an odd number of times. Each
  // capsule gets a side, which changes at each crossing; an odd ring then gives one both sides.
  std::vector<int> sides(capsules.size(), 0);
  for (std::size_t first = 0; first < capsules.size(); ++first) {
    if (sides[first] != 0) continue;
    sides[first] = 1;
    for (std::vector<std::size_t> open{first}; !open.empty();) {
      const std::size_t i = open.back();
      open.pop_back();
      for (std::size_t j = 0; j < capsules.size(); ++j) {
        const Capsule &a = capsules[i], &b = capsules[j];
        const auto [on_a, on_b] = bridge_between(a, b);
        if (i == j || length(on_a - on_b) >= a.radius + b.radius + 2 * radius) continue;
        const bool is_odd = (crosses(from, to, a.from, on_a) != crosses(from, to, on_a, on_b)) !=
                            crosses(from, to, on_b, b.from);
        const int side = is_odd ? -sides[i] : sides[i];
        if (sides[j] == -side) return false;
        if (std::exchange(sides[j], side) == 0) open.push_back(j);
      }
    }
  }
  return true;
}

Rooms Rooms::random(std::uint64_t seed) {
  for (std::uint64_t again = 0;; ++again) {
    RoomDraw draw(seed + (again << 32));
    draw.add_walls();
    draw.add_bodies();
    draw.add_walkers();
    if (draw.rooms().walkers.size() >= 2) return draw.rooms();
  }
}

std::string Rooms::json(double mirror) const {
  const auto point = [&](Vec2d at) { return fmt::format("[{}, {}]", at.x, at.y * mirror); };
  std::vector<std::string> lines, obstacles, agents;
  for (const Capsule& wall : walls)
    lines.push_back(fmt::format("[{}, {}]", point(wall.from), point(wall.to)));
  for (const Capsule& each : pillars) {
    obstacles.push_back(
        fmt::format(R"({{"center": {}, "radius": {}}})", point(each.from), each.radius));
  }
  for (const Walker& each : walkers) {
    agents.push_back(fmt::format(
        R"({{"id": "w{}", "position": {}, "radius": {}, "move_speed": {}, "avoidance": true, {})"
        R"("components": [{{"type": "navigate", "target": {}}}]}})",
        agents.size(), point(each.from), each.radius, each.speed,
        each.acceleration > 0 ? fmt::format(R"("acceleration": {}, )", each.acceleration) : "",
        point(each.to)));
  }
  for (const Stander& each : standers) {
    agents.push_back(
        fmt::format(R"({{"id": "s{}", "position": {}, "radius": {}, "avoidance": {}}})",
                    agents.size(), point(each.at), each.radius, each.avoids));
  }
  return fmt::format(
      R"({{"kind": "scene", "ticks": {}, "walls": [{}], "obstacles": [{}], "agents": [{}]}})",
      kTicksToArrive + kTicksInSecond, fmt::join(lines, ", "), fmt::join(obstacles, ", "),
      fmt::join(agents, ",\n"));
}

std::string fault_in(const Rooms& rooms, double mirror) {
  Workspace space;
  scene::World world(
      scene::load_scene(space.json(rooms.json(mirror)), space.files, space.diagnostics));
  std::vector<double> radii;
  for (const Rooms::Walker& each : rooms.walkers) radii.push_back(each.radius);
  for (const Rooms::Stander& each : rooms.standers) radii.push_back(each.radius);
  std::vector<Shaking> shaking(radii.size());

  for (int tick = 1, ticks_at_goals = 0; ticks_at_goals < kTicksInSecond; ++tick) {
    const std::vector<scene::Body> before = world.state().body;
    if (world.step() != Status::ok) return "a step fails";
    const std::vector<scene::Body>& bodies = world.state().body;
    ++ticks_at_goals;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const Vec2 at = bodies[i].position;
      if (shaking[i].after(at - before[i].position, tick))
        return fmt::format("shakes: {} at tick {}", i, tick);
      for (std::size_t j = 0; j < i; ++j) {
        if (length(at - bodies[j].position) < 0.95 * (radii[i] + radii[j]))
          return fmt::format("overlaps: {} and {} at tick {}", i, j, tick);
      }
      if (i >= rooms.walkers.size() ||
          length(Vec2d{at.x, at.y * mirror} - rooms.walkers[i].to) <= 1)
        continue;
      if (tick > kTicksToArrive) return fmt::format("never arrives: {}", i);
      ticks_at_goals = 0;
    }
  }
  return {};
}

}  // namespace sortie::test
