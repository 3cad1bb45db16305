#include "runtime/agents/behaviours/forces.hpp"

namespace sortie::scene {

void load_pursuit(const Reading& /*reading*/, Component& component) {
  component.behaviour = steering_by([](const Situation& now) {
    const Vec2 course = course_of(now.self);
    const bool is_head_on =
        dot(to_target(now), course) > 0 && dot(course, course_of(now.target)) < -0.95F;
    return seek_force(now, is_head_on ? to_target(now) : to_predicted_target(now));
  });
}

}  // namespace sortie::scene
