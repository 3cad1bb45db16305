#include "runtime/agents/behaviours/forces.hpp"

namespace sortie::scene {

void load_cohesion(const Reading& /*reading*/, Component& component) {
  component.behaviour = steering_by([](const Situation& now) {
    // The sum of the offsets points at the neighbours' centre, and seek needs no more.
    return now.neighbours.count == 0 ? Vec2{} : normalized(seek_force(now, now.neighbours.offset));
  });
}

}  // namespace sortie::scene
