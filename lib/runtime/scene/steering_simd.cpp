#include "runtime/scene/motion.hpp"
#include "runtime/scene/steering.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/scene/steering_simd.cpp"
#include <hwy/foreach_target.h>

#include "runtime/scene/lanes_simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace sortie::scene {
namespace HWY_NAMESPACE {

/// For sizes, which are never negative.
HWY_INLINE Flags is_not_finite(Reals size) { return hn::Not(size < all(kUnlimited)); }

/// Calls `visit` with each row whose lane is set, from the lowest.
template <class Visit>
HWY_INLINE void for_each_set(Flags flags, std::size_t first, Visit visit) {
  std::array<std::uint8_t, 8> bits;
  hn::StoreMaskBits(RealTag(), flags, bits.data());
  for (unsigned rest = bits[0]; rest != 0; rest &= rest - 1) visit(first + std::countr_zero(rest));
}

/// The same, for flags that are mostly all set.
template <class Visit>
HWY_INLINE void for_most(Flags flags, std::size_t first, Visit visit) {
  if (!hn::AllTrue(RealTag(), flags)) return for_each_set(flags, first, visit);
  HWY_UNROLL(8)
  for (std::size_t lane = 0; lane < kRealLanes; ++lane) visit(first + lane);
}

/// Calls `visit(at, row)` for each row of the call's tasks. Past the chunk's end, `row` is its last
/// one again; such lanes have no part in any task.
template <class Visit>
HWY_INLINE void for_each_row(const SteeringCall& call, Visit visit) {
  const std::size_t rows = call.chunk.rows;
  for (const SteeringTask task : call.tasks) {
    const std::size_t first = task.first;
    if (first + kLanes > rows) {
      for (std::size_t at = first; at < first + kLanes; ++at) visit(at, std::min(at, rows - 1));
      continue;
    }
    HWY_UNROLL(8)
    for (std::size_t lane = 0; lane < kLanes; ++lane) visit(first + lane, first + lane);
  }
}

void load_columns(const SteeringCall& call) {
  const Chunk& chunk = call.chunk;
  const State& state = call.step.state;
  const Body* const bodies = &state.body[chunk.first];
  const ComponentSet* const active = &state.active[chunk.first];
  const Vec2* const drift = &state.drift[chunk.first];
  SteeringColumns& columns = call.columns;
  for_each_row(call, [&](std::size_t at, std::size_t row) {
    columns.active[at] = active[row];
    columns.position.set(at, bodies[row].position);
  });
  for_each_lane(call, [&](const TaskLane& at) {
    store(all(Vec2{}), columns.intent, at.row);
    store(all(Vec2{}), columns.force, at.row);
    store(all(Vec2{}), columns.drift, at.row);
  });
  if (!chunk.steering.has_forces) return;
  for_each_row(call, [&](std::size_t at, std::size_t row) {
    columns.velocity.set(at, bodies[row].velocity);
    columns.heading.set(at, bodies[row].heading);
    columns.drift.set(at, drift[row]);
  });
}

void add_wishes(const SteeringCall& call, bool is_intent) {
  SteeringColumns& columns = call.columns;
  Vec2Column& sums = is_intent ? columns.intent : columns.force;
  const bool has_priorities = !is_intent && call.chunk.steering.has_priorities;
  for_each_lane(call, [&](const TaskLane& at) {
    const ComponentLanes& components = at.components;
    const Vec2s sum = load(sums, at.row);
    Vec2s wish = load(columns.wish, at.row) * load(components.weight[at.lane]);
    if (has_priorities) {
      // A force by priority gets only what those before it have left of `max_force`.
      const Reals left = load(at.defs.max_force[at.lane]) - length(sum);
      const Reals budget = hn::IfThenElseZero(left > all(0), left);
      const Reals size = length(wish);
      const Flags is_over = hn::AndNot(is_not_finite(size), size > budget);
      wish = choose(hn::And(is_set(at.defs.by_priority[at.lane]), is_over), wish * (budget / size),
                    wish);
    }
    const Flags is_active = overlap(columns.active[at.row], components.bit[at.lane]);
    store(choose(is_active, sum + wish, sum), sums, at.row);
  });
}

HWY_INLINE Flags is_steered(const SteeringColumns& columns, const TaskLane& at) {
  const ComponentSet& active = columns.active[at.row];
  return hn::Or(overlap(active, at.defs.intents[at.lane]),
                overlap(active, at.defs.forces[at.lane]));
}

/// The factor that brings a size down to `max`: exactly 1 for one that is no greater.
HWY_INLINE Reals cap(Reals size, Reals max) {
  return max / hn::Max(hn::Max(size, max), all(1e-30F));
}

void apply_forces(const SteeringCall& call) {
  State& state = call.step.state;
  SteeringColumns& columns = call.columns;
  const Row base = call.chunk.first;
  Body* const bodies = &state.body[base];
  Vec2* const drifts = &state.drift[base];
  float* const rotations = &state.rotation[base];
  const Reals dt = all(call.step.model.dt);
  Column<float> strengths;
  Vec2Column velocities;
  for_each_lane(call, [&](const TaskLane& at) {
    const DefLanes& defs = at.defs;
    const Vec2s force = load(columns.force, at.row);
    const Reals strength = length(force);
    const Vec2s push = force * cap(strength, load(defs.max_force[at.lane]));
    const Reals kept = hn::Max(all(0), all(1) - load(defs.friction[at.lane]) * dt);
    store(strength, strengths[at.row]);
    store((load(columns.drift, at.row) + push / load(defs.mass[at.lane]) * dt) * kept, velocities,
          at.row);
  });
  for_each_lane(call, [&](const TaskLane& at) {
    const DefLanes& defs = at.defs;
    const Flags is_pushed = hn::And(is_steered(columns, at), is_set(defs.forces[at.lane]));
    const Vec2s velocity = load(velocities, at.row);
    const Reals speed = length(velocity);
    const Flags runs_away = hn::Or(is_not_finite(load(strengths[at.row])), is_not_finite(speed));
    for_each_set(hn::And(is_pushed, runs_away), at.row, [&](Row row) {
      fail_runaway(call.step.model, state, base + row,
                   std::isfinite(strengths[row]) ? "velocity" : "force");
    });
    const Reals max_speed = load(defs.max_speed[at.lane]);
    store(zero_where(hn::Not(is_pushed), velocity * cap(speed, max_speed)), columns.drift, at.row);
    for_most(is_pushed, at.row, [&](std::size_t row) { drifts[row] = columns.drift[row]; });

    // The last creep towards a place of rest is a few bits of the position a tick, so rounding, and
    // not the agent, decides its direction.
    const Vec2s position = load(columns.position, at.row);
    const Reals grain = hn::Max(hn::Abs(position.x), hn::Abs(position.y)) * all(1e-5F);
    const Flags creeps = hn::And(is_set(defs.has_goal[at.lane]),
                                 hn::And(speed < max_speed * all(0.005F), speed * dt < grain));
    const Flags moves = hn::And(is_pushed, hn::And(speed > all(0), max_speed > all(0)));
    store(velocity / speed, columns.heading, at.row);
    for_most(hn::AndNot(hn::Or(creeps, is_set(defs.intents[at.lane])), moves), at.row,
             [&](std::size_t row) { face(bodies[row], rotations[row], columns.heading[row], 1); });
  });
}

/// Turns each sum of intents into a direction, which is shorter than 1 where it should slow down.
void blend_intents(const SteeringCall& call) {
  SteeringColumns& columns = call.columns;
  for_each_lane(call, [&](const TaskLane& at) {
    const Vec2s sum = load(columns.intent, at.row);
    const Reals squared = dot(sum, sum);
    for_each_set(is_not_finite(squared), at.row, [&](Row row) {
      fail_runaway(call.step.model, call.step.state, call.chunk.first + row, "intent");
    });
    // Normalising a lone intent again would move its last bit away from the engine's.
    const Flags is_unit = hn::Abs(squared - all(1)) < all(1e-6F);
    const Reals full = load(at.defs.full_intent[at.lane]);
    const Reals size = hn::IfThenElse(squared < full * full, full,
                                      hn::IfThenElse(is_unit, all(1), hn::Sqrt(squared)));
    store(zero_where(size == all(0), sum / size), columns.intent, at.row);
  });
}

/// Does what `move_steered` does, for the rows that end up in the open, and calls it for the rest.
void move_rows(const SteeringCall& call) {
  const Model& model = call.step.model;
  SteeringColumns& columns = call.columns;
  Body* const bodies = &call.step.state.body[call.chunk.first];
  const Reals dt = all(model.dt);
  const Reals low = all(model.bounds ? 0 : -kUnlimited);
  const Vec2s high = all(model.bounds ? model.bounds->size : Vec2{kUnlimited, kUnlimited});
  for_each_lane(call, [&](const TaskLane& at) {
    const DefLanes& defs = at.defs;
    const Vec2s velocity =
        load(columns.drift, at.row) + load(columns.intent, at.row) * load(defs.move_speed[at.lane]);
    const Vec2s position = load(columns.position, at.row) + velocity * dt;
    store(velocity, columns.velocity, at.row);
    store(position, columns.position, at.row);

    const Reals reach =
        hn::Abs(position.x) + hn::Abs(position.y) + hn::Abs(velocity.x) + hn::Abs(velocity.y);
    const Flags is_inside = hn::And(hn::And(position.x >= low, position.y >= low),
                                    hn::And(position.x < high.x, position.y < high.y));
    const Flags is_free =
        hn::And(is_set(defs.moves_freely[at.lane]), hn::And(is_inside, reach < all(kFarthest)));
    const Flags steered = is_steered(columns, at);
    for_most(hn::And(steered, is_free), at.row, [&](std::size_t row) {
      bodies[row].position = columns.position[row];
      bodies[row].velocity = columns.velocity[row];
    });
    for_each_set(hn::AndNot(is_free, steered), at.row, [&](Row row) {
      move_steered(call.step, call.chunk.first + row, columns.intent[row]);
    });
  });
}

void steer_chunk_lanes(const Step& step, const Chunk& chunk) {
  const SteeringPlan& plan = chunk.steering;
  SteeringColumns columns;
  const SteeringCall whole{step, chunk, plan.moves, columns};
  load_columns(whole);
  for (const SteeringPass& pass : plan.passes) {
    const SteeringCall call{
        step, chunk,
        std::span(plan.tasks).subspan(pass.first_task, pass.end_task - pass.first_task), columns};
    pass.steer_rows(call);
    add_wishes(call, pass.is_intent);
  }
  if (plan.has_forces) apply_forces(whole);
  if (plan.has_intents) blend_intents(whole);
  move_rows(whole);
}

}  // namespace HWY_NAMESPACE
}  // namespace sortie::scene
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sortie::scene {

HWY_EXPORT(steer_chunk_lanes);

void steer_chunk(const Step& step, const Chunk& chunk) {
  if (!chunk.steered.empty()) HWY_DYNAMIC_DISPATCH(steer_chunk_lanes)(step, chunk);
}

}  // namespace sortie::scene
#endif
