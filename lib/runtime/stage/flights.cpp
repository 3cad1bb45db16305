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
    const Vec2d way = enemy.position - from;
    if (!nearest || dot(way, way) < dot(*nearest - from, *nearest - from)) nearest = enemy.position;
  }
  return nearest;
}

/// Turning commutes, so this may come before the even turn that it allows for.
void home(const Step& step, Side& side, const Volley& volley, const Gun& gun) {
  each_live(side, volley, [&](std::uint32_t row, std::uint32_t flight) {
    const Vec2d position = side.position(row);
    const Vec2d target = homing_target(step, side, position).value_or(position);
    const double heading = side.tag(row).heading + gun.turn_speed * volley.age;
    const double wanted =
        target == position ? 0
                           : wrap_degrees(degrees_of(target - position) - heading - gun.turn_speed);
    const double homed = std::clamp(wanted, -gun.homing_speed, gun.homing_speed);
    const Vec2d way = unit_at_degrees(heading + homed);
    side.tag(row).heading += homed;
    side.flights.way_x[flight] = way.x;
    side.flights.way_y[flight] = way.y;
    side.flights.notes[flight].homed = static_cast<float>(homed);
  });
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

void follow_gun(const Step& step, Side& side, const Volley& volley) {
  const ArmedGun* gun = gun_holding(step, side, volley);
  if (gun == nullptr) return;
  const Vec2d moved =
      gun_position(step.model.mounts[gun->mount], step.state.gunners[gun->owner]) - gun->position;
  each_live(side, volley, [&](std::uint32_t row, std::uint32_t) {
    side.set_velocity(row, side.velocity(row) + moved);
  });
}

/// The edge that a move to `to` has crossed outwards, if any.
std::optional<double> edge_crossed(double to, double move, double min, double max) {
  if (to < min && to - move >= min) return min;
  if (to > max && to - move <= max) return max;
  return {};
}

void bounce(const Step& step, Side& side, SideScratch& scratch, const Volley& volley,
            const Gun& gun) {
  const Box2d field = step.model.field.area();
  Flights& flights = side.flights;
  each_live(side, volley, [&](std::uint32_t row, std::uint32_t flight) {
    Vec2d to = side.position(row);
    if (field.contains(to) || flights.notes[flight].bounced >= gun.bounces) return;
    Vec2d move = side.velocity(row);
    const std::array edges{edge_crossed(to.x, move.x, field.min.x, field.max.x),
                           edge_crossed(to.y, move.y, field.min.y, field.max.y)};
    if (!edges[0] && !edges[1]) return;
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

}  // namespace

const Volley& Flights::volley_of(std::uint32_t row) const {
  return *(std::ranges::upper_bound(volleys, row, {}, &Volley::first_row) - 1);
}

void Flights::compact(std::span<const std::uint32_t> kept) {
  std::uint32_t to = 0;
  auto row = kept.begin();
  for (Volley& volley : volleys) {
    row = std::lower_bound(row, kept.end(), volley.first_row);
    const Volley old = volley;
    volley.first_row = static_cast<std::uint32_t>(row - kept.begin());
    volley.first_flight = to;
    for (; row != kept.end() && *row < old.first_row + old.count; ++row, ++to) {
      const std::uint32_t from = old.first_flight + (*row - old.first_row);
      for (Column* column : {&way_x, &way_y, &speed, &drift_x, &drift_y})
        (*column)[to] = (*column)[from];
      notes[to] = notes[from];
    }
    volley.count = to - volley.first_flight;
  }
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
  const std::int64_t warn_ticks = tag(row).has_flight ? model.guns[tag(row).gun].warn_ticks : 0;
  return warn_ticks > 0 && flights.volley_of(row).age < warn_ticks;
}

std::optional<SweptShape> shape_flight(const Gun& gun, const Side& side, std::uint32_t row,
                                       SweptShape shape) {
  if (gun.length == 0 && gun.warn_ticks == 0) return shape;
  const Volley& volley = side.flights.volley_of(row);
  if (volley.age < gun.warn_ticks) return {};
  const std::uint32_t flight = volley.first_flight + (row - volley.first_row);
  shape.beam = side.flights.way(flight) * gun.length;
  shape.newborn |= volley.age == gun.warn_ticks;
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
    if (gun.homing_speed > 0) home(step, side, volley, gun);
    has_attached |= volley.copy != kNone;
  }
  side.flights.steer(step.model.guns, side);
  for (const Volley& volley :
       has_attached ? std::span(side.flights.volleys) : std::span<Volley>()) {
    if (volley.copy != kNone) follow_gun(step, side, volley);
  }
}

void finish_flights(const Step& step, Side& side, SideScratch& scratch) {
  // Those that are fired here have not moved, and wait for the next step.
  const std::size_t moved = side.flights.volleys.size();
  for (std::size_t index = 0; index < moved; ++index) {
    const Volley volley = side.flights.volleys[index];
    const Gun& gun = step.model.guns[volley.gun];
    if (gun.bounces > 0) bounce(step, side, scratch, volley, gun);
    const bool ends = volley.age == gun.lifetime;
    const std::uint32_t fires = ends ? gun.child : gun.trail;
    const auto shot =
        fires == kNone ? std::nullopt : shot_due(step.model.guns[fires], ends ? 0 : volley.age - 1);
    if (!ends && !shot) continue;
    each_live(side, volley, [&](std::uint32_t row, std::uint32_t flight) {
      if (ends) scratch.vanished.push_back(row);
      if (shot)
        fire_from_bullet(step, side, {row, flight, fires, ends ? 0 : volley.age - 1, *shot});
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
