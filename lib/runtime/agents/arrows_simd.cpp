#include "runtime/agents/arrows.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/agents/arrows_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sortie::scene {
namespace HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void normalize_lanes(Arrows& arrows, std::size_t count) {
  // Wider lanes divide no faster, and would slow the scalar code between the calls.
  const hn::CappedTag<float, 8> f;
  for (std::size_t i = 0; i < count; i += hn::Lanes(f)) {
    const auto x = hn::LoadU(f, &arrows.x[i]);
    const auto y = hn::LoadU(f, &arrows.y[i]);
    const auto size = hn::Sqrt(hn::Add(hn::Mul(x, x), hn::Mul(y, y)));
    const auto is_zero = hn::Eq(size, hn::Zero(f));
    hn::StoreU(size, f, &arrows.size[i]);
    hn::StoreU(hn::IfThenZeroElse(is_zero, hn::Div(x, size)), f, &arrows.x[i]);
    hn::StoreU(hn::IfThenZeroElse(is_zero, hn::Div(y, size)), f, &arrows.y[i]);
  }
}

}  // namespace HWY_NAMESPACE
}  // namespace sortie::scene
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sortie::scene {

HWY_EXPORT(normalize_lanes);

void Arrows::normalize(std::size_t count) { HWY_DYNAMIC_DISPATCH(normalize_lanes)(*this, count); }

}  // namespace sortie::scene
#endif
