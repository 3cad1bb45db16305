// Vec2's arithmetic for a vector register of rows. Each operation gives the bits that Vec2's does.
// Highway includes this once for each instruction set, so it has no ordinary guard.
#if defined(SORTIE_LANES_SIMD) == defined(HWY_TARGET_TOGGLE)
#ifdef SORTIE_LANES_SIMD
#undef SORTIE_LANES_SIMD
#else
#define SORTIE_LANES_SIMD
#endif

#include <hwy/highway.h>

#include "runtime/scene/steering.hpp"

HWY_BEFORE_NAMESPACE();
namespace sortie::scene {
namespace HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using RealTag = hn::CappedTag<float, kLanes>;
using Reals = hn::Vec<RealTag>;
using Flags = hn::Mask<RealTag>;
inline constexpr std::size_t kRealLanes = hn::MaxLanes(RealTag());

struct Vec2s {
  Reals x, y;
};

HWY_INLINE Reals all(float value) { return hn::Set(RealTag(), value); }
HWY_INLINE Vec2s all(Vec2 value) { return {all(value.x), all(value.y)}; }
/// As many values as a register holds, from `first` on.
HWY_INLINE Reals load(const float& first) { return hn::LoadU(RealTag(), &first); }
HWY_INLINE void store(Reals values, float& first) { hn::StoreU(values, RealTag(), &first); }
HWY_INLINE Vec2s load(const Vec2Column& column, std::size_t row) {
  return {load(column.x[row]), load(column.y[row])};
}
HWY_INLINE void store(Vec2s vectors, Vec2Column& column, std::size_t row) {
  store(vectors.x, column.x[row]);
  store(vectors.y, column.y[row]);
}

/// The lanes in which two lists of sets, from `a` and `b` on, have a bit in common.
HWY_INLINE Flags overlap(const std::uint32_t& a, const std::uint32_t& b) {
  const hn::RebindToUnsigned<RealTag> sets;
  const auto common = hn::And(hn::LoadU(sets, &a), hn::LoadU(sets, &b));
  return hn::RebindMask(RealTag(), hn::Not(common == hn::Zero(sets)));
}
HWY_INLINE Flags is_set(const std::uint32_t& first) { return overlap(first, first); }

HWY_INLINE Vec2s operator+(Vec2s a, Vec2s b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE Vec2s operator-(Vec2s a, Vec2s b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Vec2s operator*(Vec2s a, Reals factor) { return {a.x * factor, a.y * factor}; }
HWY_INLINE Vec2s operator/(Vec2s a, Reals divisor) { return {a.x / divisor, a.y / divisor}; }
HWY_INLINE Reals dot(Vec2s a, Vec2s b) { return a.x * b.x + a.y * b.y; }
HWY_INLINE Reals length(Vec2s v) { return hn::Sqrt(dot(v, v)); }
/// A quarter turn, anticlockwise on the screen.
HWY_INLINE Vec2s perpendicular(Vec2s v) { return {v.y, hn::Neg(v.x)}; }

HWY_INLINE Vec2s choose(Flags where, Vec2s yes, Vec2s no) {
  return {hn::IfThenElse(where, yes.x, no.x), hn::IfThenElse(where, yes.y, no.y)};
}
HWY_INLINE Vec2s zero_where(Flags where, Vec2s v) {
  return {hn::IfThenZeroElse(where, v.x), hn::IfThenZeroElse(where, v.y)};
}
HWY_INLINE Vec2s normalized(Vec2s v) {
  const Reals size = length(v);
  return zero_where(size == all(0), v / size);
}

/// A place in a task: one row, or the first of a register's worth.
struct TaskLane {
  const DefLanes& defs;
  const ComponentLanes& components;
  const IntentParameters<PerLane>* parameters;  ///< Only for a rule that has them.
  std::size_t lane;
  std::size_t row;
};

/// Calls `visit` for every `kStride`th row of the call's tasks. A rule is written as several short
/// loops of these, so that the processor overlaps the square roots and divisions of many rows.
template <std::size_t kStride = kRealLanes, class Visit>
HWY_INLINE void for_each_lane(const SteeringCall& call, Visit visit) {
  const SteeringPlan& plan = call.chunk.steering;
  const DefLanes* const defs = plan.defs.data();
  const ComponentLanes* const components = plan.components.data();
  const IntentParameters<PerLane>* const parameters = plan.parameters.data();
  for (const SteeringTask task : call.tasks) {
    HWY_UNROLL(8)
    for (std::size_t lane = 0; lane < kLanes; lane += kStride) {
      visit(TaskLane{defs[task.defs], components[task.components], parameters + task.parameters,
                     lane, task.first + lane});
    }
  }
}

}  // namespace HWY_NAMESPACE
}  // namespace sortie::scene
HWY_AFTER_NAMESPACE();

#endif
