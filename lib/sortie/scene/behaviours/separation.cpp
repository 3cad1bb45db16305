#include "sortie/scene/behaviours/forces.hpp"

namespace sortie::scene {

void load_separation(const Reading& /*reading*/, Component& component) {
  component.behaviour = steering_by([](const Situation& now) { return now.neighbours.repulsion; });
}

}  // namespace sortie::scene
