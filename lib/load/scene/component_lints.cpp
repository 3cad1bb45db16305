// Mistakes in one component's fields that its schema cannot see.
#include "load/scene/component_lints.hpp"

#include <fmt/core.h>

#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"

namespace sortie::scene {
namespace {

void check_arrival(const ComponentCheck& check) {
  const double weight = check.component.weight;
  const double gain = weight / (check.def.model.tick_rate * check.def.traits.mass);
  if (gain < 2) return;
  check.report(code::kArriveJitter, "weight",
               fmt::format("weight * dt / mass is {:.3g}, so the agent never comes to rest", gain),
               fmt::format("keep the weight below {:.4g}", weight * 2 / gain));
}

/// Near its last point the agent is a damped spring, which swings unless the damping is critical.
/// At 0.8 of that it overshoots by under 2% of its braking distance, which is let pass.
void check_overshoot(const ComponentCheck& check) {
  const Traits& traits = check.def.traits;
  const double lag = 0.3 * check.fields.number("deceleration");
  const double gain = check.component.weight / traits.mass;
  const double damping = gain + traits.friction;
  if (gain <= 0 || damping >= 0.8 * 2 * std::sqrt(gain / lag)) return;
  const double enough = std::ceil(40 * traits.mass / lag) / 10;
  check.report(code::kOvershoot, "weight",
               fmt::format("at weight {:g} the agent runs past its last point, and swings back",
                           check.component.weight),
               fmt::format("a weight of {:g} stops it there", enough));
}

void check_flank(const ComponentCheck& check) {
  const NodeFields& fields = check.fields;
  if (check.component.shakes) {
    check.report(code::kFlankJitter, "flank_side",
                 "the side is drawn evenly on every tick, so the flanker never circles",
                 R"(set "flank_side": "clockwise", or "auto_side_hold": 60)");
  }
  if (fields.real("target_lock_smoothness") == 0) {
    check.report(code::kFlankFrozenLock, "target_lock_smoothness",
                 "at smoothness 0 the flanker's aim stays along +x");
  }
  const double min = fields.number("min_engage_distance");
  const double max = fields.number("max_engage_distance");
  if (min > max) {
    check.report(
        code::kMinAboveMax,
        fields.has("min_engage_distance") ? "min_engage_distance" : "max_engage_distance",
        fmt::format("min_engage_distance {:g} is above max_engage_distance {:g}", min, max));
  } else if (check.first_distance && *check.first_distance < min &&
             fields.number("desired_distance") > min) {
    check.report(code::kFlankStartsInside, "target",
                 fmt::format("the flanker starts {:.1f} px from its target, and may never get out",
                             *check.first_distance),
                 fmt::format("min_engage_distance is {:g}", min));
  }
}

void check_slots(const ComponentCheck& check, const Formation& formation) {
  const Model& model = check.def.model;
  const AgentId first = check.def.block.agents.first;
  const std::int64_t last = formation.index_of(check.agents.end - 1 - first);
  if (formation.shape == Shape::custom && last >= std::ssize(*formation.slots)) {
    return check.report(code::kMissingSlot, check.fields.has("slots") ? "slots" : "formation_type",
                        fmt::format("{} needs slot {}, but the formation has {}",
                                    in_quotes(model.id_of(check.agents.end - 1)), last,
                                    counted(std::ssize(*formation.slots), "slot")));
  }
  if (formation.share == 1) return;  // It would be on its slot at once anyway.
  for (AgentId agent = check.agents.first; agent < check.agents.end; ++agent) {
    const double distance = length(formation.offset_of(agent - first));
    if (distance <= formation.snap_distance) continue;
    return check.report(
        code::kSlotBeyondSnap, "formation_index",
        fmt::format("the slot of {} is {:.1f} px from its leader, so it teleports on every tick",
                    in_quotes(model.id_of(agent)), distance),
        fmt::format("max_distance_before_snap is {:g}", formation.snap_distance));
  }
}

}  // namespace

void ComponentCheck::report(const DiagnosticCode& code, std::string_view field, std::string message,
                            std::string hint) const {
  if (code.severity == Severity::warning && !may_warn) return;
  loader.report(code, fields.where(field), std::move(message), std::move(hint));
}

void ComponentCheck::run() const {
  if (component.formation) check_slots(*this, *component.formation);
  if (component.type == "flank") check_flank(*this);
  const bool ends_a_path = component.type == "follow_path" && !fields.boolean("loop");
  if (component.type == "arrive" || ends_a_path) check_arrival(*this);
  if (ends_a_path) check_overshoot(*this);
}

}  // namespace sortie::scene
