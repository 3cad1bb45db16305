
#include "runtime/math/trig.hpp"
#include "runtime/stage/step.hpp"
#include "sortie/core/hash.hpp"

namespace sortie::stage {
namespace {

/// `tag` has all that the bullets of the shot share.
template <class Facing>
void add_shot(const Step& step, BulletTag tag, const Gun::Shot& shot, Random& random, Facing facing,
              std::uint32_t attached_to) {
  const Gun& gun = step.model.guns[tag.gun];
  Side& side = step.side_of(tag.mount);
  tag.has_flight = gun.has_flight();
  tag.depends_on_player |=
      gun.homing_speed > 0 || (gun.draws() && step.model.gun_of(tag.mount).has_unsure_stream);
  if (tag.has_flight) {
    side.flights.volleys.push_back(
        {.first_row = side.rows(),
         .first_flight = static_cast<std::uint32_t>(side.flights.notes.size()),
         .gun = static_cast<std::uint32_t>(tag.gun),
         .copy = attached_to,
         .turn = unit_at_degrees(gun.turn_speed)});
  }
  gun.each_bullet(shot, random, facing,
                  [&](Vec2d position, double heading, Vec2d way, double speed) {
                    // Filled in where it lies: copying a tag that has just been written stalls the
                    // processor.
                    BulletTag& own = side.add(position, way * speed, tag);
                    own.born = step.state.created++;
                    own.number = ++step.state.fired[tag.mount];
                    own.heading = heading;
                    if (tag.has_flight) {
                      side.flights.add(way, speed);
                    } else if (way * gun.acceleration != Vec2d{}) {
                      side.accelerate_newest(way * gun.acceleration);
                    }
                  });
}

/// The player's bearing from `origin`. `bearing` keeps it for a gun that aims once a burst.
double aim_at_player(const Step& step, const Gun& gun, std::int64_t shot, Vec2d origin,
                     double& bearing) {
  if (gun.aim == Aim::shot || shot == 0) bearing = degrees_of(step.player().position - origin);
  return bearing;
}

void fire_shot(const Step& step, ArmedGun& armed, const Gun& gun, const Gunner& owner) {
  const Mount& mount = step.model.mounts[armed.mount];
  const Vec2d origin = gun_position(mount, owner);
  admit_bullets(step, armed.mount, owner.copy, origin, gun.bullets_a_shot());
  if (step.options.dry_fire && owner.entry != kPlayerEntry) return;
  const bool aims = gun.aim != Aim::none && owner.entry != kPlayerEntry;
  add_shot(
      step,
      {.gun = mount.gun,
       .mount = armed.mount,
       .depends_on_player = aims || step.model.entries[owner.entry].depends_on_player},
      {origin, gun.sweep_angle(armed.age, armed.sweep_ticks), armed.shot},
      gun.has_offspring() ? *step.state.family_streams[armed.mount] : armed.random,
      [&](Vec2d from) {
        return aims ? aim_at_player(step, gun, armed.shot, from, armed.bearing) : owner.angle;
      },
      gun.attached ? owner.copy : kNone);
}

}  // namespace

Random gun_stream(const Model& model, std::uint32_t mount, std::uint32_t copy) {
  if (model.alone) return Random(model.seed);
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
  step.spend(gun.bullets_a_shot(), "the bullets that bullets fire", gun.where);
  admit_bullets(step, parent.mount, 0, origin, gun.bullets_a_shot(), shot.gun);
  const bool aims = gun.aim != Aim::none && !step.is_friendly(parent.mount);
  const double heading = side.heading(step.model, shot.row);
  add_shot(
      step,
      {.gun = shot.gun,
       .mount = parent.mount,
       .depends_on_player = aims || parent.depends_on_player},
      {origin, gun.sweep_angle(shot.age, gun.sweep_period()), shot.number},
      *step.state.family_streams[parent.mount],
      [&](Vec2d from) {
        return aims ? aim_at_player(step, gun, shot.number, from,
                                    side.flights.notes[shot.flight].bearing)
                    : heading;
      },
      kNone);
}

void arm_gun(const Step& step, std::uint32_t mount, std::uint32_t owner) {
  const Gun& gun = step.model.gun_of(mount);
  if (!gun.fires()) return;
  const bool no_interval = step.state.gunners[owner].no_interval;
  step.state.guns.push_back(
      {.mount = mount,
       .owner = owner,
       .sweep_ticks = gun.sweep_period(no_interval),
       .random = gun_stream(step.model, mount, step.state.gunners[owner].copy)});
  if (!gun.has_offspring()) return;
  auto& streams = step.state.family_streams;
  if (mount >= streams.size()) streams.resize(mount + 1);
  if (!streams[mount]) streams[mount] = step.state.guns.back().random;
}

void fire_guns(const Step& step) {
  for (ArmedGun& armed : step.state.guns) {
    const Gunner& owner = step.state.gunners[armed.owner];
    const Gun& gun = step.model.gun_of(armed.mount);
    if (gun.attached) armed.position = gun_position(step.model.mounts[armed.mount], owner);
    if (!step.is_triggered(owner) || (gun.bursts > 0 && armed.bursts == gun.bursts)) continue;
    if (--armed.countdown == 0) {
      fire_shot(step, armed, gun, owner);
      armed.shot = (armed.shot + 1) % gun.burst_shots;
      armed.bursts += armed.shot == 0 ? 1 : 0;
      const std::int64_t rest = owner.no_interval ? 1 : gun.burst_interval;
      armed.countdown = armed.shot == 0 ? rest : gun.shot_interval;
    }
    ++armed.age;
  }
}

}  // namespace sortie::stage
