#include "runtime/agents/behaviours/forces.hpp"

namespace sortie::scene {

void load_wander(const Reading& reading, Component& component) {
  const float radius = reading.fields.real("radius");
  const float jitter = reading.fields.real("jitter");
  const float distance = reading.fields.real("distance");
  component.has_memory = true;
  component.behaviour = steering_by([=](const Situation& now) {
    Vec2& point = now.memory.first;
    if (point == Vec2{}) point = {radius, 0};
    const Vec2 draw{now.random.signed_unit(), now.random.signed_unit()};
    point = normalized(point + draw * jitter) * radius;
    return seek_force(now, turned(Vec2{distance + point.x, point.y}, now.self.heading));
  });
}

}  // namespace sortie::scene
