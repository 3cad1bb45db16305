#include "runtime/navigation/bypass.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "runtime/navigation/frontier.hpp"
#include "runtime/support/workers.hpp"

namespace sortie::navigation {
namespace {

/// An A* search on the roadmap, less the roads that the discs block, and with extra waypoints:
/// round each disc, and round each corner whose usual polygon would close a gap. Those are numbered
/// after the map's own.
class BypassSearch {
 public:
  bool run(Roadmap& map, Vec2d from, Vec2d goal, std::span<const Obstacle> standing,
           std::vector<Vec2d>& way) {
    map_ = &map;
    own_ = map.waypoints().size();
    radius_ = map.clearance().radius();
    slack_ = std::max(map.clearance().slack(),
                      (std::max(std::abs(from.x), std::abs(from.y)) + radius_) * 1e-6);
    place_discs(standing, from, goal);
    if (is_clear(from, goal)) {
      way.push_back(goal);
      return true;
    }
    wrap_extras(from, goal);

    // A goal that is shut in is soon found out from its own side, however large the map.
    constexpr std::int64_t kVisitsFromTheGoal = 512;
    Outcome outcome = search(goal, from, kVisitsFromTheGoal);
    const bool is_from_start = outcome == Outcome::unfinished;
    if (is_from_start) outcome = search(from, goal, INT64_MAX);
    if (outcome == Outcome::no_way) return false;
    for (Waypoint at = last_; at != kGoal; at = labels_[at].before) way.push_back(bend(at).point);
    if (is_from_start) std::ranges::reverse(way);
    way.push_back(goal);
    return true;
  }

 private:
  enum class Outcome : std::uint8_t { found, no_way, unfinished };

  struct Label {
    double distance = INFINITY;
    Waypoint before = kGoal;
    bool is_visited = false;
  };

  [[nodiscard]] const Bend& bend(Waypoint waypoint) const {
    return waypoint < own_ ? map_->waypoints().bend(waypoint) : extras_[waypoint - own_];
  }

  [[nodiscard]] bool misses_discs(Vec2d from, Vec2d to) const {
    const Collider move{from, to};
    const Box2d box = Box2d::around(from, to);
    collider_tests += std::ssize(discs_);
    return std::ranges::none_of(discs_, [&](const Collider& disc) {
      const double reach = radius_ + disc.radius - slack_;
      return box.grown(reach).contains(disc.from) &&
             length(move.nearest(disc.from) - disc.from) < reach;
    });
  }

  [[nodiscard]] bool is_clear(Vec2d from, Vec2d to) const {
    return misses_discs(from, to) && map_->clearance().is_clear(from, to);
  }

  void place_discs(std::span<const Obstacle> standing, Vec2d from, Vec2d goal) {
    discs_.clear();
    for (const auto& [center, radius] : standing) {
      const double room = std::min(length(center - from), length(center - goal));
      if (room > slack_) discs_.push_back({center, center, std::min(radius, room - radius_)});
    }
    std::ranges::sort(discs_, {}, [](const Collider& disc) {
      return std::tuple(disc.from.x, disc.from.y, disc.radius);
    });
  }

  void wrap_extras(Vec2d from, Vec2d goal) {
    // The ends may lie between a polygon and its arc, so they are faced too, as discs that leave
    // the circle no more than its centre.
    faced_ = discs_;
    for (const Vec2d end : {from, goal}) faced_.push_back({end, end, -radius_});

    extras_.clear();
    for (const Collider& disc : discs_) {
      begin_polygon({disc.from, radius_ + disc.radius});
      // These sides face the map's limits.
      for (const double degrees : {90, 180, 270}) wrapper_.add_side(degrees);
      add_polygon();
    }

    const std::span<const Corner> corners = map_->waypoints().corners();
    const double widest = radius_ + map_->waypoints().colliders().widest();
    const auto x_of = [](const Corner& corner) { return corner.center.x; };
    list_.clear();
    for (const Collider& each : faced_) {
      const double reach = radius_ + each.radius;
      const double span = (widest + reach) * CornerWrapper::kBulge;
      for (auto at = std::ranges::lower_bound(corners, each.from.x - span, {}, x_of);
           at != corners.end() && at->center.x <= each.from.x + span; ++at) {
        if (std::abs(at->center.y - each.from.y) <= (at->reach + reach) * CornerWrapper::kBulge)
          list_.push_back(static_cast<std::uint32_t>(at - corners.begin()));
      }
    }
    std::ranges::sort(list_);
    list_.erase(std::unique(list_.begin(), list_.end()), list_.end());
    for (const std::uint32_t index : list_) {
      if (begin_polygon(corners[index])) add_polygon();
    }
  }

