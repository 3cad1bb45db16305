#include "runtime/agents/behaviours/forces.hpp"

namespace sortie::scene {

void load_flee(const Reading& reading, Component& component) {
  const double radius = reading.fields["radius"].number(kUnlimited);
  component.behaviour = steering_by([radius](const Situation& now) {
    return length(to_target(now)) > radius ? Vec2{} : seek_force(now, -to_target(now));
  });
}

}  // namespace sortie::scene
