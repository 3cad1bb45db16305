#include <bit>

#include "runtime/agents/motion.hpp"
#include "runtime/agents/step.hpp"

namespace sortie::scene {
namespace {

/// Where the world wraps, a follower takes the short way to its leader, across the edge.
Vec2 leader_as_seen(const Model& model, Vec2 leader, Vec2 follower) {
  if (!model.bounds || model.bounds->mode != Bounds::Mode::wrap) return leader;
  for (float Vec2::*const axis : {&Vec2::x, &Vec2::y}) {
    const float size = model.bounds->size.*axis;
    const float gap = leader.*axis - follower.*axis;
    if (std::abs(gap) > size / 2) leader.*axis -= std::copysign(size, gap);
  }
  return leader;
}

}  // namespace

void place_followers(const Step& step) {
  const Model& model = step.model;
  State& state = step.state;
  const auto rate = static_cast<float>(model.tick_rate);
  for (const Follower& follower : step.plan.followers) {
    if (state.active[follower.row] != follower.bit) continue;
    const Formation& formation = *follower.formation;
    const Body& leader = state.body[follower.leader];
    Body& body = state.body[follower.row];
    const Vec2 from = body.position;
    const Vec2 anchor = leader_as_seen(model, leader.position, from);
    const Vec2 slot = formation.slot(anchor, leader.heading, follower.offset);
    const bool snaps = length(from - anchor) > formation.snap_distance;
    body.position = snaps ? slot : from + (slot - from) * formation.share;
    body.velocity = (body.position - from) * rate;
    if (formation.faces_leader_direction) {
      body.heading = leader.heading;
      state.rotation[follower.row] = state.rotation[follower.leader];
    }
    confine(model, state, follower.row);
  }
}

std::optional<Vec2> slot_of(const Model& model, const State& state, Row row) {
  const Loadout& loadout = model.loadouts[state.loadout[row]];
  const ComponentSet driving = state.active[row] & loadout.formations;
  if (driving == 0) return {};
  const Component& component = loadout.components[std::countr_zero(driving)];
  const Body& leader = state.body[state.find(component.target->agent)];
  const Formation& formation = *component.formation;
  return formation.slot(leader_as_seen(model, leader.position, state.body[row].position),
                        leader.heading, formation.offset_of(state.member[row]));
}

}  // namespace sortie::scene
