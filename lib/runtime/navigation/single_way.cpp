#include "runtime/navigation/single_way.hpp"

#include <cmath>
#include <utility>

#include "runtime/navigation/frontier.hpp"
#include "runtime/support/workers.hpp"

namespace sortie::navigation {
namespace {

/// Distances are sums of floats, so a way may come out a little shorter than the straight line that
/// A* takes as its least. The search goes on by this factor, which covers the worst rounding of two
/// thousand legs.
constexpr double kRoundingAllowance = 1 + 0x1p-13;

/// After so many visits, one look round the start is cheaper than a line to each waypoint.
/// That look also lets the landmarks guide the rest of the search.
constexpr std::int64_t kVisitsBeforeLooking = 24;

/// The search runs from the goal to the start, so that it adds lengths in Dijkstra's order.
class SingleSearch {
 public:
  std::int64_t run(Roadmap& map, Vec2d start, Vec2d goal, Waypoint not_this,
                   std::vector<Leg>& legs) {
    for (const Waypoint each : touched_) labels_[each] = {};
    touched_.clear();
    if (labels_.size() < map.waypoints().size()) labels_.resize(map.waypoints().size());
    map_ = &map;
    start_ = start;
    bearings_.reset();
    visits_ = 0;

    const Waypoint first = measure(goal, not_this);
    if (first != kGoal) break_ties(first);
    for (Waypoint at = first; at != kGoal; at = labels_[at].next)
      legs.push_back({at, labels_[at].next, labels_[at].distance});
    if (first != kGoal) map.note_search(visits_, first);
    return visits_;
  }

 private:
  /// Marks an entry of the frontier as a line from the goal, which is tested only if it comes up.
  static constexpr Waypoint kFromGoal = 1U << 31;

  struct Label {
    float distance = INFINITY;  ///< To the goal.
    float rest = -1;            ///< The least that is left to the start. Negative until touched.
    Waypoint next = kGoal;
    bool is_open = false;  ///< The distance has fallen since the last visit.
    bool sees_start = false;
    bool is_on_a_best_way = false;
    bool is_linked = false;
  };

  Label& touch(Waypoint waypoint) {
    Label& label = labels_[waypoint];
    if (label.rest >= 0) return label;
    touched_.push_back(waypoint);
    label.rest = static_cast<float>(length(map_->waypoints().point(waypoint) - start_));
    if (bearings_)
      label.rest = std::max(label.rest, map_->landmarks().least_distance(waypoint, *bearings_));
    return label;
  }

  [[nodiscard]] bool has_line_to_start(Waypoint waypoint) const {
    return map_->clearance().is_clear(start_, map_->waypoints().point(waypoint));
  }

  void look_round_start() {
    map_->waypoints().look_round(start_, list_);
    std::erase_if(list_, [&](Waypoint each) { return !has_line_to_start(each); });
    for (const Waypoint each : list_) touch(each).sees_start = true;
    bearings_ = map_->landmarks().bearings_of(*map_, start_, list_);
  }

  /// Gives its true distance to each waypoint that could be on a shortest way. Returns the first
  /// bend, or `kGoal` if there is no way.
  Waypoint measure(Vec2d goal, Waypoint not_this) {
    const Waypoints& waypoints = map_->waypoints();
    const auto to_goal = [&](Waypoint each) {
      return static_cast<float>(length(goal - waypoints.point(each)));
    };
    frontier_.clear();
    waypoints.look_round(goal, list_);
    for (const Waypoint each : list_) {
      if (waypoints.bend(each).can_be_first_from(goal, map_->clearance().radius()))
        frontier_.push(to_goal(each) + touch(each).rest, each | kFromGoal);
    }

    std::pair<double, Waypoint> best(INFINITY, kGoal);
    while (!frontier_.empty() && frontier_.least_cost() <= best.first * kRoundingAllowance) {
      const Waypoint entry = frontier_.pop().waypoint;
      const Waypoint from = entry & ~kFromGoal;
      Label& label = labels_[from];
      if (entry != from && to_goal(from) <= label.distance &&
          map_->clearance().is_clear(goal, waypoints.point(from))) {
        label.distance = to_goal(from);
        label.next = kGoal;
        label.is_open = true;
      }
      if (!std::exchange(label.is_open, false)) continue;
      if (++visits_ == kVisitsBeforeLooking) look_round_start();
      if (from != not_this &&
          (visits_ < kVisitsBeforeLooking ? has_line_to_start(from) : label.sees_start))
        best = std::min(best, {length(waypoints.point(from) - start_) + label.distance, from});
      follow_roads(from);
    }
    return best.second;
  }

  void follow_roads(Waypoint from) {
    const float distance = labels_[from].distance;
    const std::span<const Roadmap::Road> roads = map_->roads_from(from);
    collider_tests += std::ssize(roads);
    for (const Roadmap::Road road : roads) {
      const float through = distance + road.length;
      if (through >= labels_[road.to].distance) continue;
      Label& label = touch(road.to);
      label.distance = through;
      label.next = from;
      label.is_open = true;
      frontier_.push(through + label.rest, road.to);
    }
  }

  /// Of ways that are equally long, Dijkstra's search keeps the one that it meets first. This plays
  /// its order again, among the waypoints of every shortest way from `first`.
  void break_ties(Waypoint first) {
    const auto leads_to = [&](Waypoint from, Waypoint next, float length) {
      return labels_[next].distance + length == labels_[from].distance;
    };
    const auto link = [&](Waypoint from, Waypoint next) {
      labels_[from].next = next;
      labels_[from].is_linked = true;
      frontier_.push(labels_[from].distance, from);
    };
    frontier_.clear();
    list_.assign(1, first);
    labels_[first].is_on_a_best_way = true;
    while (!list_.empty()) {
      const Waypoint from = list_.back();
      list_.pop_back();
      if (labels_[from].next == kGoal) link(from, kGoal);
      for (const Roadmap::Road road : map_->roads_from(from)) {
        if (leads_to(from, road.to, road.length) &&
            !std::exchange(labels_[road.to].is_on_a_best_way, true))
          list_.push_back(road.to);
      }
    }
    while (!labels_[first].is_linked) {
      const Waypoint next = frontier_.pop().waypoint;
      for (const Roadmap::Road road : map_->roads_from(next)) {
        const Label& label = labels_[road.to];
        if (label.is_on_a_best_way && !label.is_linked && leads_to(road.to, next, road.length))
          link(road.to, next);
      }
    }
  }

  Roadmap* map_ = nullptr;
  Vec2d start_;
  std::optional<Landmarks::Bearings> bearings_;
  std::vector<Label> labels_;  ///< By waypoint. Only those in `touched_` are in use.
  std::vector<Waypoint> touched_;
  std::vector<Waypoint> list_;
  Frontier frontier_;
  std::int64_t visits_ = 0;
};

}  // namespace

std::int64_t find_single_way(Roadmap& map, Vec2d start, Vec2d goal, Waypoint not_this,
                             std::vector<Leg>& legs) {
  return per_thread<SingleSearch>().run(map, start, goal, not_this, legs);
}

}  // namespace sortie::navigation
