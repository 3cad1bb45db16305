#include "runtime/agents/behaviours/forces.hpp"

namespace sortie::scene {

void load_wall_avoidance(const Reading& reading, Component& component) {
  const double reach = look_ahead(reading, "feeler_length");
  component.behaviour = steering_by([reach, terrain = reading.model.terrain](const Situation& now) {
    constexpr double kDiagonal = 0.70710678118654752;
    const Vec2d course = widen(course_of(now.self));
    const double front = now.traits.radius + reach;
    const double side = (now.traits.radius + reach / 2) * kDiagonal;
    Vec2d force;
    for (const Vec2d local : {Vec2d{front, 0}, Vec2d{side, side}, Vec2d{side, -side}}) {
      if (const auto contact =
              terrain->first_wall(widen(now.self.position), turned(local, course))) {
        force += contact->normal * ((1 - contact->share) * length(local));
      }
    }
    return narrow(force);
  });
}

}  // namespace sortie::scene
