// What a bullet with a flight does round its move: it homes, follows its gun, bounces and ends.
#include <algorithm>
#include <cmath>

#include "runtime/stage/step.hpp"

namespace sortie::stage {
namespace {

template <class Visit>
void each_live(const Side& side, const Volley& volley, Visit visit) {
  for (std::uint32_t index = 0; index < volley.count; ++index) {
    if (side.is_live(volley.first_row + index))
      visit(volley.first_row + index, volley.first_flight + index);
  }
}

std::optional<Vec2d> homing_target(const Step& step, const Side& side, Vec2d from) {
  if (&side == &step.state.hostile) return step.player().position;
  step.spend(step.state.live_enemies(), "the player's homing shots");
  std::optional<Vec2d> nearest;
  for (const Gunner& enemy : std::span(step.state.gunners).subspan(1)) {
    if (enemy.is_muzzle) continue;
    const Vec2d way = enemy.position - from;
    if (!nearest || dot(way, way) < dot(*nearest - from, *nearest - from)) nearest = enemy.position;
  }
  return nearest;
}

/// Null if it has gone.
const ArmedGun* gun_holding(const Step& step, const Side& side, const Volley& volley) {
  const std::uint32_t mount = side.tag(volley.first_row).mount;
  const auto gun = std::ranges::find_if(step.state.guns, [&](const ArmedGun& armed) {
    return armed.mount == mount && step.state.gunners[armed.owner].copy == volley.copy;
  });
  step.state.work += gun - step.state.guns.begin();
  return gun == step.state.guns.end() ? nullptr : &*gun;
}

Vec2d position_of(const Step& step, const ArmedGun& gun) {
  return gun_position(step.model.mounts[gun.mount], step.state.gunners[gun.owner]);
}

void follow_gun(const Step& step, Side& side, const Volley& volley) {
  const ArmedGun* gun = gun_holding(step, side, volley);
  if (gun == nullptr) return;
  const Vec2d moved = position_of(step, *gun) - gun->position;
  each_live(side, volley, [&](std::uint32_t row, std::uint32_t) {
    side.set_velocity(row, side.velocity(row) + moved);
  });
}

/// The edge that a move to `to` has crossed outwards, if any that bounces.
std::optional<double> edge_crossed(double to, double move, double min, double max,
                                   const bool* bounces_at) {
  if (bounces_at[0] && to < min && to - move >= min) return min;
  if (bounces_at[1] && to > max && to - move <= max) return max;
  return {};
}

void bounce(const Step& step, Side& side, SideScratch& scratch, const Volley& volley,
            const Gun& gun) {
  const Box2d field = step.model.field.area();
  Flights& flights = side.flights;
  each_live(side, volley, [&](std::uint32_t row, std::uint32_t flight) {
    Vec2d to = side.position(row);
    if (field.contains(to) || flights.notes[flight].bounced >=
                                  flights.kept_count(gun, volley, row, Slot::bounces, gun.bounces))
      return;
    Vec2d move = side.velocity(row);
    const std::array edges{
        edge_crossed(to.x, move.x, field.min.x, field.max.x, gun.bounces_at.data()),
        edge_crossed(to.y, move.y, field.min.y, field.max.y, &gun.bounces_at[2])};
    if ((!edges[0] && !edges[1]) || (step.state.game && meets_wall(step, side, row))) return;
    ++flights.notes[flight].bounced;
    // Inside the field, the bent path is that of the bullet and of its mirror images together.
    const auto mirror = [&](int axis) {
      if (const std::optional<SweptShape> image = swept_shape_of(step.model, step.state, side, row))
        scratch.mirror_images.emplace_back(row, *image);
      double& place = axis == 0 ? to.x : to.y;
      place = 2 * *edges[axis] - place;
      for (double* part :
           {axis == 0 ? &move.x : &move.y, &(axis == 0 ? flights.way_x : flights.way_y)[flight],
            &(axis == 0 ? flights.drift_x : flights.drift_y)[flight]})
        *part = -*part;
      side.tag(row).heading += (axis == 0 ? 180 : 0) - 2 * side.heading(step.model, row);
      side.set_position(row, to);
      side.set_velocity(row, move);
    };
    if (edges[0] && edges[1]) {
      for (const int axis : {0, 1, 0, 0}) mirror(axis);  // By way of the other three images.
    } else {
      mirror(edges[0] ? 0 : 1);
    }
    scratch.near.push_back(row);
  });
}

/// A trail gun's shot at this age of its own, counted within its burst.
std::optional<std::int64_t> shot_due(const Gun& gun, std::int64_t age) {
  if (!gun.fires() || (gun.bursts > 0 && age / gun.cycle() >= gun.bursts)) return {};
  const auto [shot, rest] = std::lldiv(age % gun.cycle(), gun.shot_interval);
  return rest == 0 && shot < gun.burst_shots ? std::optional(shot) : std::nullopt;
}

/// Ends the bullets of `part` of a volley if they have lived their `lifetime`, and fires their
/// guns.
void end_or_fire(const Step& step, Side& side, SideScratch& scratch, const Volley& part,
                 std::int64_t lifetime) {
  const Gun& gun = step.model.guns[part.gun];
  const bool ends = part.age == lifetime;
  const std::uint32_t fires = ends ? gun.child : gun.trail;
  const std::int64_t age = ends ? 0 : part.age - 1;
  const auto shot = fires == kNone ? std::nullopt : shot_due(step.model.guns[fires], age);
  if (!ends && !shot) return;
  each_live(side, part, [&](std::uint32_t row, std::uint32_t flight) {
    if (ends) scratch.vanished.push_back(row);
    if (!shot || (step.state.game && meets_wall(step, side, row))) return;
    fire_from_bullet(step, side, {row, flight, fires, age, *shot, !ends});
  });
}

/// Moves a course down to `to`, with only the bullets that were in `rows`. Returns its end.
std::size_t compact_course(Column& kept, const Course& old, std::uint32_t first_row,
                           std::span<const std::uint32_t> rows, std::size_t to) {
  const auto take = [&](std::size_t from, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) kept[to++] = kept[from + index];
  };
  take(old.first, old.once);
  for (std::size_t column = 0; column < old.columns; ++column) {
    for (const std::uint32_t row : rows) take(old.column(column) + (row - first_row), 1);
  }
  if (old.ring == 0) return to;
  for (const std::uint32_t row : rows) take(old.tail_cell(row - first_row, 0), old.ring);
  return to;
}

std::int64_t warn_ticks_of(const Gun& gun, const Side& side, std::uint32_t row) {
  if (!gun.varies(Slot::warn_ticks)) return gun.warn_ticks;
  return side.flights.kept_count(gun, side.flights.volley_of(row), row, Slot::warn_ticks, 0);
}

}  // namespace

