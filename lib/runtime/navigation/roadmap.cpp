#include "runtime/navigation/roadmap.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "runtime/math/trig.hpp"

namespace sortie::navigation {
namespace {

// The most that a polygon turns at a waypoint. A way round it is longer than the arc by 2.3% and
// 0.6%; an obstacle's is finer because a whole way can be its arc.
constexpr double kCornerDegrees = 30;
constexpr double kObstacleDegrees = 15;

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parent_(count) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  std::uint32_t find(std::uint32_t item) {
    while (parent_[item] != item) item = parent_[item] = parent_[parent_[item]];
    return item;
  }
  void join(std::uint32_t a, std::uint32_t b) { parent_[find(a)] = find(b); }

 private:
  std::vector<std::uint32_t> parent_;
};

}  // namespace

Roadmap::Roadmap(std::shared_ptr<const Colliders> colliders, double radius, const Box2d& limits,
                 const std::function<void()>& meanwhile)
    : colliders_(std::move(colliders)), clearance_(colliders_->all(), radius), limits_(limits) {
  wrap_corners();
  grid_ = clearance_.grid_of(points_);
  lay_roads(meanwhile);
}

void Roadmap::wrap_corners() {
  // The x and y at which a wall ends, and the degrees at which it leaves that point.
  std::vector<std::tuple<double, double, double>> ends;
  for (const Collider& collider : colliders_->all()) {
    if (collider.from == collider.to) {
      wrap(collider.from, clearance_.radius() + collider.radius, 0, 360, kObstacleDegrees);
      continue;
    }
    ends.emplace_back(collider.from.x, collider.from.y, degrees_of(collider.to - collider.from));
    ends.emplace_back(collider.to.x, collider.to.y, degrees_of(collider.from - collider.to));
  }
  std::ranges::sort(ends);
  const auto place_of = [&](std::size_t i) {
    return Vec2d{std::get<0>(ends[i]), std::get<1>(ends[i])};
  };
  for (std::size_t i = 0, first = 0; i < ends.size(); ++i) {
    const bool is_last = i + 1 == ends.size() || place_of(i + 1) != place_of(i);
    const double opens = std::get<2>(ends[i]);
    const double closes = is_last ? std::get<2>(ends[first]) + 360 : std::get<2>(ends[i + 1]);
    // A corner juts out where its walls leave more than a half turn open.
    if (closes - opens > 180 + 1e-6)
      wrap(place_of(i), clearance_.radius(), opens + 90, closes - 90, kCornerDegrees);
    if (is_last) first = i + 1;
  }
}

void Roadmap::wrap(Vec2d center, double reach, double first_degrees, double last_degrees,
                   double step) {
  // A polygon sticks out past its circle, and could close a gap that only just fits. A side that
  // faces the other edge of the gap keeps it open.
  std::vector<double> normals{first_degrees, last_degrees};
  const double bulge = reach * 1.04 + clearance_.radius();
  colliders_->near(center, center, bulge, [&](const Collider& other) {
    const Vec2d way = other.nearest(center) - center;
    const double gap = length(way) - other.radius;
    if (gap < reach + clearance_.radius() - clearance_.slack() ||
        gap > bulge + 0.04 * (other.radius + clearance_.radius()))
      return;
    const double degrees = first_degrees + std::fmod(degrees_of(way) - first_degrees + 720, 360);
    if (degrees < last_degrees) normals.push_back(degrees);
  });
  std::ranges::sort(normals);
  for (std::size_t i = 1; i < normals.size(); ++i) {
    const double span = normals[i] - normals[i - 1];
    const auto sides = static_cast<int>(std::ceil(span / step - 1e-6));
    for (int side = 0; side < sides; ++side) {
      const Vec2d before = unit_at_degrees(normals[i - 1] + span * side / sides);
      const Vec2d after = unit_at_degrees(normals[i - 1] + span * (side + 1) / sides);
      const Vec2d point = center + (before + after) * (reach / (1 + dot(before, after)));
      if (!limits_.contains(point) || !clearance_.is_free(point)) continue;
      points_.push_back(point);
      bends_.push_back({before, after, length(point - center - before * reach)});
    }
  }
}

bool Roadmap::is_tangent(Waypoint waypoint, Vec2d along) const {
  const Bend& bend = bends_[waypoint];
  return dot(along, bend.before) * dot(along, bend.after) <= 1e-7 * dot(along, along);
}

bool Roadmap::can_bend_at(Waypoint waypoint, Vec2d point) const {
  // No line from between a polygon and its circle is a tangent.
  const Vec2d along = point - points_[waypoint];
  const double near = 2.5 * bends_[waypoint].half_side + clearance_.radius();
  return is_tangent(waypoint, along) || dot(along, along) <= near * near;
}

