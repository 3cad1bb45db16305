// The least that moving bullets can cost: x += vx; y += vy, with no firing, culling or hit test.
//   bare_bullets COUNT TICKS
// It uses the widest vectors of the CPU.
#include <cstdio>
#include <string>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "../scripts/peers/bare_bullets.cpp"  // From lib/.
#include <hwy/foreach_target.h>                                 // Before highway.h.
//
#include <hwy/aligned_allocator.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bare::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void step_vector(double* x, double* y, const double* vx, const double* vy, std::size_t count) {
  const hn::ScalableTag<double> d;
  for (std::size_t i = 0; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
    hn::Store(hn::Add(hn::Load(d, x + i), hn::Load(d, vx + i)), d, x + i);
    hn::Store(hn::Add(hn::Load(d, y + i), hn::Load(d, vy + i)), d, y + i);
  }
}

}  // namespace bare::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bare {

HWY_EXPORT(step_vector);

double run(std::size_t count, long ticks) {
  const auto column = [&](double value) {
    auto cells = hwy::AllocateAligned<double>(count);
    for (std::size_t i = 0; i < count; ++i) cells[i] = value;
    return cells;
  };
  const auto x = column(0), y = column(0), vx = column(1.5), vy = column(0.5);
  for (long tick = 0; tick < ticks; ++tick)
    HWY_DYNAMIC_DISPATCH(step_vector)(x.get(), y.get(), vx.get(), vy.get(), count);
  return x[0] + y[count / 2];
}

}  // namespace bare

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  std::printf("%g\n", bare::run(std::stoul(argv[1]), std::stol(argv[2])));
}
#endif
