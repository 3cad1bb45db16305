// Reynolds's forces towards and away from a point.
#include "runtime/scene/behaviours/component_type.hpp"

namespace sortie::scene {
namespace {

Vec2 arrive_force(const Situation& now, Vec2 toward, float deceleration) {
  const float speed = std::min(length(toward) / (0.3F * deceleration), now.traits.max_speed);
  return normalized(toward) * speed - now.velocity;
}

/// The way to where the target will be by the time that the two could meet.
Vec2 to_predicted_target(const Situation& now) {
  const float closing = now.traits.max_speed + length(now.target.velocity);
  if (closing == 0) return to_target(now);
  return to_target(now) + now.target.velocity * (length(to_target(now)) / closing);
}

/// Flees from the point that `kToThreat` leads to, while the target is within `radius`.
template <Vec2 (*kToThreat)(const Situation&)>
void make_flight(const ComponentDef& def, Component& component) {
  const double radius = def.fields.number_or("radius", kUnlimited);
  component.behaviour = steering_by([radius](const Situation& now) {
    return length(to_target(now)) > radius ? Vec2{} : seek_force(now, -kToThreat(now));
  });
}

void make_arrive(const ComponentDef& def, Component& component) {
  const float deceleration = def.fields.real("deceleration");
  component.behaviour = steering_by([deceleration](const Situation& now) {
    return arrive_force(now, to_target(now), deceleration);
  });
}

constexpr auto kSeek = [](const Situation& now) { return seek_force(now, to_target(now)); };

constexpr auto kPursuit = [](const Situation& now) {
  const Vec2 course = course_of(now.self);
  const bool is_head_on =
      dot(to_target(now), course) > 0 && dot(course, course_of(now.target)) < -0.95F;
  return seek_force(now, is_head_on ? to_target(now) : to_predicted_target(now));
};

void make_wander(const ComponentDef& def, Component& component) {
  const float radius = def.fields.real("radius");
  const float jitter = def.fields.real("jitter");
  const float distance = def.fields.real("distance");
  component.has_memory = true;
  component.behaviour = steering_by([=](const Situation& now) {
    Vec2& point = now.memory.first;
    if (point == Vec2{}) point = {radius, 0};
    const Vec2 draw{now.random.signed_unit(), now.random.signed_unit()};
    point = normalized(point + draw * jitter) * radius;
    return seek_force(now, turned(Vec2{distance + point.x, point.y}, now.self.heading));
  });
}

void make_follow_path(const ComponentDef& def, Component& component) {
  const float near = def.fields.real("waypoint_radius");
  const float deceleration = def.fields.real("deceleration");
  const bool loops = def.fields.boolean("loop");
  if (const auto points = def.fields.polyline("points"); points->size() > 0) {
    // Round a loop it never gets there.
    const Body end{.position = narrow((*points)[points->size() - 1])};
    component.goal = {{.place = end}, loops ? -double{kUnlimited} : 0};
  }
  component.has_memory = true;
  component.behaviour =
      steering_by([=, route = def.fields.polyline("points")](const Situation& now) {
        const Vec2 at = now.self.position;
        const auto size = static_cast<std::int32_t>(route->size());
        std::int32_t& next = now.memory.count;
        Vec2& leg_start = now.memory.first;
        if (!now.memory.flag) leg_start = at;
        now.memory.flag = true;
        const auto is_last = [&] { return !loops && next == size - 1; };
        const auto waypoint = [&] { return narrow((*route)[next]); };
        for (std::int32_t passed = 0; passed < size && !is_last(); ++passed) {
          const Vec2 beyond = at - waypoint();
          if (length(beyond) > near && dot(beyond, waypoint() - leg_start) < 0) break;
          leg_start = waypoint();
          next = (next + 1) % size;
        }
        return is_last() ? arrive_force(now, waypoint() - at, deceleration)
                         : seek_force(now, waypoint() - at);
      });
}

}  // namespace

std::vector<ComponentType> steering_types() {
  return {{"seek", Drive::force, heading_for_target(always(kSeek))},
          {"flee", Drive::force, make_flight<to_target>},
          {"arrive", Drive::force, heading_for_target(make_arrive)},
          {"pursuit", Drive::force, heading_for_target(always(kPursuit))},
          {"evade", Drive::force, make_flight<to_predicted_target>},
          {"wander", Drive::force, make_wander},
          {"follow_path", Drive::force, make_follow_path}};
}

std::vector<ComponentType> component_types() {
  std::vector<ComponentType> all;
  for (const auto family : {mover_types, formation_types, intent_types, steering_types,
                            flocking_types, avoidance_types}) {
    for (ComponentType& type : family()) all.push_back(std::move(type));
  }
  return all;
}

}  // namespace sortie::scene
