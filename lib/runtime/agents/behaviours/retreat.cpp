#include "runtime/agents/behaviours/forces.hpp"

namespace sortie::scene {

void load_retreat(const Reading& /*reading*/, Component& component) {
  component.behaviour =
      steering_by([](const Situation& now) { return -normalized(to_target(now)); });
}

}  // namespace sortie::scene
