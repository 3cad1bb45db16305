#include "runtime/scene/behaviours/intents.hpp"

#include "runtime/scene/behaviours/component_type.hpp"

namespace sortie::scene {

namespace {

using Parameters = IntentParameters<OneValue>;
enum class Side { automatic, clockwise, counter_clockwise };

void make_flank(const ComponentDef& def, Component& component) {
  const ComponentFields& fields = def.fields;
  const auto side = static_cast<Side>(fields.choice("flank_side"));
  const float intensity = fields.real("flank_intensity");
  const float smoothness = fields.real("target_lock_smoothness");
  const double desired = fields.number("desired_distance");
  const double bias = fields.number("auto_side_bias");
  const double hold = side == Side::automatic ? fields.number("auto_side_hold") : 0;
  component.steer_rows = flank_target;
  component.parameters = std::make_shared<Parameters>(
      Parameters{.intensity = side == Side::counter_clockwise ? -intensity : intensity,
                 .lock_smoothness = smoothness,
                 .desired_distance = desired,
                 .min_engage_distance = fields.number("min_engage_distance"),
                 .max_engage_distance = fields.number("max_engage_distance"),
                 .attack_range = fields.number("attack_range"),
                 .close_range_damp = fields.number("close_range_flank_damp"),
                 .side_bias = bias,
                 .side_hold = static_cast<std::int32_t>(hold)});
  component.has_memory = true;
  component.shakes = hold == 1 && intensity > 0 && std::abs(bias - 0.5) <= 0.05;
  if (side != Side::automatic && smoothness > 0) {
    // Round a target at rest, the pull inward balances the lag of the lock and the drift of a
    // straight step off the circle, both of which grow with the angle that it covers in a tick.
    const double step = def.traits.move_speed * def.model.dt;
    const double lag = (1 - smoothness) / double{smoothness} + 0.5;
    component.orbit = {
        desired, desired / 2 + std::sqrt(desired * desired / 4 + desired * intensity * step * lag)};
  }
  component.mark = [](const Body& body, const Memory& memory, std::vector<Mark>& marks) {
    if (memory.number == 0) return;
    marks.push_back({Mark::Type::lock, widen(body.position), widen(memory.first)});
    marks.push_back({Mark::Type::intent, widen(body.position), widen(memory.second)});
  };
}

void make_chase(const ComponentDef& def, Component& component) {
  component.stops_short = def.fields.has("stop_distance");
  component.steer_rows = component.stops_short ? chase_and_stop : head_for_target;
  const float stop = component.stops_short ? def.fields.real("stop_distance") : 0;
  component.parameters = std::make_shared<Parameters>(Parameters{.sign = 1, .stop_distance = stop});
  if (component.goal && component.stops_short) component.goal->within = stop;
}

void make_retreat(const ComponentDef& /*def*/, Component& component) {
  component.steer_rows = head_for_target;
  component.parameters = std::make_shared<Parameters>(Parameters{.sign = -1});
}

void make_navigate(const ComponentDef& def, Component& component) {
  if (component.goal) component.goal->within = def.fields.number("stop_distance");
  component.navigates = component.stops_short = component.has_memory = true;
  always([](const Situation& now) { return now.memory.second; })(def, component);
}

}  // namespace

std::vector<ComponentType> intent_types() {
  return {{"flank", Drive::intent, make_flank},
          {"chase", Drive::intent, heading_for_target(make_chase)},
          {"navigate", Drive::intent, heading_for_target(make_navigate)},
          {"retreat", Drive::intent, make_retreat}};
}

}  // namespace sortie::scene
