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
constexpr std::int64_t kVisitsBeforeLooking = 48;

/// The search runs from the goal to the start, so that it adds lengths in Dijkstra's order.
class SingleSearch {
 public:
  std::int64_t run(Roadmap& map, Vec2d start, Vec2d goal, Waypoint not_this,
                   std::vector<Leg>& legs) {
    for (const Waypoint each : touched_) labels_[each] = {};
    touched_.clear();
    if (labels_.size() < map.waypoints().size()) labels_.resize(map.waypoints().size());
    visits_ = 0;

    const Waypoint first = measure(map, start, goal, not_this);
    if (first != kGoal) break_ties(map, first);
    for (Waypoint at = first; at != kGoal; at = labels_[at].next)
      legs.push_back({at, labels_[at].next, labels_[at].distance});
    if (first != kGoal) map.note_search(visits_, first);
    return visits_;
  }

 private:
  /// Marks an entry of the frontier as a line from the goal, which is tested only if it comes up.
  static constexpr Waypoint kFromGoal = 1U << 31;

  struct Label {
    float distance = INFINITY;
    Waypoint next = kGoal;
    bool is_touched = false;
    bool sees_start = false;
    bool is_on_a_best_way = false;
    bool is_linked = false;
  };

  Label& touch(Waypoint waypoint) {
    if (!std::exchange(labels_[waypoint].is_touched, true)) touched_.push_back(waypoint);
    return labels_[waypoint];
  }

  /// Gives its true distance to each waypoint that could be on a shortest way. Returns the first
  /// bend, or `kGoal` if there is no way.
  Waypoint measure(Roadmap& map, Vec2d start, Vec2d goal, Waypoint not_this) {
    const Waypoints& waypoints = map.waypoints();
    const Clearance& clearance = map.clearance();
    std::optional<Landmarks::Bearings> bearings;
    const auto offer = [&](Waypoint waypoint, float distance, Waypoint mark) {
      double rest = length(waypoints.point(waypoint) - start);
      if (bearings)
        rest = std::max<double>(rest, map.landmarks().least_distance(waypoint, *bearings));
      frontier_.push(rest + distance, waypoint | mark, distance);
    };
    const auto sees_start = [&](Waypoint each) {
      return clearance.is_clear(start, waypoints.point(each));
    };
    frontier_.clear();
    waypoints.look_round(goal, list_);
    for (const Waypoint each : list_) {
      if (waypoints.bend(each).can_be_first_from(goal, clearance.radius()))
        offer(each, static_cast<float>(length(goal - waypoints.point(each))), kFromGoal);
    }

    std::pair<double, Waypoint> best(INFINITY, kGoal);
    while (!frontier_.empty() && frontier_.least_cost() <= best.first * kRoundingAllowance) {
      const auto [cost, entry, distance] = frontier_.pop();
      const Waypoint from = entry & ~kFromGoal;
      if (distance > labels_[from].distance) continue;
      if (entry != from) {
        if (!clearance.is_clear(goal, waypoints.point(from))) continue;
        touch(from).distance = distance;
        labels_[from].next = kGoal;
      }
      if (++visits_ == kVisitsBeforeLooking) {
        waypoints.look_round(start, list_);
        std::erase_if(list_, [&](Waypoint each) { return !sees_start(each); });
        for (const Waypoint each : list_) touch(each).sees_start = true;
        bearings = map.landmarks().bearings_of(map, start, list_);
      }
      if (from != not_this &&
          (visits_ < kVisitsBeforeLooking ? sees_start(from) : labels_[from].sees_start))
        best = std::min(best, {length(waypoints.point(from) - start) + distance, from});

      const std::span<const Roadmap::Road> roads = map.roads_from(from);
      collider_tests += std::ssize(roads);
      for (const Roadmap::Road road : roads) {
        const float through = distance + road.length;
        if (through >= labels_[road.to].distance) continue;
        touch(road.to).distance = through;
        labels_[road.to].next = from;
        offer(road.to, through, 0);
      }
    }
    return best.second;
  }

  /// Of ways that are equally long, Dijkstra's search keeps the one that it meets first. This plays
  /// its order again, among the waypoints of every shortest way from `first`.
  void break_ties(Roadmap& map, Waypoint first) {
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
      for (const Roadmap::Road road : map.roads_from(from)) {
        if (leads_to(from, road.to, road.length) &&
            !std::exchange(labels_[road.to].is_on_a_best_way, true))
          list_.push_back(road.to);
      }
    }
    while (!labels_[first].is_linked) {
      const Waypoint next = frontier_.pop().waypoint;
      for (const Roadmap::Road road : map.roads_from(next)) {
        const Label& label = labels_[road.to];
        if (label.is_on_a_best_way && !label.is_linked && leads_to(road.to, next, road.length))
          link(road.to, next);
      }
    }
  }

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
