#include <fmt/core.h>

#include <algorithm>

#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "runtime/bullets/step.hpp"

namespace sortie::stage {
namespace {

/// Points each gun at its owner's new index, and drops those that have no owner.
template <class Held, class Drop>
void follow_owners(std::vector<Held>& held, const std::vector<std::uint32_t>& moved_to, Drop drop) {
  for (Held& gun : held) {
    if (gun.owner != kNone) gun.owner = moved_to[gun.owner];
    if (gun.owner == kNone) drop(gun);
  }
  std::erase_if(held, [](const Held& gun) { return gun.owner == kNone; });
}

void drop_unused_parts(State& state, std::vector<PartState>& kept) {
  kept.clear();
  for (Gunner& gunner : state.gunners) {
    const auto first = state.parts.begin() + gunner.first_part;
    gunner.first_part = static_cast<std::uint32_t>(kept.size());
    kept.insert(kept.end(), first, first + gunner.motion.count);
  }
  state.parts.swap(kept);
}

template <class Held>
void disarm_mount(std::vector<Held>& held, std::uint32_t mount) {
  const auto found = std::partition_point(held.begin(), held.end(),
                                          [&](const Held& gun) { return gun.mount < mount; });
  if (found != held.end() && found->mount == mount) found->owner = kNone;
}

void arm_mount(const Step& step, std::uint32_t mount, std::uint32_t owner) {
  step.state.fired.resize(mount + 1);
  double& widest = step.side_of(mount).widest_radius;
  widest = std::max(widest, step.model.bullet_radius(mount));
  (step.model.gun_of(mount).pattern ? start_emitter : arm_gun)(step, mount, owner);
}

void apply_event(const Step& step, const Event& event) {
  if (event.type == Event::Type::spawn) return spawn_gunner(step, event.entry);

  // An enemy that was destroyed, or has left, takes no more orders.
  const std::uint32_t index = find_gunner(step.state, event.entry);
  if (index == kNone) return;
  Gunner& gunner = step.state.gunners[index];
  switch (event.type) {
    case Event::Type::spawn:
      break;
    case Event::Type::arm:
      arm_mount(step, event.mount, index);
      break;
    case Event::Type::trigger:
      gunner.triggered = event.triggered.value_or(gunner.triggered);
      gunner.no_interval = event.no_interval.value_or(gunner.no_interval);
      gunner.angle = event.angle.value_or(gunner.angle);
      break;
    case Event::Type::disarm:
      disarm_mount(step.state.guns, event.mount);
      disarm_mount(step.state.emitters, event.mount);
      step.scratch.has_gone = true;
      break;
    case Event::Type::motion:
      if (gunner.steered) leave_squadrons(step, gunner);
      start_motion(step, gunner, event.motion);
      break;
    case Event::Type::despawn:
      gunner.gone = step.scratch.has_gone = true;
      break;
  }
}

}  // namespace

std::uint32_t find_gunner(const State& state, std::uint32_t entry) {
  const auto found =
      std::partition_point(state.gunners.begin(), state.gunners.end(),
                           [&](const Gunner& gunner) { return gunner.entry < entry; });
  if (found == state.gunners.end() || found->entry != entry || found->gone) return kNone;
  return static_cast<std::uint32_t>(found - state.gunners.begin());
}

void spawn_gunner(const Step& step, std::uint32_t entry) {
  State& state = step.state;
  const Entry& spawned = step.model.entries[entry];
  const Vec2d start = entry == kPlayerEntry ? step.model.player.start : spawned.position;
  Gunner gunner{.entry = entry,
                .position = start,
                .local = start,
                .angle = spawned.angle,
                .triggered = spawned.triggered,
                .no_interval = spawned.no_interval};
  if (spawned.enemy != kNone) gunner.durability = step.model.enemy_of(entry).durability;
  if (spawned.parent != kNone) {
    gunner.parent = find_gunner(state, spawned.parent);
    if (gunner.parent == kNone) return;
    gunner.position = joint_position(spawned, state.gunners[gunner.parent], gunner.local);
  }
  if (state.live_enemies() >= limits::kLiveThings) {
    fail(code::kLimit, spawned.where,
         fmt::format("this spawn passes the limit of {} live enemies",
                     with_commas(limits::kLiveThings)));
  }
  gunner.born = state.created++;
  start_motion(step, gunner, spawned.motion);
  gunner.steered = spawned.steered;
  join_squadrons(step, gunner);
  state.gunners.push_back(gunner);
}

void remove_gone(const Step& step) {
  if (!step.scratch.has_gone) return;
  step.scratch.has_gone = false;
  State& state = step.state;

  std::vector<std::uint32_t>& moved_to = step.scratch.indices;
  moved_to.assign(state.gunners.size(), kNone);
  std::uint32_t kept = 0;
  for (std::size_t index = 0; index < moved_to.size(); ++index) {
    Gunner gunner = state.gunners[index];
    if (gunner.parent != kNone) {
      gunner.parent = moved_to[gunner.parent];
      gunner.gone = gunner.gone || gunner.parent == kNone;
    }
    if (gunner.gone) {
      leave_squadrons(step, gunner);
      continue;
    }
    moved_to[index] = kept;
    state.gunners[kept++] = gunner;
  }
  state.gunners.resize(kept);

  follow_owners(state.guns, moved_to, [](const ArmedGun&) {});
  follow_owners(state.emitters, moved_to, [&](const Emitter& emitter) {
    if (emitter.script != bulletml::kNoScript) state.scripts.release(emitter.script);
  });
  drop_unused_parts(state, step.scratch.parts);
}

void apply_due_events(const Step& step) {
  const std::vector<Event>& events = step.model.events;
  std::size_t& next = step.state.next_event;
  for (; next < events.size() && events[next].tick <= step.state.tick; ++next) {
    apply_event(step, events[next]);
  }
  remove_gone(step);
}

}  // namespace sortie::stage
