#include "runtime/scene/navigator.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "runtime/scene/motion.hpp"

namespace sortie::scene {
namespace {

using navigation::kGoal;
using navigation::Waypoint;

// While its target moves, an agent that is on course looks for a short cut, and for a whole new
// way, once in so many ticks.
constexpr std::uint64_t kTicksBetweenLooks = 8;
constexpr std::uint64_t kTicksBetweenChoices = 64;
constexpr std::int64_t kTicksToKeepAnIdleRoute = 600;

/// The greatest speed from which it can still stop within `distance`.
double braking_speed(const Step& step, const AgentDef& def, Row row, double distance) {
  const double dt = step.model.dt;
  const double speed = length(step.state.eased[row]);
  if (def.delays_intent)
    distance =
        std::max(0.0, distance - length(step.state.intent[row]) * def.traits.move_speed * dt);
  if (def.acceleration > 0) {
    const double half_step = def.acceleration * dt / 2;
    return std::min(distance / dt,
                    std::sqrt(2 * def.acceleration * distance + half_step * half_step) - half_step);
  }
  if (def.smoothing > 0)
    return std::max(0.0, distance / dt - speed * (1 - def.smoothing) / def.smoothing);
  return distance / dt;
}

void navigate(const Step& step, const AgentDef& def, const Component& component, Row row) {
  State& state = step.state;
  Navigator navigator(step, row, *component.target);
  const double stop = component.goal->within;
  const Row target = state.find(component.target->agent);
  const double touching =
      def.traits.radius + (target == kNone ? 0 : step.model.defs[state.def[target]].traits.radius);
  state.wayfinding[row].has_no_way = navigator.shortfall() > stop + 1.5 * touching + 1e-3;

  const Vec2 at = state.body[row].position;
  const double rounding = (std::abs(at.x) + std::abs(at.y)) * 2e-7;
  const double left = navigator.remaining() - std::max(0.0, stop - navigator.shortfall());
  state.wayfinding[row].left = static_cast<float>(left);
  const double full = double{def.traits.move_speed} * step.model.dt;
  const double stride =
      left <= rounding ? 0 : std::min(full, braking_speed(step, def, row, left) * step.model.dt);
  const Vec2d move = navigator.advance(stride);
  state.memory[state.memory_at[row] + component.memory_at].second =
      full > 0 ? narrow(move / full) : Vec2{};
}

}  // namespace

navigation::Roadmap& roadmap_for(const Step& step, float radius) {
  auto& maps = step.state.routes.get().roadmaps;
  navigation::Roadmap& map =
      maps.try_emplace(radius, step.model.colliders, radius, step.model.limits()).first->second;
  map.watch([&step] { step.count_tests("the path searches"); });
  return map;
}

Navigator::Navigator(const Step& step, Row row, const Target& target)
    : step_(step),
      row_(row),
      wayfinding_(step.state.wayfinding[row]),
      position_(widen(step.state.body[row].position)),
      from_(position_),
      target_(widen(position_of(target, step.state).value_or(Vec2{}))),
      goal_(target_) {
  if (!step.model.colliders->all().empty())
    find_way(target, step.model.defs[step.state.def[row]].traits.radius);
  if (flow_ == nullptr) wayfinding_ = {};
  if (step.model.bounds && wayfinding_.waypoint == kGoal) goal_ = step.model.limits().clamp(goal_);
  remaining_ = length(point_of(wayfinding_.waypoint) - position_) +
               (wayfinding_.waypoint == kGoal ? 0 : flow_->distance_from(wayfinding_.waypoint));
  shortfall_ = length(target_ - goal_);
  step.count_tests("the path searches");
}

void Navigator::find_way(const Target& target, float radius) {
  State& state = step_.state;
  Routes& routes = state.routes.get();
  const Route::Purpose purpose{radius, target.agent, target.place.position.x,
                               target.place.position.y};
  const bool has_route =
      wayfinding_.route != Wayfinding::kNoRoute && routes.all[wayfinding_.route].purpose == purpose;
  if (routes.sight_lines.size() <= row_) routes.sight_lines.resize(state.rows());
  navigation::SightLine& line = routes.sight_lines[row_];
  if (!has_route && line.covers(radius, position_, target_)) return;
  map_ = &roadmap_for(step_, radius);
  if (!has_route && line.try_to_cover(map_->clearance(), radius, position_, target_)) return;

  const bool has_strayed =
      !has_route || length(position_ - widen(wayfinding_.expected)) > map_->clearance().slack();
  if (has_strayed) from_ = map_->freed(position_);
  if (has_route) open_route();

  const std::uint64_t turn = static_cast<std::uint64_t>(state.tick) + state.key[row_];
  const bool is_new = has_route && wayfinding_.version != flow_->version();
  const bool is_unsure = has_strayed || !flow_->is_exact();
  const bool looks = has_strayed || is_new || wayfinding_.waypoint == kGoal ||
                     (is_unsure && turn % kTicksBetweenLooks == 0);
  if (looks && sees(target_)) {
    goal_ = target_;
    flow_ = nullptr;
    return;
  }
  if (has_route) {
    const Waypoint old = wayfinding_.waypoint;
    if (!is_new && !(is_unsure && turn % kTicksBetweenChoices == 0) && keep_course(looks)) return;
    // One that stands at the end of a way that has gone out of date must not choose it again.
    const bool is_on_it =
        old != kGoal && length(point_of(old) - from_) <= map_->clearance().slack();
    if (choose_course(is_on_it ? old : kGoal)) return;
  }
  join_route(purpose);
  if (flow_ == nullptr || !choose_course(kGoal)) {
    goal_ = map_->press_towards(from_, target_);
    flow_ = nullptr;
  }
}

void Navigator::join_route(const Route::Purpose& purpose) {
  flow_ = nullptr;
  const navigation::Region region = map_->region_at(from_);
  if (region == navigation::kNoRegion) return;
  Routes& routes = step_.state.routes.get();
  const auto [first, end] = routes.index.equal_range(purpose);
  auto entry = std::find_if(first, end, [&](const auto& each) {
    return map_->is_same_region(region, routes.all[each.second].flow.region());
  });
  if (entry == end) {
    entry = routes.index.emplace(purpose, static_cast<std::uint32_t>(routes.all.size()));
    routes.all.push_back({purpose, navigation::Flow(region)});
  }
  wayfinding_.route = entry->second;
  open_route();
}

void Navigator::open_route() {
  Route& route = step_.state.routes.get().all[wayfinding_.route];
  if (std::exchange(route.used_at, step_.state.tick) != step_.state.tick)
    route.flow.follow(*map_, target_);
  flow_ = &route.flow;
  goal_ = flow_->goal();
}

/// False if its waypoint is of no more use.
bool Navigator::keep_course(bool looks) {
  Waypoint& waypoint = wayfinding_.waypoint;
  if (waypoint != kGoal && !flow_->leads_on_from(waypoint)) return false;
  if (!looks) return true;
  bool has_seen = false;
  while (waypoint != kGoal && sees(point_of(flow_->after(waypoint)))) {
    waypoint = flow_->after(waypoint);
    has_seen = true;
    if (waypoint != kGoal && !flow_->leads_on_from(waypoint)) return false;
  }
  return has_seen || sees(point_of(waypoint));
}

bool Navigator::choose_course(Waypoint not_this) {
  const std::optional<Waypoint> first =
      sees(goal_) ? kGoal : flow_->first_from(*map_, from_, not_this);
  wayfinding_.waypoint = first.value_or(kGoal);
  wayfinding_.version = flow_->version();
  return first.has_value();
}

Vec2d Navigator::advance(double stride) {
  Vec2d at = position_;
  for (;;) {
    const Vec2d point = point_of(wayfinding_.waypoint);
    const double distance = length(point - at);
    const bool passes = distance <= stride;
    const Vec2d next = passes ? point : at + (point - at) * (stride / distance);
    // A move is straight, so past a waypoint it goes only as far as it cuts no corner.
    if (at != position_ && !sees(next)) break;
    at = next;
    if (!passes || wayfinding_.waypoint == kGoal) break;
    stride -= distance;
    const Waypoint after = flow_->after(wayfinding_.waypoint);
    if (after != kGoal && !flow_->leads_on_from(after)) break;
    wayfinding_.waypoint = after;
  }
  wayfinding_.expected = narrow(at);
  return at - position_;
}

void find_ways(const Step& step) {
  if (!step.model.has_navigation) return;
  State& state = step.state;
  collider_tests = 0;
  for (const Chunk& chunk : step.plan.chunks()) {
    for (const Batch& batch : chunk.steered) {
      const AgentDef& def = *batch.def;
      if (def.navigators == 0) continue;
      for (Row row = chunk.first + batch.first; row < chunk.first + batch.end; ++row) {
        for (ComponentSet rest = state.active[row] & def.navigators; rest != 0; rest &= rest - 1) {
          navigate(step, def, def.components[std::countr_zero(rest)], row);
        }
      }
    }
  }
  if (state.tick % kTicksToKeepAnIdleRoute != 0 || step.model.colliders->all().empty()) return;
  for (Route& route : state.routes.get().all) {
    if (route.used_at < state.tick - kTicksToKeepAnIdleRoute) route.flow.forget();
  }
}

}  // namespace sortie::scene
