#include "runtime/navigation/roadmap.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "runtime/support/workers.hpp"

namespace sortie::navigation {

Roadmap::Roadmap(std::shared_ptr<const Colliders> colliders, double radius, const Box2d& limits)
    : waypoints_(std::move(colliders), radius, limits),
      regions_(waypoints_.size()),
      runs_(waypoints_.size()) {}

void Roadmap::lay_roads(Waypoint from) {
  meanwhile_();
  const Bend& bend = waypoints_.bend(from);
  waypoints_.look_along(bend, found_);
  collider_tests += std::ssize(found_);
  const auto first = static_cast<std::uint32_t>(roads_.size());
  for (const Waypoint to : found_) {
    const Vec2d along = waypoints_.point(to) - bend.point;
    if (to != from && waypoints_.bend(to).is_tangent(along) && bend.is_tangent(along) &&
        waypoints_.is_clear_between(from, to))
      roads_.push_back({to, static_cast<float>(length(along))});
  }
  runs_[from] = {first, static_cast<std::uint32_t>(roads_.size()) - first};
  ++laid_;
}

void Roadmap::note_search(std::int64_t visits, Waypoint on_its_way) {
  visits_ += visits;
  // Landmarks need every road, so they wait until most are there.
  if (landmarks_.empty() && visits_ > std::int64_t{waypoints_.size()} * 4 &&
      laid_ > waypoints_.size() / 2)
    landmarks_ = Landmarks(*this, on_its_way);
}

Region Roadmap::region_at(Vec2d point) const {
  if (!waypoints_.can_stand_at(point)) return kNoRegion;
  return waypoints_.any_seen_from(point).value_or(kNoRegion);
}

Vec2d Roadmap::freed(Vec2d point) const {
  constexpr int kPasses = 16;
  for (int pass = 0; pass < kPasses && !clearance().is_free(point); ++pass)
    waypoints_.colliders().push_out(point, clearance().radius());
  return point;
}

Vec2d Roadmap::press_towards(Vec2d from, Vec2d target) const {
  constexpr int kPasses = 12;
  for (int pass = 0; pass < kPasses; ++pass) {
    const Vec2d way = target - from;
    const std::optional<Contact> contact =
        waypoints_.colliders().first_contact(from, way, clearance().radius());
    if (!contact) return target;
    from += way * contact->share;
    const Vec2d rest = way * (1 - contact->share);
    const Vec2d aside = rest - contact->normal * dot(rest, contact->normal);
    const std::optional<Contact> next =
        waypoints_.colliders().first_contact(from, aside, clearance().radius());
    const Vec2d move = aside * (next ? next->share : 1);
    if (length(move) <= clearance().slack()) break;
    from += move;
  }
  return from;
}

Vec2d Roadmap::nearest_waypoint_in(Region region, Vec2d target) {
  for (double reach = 4 * clearance().radius();; reach *= 2) {
    waypoints_.list_within(Box2d{target, target}.grown(reach), found_);
    Vec2d best;
    double limit = reach;
    for (const Waypoint each : found_) {
      const Vec2d away = waypoints_.point(each) - target;
      if (dot(away, away) >= limit * limit || !is_same_region(each, region)) continue;
      best = waypoints_.point(each);
      limit = length(away);
    }
    if (limit < 0.99 * reach) return best;
  }
}

Vec2d Roadmap::nearest_in(Region region, Vec2d target) {
  target = waypoints_.limits().clamp(target);
  if (is_same_region(region_at(target), region)) return target;

  // The answer is on the region's edge, and no further off than its nearest waypoint.
  const Vec2d best = nearest_waypoint_in(region, target);
  const double limit = length(best - target);
  auto& shore = per_thread<std::vector<std::pair<double, Vec2d>>>();
  shore.clear();
  waypoints_.colliders().near(
      target, target, limit + clearance().radius(), [&](const Collider& collider) {
        const Vec2d foot = collider.nearest(target);
        const Vec2d along = collider.to - collider.from;
        Vec2d normal = normalized(along == Vec2d{} ? target - foot : Vec2d{along.y, -along.x});
        if (normal == Vec2d{}) normal = {1, 0};
        for (const Vec2d side : {normal, -normal}) {
          const Vec2d point = freed(foot + side * (clearance().radius() + collider.radius));
          if (length(point - target) < limit) shore.emplace_back(length(point - target), point);
        }
      });
  std::ranges::sort(shore, {}, [](const auto& each) {
    return std::tuple(each.first, each.second.x, each.second.y);
  });
  const auto found = std::ranges::find_if(
      shore, [&](const auto& each) { return is_same_region(region_at(each.second), region); });
  return press_towards(found == shore.end() ? best : found->second, target);
}

}  // namespace sortie::navigation
