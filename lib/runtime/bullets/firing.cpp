#include "runtime/bullets/step.hpp"
#include "runtime/math/trig.hpp"

namespace sortie::stage {
namespace {

double eased(Ease ease, double u) {
  switch (ease) {
    case Ease::linear:
      break;
    case Ease::ease_in:
      return u * u;
    case Ease::ease_out:
      return 1 - (1 - u) * (1 - u);
    case Ease::ease_in_out:
      return 3 * u * u - 2 * u * u * u;
  }
  return u;
}

double sweep_angle(const Gun& gun, const ArmedGun& armed) {
  const auto period = static_cast<double>(armed.sweep_ticks);
  const std::int64_t sweeps = armed.age / armed.sweep_ticks;
  const double share = eased(gun.ease, static_cast<double>(armed.age % armed.sweep_ticks) / period);
  const double arc = gun.sweep_speed * period;
  if (!gun.sweep_reverses) return arc * (static_cast<double>(sweeps) + share);
  return arc * (sweeps % 2 == 0 ? share : 1 - share);
}

/// The place of one of `count` things, counted from their middle.
double centred(std::int64_t index, std::int64_t count) {
  return static_cast<double>(index) - static_cast<double>(count - 1) / 2;
}

double drawn(Random& random, double spread) {
  return spread == 0 ? 0 : spread * static_cast<double>(random.signed_unit());
}

void fire_shot(const Step& step, ArmedGun& armed, const Gun& gun, const Gunner& owner) {
  admit_volley(step, armed.mount, gun.bullets_a_shot());
  const Vec2d origin = gun_position(step.model.mounts[armed.mount], owner);
  if (step.conduct.faces_blanks && owner.entry != kPlayerEntry) {
    step.scratch.volleys.back().blank_from = origin;
    return;
  }
  const bool aims = gun.aim != Aim::none && owner.entry != kPlayerEntry;
  if (aims && (gun.aim == Aim::shot || armed.shot == 0)) {
    armed.bearing = degrees_of(step.player().position - origin);
  }
  const double middle = (aims ? armed.bearing : owner.angle) + gun.angle + sweep_angle(gun, armed) +
                        drawn(armed.random, gun.angle_spread);
  const double speed = gun.speed + gun.speed_step * static_cast<double>(armed.shot);

  Side& side = step.side_of(armed.mount);
  BulletTag tag{.mount = armed.mount,
                .depends_on_player = aims || step.model.entries[owner.entry].depends_on_player};
  for (std::int64_t lane = 0; lane < gun.lanes; ++lane) {
    const double lane_angle = middle + centred(lane, gun.lanes) * gun.lane_angle;
    const Vec2d ahead = unit_at_degrees(lane_angle);
    const Vec2d muzzle = origin + ahead * gun.muzzle_distance;
    for (std::int64_t bullet = 0; bullet < gun.lane_bullets; ++bullet) {
      const double place = centred(bullet, gun.lane_bullets);
      tag.born = step.state.created++;
      tag.number = ++step.state.fired[armed.mount];
      tag.heading = lane_angle + place * gun.bullet_angle;
      const Vec2d way = tag.heading == lane_angle ? ahead : unit_at_degrees(tag.heading);
      side.add(muzzle + Vec2d{-ahead.y, ahead.x} * (place * gun.bullet_gap),
               way * (speed + drawn(armed.random, gun.speed_spread)), tag);
      if (gun.acceleration != 0) side.accelerate_newest(way * gun.acceleration);
    }
  }
}

}  // namespace

Random gun_stream(const Model& model, std::uint32_t mount) {
  return model.alone ? Random(model.seed) : Random::stream(model.seed, model.mounts[mount].id_hash);
}

Vec2d gun_position(const Mount& mount, const Gunner& owner) {
  return owner.position +
         (mount.rotates_offset ? turned(mount.offset, unit_at_degrees(owner.angle)) : mount.offset);
}

void admit_volley(const Step& step, std::uint32_t mount, std::int64_t bullets) {
  if (step.state.live_bullets() + bullets > limits::kLiveThings) {
    fail_overfull(step.model.gun_of(mount), step.state.tick + 1, step.state.live_bullets(),
                  bullets);
  }
  step.state.totals.fired += bullets;
  std::vector<Volley>& volleys = step.scratch.volleys;
  if (volleys.empty() || volleys.back().mount != mount) volleys.push_back({mount});
  volleys.back().bullets += bullets;
}

void arm_gun(const Step& step, std::uint32_t mount, std::uint32_t owner) {
  const Gun& gun = step.model.gun_of(mount);
  if (!gun.fires()) return;
  const bool no_interval = step.state.gunners[owner].no_interval;
  step.state.guns.push_back(
      {.mount = mount,
       .owner = owner,
       .sweep_ticks = gun.sweep_ticks > 0 ? gun.sweep_ticks : gun.cycle(no_interval),
       .random = gun_stream(step.model, mount)});
}

void fire_guns(const Step& step) {
  for (ArmedGun& armed : step.state.guns) {
    const Gunner& owner = step.state.gunners[armed.owner];
    if (!step.is_triggered(owner)) continue;
    if (--armed.countdown == 0) {
      const Gun& gun = step.model.gun_of(armed.mount);
      fire_shot(step, armed, gun, owner);
      armed.shot = (armed.shot + 1) % gun.burst_shots;
      const std::int64_t rest = owner.no_interval ? 1 : gun.burst_interval;
      armed.countdown = armed.shot == 0 ? rest : gun.shot_interval;
    }
    ++armed.age;
  }
}

}  // namespace sortie::stage
