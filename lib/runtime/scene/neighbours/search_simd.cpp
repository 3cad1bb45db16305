#include "runtime/scene/neighbours/search.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/scene/neighbours/search_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sortie::scene {
namespace HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, NeighbourSearch::AskerGroup::kSize>;
using Integers = hn::RebindToSigned<Floats>;

void scale_course_lanes(AgentGrid& grid, std::size_t begin, std::size_t end) {
  const Floats f;
  const auto scale = hn::Set(f, FixedPoint::kCourse);
  const auto rounder = hn::Set(f, kRounder);
  for (std::size_t i = begin; i < end; i += hn::Lanes(f)) {
    const auto x = hn::LoadU(f, &grid.course_x[i]);
    const auto y = hn::LoadU(f, &grid.course_y[i]);
    const auto size = hn::Sqrt(hn::Add(hn::Mul(x, x), hn::Mul(y, y)));
    hn::StoreU(hn::Add(hn::Mul(hn::Div(x, size), scale), rounder), f, &grid.course_x[i]);
    hn::StoreU(hn::Add(hn::Mul(hn::Div(y, size), scale), rounder), f, &grid.course_y[i]);
  }
}

// Each lane is an asker, and each candidate is shown to all lanes, so no sum crosses lanes. A term
// is added as the bits of itself plus kRounder; the rounders are taken off at the end.
void sum_group_lanes(const AgentGrid& members, const NeighbourSearch::Candidates& candidates,
                     const AgentGrid& askers, NeighbourSearch::AskerGroup group,
                     const float* squared_radii, const FixedPoint& fixed_point, GroupSums& sums) {
  const Floats f;
  const Integers n;
  const auto rounder = hn::Set(f, kRounder);
  const auto offset_scale = hn::Set(f, fixed_point.offset);
  const auto repulsion_scale = hn::Set(f, -fixed_point.repulsion);
  const auto nearest = hn::Set(f, (fixed_point.reach / 63) * (fixed_point.reach / 63));
  const auto one = hn::Set(n, 1);
  const float* const member_x = members.x.data();
  const float* const member_y = members.y.data();
  const float* const member_course_x = members.course_x.data();
  const float* const member_course_y = members.course_y.data();

  for (std::size_t lane = 0; lane < group.count; lane += hn::Lanes(f)) {
    const auto x = hn::LoadU(f, &askers.x[group.first + lane]);
    const auto y = hn::LoadU(f, &askers.y[group.first + lane]);
    const auto limit = hn::LoadU(f, squared_radii + lane);
    auto count = hn::Zero(n), too_near = count, offset_x = count, offset_y = count;
    auto course_x = count, course_y = count, repulsion_x = count, repulsion_y = count;
    for (std::size_t run = 0; run < candidates.runs; ++run) {
      for (std::size_t j = candidates.begin[run]; j < candidates.end[run]; ++j) {
        const auto dx = hn::Sub(hn::Set(f, member_x[j]), x);
        const auto dy = hn::Sub(hn::Set(f, member_y[j]), y);
        const auto squared = hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy));
        const auto within = hn::RebindMask(n, hn::Le(squared, limit));
        if (HWY_TARGET == HWY_SCALAR && hn::AllFalse(n, within)) continue;
        const auto push = hn::Div(repulsion_scale, hn::Max(squared, nearest));
#define SORTIE_ADD(sum, term) sum = hn::Add(sum, hn::IfThenElseZero(within, hn::BitCast(n, term)))
        SORTIE_ADD(count, one);
        SORTIE_ADD(offset_x, hn::Add(hn::Mul(dx, offset_scale), rounder));
        SORTIE_ADD(offset_y, hn::Add(hn::Mul(dy, offset_scale), rounder));
        SORTIE_ADD(repulsion_x, hn::Add(hn::Mul(dx, push), rounder));
        SORTIE_ADD(repulsion_y, hn::Add(hn::Mul(dy, push), rounder));
        SORTIE_ADD(course_x, hn::Set(f, member_course_x[j]));
        SORTIE_ADD(course_y, hn::Set(f, member_course_y[j]));
#undef SORTIE_ADD
        const auto is_near = hn::RebindMask(n, hn::Lt(squared, nearest));
        too_near = hn::Add(too_near, hn::IfThenElseZero(is_near, one));
      }
    }
    // Unsigned, since the product wraps round as the sums did.
    const hn::RebindToUnsigned<Floats> u;
    const auto rounders = hn::BitCast(n, hn::Mul(hn::BitCast(u, count), hn::BitCast(u, rounder)));
    hn::StoreU(count, n, &sums.count[lane]);
    hn::StoreU(too_near, n, &sums.too_near[lane]);
    hn::StoreU(hn::Sub(offset_x, rounders), n, &sums.offset_x[lane]);
    hn::StoreU(hn::Sub(offset_y, rounders), n, &sums.offset_y[lane]);
    hn::StoreU(hn::Sub(course_x, rounders), n, &sums.course_x[lane]);
    hn::StoreU(hn::Sub(course_y, rounders), n, &sums.course_y[lane]);
    hn::StoreU(hn::Sub(repulsion_x, rounders), n, &sums.repulsion_x[lane]);
    hn::StoreU(hn::Sub(repulsion_y, rounders), n, &sums.repulsion_y[lane]);
  }
}

}  // namespace HWY_NAMESPACE
}  // namespace sortie::scene
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sortie::scene {

HWY_EXPORT(scale_course_lanes);
HWY_EXPORT(sum_group_lanes);

void scale_courses(AgentGrid& grid, std::size_t begin, std::size_t end) {
  HWY_DYNAMIC_DISPATCH(scale_course_lanes)(grid, begin, end);
}

void sum_group(const AgentGrid& members, const NeighbourSearch::Candidates& candidates,
               const AgentGrid& askers, NeighbourSearch::AskerGroup group,
               const float* squared_radii, const FixedPoint& fixed_point, GroupSums& sums) {
  const auto sum = HWY_DYNAMIC_DISPATCH(sum_group_lanes);
  sum(members, candidates, askers, group, squared_radii, fixed_point, sums);
}

}  // namespace sortie::scene
#endif
