// Which fields of guns and events may be worked out as the stage plays, and what that keeps.
#include <algorithm>
#include <array>

#include "formats/schema/schema.hpp"
#include "load/stage/row_expressions.hpp"

namespace sortie::stage {
namespace {

constexpr std::array<LateField, 29> kLateGunFields{{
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

/// The fields that may call `rand`. Any slot will do for a value that is used at once.
constexpr std::array<LateField, 6> kDrawnFields{{{"x", Slot::t, Timing::shot},
                                                 {"y", Slot::t, Timing::shot},
                                                 {"angle", Slot::t, Timing::shot},
                                                 {"velocity", Slot::t, Timing::shot},
                                                 {"xOffset", Slot::t, Timing::shot},
                                                 {"yOffset", Slot::t, Timing::shot}}};

/// Lists what a volley must keep, for its flight to read after the shot.
void plan_keeping(Formulas& formulas) {
  std::array<Timing, kSlots> timings{};
  std::array<bool, kSlots> is_read{};
  const auto index = [](Slot slot) { return static_cast<std::size_t>(slot); };
  std::fill_n(timings.begin(), index(Slot::lane), Timing::shot);
  std::fill_n(&timings[index(Slot::lane)], 3, Timing::bullet);
  for (const Formula& formula : formulas.all) {
    timings[index(formula.slot)] = formula.timing;
    std::fill_n(timings.begin() + formula.first_draw, formula.draws,
                formula.draws_for_each_bullet ? Timing::bullet : Timing::shot);
    formulas.draws |= formula.draws > 0 || formula.slot == Slot::angle_spread ||
                      formula.slot == Slot::speed_spread;
    if (formula.slot < Slot::bounces && formula.timing != Timing::flight) continue;
    formulas.shapes_flight = is_read[index(formula.slot)] = true;
    for (const Term& term : formula.terms) {
      if (term.op == Term::Op::parameter && formula.timing == Timing::flight)
        is_read[term.parameter] = true;
    }
  }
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
  const Node plain = expressions.worked_out_row();
  Formulas& formulas = expressions.formulas;
  if (formulas.all.empty() || !row["bulletml"].text().empty()) return plain;
  Gun().each_field([&](std::string_view key, auto&&...) {
    const double scale = loading.units.convert(Node::make_number(1, {}), 0, Dimension(fields[key]));
    scale_formula(formulas, key, {scale, scale});
  });
  plan_keeping(formulas);
  gun.formulas = std::make_shared<const Formulas>(std::move(formulas));
  return plain;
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
  const auto worked_out = [&](const Node& object, const Node& fields, std::size_t drawn_fields) {
    return RowExpressions(object,
                          {fields, std::span(kDrawnFields).first(drawn_fields), false, repeat},
                          loading)
        .worked_out_row();
  };
  const Node& fields = fields_of_type(row, kEventTypeNames, "Event");
  if (!fields) return row;
  // A gun's place on its owner is part of the model, so only a spawn draws its offsets.
  const Node plain = worked_out(row, fields, fields["enemyId"]["maximum"] ? 6 : 4);
  const Node& motion = row["motion"];
  if (!motion.is_list() || !may_hold_expressions(motion)) return plain;
  std::vector<Node> parts;
  for (const Node& part : motion.children()) {
    parts.push_back(part.is_object()
                        ? worked_out(part, fields_of_type(part, kPartTypeNames, "Part"), 4)
                        : part);
  }
  return plain.with_member(loading.origin.files, motion.with_children(loading.origin.files, parts));
}

}  // namespace sortie::stage