void Roadmap::lay_roads(const std::function<void()>& meanwhile) {
  const auto count = static_cast<Waypoint>(points_.size());
  DisjointSets regions(count);
  std::vector<std::pair<Waypoint, Waypoint>> pairs;
  SearchScratch scratch;
  for (Waypoint from = 0; from < count; ++from) {
    look_round(points_[from], scratch);
    collider_tests += std::ssize(scratch.in_view);
    for (const Waypoint to : scratch.in_view) {
      if (to <= from) continue;
      const Vec2d along = points_[to] - points_[from];
      const bool is_road = is_tangent(from, along) && is_tangent(to, along);
      if ((!is_road && regions.find(from) == regions.find(to)) ||
          !clearance_.is_clear(points_[from], points_[to]))
        continue;
      regions.join(to, from);
      if (is_road) pairs.emplace_back(from, to);
    }
    meanwhile();
  }
  for (Waypoint each = 0; each < count; ++each) regions_.push_back(regions.find(each));

  BucketGrid by_end{.columns = count};
  by_end.fill(pairs.size(), [&](std::uint32_t pair, auto add) {
    add(pairs[pair].first);
    add(pairs[pair].second);
  });
  first_road_ = by_end.start;
  for (Waypoint from = 0; from < count; ++from) {
    for (std::uint32_t i = first_road_[from]; i < first_road_[from + 1]; ++i) {
      const auto [one, other] = pairs[by_end.items[i]];
      roads_.push_back(
          {one == from ? other : one, static_cast<float>(length(points_[one] - points_[other]))});
    }
  }
}

Region Roadmap::region_at(Vec2d point, SearchScratch& scratch) const {
  if (!limits_.contains(point) || !clearance_.is_free(point)) return kNoRegion;
  look_round(point, scratch);
  for (const Waypoint waypoint : scratch.in_view) {
    if (clearance_.is_clear(point, points_[waypoint])) return regions_[waypoint];
  }
  return kNoRegion;
}

Vec2d Roadmap::freed(Vec2d point) const {
  constexpr int kPasses = 16;
  for (int pass = 0; pass < kPasses && !clearance_.is_free(point); ++pass)
    colliders_->push_out(point, clearance_.radius());
  return point;
}

Vec2d Roadmap::press_towards(Vec2d from, Vec2d target) const {
  constexpr int kPasses = 12;
  for (int pass = 0; pass < kPasses; ++pass) {
    const Vec2d way = target - from;
    const std::optional<Contact> contact =
        colliders_->first_contact(from, way, clearance_.radius());
    if (!contact) return target;
    from += way * contact->share;
    const Vec2d rest = way * (1 - contact->share);
    const Vec2d aside = rest - contact->normal * dot(rest, contact->normal);
    const std::optional<Contact> next = colliders_->first_contact(from, aside, clearance_.radius());
    const Vec2d move = aside * (next ? next->share : 1);
    if (length(move) <= clearance_.slack()) break;
    from += move;
  }
  return from;
}

Vec2d Roadmap::nearest_in(Region region, Vec2d target, SearchScratch& scratch) const {
  target = limits_.clamp(target);
  if (region_at(target, scratch) == region) return target;

  // The answer is on the region's edge, and no further off than its nearest waypoint.
  Vec2d best;
  double limit = INFINITY;
  for (Waypoint each = 0; each < points_.size(); ++each) {
    const Vec2d away = points_[each] - target;
    if (regions_[each] != region || dot(away, away) >= limit * limit) continue;
    best = points_[each];
    limit = length(away);
  }
  collider_tests += std::ssize(points_) / 8;
  scratch.shore.clear();
  colliders_->near(target, target, limit + clearance_.radius(), [&](const Collider& collider) {
    const Vec2d foot = collider.nearest(target);
    const Vec2d along = collider.to - collider.from;
    Vec2d normal = normalized(along == Vec2d{} ? target - foot : Vec2d{along.y, -along.x});
    if (normal == Vec2d{}) normal = {1, 0};
    for (const Vec2d side : {normal, -normal}) {
      const Vec2d point = freed(foot + side * (clearance_.radius() + collider.radius));
      if (length(point - target) < limit) scratch.shore.emplace_back(length(point - target), point);
    }
  });
  std::ranges::sort(scratch.shore, {}, [](const auto& each) {
    return std::tuple(each.first, each.second.x, each.second.y);
  });
  const auto found = std::ranges::find_if(
      scratch.shore, [&](const auto& each) { return region_at(each.second, scratch) == region; });
  return press_towards(found == scratch.shore.end() ? best : found->second, target);
}

}  // namespace sortie::navigation
