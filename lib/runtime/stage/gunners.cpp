#include <algorithm>

#include "runtime/stage/step.hpp"
#include "sortie/core/hash.hpp"

namespace sortie::stage {
namespace {

/// Points each gun at its owner's new index, and drops those that have no owner or were disarmed.
template <class Held, class Drop>
void follow_owners(const Step& step, std::vector<Held>& held, Drop drop) {
  for (Held& gun : held) {
    gun.owner = step.scratch.indices[gun.owner];
    if (gun.owner != kNone && std::ranges::binary_search(step.scratch.disarmed, gun.mount) &&
        step.state.gunners[gun.owner].copy == 0) {
      gun.owner = kNone;
    }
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

void apply_event(const Step& step, const QueueEvent& event) {
  // A loop brings an enemy back only if it has gone.
  if (event.type == QueueEvent::Type::spawn &&
      (step.scratch.loops == 0 || find_gunner(step.state, {event.entry}) == kNone))
    spawn_gunner(step, {event.entry});

  // An enemy that was destroyed, or has left, takes no more orders.
  const std::uint32_t index = find_gunner(step.state, {event.entry});
  if (index == kNone) return;
  step.scratch.ran.push_back(&event);
  Gunner& gunner = step.state.gunners[index];
  assign_variables(step, gunner, event.assignments);
  switch (event.type) {
    case QueueEvent::Type::spawn:
    case QueueEvent::Type::wait:
      break;
    case QueueEvent::Type::arm:
      arm_mount(step, event.mount, index);
      break;
    case QueueEvent::Type::trigger:
      gunner.triggered = event.triggered.value_or(gunner.triggered);
      gunner.no_interval = event.no_interval.value_or(gunner.no_interval);
      gunner.angle =
          event_number(step, gunner, event.angle_formula, event.angle.value_or(gunner.angle));
      break;
    case QueueEvent::Type::disarm:
      step.scratch.disarmed.push_back(event.mount);
      step.scratch.has_gone = true;
      break;
    case QueueEvent::Type::motion:
      change_components(step, gunner, event.components);
      start_motion(step, gunner, event.motion);
      break;
    case QueueEvent::Type::despawn:
      gunner.gone = step.scratch.has_gone = true;
      break;
    case QueueEvent::Type::phase:
      begin_phase(step, event.phase, step.state.tick);
      break;
  }
}

}  // namespace

void arm_mount(const Step& step, std::uint32_t mount, std::uint32_t owner) {
  if (mount >= step.state.fired.size()) step.state.fired.resize(mount + 1);
  double& widest = step.side_of(mount).widest_radius;
  widest = std::max({widest, step.model.bullet_radius(step.model.mounts[mount].gun),
                     step.model.gun_of(mount).widest_radius});
  (step.model.gun_of(mount).pattern ? start_emitter : arm_gun)(step, mount, owner);
}

void apply_events(const Step& step, std::span<const QueueEvent> events, QueueClock& clock,
                  std::int64_t ticks) {
  for (; clock.next_event < events.size(); ++clock.next_event) {
    const QueueEvent& event = events[clock.next_event];
    if (event.tick > ticks - clock.held) return;
    if (step.scratch.loops > 0) step.spend(1, "the events of loops", event.where);
    apply_event(step, event);
    if (event.type != QueueEvent::Type::wait) continue;
    if (clock.waited < event.max_ticks && find_gunner(step.state, {event.entry}) != kNone) {
      ++clock.waited;
      ++clock.held;
      return;
    }
    clock.waited = 0;
  }
}

std::uint32_t find_gunner(const State& state, GunnerId id) {
  const std::vector<Gunner>& all = state.gunners;
  if (id.copy == 0 && !state.gunner_of_entry.empty()) {
    const std::uint32_t index = state.gunner_of_entry[id.entry];
    return index == kNone || all[index].gone ? kNone : index;
  }
  const auto is_it = [&](const Gunner& gunner) {
    return gunner.entry == id.entry && gunner.copy == id.copy;
  };
  const auto found = id.copy == 0 ? std::ranges::lower_bound(all, id.entry, {}, &Gunner::sort_key)
                                  : std::ranges::find_if(all, is_it);
  if (found == all.end() || !is_it(*found) || found->gone) return kNone;
  return static_cast<std::uint32_t>(found - all.begin());
}

void spawn_gunner(const Step& step, GunnerId id, std::optional<Vec2d> position) {
  State& state = step.state;
  const std::uint32_t entry = id.entry;
  const Entry& spawned = step.model.entries[entry];
  Gunner gunner{.entry = entry,
                .copy = id.copy,
                .sort_key = id.copy == 0 ? entry : state.gunners.back().sort_key,
                .triggered = spawned.triggered,
                .no_interval = spawned.no_interval};
  if (!step.model.event_formulas.empty()) {
    gunner.random = Random::stream(
        step.model.seed, hash_step(hash_step(hash_text(spawned.id), id.copy), step.scratch.loops));
  }
  if (spawned.parent != kNone) {
    gunner.parent = find_gunner(state, {spawned.parent, id.copy});
    if (gunner.parent == kNone) return;
    if (const std::uint32_t first = state.gunners[gunner.parent].first_variable; first != kNone) {
      double* const own = variables_of(step, gunner);
      std::copy_n(&state.variables[first], step.model.variables.size(), own);
    }
  }
  assign_variables(step, gunner, spawned.assignments);
  gunner.position = gunner.local =
      position.value_or(entry == kPlayerEntry ? step.model.player.start
                                              : event_point(step, gunner, spawned.position_formulas,
                                                            spawned.position));
  gunner.angle = event_number(step, gunner, spawned.angle_formula, spawned.angle);
  if (spawned.enemy != kNone) gunner.durability = step.model.enemy_of(entry).durability;
  if (gunner.parent != kNone)
    gunner.position = joint_position(spawned, state.gunners[gunner.parent], gunner.local);
  if (state.live_enemies() >= limits::kLiveThings) {
    abandon_step(
        {.status = Status::too_many_enemies, .place = spawned.where, .limit = limits::kLiveThings});
  }
  gunner.born = state.created++;
  start_motion(step, gunner, spawned.motion);
  gunner.steered = spawned.steered;
  join_squadrons(step, gunner);
  if (id.copy == 0 && spawned.first_phase != kNone) {
    gunner.min_durability =
        step.model.phases[spawned.first_phase].until_durability.value_or(kNoMinDurability);
  }
  if (id.copy == 0 && !state.gunner_of_entry.empty())
    state.gunner_of_entry[entry] = static_cast<std::uint32_t>(state.gunners.size());
  state.gunners.push_back(gunner);
  step.announce(StepEvent::Type::spawned, gunner);
}

void spawn_copy(const Step& step, GunnerId id, Vec2d position) {
  spawn_gunner(step, id, position);
  const auto events =
      std::span(step.model.events).subspan(step.model.entries[id.entry].spawn_event);
  for (const QueueEvent& event : events.subspan(1)) {
    if (event.tick != events.front().tick) break;
    if (event.type == QueueEvent::Type::spawn && step.model.entries[event.entry].parent != kNone) {
      spawn_gunner(step, {event.entry, id.copy});  // Only if its parent is of this copy.
    } else if (event.type == QueueEvent::Type::arm) {
      const std::uint32_t owner = find_gunner(step.state, {event.entry, id.copy});
      if (owner == kNone) continue;
      assign_variables(step, step.state.gunners[owner], event.assignments);
      arm_mount(step, event.mount, owner);
    }
  }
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
    if (gunner.copy == 0 && !state.gunner_of_entry.empty())
      state.gunner_of_entry[gunner.entry] = gunner.gone ? kNone : kept;
    if (gunner.gone) {
      leave_squadrons(step, gunner);
      step.announce(StepEvent::Type::removed, gunner);
      continue;
    }
    moved_to[index] = kept;
    state.gunners[kept++] = gunner;
  }
  state.gunners.resize(kept);

  std::ranges::sort(step.scratch.disarmed);
  follow_owners(step, state.guns, [](const ArmedGun&) {});
  follow_owners(step, state.emitters, [&](const Emitter& emitter) {
    if (emitter.script != bulletml::kNoScript) state.scripts.release(emitter.script);
  });
  step.scratch.disarmed.clear();
  drop_unused_parts(state, step.scratch.parts);
  if (!state.variables.empty()) drop_unused_variables(step);
  drop_unattached(step, state.hostile);
  drop_unattached(step, state.friendly);
}

void apply_due_events(const Step& step) {
  apply_events(step, step.model.events, step.state.clock, step.state.tick);
  apply_phase_events(step);
  remove_gone(step);
}

}  // namespace sortie::stage
