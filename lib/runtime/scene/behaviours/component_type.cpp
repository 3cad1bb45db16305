#include "runtime/scene/behaviours/component_type.hpp"

namespace sortie::scene {

std::vector<ComponentType> component_types() {
  std::vector<ComponentType> all;
  for (const auto family : {mover_types, formation_types, intent_types, steering_types,
                            flocking_types, avoidance_types}) {
    for (ComponentType& type : family()) all.push_back(std::move(type));
  }
  return all;
}

}  // namespace sortie::scene
