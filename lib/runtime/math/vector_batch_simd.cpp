#include "runtime/math/vector_batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/math/vector_batch_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sortie {
namespace HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void normalize_lanes(VectorBatch& vectors, std::size_t count) {
  // Wider lanes divide no faster, and would slow the scalar code between the calls.
  const hn::CappedTag<float, 8> f;
  for (std::size_t i = 0; i < count; i += hn::Lanes(f)) {
    const auto x = hn::LoadU(f, &vectors.x[i]);
    const auto y = hn::LoadU(f, &vectors.y[i]);
    const auto size = hn::Sqrt(hn::Add(hn::Mul(x, x), hn::Mul(y, y)));
    const auto is_zero = hn::Eq(size, hn::Zero(f));
    hn::StoreU(size, f, &vectors.size[i]);
    hn::StoreU(hn::IfThenZeroElse(is_zero, hn::Div(x, size)), f, &vectors.x[i]);
    hn::StoreU(hn::IfThenZeroElse(is_zero, hn::Div(y, size)), f, &vectors.y[i]);
  }
}

}  // namespace HWY_NAMESPACE
}  // namespace sortie
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sortie {

HWY_EXPORT(normalize_lanes);

void VectorBatch::normalize(std::size_t count) {
  HWY_DYNAMIC_DISPATCH(normalize_lanes)(*this, count);
}

}  // namespace sortie
#endif
