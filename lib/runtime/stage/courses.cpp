// The flights that keep more than a heading and a speed: formulas, orbits and tails.
#include <algorithm>
#include <limits>

#include "runtime/stage/step.hpp"

namespace sortie::stage {
namespace {

/// Numbers, of eight bytes each, in all the courses of one side.
constexpr std::int64_t kMaxKept = 100'000'000;

/// The row of the bullet that a volley is attached to; `kNone` if that has gone.
std::uint32_t parent_row(const Side& side, const Volley& volley) {
  const auto born =
      static_cast<std::uint64_t>(side.flights.kept[volley.first_kept + Course::kParent]);
  return side.live_row_of(born).value_or(kNone);
}

bool has_parent(const Side& side, const Volley& volley) {
  return volley.first_kept != kNone && side.flights.kept[volley.first_kept + Course::kParent] >= 0;
}

/// Adds a turn to the headings that the trace shows, and to what a laser sweeps.
void note_turn(Side& side, const Volley& volley, const Gun& gun, Numbers degrees) {
  for (std::uint32_t index = 0; index < volley.count; ++index)
    side.tag(volley.first_row + index).heading += degrees.at(index);
  for (std::uint32_t index = 0; gun.length > 0 && index < volley.count; ++index)
    side.flights.notes[volley.first_flight + index].homed += static_cast<float>(degrees.at(index));
}

/// Bends each bullet's move, so that it ends where the turn about `center` would take it.
void orbit(const Step& step, Side& side, const Volley& volley, const Gun& gun, Vec2d center) {
  Worksheet& sheet = step.scratch.sheet;
  const Numbers degrees = sheet.field(gun.formulas.get(), Slot::orbit_speed, gun.orbit_speed);
  const auto [cos, sin] = sheet.units_at(degrees, volley.count);
  for (std::uint32_t index = 0; index < volley.count; ++index) {
    const std::uint32_t row = volley.first_row + index;
    const std::uint32_t flight = volley.first_flight + index;
    const Vec2d turn{cos.at(index), sin.at(index)};
    const Vec2d from = side.position(row) - center;
    side.set_velocity(row, turned(from + side.velocity(row), turn) - from);
    const Vec2d way = turned(side.flights.way(flight), turn);
    side.flights.way_x[flight] = way.x;
    side.flights.way_y[flight] = way.y;
  }
  note_turn(side, volley, gun, degrees);
}

void steer_by_fields(const Step& step, Side& side, Volley& volley, const Gun& gun) {
  constexpr double kEndless = std::numeric_limits<double>::infinity();
  Worksheet& sheet = step.scratch.sheet;
  const auto field = [&](Slot slot, double plain) {
    return sheet.field(gun.formulas.get(), slot, plain);
  };
  const Numbers turn = field(Slot::turn_speed, gun.turn_speed);
  for (std::uint32_t index = 0; gun.length > 0 && index < volley.count; ++index)
    side.flights.notes[volley.first_flight + index].homed = 0;
  if (gun.homes()) home(step, side, volley, turn, field(Slot::homing_speed, gun.homing_speed));
  std::array units{Numbers{volley.turn.x}, Numbers{volley.turn.y}};
  if (gun.varies(Slot::turn_speed)) {
    units = sheet.units_at(turn, volley.count);
    note_turn(side, volley, gun, turn);
  }
  const bool sets_speed = gun.varies_in_flight(Slot::speed);
  side.flights.steer(
      volley,
      {units[0], units[1], field(Slot::acceleration, gun.acceleration),
       field(Slot::friction, gun.friction),
       field(Slot::min_speed, gun.min_speed.value_or(-kEndless)),
       field(Slot::max_speed, gun.max_speed.value_or(kEndless)),
       field(Slot::gravity_x, gun.gravity.x), field(Slot::gravity_y, gun.gravity.y),
       sets_speed ? field(Slot::speed, 0) : Numbers{},
       gun.gravity != Vec2d{} || gun.varies(Slot::gravity_x) || gun.varies(Slot::gravity_y),
       sets_speed},
      side);
}

}  // namespace

std::size_t Course::cell(const Gun& gun, Slot slot, std::size_t bullet) const {
  const std::vector<Slot>& shared = gun.formulas->kept_once;
  const std::vector<Slot>& each = gun.formulas->kept_for_each;
  const auto found = std::ranges::find(shared, slot);
  return found != shared.end() ? first + kHeader + (found - shared.begin())
                               : column(std::ranges::find(each, slot) - each.begin()) + bullet;
}

std::int64_t Flights::kept_count(const Gun& gun, const Volley& volley, std::uint32_t row, Slot slot,
                                 std::int64_t plain) const {
  if (!gun.varies(slot)) return plain;
  return static_cast<std::int64_t>(
      kept[Course(gun, volley).cell(gun, slot, row - volley.first_row)]);
}

void start_course(const Step& step, Side& side, Vec2d origin, std::optional<std::uint64_t> parent) {
  Column& kept = side.flights.kept;
  Volley& volley = side.flights.volleys.back();
  const Gun& gun = step.model.guns[volley.gun];
  volley.first_kept = static_cast<std::uint32_t>(kept.size());
  const std::size_t end = kept.size() + Course(gun, volley).size();
  if (end > kMaxKept)
    abandon_step({.status = Status::tails_too_long, .place = gun.where, .limit = kMaxKept});
  kept.insert(kept.end(), {origin.x, origin.y, parent ? static_cast<double>(*parent) : -1});
  if (gun.formulas) {
    Worksheet& sheet = step.scratch.sheet;
    for (const Slot slot : gun.formulas->kept_once) kept.push_back(sheet[slot].all);
    for (const Slot slot : gun.formulas->kept_for_each) {
      for (std::uint32_t index = 0; index < volley.count; ++index)
        kept.push_back(sheet[slot].at(index));
    }
  }
  kept.resize(end);
  if (gun.tail_ticks > 0) extend_tails(step, side, volley);
}

void steer_course(const Step& step, Side& side, Volley& volley, std::optional<Vec2d> holder) {
  const Gun& gun = step.model.guns[volley.gun];
  if (gun.formulas) work_out_flight(step, side, volley);
  steer_by_fields(step, side, volley, gun);

  double* const header = side.flights.kept.data() + volley.first_kept;
  const Vec2d before{header[Course::kCenterX], header[Course::kCenterY]};
  // A parent is older, so it has been steered already.
  if (const std::uint32_t parent = has_parent(side, volley) ? parent_row(side, volley) : kNone;
      parent != kNone)
    holder = side.position(parent) + side.velocity(parent);
  for (std::uint32_t row = volley.first_row; holder && row < volley.first_row + volley.count; ++row)
    side.set_velocity(row, side.velocity(row) + (*holder - before));
  const Vec2d center = holder.value_or(before);
  header[Course::kCenterX] = center.x;
  header[Course::kCenterY] = center.y;
  if (gun.orbits()) orbit(step, side, volley, gun, center);
}

void extend_tails(const Step& step, Side& side, const Volley& volley) {
  const Gun& gun = step.model.guns[volley.gun];
  step.spend(gun.tail_ticks * volley.count, "curved lasers", gun.where);
  const Course course(gun, volley);
  for (std::uint32_t index = 0; index < volley.count; ++index) {
    double* const cell = &side.flights.kept[course.tail_cell(index, volley.age)];
    cell[0] = side.position(volley.first_row + index).x;
    cell[1] = side.position(volley.first_row + index).y;
  }
}

void drop_orphans(const Step& step, Side& side) {
  for (const Volley& volley : side.flights.volleys) {
    if (!has_parent(side, volley) || parent_row(side, volley) != kNone) continue;
    for (std::uint32_t row = volley.first_row; row < volley.first_row + volley.count; ++row) {
      if (side.is_live(row)) remove_bullet(step, side, row);
    }
  }
}

}  // namespace sortie::stage
