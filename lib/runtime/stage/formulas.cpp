#include "runtime/stage/formulas.hpp"

#include <algorithm>

#include "runtime/math/trig.hpp"
#include "runtime/stage/step.hpp"

namespace sortie::stage {
namespace {

void draw_for(Worksheet& sheet, const Formula& formula, std::uint32_t bullets, Random& random) {
  for (int draw = 0; draw < formula.draws; ++draw) {
    const auto slot = static_cast<Slot>(formula.first_draw + draw);
    if (formula.draws_for_each_bullet) {
      std::generate_n(sheet.column(slot, bullets), bullets, [&] { return random.unit(); });
    } else {
      sheet[slot] = {random.unit()};
    }
  }
}

/// Abandons the step if the value is out of range for a bullet that `counts`.
template <class Counts>
void work_out_checked(const Step& step, const Formula& formula, std::uint32_t bullets,
                      Counts counts) {
  Worksheet& sheet = step.scratch.sheet;
  step.spend(std::ssize(formula.terms) * bullets, "expressions", formula.where);
  if (sheet.work_out(formula, bullets)) return;
  for (std::uint32_t index = 0; index < bullets; ++index) {
    const double value = sheet[formula.slot].at(index);
    if (!are_within({value}, 1, formula.min, formula.max) && counts(index))
      abandon_step(formula.failure_of(value));
  }
}

void work_out_afresh(const Step& step, const Formula& formula, std::uint32_t bullets,
                     Random& random) {
  draw_for(step.scratch.sheet, formula, bullets, random);
  work_out_checked(step, formula, bullets, [](std::uint32_t) { return true; });
}

}  // namespace

Failure Formula::failure_of(double value) const {
  if (!std::isnan(value)) {
    return {.status = Status::value_out_of_range,
            .place = where,
            .subject = field,
            .limit = static_cast<std::int64_t>(value < min ? min : max),
            .value = value};
  }
  const bool takes_root = std::ranges::any_of(terms, [](const Term& term) {
    return term.op == Term::Op::sqrt || term.op == Term::Op::pow;
  });
  return {.status = Status::division_by_zero,
          .place = where,
          .quantity = takes_root ? " or takes the root of a negative number" : ""};
}

std::array<Numbers, 2> Worksheet::units_at(Numbers degrees, std::uint32_t count) {
  if (degrees.each == nullptr) {
    const Vec2d unit = unit_at_degrees(degrees.all);
    return {Numbers{unit.x}, Numbers{unit.y}};
  }
  if (units_.size() < std::size_t{2} * count) units_.resize(std::size_t{2} * count);
  const Numbers unscaled{1, degrees.each};
  const auto part = [&](Term::Op op, double* out) {
    const std::array terms{Term{Term::Op::parameter},
                           Term{Term::Op::multiply, true, 0, degrees.all}, Term{op}};
    return evaluator_.evaluate(terms, &unscaled, count, out);
  };
  return {part(Term::Op::cos, units_.data()), part(Term::Op::sin, units_.data() + count)};
}

std::int64_t whole_field(const Step& step, const Gun& gun, Slot slot, std::int64_t plain) {
  if (!gun.varies(slot)) return plain;
  return static_cast<std::int64_t>(step.scratch.sheet[slot].all);
}

std::int64_t work_out_shot(const Step& step, const Gun& gun, const Gun::Shot& shot, double facing,
                           Random& random) {
  Worksheet& sheet = step.scratch.sheet;
  sheet[Slot::t] = {static_cast<double>(shot.age)};
  sheet[Slot::burst] = {static_cast<double>(shot.burst)};
  sheet[Slot::shot] = {static_cast<double>(shot.number)};
  const Vec2d scale = gun.formulas->place_scale;
  const double sign = scale.y < 0 ? -1 : 1;
  sheet[Slot::x] = {gun.formulas->place_origin.x + shot.origin.x * scale.x};
  sheet[Slot::y] = {gun.formulas->place_origin.y + shot.origin.y * scale.y};
  sheet[Slot::facing] = {gun.aim == Aim::fixed ? 0 : sign * facing};
  if (gun.formulas->names_bearing)
    sheet[Slot::bearing] = {wrap_degrees(sign * degrees_of(step.player().position - shot.origin))};
  for (const Formula& formula : gun.formulas->all) {
    if (formula.timing == Timing::shot) work_out_afresh(step, formula, 1, random);
  }
  if (whole_field(step, gun, Slot::burst_shots, gun.burst_shots) == 0) return 0;
  return whole_field(step, gun, Slot::lanes, gun.lanes) *
         whole_field(step, gun, Slot::lane_bullets, gun.lane_bullets) *
         whole_field(step, gun, Slot::speed_layers, gun.speed_layers);
}

void work_out_bullets(const Step& step, const Gun& gun, std::uint32_t bullets, Random& random) {
  Worksheet& sheet = step.scratch.sheet;
  const std::int64_t across = whole_field(step, gun, Slot::lane_bullets, gun.lane_bullets);
  const std::int64_t layers = whole_field(step, gun, Slot::speed_layers, gun.speed_layers);
  double* lane = sheet.column(Slot::lane, bullets);
  double* index = sheet.column(Slot::index, bullets);
  double* layer = sheet.column(Slot::layer, bullets);
  for (std::int64_t lanes = 0; lanes * across * layers < bullets; ++lanes) {
    for (std::int64_t place = 0; place < across; ++place) {
      for (std::int64_t depth = 0; depth < layers; ++depth) {
        *lane++ = static_cast<double>(lanes);
        *index++ = static_cast<double>(place);
        *layer++ = static_cast<double>(depth);
      }
    }
  }
  sheet[Slot::age] = {0};
  for (const Formula& formula : gun.formulas->all) {
    if (formula.timing != Timing::shot) work_out_afresh(step, formula, bullets, random);
  }
}

void work_out_flight(const Step& step, const Side& side, const Volley& volley) {
  const Formulas& formulas = *step.model.guns[volley.gun].formulas;
  Worksheet& sheet = step.scratch.sheet;
  const double* kept = side.flights.kept.data() + volley.first_kept + Course::kHeader;
  for (const Slot slot : formulas.kept_once) sheet[slot] = {*kept++};
  for (const Slot slot : formulas.kept_for_each) {
    sheet[slot] = {1, kept};
    kept += volley.count;
  }
  sheet[Slot::age] = {static_cast<double>(volley.age)};
  for (const Formula& formula : formulas.all) {
    if (formula.timing != Timing::flight) continue;
    work_out_checked(step, formula, volley.count,
                     [&](std::uint32_t index) { return side.is_live(volley.first_row + index); });
  }
}

double drawn_number(const Step& step, std::uint32_t formula, double plain, Random& random) {
  if (formula == kNone) return plain;
  const Formula& drawn = step.model.drawn[formula];
  work_out_afresh(step, drawn, 1, random);
  return step.scratch.sheet[drawn.slot].all * drawn.scale;
}

}  // namespace sortie::stage
