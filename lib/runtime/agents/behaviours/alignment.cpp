#include "runtime/agents/behaviours/forces.hpp"

namespace sortie::scene {

void load_alignment(const Reading& /*reading*/, Component& component) {
  component.behaviour = steering_by([](const Situation& now) {
    if (now.neighbours.count == 0) return Vec2{};
    return now.neighbours.course / static_cast<float>(now.neighbours.count) - course_of(now.self);
  });
}

}  // namespace sortie::scene
