#include "runtime/agents/behaviours/forces.hpp"

namespace sortie::scene {

void load_seek(const Reading& /*reading*/, Component& component) {
  component.behaviour =
      steering_by([](const Situation& now) { return seek_force(now, to_target(now)); });
}

}  // namespace sortie::scene
