// The expressions of events and motions, and the variables that a gunner keeps.
#include "runtime/stage/step.hpp"

namespace sortie::stage {
namespace {

double value_for(const Step& step, Gunner& gunner, const Formula& formula) {
  Worksheet& sheet = step.scratch.sheet;
  sheet[Slot::x] = {gunner.position.x};
  sheet[Slot::y] = {gunner.position.y};
  sheet[Slot::vx] = {gunner.velocity.x * step.model.ticks_a_unit};
  sheet[Slot::vy] = {gunner.velocity.y * step.model.ticks_a_unit};
  if (formula.names_player) {
    sheet[Slot::player_x] = {step.player().position.x};
    sheet[Slot::player_y] = {step.player().position.y};
  }
  sheet[Slot::age] = {static_cast<double>(gunner.motion_age)};
  each_variable(formula.reads, [&](int variable) {
    sheet[slot_of_variable(variable)] = {variables_of(step, gunner)[variable]};
  });
  work_out_afresh(step, formula, 1, gunner.random);
  return sheet[formula.slot].all * formula.scale;
}

}  // namespace

double* variables_of(const Step& step, Gunner& gunner) {
  std::vector<double>& all = step.state.variables;
  if (gunner.first_variable == kNone) {
    step.spend(std::ssize(step.model.variables), "variables", step.model.where);
    gunner.first_variable = static_cast<std::uint32_t>(all.size());
    all.resize(all.size() + step.model.variables.size());
  }
  return &all[gunner.first_variable];
}

void assign_variables(const Step& step, Gunner& gunner, Assignments assignments) {
  for (const Formula& formula :
       std::span(step.model.event_formulas).subspan(assignments.first, assignments.count)) {
    const double value = value_for(step, gunner, formula);
    variables_of(step, gunner)[formula.variable()] = value;
  }
}

void drop_unused_variables(const Step& step) {
  std::vector<double>& kept = step.scratch.variables;
  kept.clear();
  for (Gunner& gunner : step.state.gunners) {
    if (gunner.first_variable == kNone) continue;
    const double* const first = variables_of(step, gunner);
    gunner.first_variable = static_cast<std::uint32_t>(kept.size());
    kept.insert(kept.end(), first, first + step.model.variables.size());
  }
  step.state.variables.swap(kept);
}

double event_number(const Step& step, Gunner& gunner, std::uint32_t formula, double plain) {
  return formula == kNone ? plain : value_for(step, gunner, step.model.event_formulas[formula]);
}

}  // namespace sortie::stage
