#include "runtime/math/trig.hpp"
#include "runtime/stage/step.hpp"
#include "sortie/core/hash.hpp"

namespace sortie::stage {
namespace {

/// As `Gun::each_bullet`, for a gun with formulas whose shot has been worked out. `emit` also gets
/// the speed that a flight is to start from.
template <class Facing, class Emit>
void each_varied_bullet(const Step& step, const Gun& gun, Gun::Shot shot, std::uint32_t bullets,
                        Random& random, Facing facing, Emit emit) {
  Worksheet& sheet = step.scratch.sheet;
  work_out_bullets(step, gun, bullets, random);
  const auto field = [&](Slot slot, double plain) {
    return sheet.field(gun.formulas.get(), slot, plain);
  };
  const auto drawn = [&](double spread, bool draws) {
    return draws ? spread * static_cast<double>(random.signed_unit()) : 0;
  };
  const double scatter = drawn(field(Slot::angle_spread, gun.angle_spread).all,
                               gun.angle_spread != 0 || gun.varies(Slot::angle_spread));
  const Vec2d spread = gun.origin_spread;
  shot.origin += Vec2d{drawn(spread.x, spread.x != 0), drawn(spread.y, spread.y != 0)};
  const double middle = facing(shot.origin) + shot.swept + scatter;
  const double first_lane = Gun::centred(0, whole_field(step, gun, Slot::lanes, gun.lanes));
  const double first_place =
      Gun::centred(0, whole_field(step, gun, Slot::lane_bullets, gun.lane_bullets));
  const Numbers angle = field(Slot::angle, gun.angle);
  const Numbers lane_angle = field(Slot::lane_angle, gun.lane_angle);
  const Numbers bullet_angle = field(Slot::bullet_angle, gun.bullet_angle);
  const Numbers own_angle = field(Slot::own_angle, gun.own_angle);
  const Numbers gap = field(Slot::bullet_gap, gun.bullet_gap);
  const Numbers distance = field(Slot::muzzle_distance, gun.muzzle_distance);
  const Numbers speed = field(Slot::speed, gun.speed);
  const Numbers speed_step = field(Slot::speed_step, gun.speed_step);
  const Numbers layer_step = field(Slot::layer_step, gun.layer_step);
  const Numbers speed_spread = field(Slot::speed_spread, gun.speed_spread);
  const bool draws_speed = gun.speed_spread != 0 || gun.varies(Slot::speed_spread);
  const bool sets_speed = gun.varies_in_flight(Slot::speed);
  double speed_draw = 0;
  for (std::uint32_t at = 0; at < bullets; ++at) {
    const double place = first_place + sheet[Slot::index].each[at];
    const double layer = sheet[Slot::layer].each[at];
    const double lane_heading =
        middle + angle.at(at) + (first_lane + sheet[Slot::lane].each[at]) * lane_angle.at(at);
    const double heading = lane_heading + place * bullet_angle.at(at) + own_angle.at(at);
    const Vec2d ahead = unit_at_degrees(lane_heading);
    if (layer == 0) speed_draw = drawn(speed_spread.at(at), draws_speed);
    const double extra = speed_step.at(at) * static_cast<double>(shot.number) + speed_draw +
                         layer * layer_step.at(at);
    emit(shot.origin + ahead * distance.at(at) + Vec2d{-ahead.y, ahead.x} * (place * gap.at(at)),
         heading, heading == lane_heading ? ahead : unit_at_degrees(heading), speed.at(at) + extra,
         sets_speed ? extra : speed.at(at) + extra);
  }
}

/// What the bullets of a shot are attached to, if anything.
struct Carrier {
  std::uint32_t copy = kNone;  ///< As in `Volley`.
  std::optional<std::uint64_t> bullet;
};

/// `tag` has all that the `bullets` of the shot share.
template <class Facing>
void add_shot(const Step& step, BulletTag tag, const Gun::Shot& shot, std::int64_t bullets,
              Random& random, Facing facing, Carrier holder) {
  const Gun& gun = step.model.guns[tag.gun];
  Side& side = step.side_of(tag.mount);
  tag.has_flight = gun.has_flight();
  tag.depends_on_player |=
      gun.watches_player() || (gun.draws() && step.model.gun_of(tag.mount).has_unsure_stream);
  if (tag.has_flight) {
    side.flights.volleys.push_back(
        {.first_row = side.rows(),
         .first_flight = static_cast<std::uint32_t>(side.flights.notes.size()),
         .gun = static_cast<std::uint32_t>(tag.gun),
         .copy = holder.copy,
         .turn = unit_at_degrees(gun.turn_speed)});
  }
  const auto add = [&](Vec2d position, double heading, Vec2d way, double speed, double flight_speed)
      __attribute__((always_inline)) {
    // Filled in where it lies: copying a tag that has just been written stalls the processor.
    BulletTag& own = side.add(position, way * speed, tag);
    own.born = step.state.created++;
    own.number = ++step.state.fired[tag.mount];
    own.heading = heading;
    if (tag.has_flight) {
      side.flights.add(way, flight_speed);
    } else if (way * gun.acceleration != Vec2d{}) {
      side.accelerate_newest(way * gun.acceleration);
    }
  };
  // An orbit goes round the place that the draw moved the gun to, unless it is attached.
  Vec2d center = shot.origin;
  const auto facing_from = [&](Vec2d origin) {
    if (holder.copy == kNone && !holder.bullet) center = origin;
    return gun.aim == Aim::fixed ? 0 : facing(origin);
  };
  if (gun.formulas) {
    each_varied_bullet(step, gun, shot, static_cast<std::uint32_t>(bullets), random, facing_from,
                       add);
  } else {
    gun.each_bullet(shot, random, facing_from,
                    [&](Vec2d position, double heading, Vec2d way, double speed) {
                      add(position, heading, way, speed, speed);
                    });
  }
  if (gun.has_course()) start_course(step, side, center, holder.bullet);
}

/// The player's bearing from `origin`. `bearing` keeps it for a gun that aims once a burst.
double aim_at_player(const Step& step, const Gun& gun, std::int64_t shot, Vec2d origin,
                     double& bearing) {
  if (gun.aim == Aim::shot || shot == 0) bearing = degrees_of(step.player().position - origin);
  return bearing;
}

/// As `work_out_shot`, with the variables of the gunner or the bullet that holds the gun.
/// `held(variable)` gives where one is kept.
template <class Held>
std::int64_t work_out_held_shot(const Step& step, const Gun& gun, const Gun::Shot& shot,
                                double facing, Random& random, Held held) {
  Worksheet& sheet = step.scratch.sheet;
  each_variable(gun.formulas->variables(),
                [&](int variable) { sheet[slot_of_variable(variable)] = {held(variable)}; });
  const std::int64_t bullets = work_out_shot(step, gun, shot, facing, random);
  each_variable(gun.formulas->set_by_shot,
                [&](int variable) { held(variable) = sheet[slot_of_variable(variable)].all; });
  return bullets;
}

void fire_shot(const Step& step, ArmedGun& armed, const Gun& gun, Gunner& owner) {
  const Mount& mount = step.model.mounts[armed.mount];
  const Vec2d origin = gun_position(mount, owner);
  const Gun::Shot shot{origin,       gun.sweep_angle(armed.age, armed.sweep_ticks),
                       armed.shot,   armed.age,
                       armed.bursts, owner.velocity};
  Random& random = gun.has_offspring() ? *step.state.family_streams[armed.mount] : armed.random;
  const bool aims = gun.aims() && owner.entry != kPlayerEntry;
  const auto facing = [&](Vec2d from) {
    return aims ? aim_at_player(step, gun, armed.shot, from, armed.bearing) : owner.angle;
  };
  const auto held = [&](int variable) -> double& { return variables_of(step, owner)[variable]; };
  const std::int64_t bullets =
      gun.formulas ? work_out_held_shot(step, gun, shot, facing(origin), random, held)
                   : gun.bullets_a_shot();
  if (bullets == 0) return;
  admit_bullets(step, armed.mount, owner.copy, origin, bullets);
  if (step.options.dry_fire && owner.entry != kPlayerEntry) return;
  add_shot(step,
           {.gun = mount.gun,
            .mount = armed.mount,
            .depends_on_player = aims || step.model.entries[owner.entry].depends_on_player},
           shot, bullets, random, facing, {gun.attached ? owner.copy : kNone});
}

}  // namespace

Random gun_stream(const Model& model, std::uint32_t mount, std::uint32_t copy) {
  if (model.alone && mount == 0) return Random(model.seed);
  const std::uint64_t id = model.mounts[mount].id_hash;
  return Random::stream(model.seed, copy == 0 ? id : hash_step(id, copy));
}

Vec2d gun_position(const Mount& mount, const Gunner& owner) {
  return owner.position +
         (mount.rotates_offset ? turned(mount.offset, unit_at_degrees(owner.angle)) : mount.offset);
}

void admit_bullets(const Step& step, std::uint32_t mount, std::uint32_t copy, Vec2d from,
                   std::int64_t bullets, std::uint32_t gun) {
  if (gun == kNone) gun = step.model.mounts[mount].gun;
  if (step.state.live_bullets() + bullets > limits::kLiveThings) {
    Failure failure = overfull(step.model.guns[gun], step.state.live_bullets(), bullets);
    failure.subject = chain_of_guns(step.model, mount, gun);
    abandon_step(failure);
  }
  step.state.totals.fired += bullets;
  std::vector<StepEvent>& events = step.scratch.events;
  if (events.empty() || events.back().type != StepEvent::Type::fired ||
      events.back().source != mount || events.back().copy != copy || events.back().gun != gun) {
    events.push_back(
        {StepEvent::Type::fired, step.model.mounts[mount].entry, copy, mount, 0, from, gun});
  }
  events.back().amount += static_cast<double>(bullets);
}

std::string chain_of_guns(const Model& model, std::uint32_t mount, std::uint32_t gun) {
  const Gun& first = model.gun_of(mount);
  if (!first.has_offspring()) return {};
  const auto name = [](const Gun& each) {
    return (each.is_in_place ? "a gun inside gun " : "gun ") + std::to_string(each.id);
  };
  return &first == &model.guns[gun] ? name(first) + " and its children"
                                    : name(first) + " leads to " + name(model.guns[gun]);
}

void fire_from_bullet(const Step& step, Side& side, const BulletShot& shot) {
  const Gun& gun = step.model.guns[shot.gun];
  const BulletTag parent = side.tag(shot.row);
  const Vec2d origin = side.position(shot.row);
  const Gun::Shot own{origin,
                      gun.sweep_angle(shot.age, gun.sweep_period()),
                      shot.number,
                      shot.age,
                      shot.age / gun.cycle(),
                      side.velocity(shot.row)};
  Random& random = *step.state.family_streams[parent.mount];
  const bool aims = gun.aims() && !step.is_friendly(parent.mount);
  const double heading = side.heading(step.model, shot.row);
  const auto facing = [&](Vec2d from) {
    return aims ? aim_at_player(step, gun, shot.number, from,
                                side.flights.notes[shot.flight].bearing)
                : heading;
  };
  const auto held = [&](int variable) -> double& {
    const Volley& volley = side.flights.volley_of(shot.row);
    const Gun& carrier = step.model.guns[volley.gun];
    return side.flights
        .kept[Course(carrier, volley)
                  .cell(carrier, slot_of_variable(variable), shot.row - volley.first_row)];
  };
  const std::int64_t bullets =
      gun.formulas ? work_out_held_shot(step, gun, own, facing(origin), random, held)
                   : gun.bullets_a_shot();
  if (bullets == 0) return;
  step.spend(std::min(bullets, limits::kLiveThings), "the bullets that bullets fire", gun.where);
  admit_bullets(step, parent.mount, 0, origin, bullets, shot.gun);
  const bool is_attached = shot.is_trail && gun.attached && gun.orbits();
  add_shot(step,
           {.gun = shot.gun,
            .mount = parent.mount,
            .depends_on_player = aims || parent.depends_on_player},
           own, bullets, random, facing,
           {.bullet = is_attached ? std::optional(parent.born) : std::nullopt});
}

void arm_gun(const Step& step, std::uint32_t mount, std::uint32_t owner) {
  const Gun& gun = step.model.gun_of(mount);
  if (!gun.fires()) return;
  // Without its bullets' draws, a formula would not come to the values that it has in a real run.
  if (gun.formulas && step.options.dry_fire && !step.is_friendly(mount)) return;
  const bool no_interval = step.state.gunners[owner].no_interval;
  step.state.guns.push_back(
      {.mount = mount,
       .owner = owner,
       .sweep_ticks = gun.sweep_period(no_interval),
       .random = gun_stream(step.model, mount, step.state.gunners[owner].copy)});
  Random& random = step.state.guns.back().random;
  if (step.scratch.loops > 0) random = Random::stream(random.next(), step.scratch.loops);
  if (!gun.has_offspring()) return;
  auto& streams = step.state.family_streams;
  if (mount >= streams.size()) streams.resize(mount + 1);
  if (!streams[mount]) streams[mount] = random;
}

void fire_guns(const Step& step) {
  for (ArmedGun& armed : step.state.guns) {
    Gunner& owner = step.state.gunners[armed.owner];
    const Gun& gun = step.model.gun_of(armed.mount);
    if (gun.attached) armed.position = gun_position(step.model.mounts[armed.mount], owner);
    if (!step.is_triggered(owner) || (gun.bursts > 0 && armed.bursts == gun.bursts)) continue;
    if (--armed.countdown == 0) {
      fire_shot(step, armed, gun, owner);
      const auto field = [&](Slot slot, std::int64_t plain) {
        return std::max<std::int64_t>(whole_field(step, gun, slot, plain), 1);
      };
      if (++armed.shot >= field(Slot::burst_shots, gun.burst_shots)) {
        armed.shot = 0;
        ++armed.bursts;
        armed.countdown = owner.no_interval ? 1 : field(Slot::burst_interval, gun.burst_interval);
      } else {
        armed.countdown = field(Slot::shot_interval, gun.shot_interval);
      }
    }
    ++armed.age;
  }
}

}  // namespace sortie::stage
