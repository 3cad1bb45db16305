#include "runtime/navigation/flow.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <utility>

namespace sortie::navigation {

void Flow::follow(const Roadmap& map, Vec2d target, SearchScratch& scratch) {
  const Vec2d before = std::exchange(target_, target);
  if (distance_.empty() || before == target) {
    if (std::exchange(is_exact_, true)) return;
    goal_ = map.nearest_in(region_, goal_found_for_ = target, scratch);
    travelled_ = searched_at_ = 0;
    ++version_;
    return search(map, INFINITY, 0, scratch);
  }
  is_exact_ = false;

  const Vec2d old_goal = goal_;
  if (map.clearance().is_clear(goal_, target)) {
    goal_ = goal_found_for_ = target;
  } else if (length(target - goal_found_for_) > length(goal_found_for_ - goal_) / 8) {
    goal_ = map.nearest_in(region_, goal_found_for_ = target, scratch);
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
  search(map,
         static_cast<float>(kReachInUnits * unit * static_cast<double>(std::bit_floor(changed))),
         static_cast<float>(lag), scratch);
}

void Flow::search(const Roadmap& map, float reach, float lag, SearchScratch& scratch) {
  const std::span<const Vec2d> points = map.waypoints();
  distance_.resize(points.size());
  next_.resize(points.size());
  for (float& distance : distance_) distance = distance + lag <= reach ? INFINITY : distance + lag;
  collider_tests += std::ssize(points) / 16;

  auto& queue = scratch.queue;
  queue.clear();
  const auto offer = [&](Waypoint waypoint, float distance, Waypoint next) {
    distance_[waypoint] = distance;
    next_[waypoint] = next;
    queue.emplace_back(distance, waypoint);
    std::ranges::push_heap(queue, std::greater());
  };
  map.look_round(goal_, scratch);
  for (const Waypoint waypoint : scratch.in_view) {
    if (!map.can_bend_at(waypoint, goal_) || !map.clearance().is_clear(goal_, points[waypoint]))
      continue;
    offer(waypoint, static_cast<float>(length(goal_ - points[waypoint])), kGoal);
  }
  while (!queue.empty() && queue.front().first <= reach) {
    std::ranges::pop_heap(queue, std::greater());
    const auto [distance, from] = queue.back();
    queue.pop_back();
    if (distance > distance_[from]) continue;
    collider_tests += std::ssize(map.roads_from(from));
    for (const Roadmap::Road road : map.roads_from(from)) {
      if (const float through = distance_[from] + road.length; through < distance_[road.to])
        offer(road.to, through, from);
    }
  }
}

std::optional<Waypoint> Flow::first_from(const Roadmap& map, Vec2d point, Waypoint not_this,
                                         SearchScratch& scratch) const {
  const std::span<const Vec2d> points = map.waypoints();
  map.look_round(point, scratch);
  auto& queue = scratch.queue;
  queue.clear();
  for (const Waypoint waypoint : scratch.in_view) {
    if (waypoint == not_this || !leads_on_from(waypoint)) continue;
    queue.emplace_back(length(points[waypoint] - point) + distance_[waypoint], waypoint);
  }
  std::ranges::make_heap(queue, std::greater());
  for (; !queue.empty(); queue.pop_back()) {
    std::ranges::pop_heap(queue, std::greater());
    if (map.clearance().is_clear(point, points[queue.back().second])) return queue.back().second;
  }
  return {};
}

}  // namespace sortie::navigation
