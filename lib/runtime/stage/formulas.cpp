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

/// Gives the sheet the place of each bullet of a volley, before its move.
void place_bullets(const Step& step, const Formulas& formulas, const Side& side,
                   const Volley& volley) {
  Worksheet& sheet = step.scratch.sheet;
  double* const x = sheet.column(Slot::bullet_x, volley.count);
  double* const y = sheet.column(Slot::bullet_y, volley.count);
  double* const distance = sheet.column(Slot::bullet_distance, volley.count);
  const Vec2d player = formulas.in_file(step.player().position);
  for (std::uint32_t index = 0; index < volley.count; ++index) {
    const Vec2d place = formulas.in_file(side.position(volley.first_row + index));
    x[index] = place.x;
    y[index] = place.y;
    distance[index] = length(player - place);
  }
}

/// Before its first step, a bullet's flight gives only the speed that the trace lists at its birth.
/// What a step would set first is not there yet, so that a value out of range proves nothing.
void guess_first_step(const Step& step, const Formula& formula, std::uint32_t bullets,
                      Random& random) {
  Worksheet& sheet = step.scratch.sheet;
  draw_for(sheet, formula, bullets, random);
  if (formula.assigns()) return;
  step.spend(std::ssize(formula.terms) * bullets, "expressions", formula.where);
  if (!sheet.work_out(formula, bullets)) sheet[formula.slot] = {0};
}

}  // namespace

void work_out_afresh(const Step& step, const Formula& formula, std::uint32_t bullets,
                     Random& random) {
  draw_for(step.scratch.sheet, formula, bullets, random);
  work_out_checked(step, formula, bullets, [](std::uint32_t) { return true; });
}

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
  const Vec2d place = gun.formulas->in_file(shot.origin);
  sheet[Slot::x] = sheet[Slot::bullet_x] = {place.x};
  sheet[Slot::y] = sheet[Slot::bullet_y] = {place.y};
  sheet[Slot::vx] = {shot.velocity.x * scale.x * gun.formulas->ticks_a_unit};
  sheet[Slot::vy] = {shot.velocity.y * scale.y * gun.formulas->ticks_a_unit};
  if (gun.formulas->names_player) {
    const Vec2d player = gun.formulas->in_file(step.player().position);
    sheet[Slot::player_x] = {player.x};
    sheet[Slot::player_y] = {player.y};
    sheet[Slot::distance] = sheet[Slot::bullet_distance] = {length(player - place)};
  }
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
  const bool can_only_guess = gun.formulas->set_by_flight != 0 || gun.formulas->names_bullet_place;
  for (const Formula& formula : gun.formulas->all) {
    if (formula.timing == Timing::flight && can_only_guess) {
      guess_first_step(step, formula, bullets, random);
    } else if (formula.timing != Timing::shot) {
      work_out_afresh(step, formula, bullets, random);
    }
  }
}

void work_out_flight(const Step& step, Side& side, const Volley& volley) {
  const Gun& gun = step.model.guns[volley.gun];
  const Formulas& formulas = *gun.formulas;
  Worksheet& sheet = step.scratch.sheet;
  const double* kept = side.flights.kept.data() + volley.first_kept + Course::kHeader;
  for (const Slot slot : formulas.kept_once) sheet[slot] = {*kept++};
  for (const Slot slot : formulas.kept_for_each) {
    sheet[slot] = {1, kept};
    kept += volley.count;
  }
  sheet[Slot::age] = {static_cast<double>(volley.age)};
  if (formulas.names_bullet_place) place_bullets(step, formulas, side, volley);
  for (const Formula& formula : formulas.all) {
    if (formula.timing != Timing::flight) continue;
    work_out_checked(step, formula, volley.count,
                     [&](std::uint32_t index) { return side.is_live(volley.first_row + index); });
    if (!formula.assigns() && formula.slot != Slot::until) continue;
    double* const column = &side.flights.kept[Course(gun, volley).cell(gun, formula.slot, 0)];
    for (std::uint32_t index = 0; index < volley.count; ++index)
      column[index] = sheet[formula.slot].at(index);
  }
}

}  // namespace sortie::stage
