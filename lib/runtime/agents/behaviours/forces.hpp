#pragma once

#include <algorithm>

#include "load/scene/component_type.hpp"

// What several behaviours share. `toward` is the way from the agent to a point.

namespace sortie::scene {

/// The way that a body moves, or faces if it is at rest.
inline Vec2 course_of(const Body& body) {
  const float speed = length(body.velocity);
  return speed > 0 ? body.velocity / speed : body.heading;
}

inline Vec2 to_target(const Situation& now) { return now.target.position - now.self.position; }

inline Vec2 seek_force(const Situation& now, Vec2 toward) {
  return normalized(toward) * now.traits.max_speed - now.velocity;
}

inline Vec2 arrive_force(const Situation& now, Vec2 toward, float deceleration) {
  const float speed = std::min(length(toward) / (0.3F * deceleration), now.traits.max_speed);
  return normalized(toward) * speed - now.velocity;
}

/// The way to where the target will be by the time that the two could meet.
inline Vec2 to_predicted_target(const Situation& now) {
  const float closing = now.traits.max_speed + length(now.target.velocity);
  if (closing == 0) return to_target(now);
  return to_target(now) + now.target.velocity * (length(to_target(now)) / closing);
}

/// How far an agent looks for walls and obstacles, beyond its own radius.
inline double look_ahead(const Reading& reading, std::string_view field) {
  return reading.fields[field].number(reading.traits.max_speed * 0.5);
}

/// Warns if a component that arrives is too stiff ever to rest.
void check_arrival(const Reading& reading, const Component& component);

}  // namespace sortie::scene
