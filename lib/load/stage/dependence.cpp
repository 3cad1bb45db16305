// Which enemies' paths the player can change. `dodge` proves nothing from their bullets.
#include <algorithm>

#include "load/stage/roster.hpp"

namespace sortie::stage {
namespace {

class ReactionTest {
 public:
  explicit ReactionTest(const Model& model) : model_(model) {
    for (const Gun& gun : model.guns) set_by_guns_ |= gun.formulas ? gun.formulas->set_by_shot : 0;
  }

  /// Anything that chases another thing, or is steered, is taken to react to the player.
  [[nodiscard]] bool reacts(const QueueEvent& event) const {
    return event.components != kNone || reacts(event.motion) || reacts(event.angle_formula) ||
           reacts(event.assignments);
  }
  [[nodiscard]] bool reacts(const Entry& entry) const {
    return entry.steered || reacts(entry.motion) || reacts(entry.position_formulas) ||
           reacts(entry.angle_formula) || reacts(entry.assignments);
  }

 private:
  /// What a gun sets counts too, as a run that makes no bullets passes over such guns.
  [[nodiscard]] bool reacts(std::uint32_t index) const {
    if (index == kNone) return false;
    const Formula& formula = model_.event_formulas[index];
    return formula.names_player || (formula.reads & set_by_guns_) != 0;
  }
  [[nodiscard]] bool reacts(PointFormulas point) const {
    return reacts(point.x) || reacts(point.y);
  }
  [[nodiscard]] bool reacts(Assignments assignments) const {
    for (std::uint32_t index = 0; index < assignments.count; ++index) {
      if (reacts(assignments.first + index)) return true;
    }
    return false;
  }
  [[nodiscard]] bool reacts(Motion motion) const {
    return std::ranges::any_of(std::span(model_.motion_parts).subspan(motion.first, motion.count),
                               [&](const MotionPart& part) {
                                 return part.target != kNone || reacts(part.velocity_formulas) ||
                                        reacts(part.point_formulas);
                               });
  }

  const Model& model_;
  VariableSet set_by_guns_ = 0;
};

}  // namespace

void mark_dependence(Model& model) {
  const ReactionTest test(model);
  const auto mark = [&](std::span<const QueueEvent> events) {
    for (const QueueEvent& event : events) {
      if (test.reacts(event)) model.entries[event.entry].depends_on_player = true;
    }
  };
  mark(model.events);
  for (const Phase& phase : model.phases) mark(phase.events);
  for (Entry& entry : model.entries) {
    if (test.reacts(entry) ||
        (entry.parent != kNone && model.entries[entry.parent].depends_on_player))
      entry.depends_on_player = true;
  }
  // When such an enemy leaves the field its phase ends, which can end anyone's guns and bullets.
  // So does a wait for it.
  const auto waits_on_player = [&](const QueueEvent& event) {
    return event.type == QueueEvent::Type::wait && model.entries[event.entry].depends_on_player;
  };
  const auto is_unsure = [&](const Phase& phase) {
    return (phase.entry != kNone && model.entries[phase.entry].depends_on_player) ||
           std::ranges::any_of(phase.events, waits_on_player);
  };
  if (std::ranges::none_of(model.phases, is_unsure) &&
      std::ranges::none_of(model.events, waits_on_player))
    return;
  for (Entry& entry : model.entries) entry.depends_on_player = true;
}

}  // namespace sortie::stage
