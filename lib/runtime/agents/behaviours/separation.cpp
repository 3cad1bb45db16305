#include "runtime/agents/behaviours/forces.hpp"

namespace sortie::scene {

void load_separation(const Reading& /*reading*/, Component& component) {
  component.behaviour = steering_by([](const Situation& now) {
    // Exactly in line, a push straight back would hold two agents face to face for ever.
    constexpr float kVeer = 0.001F;
    const Vec2 push = now.neighbours.repulsion;
    const bool is_head_on = cross(push, now.self.velocity) == 0 && dot(push, now.self.velocity) < 0;
    return is_head_on ? push + Vec2{push.y, -push.x} * kVeer : push;
  });
}

}  // namespace sortie::scene
