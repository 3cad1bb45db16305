#include "runtime/navigation/flow.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <utility>

#include "runtime/navigation/frontier.hpp"
#include "runtime/support/workers.hpp"

namespace sortie::navigation {
namespace {

struct FlowBuffers {
  Frontier frontier;
  std::vector<Waypoint> in_view;
  std::vector<std::pair<double, Waypoint>> choices;
};

}  // namespace

void Flow::follow(Roadmap& map, Vec2d target) {
  const Vec2d before = std::exchange(target_, target);
  if (!std::exchange(has_goal_, true) || before == target) {
    if (std::exchange(is_exact_, true)) return;
    goal_ = map.nearest_in(region_, goal_found_for_ = target);
    travelled_ = searched_at_ = 0;
    ++version_;
    if (has_table()) fill_table(map);
    return;
  }
  if (!has_table()) fill_table(map);
  is_exact_ = false;

  const Vec2d old_goal = goal_;
  if (map.clearance().is_clear(goal_, target)) {
    goal_ = goal_found_for_ = target;
  } else if (length(target - goal_found_for_) > length(goal_found_for_ - goal_) / 8) {
    goal_ = map.nearest_in(region_, goal_found_for_ = target);
  }
  travelled_ += length(goal_ - old_goal);

  // As in a binary counter, a search that reaches twice as far comes half as often.
  const double unit = std::max(map.clearance().radius() / 2, map.clearance().slack() * 500);
  const auto units = [&](double distance) {
    return static_cast<std::uint64_t>(std::min(distance / unit, 0x1p60));
  };
  const std::uint64_t changed = units(travelled_) ^ units(searched_at_);
  if (changed == 0) return;
  constexpr double kReachInUnits = 32;
  const double lag = travelled_ - std::exchange(searched_at_, travelled_);
  fill_table(
      map, static_cast<float>(kReachInUnits * unit * static_cast<double>(std::bit_floor(changed))),
      static_cast<float>(lag));
}

void Flow::forget() {
  legs_ = std::vector<Leg>();
  distance_ = std::vector<float>();
  next_ = std::vector<Waypoint>();
  last_leg_ = {};
  visits_ = 0;
  has_goal_ = is_exact_ = false;
}

void Flow::fill_table(Roadmap& map, float reach, float lag) {
  const Waypoints& waypoints = map.waypoints();
  legs_ = std::vector<Leg>();
  distance_.resize(waypoints.size());
  next_.resize(waypoints.size());
  for (float& distance : distance_) distance = distance + lag <= reach ? INFINITY : distance + lag;
  collider_tests += waypoints.size() / 16;

  Frontier& frontier = per_thread<FlowBuffers>().frontier;
  std::vector<Waypoint>& in_view = per_thread<FlowBuffers>().in_view;
  frontier.clear();
  const auto offer = [&](Waypoint waypoint, float distance, Waypoint next) {
    distance_[waypoint] = distance;
    next_[waypoint] = next;
    frontier.push(distance, waypoint);
  };
  waypoints.look_round(goal_, in_view);
  for (const Waypoint waypoint : in_view) {
    const Bend& bend = waypoints.bend(waypoint);
    if (bend.can_be_first_from(goal_, map.clearance().radius()) &&
        map.clearance().is_clear(goal_, bend.point))
      offer(waypoint, static_cast<float>(length(goal_ - bend.point)), kGoal);
  }
  while (!frontier.empty() && frontier.least_cost() <= reach) {
    const Frontier::Entry entry = frontier.pop();
    const Waypoint from = entry.waypoint;
    if (entry.cost > distance_[from]) continue;
    const std::span<const Roadmap::Road> roads = map.roads_from(from);
    collider_tests += std::ssize(roads);
    for (const Roadmap::Road road : roads) {
      if (const float through = distance_[from] + road.length; through < distance_[road.to])
        offer(road.to, through, from);
    }
  }
}

const Leg& Flow::leg_from(Waypoint waypoint) const {
  if (last_leg_.from != waypoint)
    last_leg_ = *std::ranges::lower_bound(legs_, waypoint, {}, &Leg::from);
  return last_leg_;
}

std::optional<Waypoint> Flow::first_from(Roadmap& map, Vec2d point, Waypoint not_this) {
  const Waypoints& waypoints = map.waypoints();
  if (!has_table() && visits_ > waypoints.size() / 2) fill_table(map);
  if (!has_table()) {
    const std::size_t known = legs_.size();
    visits_ += 1 + find_single_way(map, point, goal_, not_this, legs_);
    if (legs_.size() == known) return {};
    const Waypoint first = legs_[known].from;
    std::ranges::sort(legs_, {}, &Leg::from);
    legs_.erase(std::unique(legs_.begin(), legs_.end(),
                            [](const Leg& a, const Leg& b) { return a.from == b.from; }),
                legs_.end());
    return first;
  }

  auto& [frontier, in_view, choices] = per_thread<FlowBuffers>();
  waypoints.look_round(point, in_view);
  choices.clear();
  for (const Waypoint waypoint : in_view) {
    if (waypoint != not_this && leads_on_from(waypoint))
      choices.emplace_back(length(waypoints.point(waypoint) - point) + distance_[waypoint],
                           waypoint);
  }
  std::ranges::make_heap(choices, std::greater());
  for (; !choices.empty(); choices.pop_back()) {
    std::ranges::pop_heap(choices, std::greater());
    const Waypoint waypoint = choices.back().second;
    if (map.clearance().is_clear(point, waypoints.point(waypoint))) return waypoint;
  }
  return {};
}

}  // namespace sortie::navigation
