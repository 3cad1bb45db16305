#include "runtime/scene/behaviours/intents.hpp"
#include "runtime/scene/steering.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/scene/behaviours/intents_simd.cpp"
#include <hwy/foreach_target.h>

#include "runtime/scene/lanes_simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace sortie::scene {
namespace HWY_NAMESPACE {

using NumberTag = hn::CappedTag<double, kLanes / 2>;
using Numbers = hn::Vec<NumberTag>;
/// A float is below this just when it is below `kTinyDistance`.
constexpr auto kTiny = static_cast<float>(kTinyDistance);

HWY_INLINE Vec2s to_target(const SteeringCall& call, const TaskLane& at) {
  const ComponentLanes& components = at.components;
  const Vec2s position = load(call.columns.position, at.row);
  const Body* const targets = call.targets();
  if (components.shared_target != kNone) {
    return all(targets[components.shared_target].position) - position;
  }
  PerLane<float> x, y;
  for (Row i = 0; i < kRealLanes; ++i) {
    x[i] = targets[components.target[at.lane + i]].position.x;
    y[i] = targets[components.target[at.lane + i]].position.y;
  }
  return Vec2s{load(x[0]), load(y[0])} - position;
}

void head_for_target_lanes(const SteeringCall& call) {
  for_each_lane(call, [&](const TaskLane& at) {
    store(normalized(to_target(call, at)) * load(at.parameters->sign[at.lane]), call.columns.wish,
          at.row);
  });
}

void chase_and_stop_lanes(const SteeringCall& call) {
  for_each_lane(call, [&](const TaskLane& at) {
    const Vec2s position = load(call.columns.position, at.row);
    const Vec2s offset = to_target(call, at);
    const Reals stop = load(at.parameters->stop_distance[at.lane]);
    const Reals left = length(offset) - stop;
    const Reals rounding = (hn::Abs(position.x) + hn::Abs(position.y) + stop) * all(2e-7F);
    const Reals share = left / (load(at.defs.move_speed[at.lane]) * all(call.step.model.dt));
    const Vec2s wish = normalized(offset) * hn::IfThenElse(share < all(1), share, all(1));
    store(zero_where(left <= rounding, wish), call.columns.wish, at.row);
  });
}

struct FlankColumns {
  Vec2Column toward, lock;
  Column<float> distance, intensity, forward_share, side_share;
  Column<Memory*> memory;  ///< Null for a row that does not flank in this step.
};

/// Takes each row's lock from its memory, and draws the sides that are due.
void recall_locks(const SteeringCall& call, FlankColumns& flanks) {
  State& state = call.step.state;
  Memory* const memories = state.memory.data();
  const std::uint32_t* const memory_at = &state.memory_at[call.chunk.first];
  for_each_lane(call, [&](const TaskLane& at) {
    store(all(Vec2{1, 0}), flanks.lock, at.row);
    store(load(at.parameters->intensity[at.lane]), flanks.intensity[at.row]);
  });
  for_each_lane<1>(call, [&](const TaskLane& at) {
    flanks.memory[at.row] = nullptr;
    if ((call.columns.active[at.row] & at.components.bit[at.lane]) == 0) return;
    Memory& memory = memories[memory_at[at.row] + at.components.memory_at[at.lane]];
    if (flanks.distance[at.row] < kTiny) {
      memory.second = {};
      return;
    }
    flanks.memory[at.row] = &memory;
    if (memory.number != 0) flanks.lock.set(at.row, memory.first);
    const std::int32_t hold = at.parameters->side_hold[at.lane];
    if (hold == 0) return;
    memory.count = std::min(memory.count, hold) - 1;
    if (memory.count <= 0) {
      memory.flag =
          state.random[call.chunk.first + at.row].unit() < at.parameters->side_bias[at.lane];
      memory.count = hold;
    }
    flanks.intensity[at.row] *= memory.flag ? 1.0F : -1.0F;
  });
}

/// How much each row wants to close in, and to go round, at its distance.
void share_out(const SteeringCall& call, FlankColumns& flanks) {
  for_each_lane<hn::MaxLanes(NumberTag())>(call, [&](const TaskLane& at) {
    const NumberTag d;
    const hn::Rebind<float, NumberTag> f;
    const Numbers one = hn::Set(d, 1), tiny = hn::Set(d, kTinyDistance);
    const Numbers distance = hn::PromoteTo(d, hn::LoadU(f, &flanks.distance[at.row]));
    const Numbers desired = hn::LoadU(d, &at.parameters->desired_distance[at.lane]);
    const Numbers min_engage = hn::LoadU(d, &at.parameters->min_engage_distance[at.lane]);
    const Numbers attack_range = hn::LoadU(d, &at.parameters->attack_range[at.lane]);
    const auto is_far = distance > hn::LoadU(d, &at.parameters->max_engage_distance[at.lane]);

    // From -0.2 to 0.2 inside `min_engage`, and beyond it the error, between -0.3 and 1.
    const auto is_near = distance < min_engage;
    const Numbers ratio = hn::IfThenElse(is_near, distance, distance - desired) /
                          hn::Max(hn::IfThenElse(is_near, min_engage, desired), tiny);
    const Numbers forward = hn::IfThenElse(is_near, hn::Set(d, -0.2) + hn::Set(d, 0.4) * ratio,
                                           hn::Min(hn::Max(ratio, hn::Set(d, -0.3)), one));
    hn::StoreU(hn::DemoteTo(f, hn::IfThenElse(is_far, one, forward)), f,
               &flanks.forward_share[at.row]);

    // From 1.2 to 1 inside `attack_range`, and otherwise from 1 - damp to 1 inside `desired`.
    const auto attacks = distance < attack_range;
    const Numbers min_part = hn::IfThenElse(
        attacks, hn::Set(d, 1.2), one - hn::LoadU(d, &at.parameters->close_range_damp[at.lane]));
    const Numbers part = distance / hn::IfThenElse(attacks, attack_range, hn::Max(desired, tiny));
    const Numbers side = hn::IfThenElse(hn::Or(attacks, distance < desired),
                                        min_part + (one - min_part) * part, one);
    hn::StoreU(hn::DemoteTo(f, hn::IfThenElse(is_far, hn::Set(d, 0.3), side)), f,
               &flanks.side_share[at.row]);
  });
}

void flank_lanes(const SteeringCall& call) {
  FlankColumns flanks;
  Vec2Column& wishes = call.columns.wish;
  for_each_lane(call, [&](const TaskLane& at) {
    const Vec2s offset = to_target(call, at);
    const Reals distance = length(offset);
    store(distance, flanks.distance[at.row]);
    store(offset / distance, flanks.toward, at.row);
  });
  recall_locks(call, flanks);
  for_each_lane(call, [&](const TaskLane& at) {
    const Vec2s lock = load(flanks.lock, at.row);
    const Vec2s turn =
        (load(flanks.toward, at.row) - lock) * load(at.parameters->lock_smoothness[at.lane]);
    store(normalized(lock + turn), flanks.lock, at.row);
  });
  share_out(call, flanks);
  for_each_lane(call, [&](const TaskLane& at) {
    const Vec2s lock = load(flanks.lock, at.row);
    const Vec2s aside = perpendicular(lock) * load(flanks.intensity[at.row]);
    const Vec2s wanted =
        lock * load(flanks.forward_share[at.row]) + aside * load(flanks.side_share[at.row]);
    const Reals size = length(wanted);
    const Flags is_lost = hn::Or(load(flanks.distance[at.row]) < all(kTiny), size < all(kTiny));
    store(zero_where(is_lost, wanted / size), wishes, at.row);
  });
  for_each_lane<1>(call, [&](const TaskLane& at) {
    if (Memory* const memory = flanks.memory[at.row]) {
      memory->first = flanks.lock[at.row];
      memory->second = wishes[at.row];
      memory->number = 1;
    }
  });
}

}  // namespace HWY_NAMESPACE
}  // namespace sortie::scene
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sortie::scene {

HWY_EXPORT(flank_lanes);
HWY_EXPORT(head_for_target_lanes);
HWY_EXPORT(chase_and_stop_lanes);

void flank_target(const SteeringCall& call) { HWY_DYNAMIC_DISPATCH(flank_lanes)(call); }
void head_for_target(const SteeringCall& call) {
  HWY_DYNAMIC_DISPATCH(head_for_target_lanes)(call);
}
void chase_and_stop(const SteeringCall& call) { HWY_DYNAMIC_DISPATCH(chase_and_stop_lanes)(call); }

}  // namespace sortie::scene
#endif