// Turning commutes, so this may come before the even turn that it allows for.
void home(const Step& step, Side& side, const Volley& volley, Numbers turn, Numbers max_turn) {
  const Gun& gun = step.model.guns[volley.gun];
  each_live(side, volley, [&](std::uint32_t row, std::uint32_t flight) {
    const Vec2d position = side.position(row);
    const Vec2d target = homing_target(step, side, position).value_or(position);
    const double heading = side.tag(row).heading + gun.turn_speed * volley.age;
    const double wanted = target == position
                              ? 0
                              : wrap_degrees(degrees_of(target - position) - heading -
                                             turn.at(row - volley.first_row));
    const double most = max_turn.at(row - volley.first_row);
    const double homed = std::clamp(wanted, -most, most);
    const Vec2d way = unit_at_degrees(heading + homed);
    side.tag(row).heading += homed;
    side.flights.way_x[flight] = way.x;
    side.flights.way_y[flight] = way.y;
    side.flights.notes[flight].homed = static_cast<float>(homed);
  });
}

const Volley& Flights::volley_of(std::uint32_t row) const {
  return *(std::ranges::upper_bound(volleys, row, {}, &Volley::first_row) - 1);
}

void Flights::compact(std::span<const Gun> guns, std::span<const std::uint32_t> rows) {
  std::uint32_t to = 0;
  std::size_t kept_end = 0;
  auto row = rows.begin();
  for (Volley& volley : volleys) {
    row = std::lower_bound(row, rows.end(), volley.first_row);
    const Volley old = volley;
    volley.first_row = static_cast<std::uint32_t>(row - rows.begin());
    volley.first_flight = to;
    for (; row != rows.end() && *row < old.first_row + old.count; ++row, ++to) {
      const std::uint32_t from = old.first_flight + (*row - old.first_row);
      for (Column* column : {&way_x, &way_y, &speed, &drift_x, &drift_y})
        (*column)[to] = (*column)[from];
      notes[to] = notes[from];
    }
    volley.count = to - volley.first_flight;
    if (old.first_kept == kNone || volley.count == 0) continue;
    volley.first_kept = static_cast<std::uint32_t>(kept_end);
    kept_end = compact_course(kept, Course(guns[old.gun], old), old.first_row,
                              rows.subspan(volley.first_row, volley.count), kept_end);
  }
  kept.resize(kept_end);
  std::erase_if(volleys, [](const Volley& volley) { return volley.count == 0; });
  for (Column* column : {&way_x, &way_y, &speed, &drift_x, &drift_y}) column->resize(to);
  notes.resize(to);
}

