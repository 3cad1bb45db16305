#include "analysis/scene/cures.hpp"

#include <fmt/format.h>

#include <bit>

#include "formats/source/text.hpp"

namespace sortie::scene {
namespace {

/// An agent that needs a cure, with the components that drive it now.
class Patient {
 public:
  Patient(const Model& model, const State& state, Row row)
      : def(model.defs[state.def[row]]), active_(state.active[row]) {}

  /// Null if it has none of that type.
  [[nodiscard]] const Component* find(std::string_view type) const {
    for (ComponentSet rest = active_; rest != 0; rest &= rest - 1) {
      if (const Component& each = def.components[std::countr_zero(rest)]; each.type == type)
        return &each;
    }
    return nullptr;
  }
  [[nodiscard]] bool has(std::string_view type) const { return find(type) != nullptr; }
  [[nodiscard]] bool navigates() const {
    const Component* const follower = find("formation");
    return has("navigate") || (follower != nullptr && follower->formation->avoids_walls);
  }
  /// The fields that it lacks, to avoid others.
  [[nodiscard]] const char* avoidance() const {
    return def.traits.radius > 0 ? "`avoidance`" : "a `radius` and `avoidance`";
  }
  [[nodiscard]] std::string cure_for_rivals() const {
    return std::popcount(active_) > 1 ? "let one component steer it at a time" : "";
  }

  const AgentDef& def;

 private:
  ComponentSet active_;
};

/// The nearest agent whose body is within two radii of a row's, or `kNone`. One that does not avoid
/// others comes before any that does, since the rest only queue behind it.
Row blocker_of(const Model& model, const State& state, Row row) {
  const float radius = model.defs[state.def[row]].traits.radius;
  Row blocker = kNone;
  std::pair<bool, float> best;
  for (Row other = 0; other < state.rows(); ++other) {
    const AgentDef& def = model.defs[state.def[other]];
    const float gap =
        length(state.body[other].position - state.body[row].position) - radius - def.traits.radius;
    if (other == row || def.traits.radius == 0 || gap > 2 * radius) continue;
    if (const std::pair rank(def.avoidance.has_value(), gap); blocker == kNone || rank < best) {
      blocker = other;
      best = rank;
    }
  }
  return blocker;
}

}  // namespace

std::string cure_for_jitter(const Model& model, const State& state, Row row) {
  const Patient agent(model, state, row);
  if (agent.has("separation")) {
    if (agent.def.avoidance) return "take out separation, which works against its avoidance";
    return fmt::format("give the agents {}, in place of separation", agent.avoidance());
  }
  for (const char* const feelers : {"wall_avoidance", "obstacle_avoidance"}) {
    if (!agent.has(feelers)) continue;
    if (!agent.navigates()) return "use `navigate` to get round walls and obstacles";
    return fmt::format("take out {}, since it finds its own way round", feelers);
  }
  if (const Component* chase = agent.find("chase"); chase != nullptr && !chase->stops_short)
    return "give chase a `stop_distance`";
  if (const Component* flank = agent.find("flank");
      flank != nullptr && flank->parameters->side_hold > 0)
    return "fix `flank_side`, or raise `auto_side_hold`";
  if ((agent.has("seek") || agent.has("pursuit")) && !agent.has("arrive"))
    return "`arrive` slows down for its target, and this does not";
  if (agent.def.is_recorded)
    return "stop it within a step of its target, and let one rule steer it at a time";
  return agent.cure_for_rivals();
}

std::string cure_for_stuck(const Model& model, const State& state, Row row) {
  const Patient agent(model, state, row);
  const bool has_walls = !model.colliders->all().empty();
  if (has_walls && !agent.navigates()) return "`navigate` finds the way round walls and obstacles";
  const Row blocker = agent.def.is_in_crowd() ? blocker_of(model, state, row) : kNone;
  if (!agent.def.avoidance && (blocker != kNone || agent.has("separation")))
    return fmt::format("give it {} to get past other agents", agent.avoidance());
  if (blocker == kNone) return agent.cure_for_rivals();
  const bool could_give_way = model.defs[state.def[blocker]].avoidance.has_value();
  return fmt::format("{} is in the way, and leaves no gap {:g} px wide; {}",
                     in_quotes(model.id_of(state.agent[blocker])), 2 * agent.def.traits.radius,
                     could_give_way ? "make room for one to step aside"
                                    : "move that agent, or let it avoid others");
}

}  // namespace sortie::scene