  /// Returns whether the polygon has to face a disc or an end.
  bool begin_polygon(const Corner& corner) {
    wrapper_.begin(corner, radius_, slack_);
    bool faces = false;
    for (const Collider& each : faced_) faces |= wrapper_.face(each);
    return faces;
  }

  void add_polygon() {
    wrapper_.face_all(map_->waypoints().colliders());
    for (const Bend& each : wrapper_.wrap()) {
      if (misses_discs(each.point, each.point) && map_->waypoints().can_stand_at(each.point))
        extras_.push_back(each);
    }
  }

  /// Leaves in `last_` the bend that is next to `end`.
  Outcome search(Vec2d origin, Vec2d end, std::int64_t most_visits) {
    for (const Waypoint each : touched_) labels_[each] = {};
    touched_.clear();
    const auto count = static_cast<Waypoint>(own_ + extras_.size());
    if (labels_.size() < count) labels_.resize(count);
    frontier_.clear();
    end_ = end;

    map_->waypoints().look_round(origin, list_);
    for (Waypoint each = own_; each < count; ++each) list_.push_back(each);
    for (const Waypoint each : list_) {
      if (bend(each).can_be_first_from(origin, radius_)) offer(kGoal, origin, 0, each, false);
    }
    while (!frontier_.empty()) {
      last_ = frontier_.pop().waypoint;
      if (std::exchange(labels_[last_].is_visited, true)) continue;
      if (bend(last_).can_be_first_from(end, radius_) && is_clear(bend(last_).point, end))
        return Outcome::found;
      if (--most_visits == 0) return Outcome::unfinished;
      visit(last_);
    }
    return Outcome::no_way;
  }

  void visit(Waypoint from) {
    const Bend& here = bend(from);
    const double distance = labels_[from].distance;
    const auto offer_if_tangent = [&](Waypoint to) {
      const Vec2d along = bend(to).point - here.point;
      if (here.is_tangent(along) && bend(to).is_tangent(along))
        offer(from, here.point, distance, to, false);
    };
    if (from < own_) {
      for (const Roadmap::Road road : map_->roads_from(from))
        offer(from, here.point, distance, road.to, true);
    } else {
      map_->waypoints().look_along(here, list_);
      for (const Waypoint to : list_) offer_if_tangent(to);
    }
    for (Waypoint to = own_; to < own_ + extras_.size(); ++to) offer_if_tangent(to);
    collider_tests += 1 + std::ssize(extras_) / 4;
  }

  /// `from` lies at `point`, and `distance` from the origin.
  void offer(Waypoint from, Vec2d point, double distance, Waypoint to, bool is_road) {
    Label& label = labels_[to];
    if (label.is_visited) return;
    const Vec2d there = bend(to).point;
    const double through = distance + length(there - point);
    if (through >= label.distance ||
        !(is_road ? misses_discs(point, there) : is_clear(point, there)))
      return;
    if (label.distance == INFINITY) touched_.push_back(to);
    label = {through, from};
    frontier_.push(through + length(end_ - there), to);
  }

  Roadmap* map_ = nullptr;
  Waypoint own_ = 0;  ///< How many waypoints the map has.
  double radius_ = 0;
  double slack_ = 0;
  Vec2d end_;
  Waypoint last_ = kGoal;
  std::vector<Collider> discs_;
  std::vector<Collider> faced_;
  std::vector<Bend> extras_;
  CornerWrapper wrapper_;
  std::vector<Label> labels_;  ///< By waypoint. Only those in `touched_` are in use.
  std::vector<Waypoint> touched_;
  std::vector<std::uint32_t> list_;
  Frontier frontier_;
};

}  // namespace

bool find_bypass(Roadmap& map, Vec2d from, Vec2d goal, std::span<const Obstacle> standing,
                 std::vector<Vec2d>& way) {
  way.clear();
  return map.waypoints().can_stand_at(goal) &&
         per_thread<BypassSearch>().run(map, map.freed(from), goal, standing, way);
}

}  // namespace sortie::navigation
