#include "runtime/scene/motion.hpp"

#include <array>

#include "runtime/math/trig.hpp"

namespace sortie::scene {
namespace {

/// Into [0, size). fmod is exact.
float wrapped(float value, float size) {
  const float rest = std::fmod(value, size);
  const float inside = rest < 0 ? rest + size : rest;
  return inside < size ? inside : 0;
}

}  // namespace

double degrees_of_row(const State& state, Row row) {
  const float rotation = state.rotation[row];
  return std::isnan(rotation) ? degrees_of(widen(state.body[row].heading))
                              : wrap_degrees(to_degrees(rotation));
}

void turn_to(Body& body, float& rotation, double radians) {
  rotation = static_cast<float>(radians);
  body.heading = narrow(unit_at_radians(rotation));
}

void fail_runaway(const Model& model, const State& state, Row row, const char* what) {
  const Block& block = block_at(model, state, row);
  Failure failure{.status = Status::agent_not_finite, .place = block.place, .quantity = what};
  block.append_id(state.member[row], failure.subject);
  abandon_step(std::move(failure));
}

void bring_back(const Model& model, State& state, Row row) {
  Body& body = state.body[row];
  for (float Vec2::*const axis : {&Vec2::x, &Vec2::y}) {
    const float size = model.bounds->size.*axis;
    float& at = body.position.*axis;
    if (model.bounds->mode == Bounds::Mode::wrap) {
      at = wrapped(at, size);
      continue;
    }
    if (at >= 0 && at <= size) continue;
    const AgentDef& def = model.defs[state.def[row]];
    float& drift = state.drift[row].*axis;
    const float outward = at < 0 ? -1 : 1;
    // A follower's place is not a flight that could rebound.
    if (model.bounds->mode == Bounds::Mode::clamp || (state.active[row] & def.formations) != 0) {
      const float edge = at < 0 ? 0 : size;
      const float speed = body.velocity.*axis + (edge - at) / model.dt;
      body.velocity.*axis = speed * outward > size * 1e-5F ? speed : 0;
      at = edge;
      if (drift * outward > 0) drift = 0;
      continue;
    }
    const float folded = wrapped(at, 2 * size);
    at = folded > size ? 2 * size - folded : folded;
    if (drift * outward > 0) drift = -drift;
    const bool is_turned =
        (state.active[row] & def.movers) != 0 || (state.active[row] != 0 && def.intents == 0);
    if (is_turned && body.heading.*axis * outward > 0) {
      body.heading.*axis = -(body.heading.*axis);
      face(body, state.rotation[row], body.heading, 1);
    }
  }
}

Vec2 ease(const Model& model, State& state, Row row, const AgentDef& def, Vec2 intended) {
  Vec2& eased = state.eased[row];
  const Vec2 change = intended - eased;
  const float size = length(change);
  const float max_change =
      def.acceleration > 0 ? def.acceleration * model.dt : size * def.smoothing;
  // A `lerp` never quite gets there, and numbers that small are slow.
  return eased =
             size <= max_change || size < 1e-12F ? intended : eased + change * (max_change / size);
}

void slide_row(const Model& model, State& state, Row row, const AgentDef& def,
               std::span<const Collider> bodies) {
  static const Colliders kOpenGround({}, {});
  Body& body = state.body[row];
  const Vec2 motion = body.velocity * model.dt;
  std::array velocities{widen(state.drift[row]), widen(state.eased[row])};
  const Colliders& walls = *model.colliders;
  const Vec2d from = widen(body.position);
  Slide move{from, widen(motion), def.traits.radius, def.slide_mode, velocities, bodies};
  // A point that finds its way has half the radius that its way allows for, so that it meets a wall
  // only when something has carried it off that way.
  const double rounding = std::min(length(from) * 1e-6, walls.least_radius() / 2);
  const bool is_point =
      move.radius <= rounding && (state.active[row] & (def.navigators | def.formations)) != 0;
  if (is_point) move.radius = walls.least_radius() / 2;
  if (!(def.slides && move.radius > 0 ? walls : kOpenGround).slide(move)) {
    body.position += motion;
    return;
  }
  // A slide may bend round the end of another wall, but a trace shows each move as straight.
  if (is_point && walls.first_wall(from, move.position - from)) {
    const std::optional<Contact> first = walls.first_contact(from, move.motion, move.radius);
    move.position = from + move.motion * (first ? first->share : 0);
  }
  body.velocity = narrow((move.position - widen(body.position)) / double{model.dt});
  body.position = narrow(move.position);
  state.drift[row] = narrow(velocities[0]);
  state.eased[row] = narrow(velocities[1]);
}

}  // namespace sortie::scene