double Side::heading(const Model& model, std::uint32_t row) const {
  const BulletTag& own = tag(row);
  return own.has_flight ? own.heading + model.guns[own.gun].turn_speed * flights.volley_of(row).age
                        : own.heading;
}

bool Side::is_harmless(const Model& model, std::uint32_t row) const {
  const std::int64_t warn_ticks =
      tag(row).has_flight ? warn_ticks_of(model.guns[tag(row).gun], *this, row) : 0;
  return warn_ticks > 0 && flights.volley_of(row).age < warn_ticks;
}

std::optional<SweptShape> shape_flight(const Gun& gun, const Side& side, std::uint32_t row,
                                       SweptShape shape) {
  const std::int64_t warn_ticks = warn_ticks_of(gun, side, row);
  if (gun.length == 0 && warn_ticks == 0) return shape;
  const Volley& volley = side.flights.volley_of(row);
  if (volley.age < warn_ticks) return {};
  const std::uint32_t flight = volley.first_flight + (row - volley.first_row);
  shape.beam = side.flights.way(flight) * gun.length;
  shape.newborn |= volley.age == warn_ticks;
  if (shape.newborn) {
    shape.move = {};
  } else {
    shape.turn = gun.turn_speed + side.flights.notes[flight].homed;
  }
  return shape;
}

void steer_flights(const Step& step, Side& side) {
  if (side.flights.volleys.empty()) return;
  bool has_attached = false;
  for (const Volley& volley : side.flights.volleys) {
    const Gun& gun = step.model.guns[volley.gun];
    if (gun.homing_speed > 0 && volley.first_kept == kNone)
      home(step, side, volley, {gun.turn_speed}, {gun.homing_speed});
    has_attached |= volley.copy != kNone;
  }
  side.flights.steer(step.model.guns, side);
  if (!has_attached && side.flights.kept.empty()) return;
  for (Volley& volley : side.flights.volleys) {
    if (volley.first_kept != kNone) {
      const ArmedGun* gun = volley.copy == kNone ? nullptr : gun_holding(step, side, volley);
      steer_course(step, side, volley,
                   gun == nullptr ? std::nullopt : std::optional(position_of(step, *gun)));
    } else if (volley.copy != kNone) {
      follow_gun(step, side, volley);
    }
  }
}

void finish_flights(const Step& step, Side& side, SideScratch& scratch) {
  // Those that are fired here have not moved, and wait for the next step.
  const std::size_t moved = side.flights.volleys.size();
  for (std::size_t index = 0; index < moved; ++index) {
    const Volley volley = side.flights.volleys[index];
    const Gun& gun = step.model.guns[volley.gun];
    if (gun.bounces > 0 || gun.varies(Slot::bounces)) bounce(step, side, scratch, volley, gun);
    if (gun.tail_ticks > 0) extend_tails(step, side, volley);
    if (!gun.varies(Slot::lifetime) && !gun.varies(Slot::until)) {
      end_or_fire(step, side, scratch, volley, gun.lifetime);
      continue;
    }
    each_live(side, volley, [&](std::uint32_t row, std::uint32_t flight) {
      const std::int64_t lifetime =
          side.flights.kept_count(gun, volley, row, Slot::until, 0) != 0 ? volley.age
          : gun.lifetime > 0                                             ? gun.lifetime
                             : side.flights.kept_count(gun, volley, row, Slot::lifetime, 0);
      end_or_fire(step, side, scratch, {row, flight, 1, volley.gun, volley.age}, lifetime);
    });
  }
}

void drop_unattached(const Step& step, Side& side) {
  for (const Volley& volley : side.flights.volleys) {
    if (volley.copy == kNone || gun_holding(step, side, volley) != nullptr) continue;
    each_live(side, volley,
              [&](std::uint32_t row, std::uint32_t) { remove_bullet(step, side, row); });
  }
}

}  // namespace sortie::stage
