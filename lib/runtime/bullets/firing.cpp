#include "runtime/bullets/step.hpp"
#include "runtime/math/trig.hpp"
#include "sortie/core/hash.hpp"

namespace sortie::stage {
namespace {

void fire_shot(const Step& step, ArmedGun& armed, const Gun& gun, const Gunner& owner) {
  const Vec2d origin = gun_position(step.model.mounts[armed.mount], owner);
  admit_bullets(step, armed.mount, owner.copy, origin, gun.bullets_a_shot());
  if (step.options.dry_fire && owner.entry != kPlayerEntry) return;

  const bool aims = gun.aim != Aim::none && owner.entry != kPlayerEntry;
  if (aims && (gun.aim == Aim::shot || armed.shot == 0)) {
    armed.bearing = degrees_of(step.player().position - origin);
  }
  Side& side = step.side_of(armed.mount);
  BulletTag tag{.mount = armed.mount,
                .depends_on_player = aims || step.model.entries[owner.entry].depends_on_player};
  gun.each_bullet({origin, aims ? armed.bearing : owner.angle,
                   gun.sweep_angle(armed.age, armed.sweep_ticks), armed.shot},
                  armed.random,
                  [&](Vec2d position, double heading, Vec2d velocity, Vec2d acceleration) {
                    tag.born = step.state.created++;
                    tag.number = ++step.state.fired[armed.mount];
                    tag.heading = heading;
                    side.add(position, velocity, tag);
                    if (acceleration != Vec2d{}) side.accelerate_newest(acceleration);
                  });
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
                   std::int64_t bullets) {
  if (step.state.live_bullets() + bullets > limits::kLiveThings) {
    abandon_step(overfull(step.model.gun_of(mount), step.state.live_bullets(), bullets));
  }
  step.state.totals.fired += bullets;
  std::vector<StepEvent>& events = step.scratch.events;
  if (events.empty() || events.back().type != StepEvent::Type::fired ||
      events.back().source != mount || events.back().copy != copy) {
    events.push_back(
        {StepEvent::Type::fired, step.model.mounts[mount].entry, copy, mount, 0, from});
  }
  events.back().amount += static_cast<double>(bullets);
}

void arm_gun(const Step& step, std::uint32_t mount, std::uint32_t owner) {
  const Gun& gun = step.model.gun_of(mount);
  if (!gun.fires()) return;
  const bool no_interval = step.state.gunners[owner].no_interval;
  step.state.guns.push_back(
      {.mount = mount,
       .owner = owner,
       .sweep_ticks = gun.sweep_ticks > 0 ? gun.sweep_ticks : gun.cycle(no_interval),
       .random = gun_stream(step.model, mount, step.state.gunners[owner].copy)});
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
