#include <fmt/core.h>

#include "load/scene/codes.hpp"
#include "runtime/agents/behaviours/forces.hpp"

namespace sortie::scene {

void check_arrival(const Reading& reading, const Component& component) {
  const double gain = component.weight / (reading.model.tick_rate * reading.traits.mass);
  if (gain < 2) return;
  reading.report(
      code::kArriveJitter, "weight",
      fmt::format("weight * dt / mass is {:.3g}, so the agent never comes to rest", gain),
      fmt::format("keep the weight below {:.4g}", component.weight * 2 / gain));
}

void load_arrive(const Reading& reading, Component& component) {
  check_arrival(reading, component);
  const float deceleration = reading.fields.real("deceleration");
  component.behaviour = steering_by([deceleration](const Situation& now) {
    return arrive_force(now, to_target(now), deceleration);
  });
}

}  // namespace sortie::scene
