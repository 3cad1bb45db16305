#include "runtime/agents/behaviours/component_type.hpp"

namespace sortie::scene {

std::vector<ComponentType> flocking_types() {
  const auto separation = [](const Situation& now) {
    // Exactly in line, a push straight back would hold two agents face to face for ever.
    constexpr float kVeer = 0.001F;
    const Vec2 push = now.neighbours.repulsion;
    const bool is_head_on = cross(push, now.self.velocity) == 0 && dot(push, now.self.velocity) < 0;
    return is_head_on ? push + Vec2{push.y, -push.x} * kVeer : push;
  };
  const auto alignment = [](const Situation& now) {
    if (now.neighbours.count == 0) return Vec2{};
    return now.neighbours.course / static_cast<float>(now.neighbours.count) - course_of(now.self);
  };
  const auto cohesion = [](const Situation& now) {
    // The sum of the offsets points at the neighbours' centre, and seek needs no more.
    return now.neighbours.count == 0 ? Vec2{} : normalized(seek_force(now, now.neighbours.offset));
  };
  return {{"separation", Drive::force, always(separation)},
          {"alignment", Drive::force, always(alignment)},
          {"cohesion", Drive::force, always(cohesion)}};
}

}  // namespace sortie::scene
