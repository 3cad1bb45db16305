#pragma once

#include <cmath>
#include <limits>
#include <optional>

#include "runtime/scene/model.hpp"
#include "runtime/scene/step.hpp"

// What every way of moving an agent shares.
namespace sortie::scene {

inline const Block& block_at(const Model& model, const State& state, Row row) {
  return model.blocks[model.defs[state.def[row]].block];
}

/// Where the formation that drives a row wants it; nothing if none does.
std::optional<Vec2> slot_of(const Model& model, const State& state, Row row);

/// A target's body; null if it has gone.
inline const Body* body_of(const Target& target, const State& state) {
  if (target.agent == kNone) return &target.place;
  const Row row = state.find(target.agent);
  return row == kNone ? nullptr : &state.body[row];
}

inline std::optional<Vec2> position_of(const Target& target, const State& state) {
  const Body* const body = body_of(target, state);
  return body == nullptr ? std::nullopt : std::optional(body->position);
}

/// In (-180, 180].
double degrees_of_row(const State& state, Row row);

/// Turns an agent to face along a vector that is not zero, and whose length is given.
inline void face(Body& body, float& rotation, Vec2 along, float size) {
  body.heading = along / size;
  rotation = std::numeric_limits<float>::quiet_NaN();
}

/// Turns an agent to an angle, held as Godot holds it.
void turn_to(Body& body, float& rotation, double radians);

/// Abandons the step for a row whose `what` is no longer finite.
[[noreturn]] void fail_runaway(const Model& model, const State& state, Row row, const char* what);

/// Brings a row that has left the bounds back inside.
void bring_back(const Model& model, State& state, Row row);

/// Far enough below the greatest float that a difference is finite too.
inline constexpr float kFarthest = 1e37F;

/// Ends every move: keeps the row within the bounds, or fails if it has run away.
inline void confine(const Model& model, State& state, Row row) {
  const Body& body = state.body[row];
  const Vec2 at = body.position;
  const bool is_fine =
      std::abs(at.x) + std::abs(at.y) + std::abs(body.velocity.x) + std::abs(body.velocity.y) <
      kFarthest;
  if (!is_fine) fail_runaway(model, state, row, "position or velocity");
  if (model.bounds &&
      !(at.x >= 0 && at.y >= 0 && at.x < model.bounds->size.x && at.y < model.bounds->size.y)) {
    bring_back(model, state, row);
  }
}

/// Takes the velocity from intents one tick nearer to `intended`, and returns it.
Vec2 ease(const Model& model, State& state, Row row, const AgentDef& def, Vec2 intended);

/// Moves a row at its velocity, sliding along `bodies`, and along walls and obstacles if it does.
void slide_row(const Model& model, State& state, Row row, const AgentDef& def,
               std::span<const Collider> bodies = {});

/// Moves a row for one tick, at `velocity` unless something is in the way. One that minds other
/// agents only says so here, and moves in `move_crowd`. `aim` is the velocity before any easing.
inline void travel(const Step& step, Row row, const AgentDef& def, Vec2 velocity, Vec2 aim) {
  if (def.is_in_crowd()) return step.scratch.crowd.ask_to_move(row, velocity, aim);
  Body& body = step.state.body[row];
  body.velocity = velocity;
  if (def.slides) {
    slide_row(step.model, step.state, row, def);
  } else {
    body.position += velocity * step.model.dt;
  }
  confine(step.model, step.state, row);
}

}  // namespace sortie::scene
