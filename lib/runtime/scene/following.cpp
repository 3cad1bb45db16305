#include <bit>

#include "runtime/scene/motion.hpp"
#include "runtime/scene/navigator.hpp"
#include "runtime/scene/step.hpp"

namespace sortie::scene {
namespace {

/// Where the world wraps, a follower takes the short way to its leader, across the edge.
[[gnu::always_inline]] inline Vec2 leader_as_seen(const Model& model, Vec2 leader, Vec2 follower) {
  if (!model.bounds || model.bounds->mode != Bounds::Mode::wrap) return leader;
  for (float Vec2::*const axis : {&Vec2::x, &Vec2::y}) {
    const float size = model.bounds->size.*axis;
    const float gap = leader.*axis - follower.*axis;
    if (std::abs(gap) > size / 2) leader.*axis -= std::copysign(size, gap);
  }
  return leader;
}

/// How far a follower with `avoid_walls` keeps from them.
double room_for(const Model& model, float radius) {
  return std::max<double>(radius, model.colliders->least_radius());
}

/// With `avoid_walls`, a slot is drawn in to where the follower can walk straight from its leader.
Vec2 slot_for(const Model& model, const Formation& formation, float radius, Vec2 leader,
              Vec2 heading, Vec2 offset) {
  const Vec2 slot = formation.slot(leader, heading, offset);
  if (!formation.avoids_walls) return slot;
  const std::optional<Contact> contact =
      model.colliders->first_contact(widen(leader), widen(slot - leader), room_for(model, radius));
  return contact ? leader + (slot - leader) * static_cast<float>(contact->share) : slot;
}

/// The move of a follower that keeps out of walls. Out of sight of its slot it makes for its
/// leader, from whom the slot is always in sight.
Vec2 walk_to_slot(const Step& step, const Follower& follower, float radius, Vec2 slot) {
  const State& state = step.state;
  const Vec2 way = slot - state.body[follower.row].position;
  const float share = follower.formation->share;
  // A slot that was drawn in touches its wall, which is no reason to go round.
  if (!step.model.colliders->first_contact(widen(state.body[follower.row].position), widen(way),
                                           room_for(step.model, radius) * 0.9))
    return way * share;
  Navigator navigator(step, follower.row, {.agent = state.agent[follower.leader]});
  const float pace = length(state.body[follower.leader].velocity) * step.model.dt;
  return narrow(navigator.advance(std::max(length(way) * share, pace)));
}

}  // namespace

void place_followers(const Step& step) {
  const Model& model = step.model;
  State& state = step.state;
  const auto rate = static_cast<float>(model.tick_rate);
  collider_tests = 0;
  for (const Follower& follower : step.plan.followers) {
    if (state.active[follower.row] != follower.bit) continue;
    const Formation& formation = *follower.formation;
    const Body& leader = state.body[follower.leader];
    Body& body = state.body[follower.row];
    const Vec2 from = body.position;
    const Vec2 anchor = leader_as_seen(model, leader.position, from);
    const bool snaps = length(from - anchor) > formation.snap_distance;
    if (formation.faces_leader_direction) {
      body.heading = leader.heading;
      state.rotation[follower.row] = state.rotation[follower.leader];
    }
    Vec2 slot = formation.slot(anchor, leader.heading, follower.offset);
    if (formation.avoids_walls) {
      const AgentDef& def = model.defs[state.def[follower.row]];
      slot = slot_for(model, formation, def.traits.radius, anchor, leader.heading, follower.offset);
      if (!snaps) {
        const Vec2 velocity = walk_to_slot(step, follower, def.traits.radius, slot) * rate;
        travel(step, follower.row, def, velocity, velocity);
        step.count_tests("tests of walls and obstacles");
        continue;
      }
    }
    body.position = snaps ? slot : from + (slot - from) * formation.share;
    body.velocity = (body.position - from) * rate;
    confine(model, state, follower.row);
  }
}

std::optional<Vec2> slot_of(const Model& model, const State& state, Row row) {
  const AgentDef& def = model.defs[state.def[row]];
  const ComponentSet driving = state.active[row] & def.formations;
  if (driving == 0) return {};
  const Component& component = def.components[std::countr_zero(driving)];
  const Body& leader = state.body[state.find(component.target->agent)];
  const Formation& formation = *component.formation;
  return slot_for(model, formation, def.traits.radius,
                  leader_as_seen(model, leader.position, state.body[row].position), leader.heading,
                  formation.offset_of(state.member[row]));
}

}  // namespace sortie::scene
