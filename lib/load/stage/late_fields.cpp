// Which fields of guns and events may be worked out as the stage plays, and what that keeps.
#include <algorithm>
#include <array>

#include "formats/schema/schema.hpp"
#include "formats/source/text.hpp"
#include "load/stage/row_expressions.hpp"

namespace sortie::stage {
namespace {

constexpr std::array<LateField, 30> kLateGunFields{{
    {"shotBlazeCount", Slot::burst_shots, Timing::shot},
    {"shotBlazeInterval", Slot::shot_interval, Timing::shot},
    {"shotTimeInterval", Slot::burst_interval, Timing::shot},
    {"shotWays", Slot::lanes, Timing::shot},
    {"shotSimultaneousCount", Slot::lane_bullets, Timing::shot},
    {"shotSpeedLayers", Slot::speed_layers, Timing::shot},
    {"shotAngularRandomize", Slot::angle_spread, Timing::shot},
    {"shotAngle", Slot::angle, Timing::bullet},
    {"shotWaysAngleInterval", Slot::lane_angle, Timing::bullet},
    {"shotBulletAngleInterval", Slot::bullet_angle, Timing::bullet},
    {"shotBulletPlaceInterval", Slot::bullet_gap, Timing::bullet},
    {"shotOffsetRadius", Slot::muzzle_distance, Timing::bullet},
    {"shotSpeedStep", Slot::speed_step, Timing::bullet},
    {"shotSpeedLayerStep", Slot::layer_step, Timing::bullet},
    {"bulletSpeedRandomize", Slot::speed_spread, Timing::bullet},
    {"bulletAngle", Slot::own_angle, Timing::bullet},
    {"bulletBounces", Slot::bounces, Timing::bullet},
    {"bulletLifetime", Slot::lifetime, Timing::bullet},
    {"bulletWarnTicks", Slot::warn_ticks, Timing::bullet},
    {"bulletUntil", Slot::until, Timing::flight},
    {"bulletSpeedDefault", Slot::speed, Timing::flight},
    {"bulletAcceleration", Slot::acceleration, Timing::flight},
    {"bulletAcceralation", Slot::acceleration, Timing::flight},
    {"bulletTurnSpeed", Slot::turn_speed, Timing::flight},
    {"bulletHomingSpeed", Slot::homing_speed, Timing::flight},
    {"bulletOrbitSpeed", Slot::orbit_speed, Timing::flight},
    {"bulletFriction", Slot::friction, Timing::flight},
    {"bulletSpeedMin", Slot::min_speed, Timing::flight},
    {"bulletSpeedMax", Slot::max_speed, Timing::flight},
    {"bulletGravity", Slot::gravity_x, Timing::flight},
}};

/// The fields of events and parts that may wait. Any slot will do for a value that is used at once.
/// A gun's place on its owner is part of the model, so the last two count only for a spawn.
constexpr std::array<LateField, 7> kLateEventFields{{{"x", Slot::t, Timing::shot},
                                                     {"y", Slot::t, Timing::shot},
                                                     {"angle", Slot::t, Timing::shot},
                                                     {"velocity", Slot::t, Timing::shot},
                                                     {"anchor", Slot::t, Timing::shot},
                                                     {"xOffset", Slot::t, Timing::shot},
                                                     {"yOffset", Slot::t, Timing::shot}}};
constexpr std::array<LateField, 1> kLateFormulaPartFields{{{"velocity", Slot::t, Timing::flight}}};

/// Lists what a volley must keep, for its flight and its offspring to read after the shot.
void plan_keeping(Formulas& formulas) {
  std::array<Timing, kSlots> timings{};
  std::array<bool, kSlots> is_read{};
  const auto index = [](Slot slot) { return static_cast<std::size_t>(slot); };
  std::fill_n(timings.begin(), index(Slot::lane), Timing::shot);
  std::fill_n(&timings[index(Slot::lane)], 3, Timing::bullet);
  for (const Formula& formula : formulas.all) {
    // A step's answer to `until` is kept from before the move until after it.
    timings[index(formula.slot)] =
        formula.slot == Slot::until ? std::min(formula.timing, Timing::bullet) : formula.timing;
    std::fill_n(timings.begin() + formula.first_draw, formula.draws,
                formula.draws_for_each_bullet ? Timing::bullet : Timing::shot);
    formulas.draws |= formula.draws > 0 || formula.slot == Slot::angle_spread ||
                      formula.slot == Slot::speed_spread;
    if ((formula.slot < Slot::bounces || formula.assigns()) && formula.timing != Timing::flight)
      continue;
    formulas.shapes_flight = is_read[index(formula.slot)] = true;
    for (const Term& term : formula.terms) {
      if (term.op == Term::Op::parameter && formula.timing == Timing::flight)
        is_read[term.parameter] = true;
    }
  }
  std::fill(timings.begin() + kFirstVariable, timings.end(), Timing::shot);
  each_variable(formulas.set_by_bullet | formulas.set_by_flight | formulas.carried,
                [&](int variable) { timings[kFirstVariable + variable] = Timing::bullet; });
  each_variable(formulas.carried, [&](int variable) {
    formulas.shapes_flight = is_read[kFirstVariable + variable] = true;
  });
  formulas.kept_once.clear();
  formulas.kept_for_each.clear();
  for (std::size_t slot = 0; slot < kSlots; ++slot) {
    if (!is_read[slot]) continue;
    if (timings[slot] == Timing::shot) formulas.kept_once.push_back(static_cast<Slot>(slot));
    if (timings[slot] == Timing::bullet) formulas.kept_for_each.push_back(static_cast<Slot>(slot));
  }
}

/// The fields of an event's or a part's type, which is the first of `types` if it has none.
const Node& fields_of_type(const Node& row, std::span<const std::string_view> types,
                           const char* suffix) {
  static const Node& definitions = built_in_schema_document("stage.schema.json")["definitions"];
  const Node& type = row["type"];
  const std::optional<std::size_t> index = !type              ? std::optional<std::size_t>(0)
                                           : type.is_string() ? type.index_among(types)
                                                              : std::nullopt;
  return definitions[index ? std::string(types[*index]) + suffix : ""]["properties"];
}

}  // namespace

void scale_formula(Formulas& formulas, std::string_view key, Vec2d factor) {
  const auto* late = std::ranges::find(kLateGunFields, key, &LateField::key);
  if (late == kLateGunFields.end()) return;
  for (Formula& formula : formulas.all) {
    if (formula.slot == late->slot) formula.scale *= factor.x;
    if (formula.slot == Slot::gravity_y && late->slot == Slot::gravity_x) formula.scale *= factor.y;
  }
}

Node work_out_gun(const Node& row, Gun& gun, Loading& loading) {
  if (!may_hold_expressions(row)) return row;
  const Node& fields = gun_schema()["properties"];
  RowExpressions expressions(row, {fields, kLateGunFields, true}, loading);
  for (const LateField& field : kVariableFields) expressions.assign(row[field.key], field.latest);
  const Node plain = expressions.worked_out_row();
  Formulas& formulas = expressions.formulas;
  if (formulas.all.empty() || !row["bulletml"].text().empty()) return plain;
  Gun().each_field([&](std::string_view key, auto&&...) {
    const double scale = loading.units.convert(Node::make_number(1, {}), 0, Dimension(fields[key]));
    scale_formula(formulas, key, {scale, scale});
  });
  formulas.ticks_a_unit = loading.units.ticks;
  plan_keeping(formulas);
  gun.formulas = std::make_shared<const Formulas>(std::move(formulas));
  return plain;
}

void carry_variables(Gun& gun, VariableSet carried) {
  Formulas formulas = gun.formulas ? *gun.formulas : Formulas();
  formulas.carried = carried;
  plan_keeping(formulas);
  gun.formulas = std::make_shared<const Formulas>(std::move(formulas));
}

Node work_out_repeats(const Node& row, Loading& loading) {
  RowExpressions expressions(row, {fields_of_type(row, kEventTypeNames, "Event")}, loading);
  Node plain = row;
  for (const Node& member : row.children()) {
    if (is_repeat_expression(member))
      plain = plain.with_member(loading.origin.files, expressions.worked_out(member));
  }
  return plain;
}

Node work_out_event(const Node& row, std::int64_t repeat, Loading& loading) {
  const Node& fields = fields_of_type(row, kEventTypeNames, "Event");
  if (!fields) return row;
  const bool is_spawn = static_cast<bool>(fields["enemyId"]["maximum"]);
  const std::span<const LateField> late =
      std::span(kLateEventFields).first(kLateEventFields.size() - (is_spawn ? 0 : 2));
  RowExpressions expressions(row, {fields, late, false, repeat, !is_spawn}, loading);
  Node plain = expressions.worked_out_row();
  if (const Node& variables = row["variables"]; variables.is_string() && fields["variables"]) {
    expressions.assign(variables, Timing::shot);
    plain = plain.with_member(loading.origin.files, expressions.file_with_model(variables));
  }
  const Node& motion = row["motion"];
  if (!motion.is_list() || !may_hold_expressions(motion)) return plain;
  std::vector<Node> parts;
  for (const Node& part : motion.children()) {
    const Node& own = fields_of_type(part, kPartTypeNames, "Part");
    const bool is_formula = same_word(part["type"].text(), "formula");
    const ExpressionScope scope{
        own, is_formula ? std::span<const LateField>(kLateFormulaPartFields) : late, false, repeat,
        true};
    parts.push_back(part.is_object() ? RowExpressions(part, scope, loading).worked_out_row()
                                     : part);
  }
  return plain.with_member(loading.origin.files, motion.with_children(loading.origin.files, parts));
}

}  // namespace sortie::stage
