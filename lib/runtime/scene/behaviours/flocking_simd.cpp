#include "runtime/scene/behaviours/component_type.hpp"
#include "runtime/scene/steering.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/scene/behaviours/flocking_simd.cpp"
#include <hwy/foreach_target.h>

#include "runtime/scene/lanes_simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace sortie::scene {
namespace HWY_NAMESPACE {

/// One of the sums over each row's neighbours, and their number.
struct NeighbourColumns {
  NeighbourColumns(const SteeringCall& call, Vec2 Neighbours::*which) {
    static constexpr PerLane<Neighbours> kAlone;
    for (const SteeringTask task : call.tasks) {
      const ComponentLanes& components = call.chunk.steering.components[task.components];
      for (Row lane = 0; lane < kLanes;) {
        // The answers to one request lie in the order of its rows.
        const std::uint32_t request = components.request[lane];
        const Neighbours* found =
            request == kNone ? kAlone.data() : &call.neighbours(request, task.first + lane);
        for (; lane < kLanes && components.request[lane] == request; ++lane, ++found) {
          sum.set(task.first + lane, found->*which);
          count[task.first + lane] = static_cast<float>(found->count);
        }
      }
    }
  }

  Vec2Column sum;
  Column<float> count;
};

void separation_lanes(const SteeringCall& call) {
  const NeighbourColumns neighbours(call, &Neighbours::repulsion);
  for_each_lane(call, [&](const TaskLane& at) {
    // Exactly in line, a push straight back would hold two agents face to face for ever.
    constexpr float kVeer = 0.001F;
    const Vec2s push = load(neighbours.sum, at.row);
    const Vec2s velocity = load(call.columns.velocity, at.row);
    const Flags is_head_on =
        hn::And(dot(push, perpendicular(velocity)) == all(0), dot(push, velocity) < all(0));
    store(choose(is_head_on, push + perpendicular(push) * all(kVeer), push), call.columns.wish,
          at.row);
  });
}

void alignment_lanes(const SteeringCall& call) {
  const NeighbourColumns neighbours(call, &Neighbours::course);
  for_each_lane(call, [&](const TaskLane& at) {
    const Vec2s velocity = load(call.columns.velocity, at.row);
    const Reals speed = length(velocity);
    const Vec2s course =
        choose(speed > all(0), velocity / speed, load(call.columns.heading, at.row));
    const Reals count = load(neighbours.count[at.row]);
    store(zero_where(count == all(0), load(neighbours.sum, at.row) / count - course),
          call.columns.wish, at.row);
  });
}

void cohesion_lanes(const SteeringCall& call) {
  // The sum of the offsets points at the neighbours' centre, and seeking it needs no more.
  const NeighbourColumns neighbours(call, &Neighbours::offset);
  Vec2Column& wishes = call.columns.wish;
  for_each_lane(call, [&](const TaskLane& at) {
    const Vec2s desired =
        normalized(load(neighbours.sum, at.row)) * load(at.defs.max_speed[at.lane]);
    store(desired - load(call.columns.drift, at.row), wishes, at.row);
  });
  for_each_lane(call, [&](const TaskLane& at) {
    const Flags is_alone = load(neighbours.count[at.row]) == all(0);
    store(zero_where(is_alone, normalized(load(wishes, at.row))), wishes, at.row);
  });
}

}  // namespace HWY_NAMESPACE
}  // namespace sortie::scene
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sortie::scene {

HWY_EXPORT(separation_lanes);
HWY_EXPORT(alignment_lanes);
HWY_EXPORT(cohesion_lanes);

namespace {

void steer_by_separation(const SteeringCall& call) { HWY_DYNAMIC_DISPATCH(separation_lanes)(call); }
void steer_by_alignment(const SteeringCall& call) { HWY_DYNAMIC_DISPATCH(alignment_lanes)(call); }
void steer_by_cohesion(const SteeringCall& call) { HWY_DYNAMIC_DISPATCH(cohesion_lanes)(call); }

template <SteerRows kRule>
void make_flocking(const ComponentDef& /*def*/, Component& component) {
  component.steer_rows = kRule;
}

}  // namespace

std::vector<ComponentType> flocking_types() {
  return {{"separation", Drive::force, make_flocking<steer_by_separation>},
          {"alignment", Drive::force, make_flocking<steer_by_alignment>},
          {"cohesion", Drive::force, make_flocking<steer_by_cohesion>}};
}

}  // namespace sortie::scene
#endif
