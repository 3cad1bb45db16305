#include "runtime/scene/crowd/orca.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/scene/crowd/orca_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sortie::scene {
namespace HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void reciprocal_planes(const Encounters& others, Vec2 velocity, float tick_rate,
                       std::span<HalfPlane> planes) {
  const hn::CappedTag<float, 4> f;
  const auto zero = hn::Zero(f);
  const auto one = hn::Set(f, 1);
  Encounters::Column normal_x;
  Encounters::Column normal_y;
  Encounters::Column offset;
  for (std::size_t i = 0; i < planes.size(); i += hn::Lanes(f)) {
    const auto x = hn::LoadU(f, &others.offset_x[i]);
    const auto y = hn::LoadU(f, &others.offset_y[i]);
    const auto closing_x = hn::LoadU(f, &others.closing_x[i]);
    const auto closing_y = hn::LoadU(f, &others.closing_y[i]);
    const auto radii = hn::LoadU(f, &others.radii[i]);

    // The closing velocities that lead to a touch form a cone, whose tip is cut off by a circle.
    const auto apart = x * x + y * y;
    const auto beyond = apart - radii * radii;
    const auto touches = beyond <= zero;
    const auto rate =
        hn::IfThenElse(touches, hn::Set(f, tick_rate), hn::LoadU(f, &others.horizon_rate[i]));
    const auto from_tip_x = closing_x - x * rate;
    const auto from_tip_y = closing_y - y * rate;
    const auto ahead = from_tip_x * x + from_tip_y * y;
    const auto squared = from_tip_x * from_tip_x + from_tip_y * from_tip_y;
    const auto is_before_sides =
        hn::And(hn::Lt(ahead, zero), hn::Gt(ahead * ahead, radii * radii * squared));
    const auto is_at_tip = hn::Or(touches, is_before_sides);

    // The way out is from the circle's middle, or square to the nearer side of the cone. At the
    // very middle it is away from the other.
    const auto is_at_middle = hn::And(is_at_tip, squared == zero);
    const auto root =
        hn::Sqrt(hn::IfThenElse(is_at_tip, hn::IfThenElse(is_at_middle, apart, squared), beyond));
    const auto side = hn::IfThenElse(x * from_tip_y - y * from_tip_x >= zero, root, hn::Neg(root));
    const auto scale = one / hn::IfThenElse(is_at_tip, root, apart);
    const auto out_x =
        scale * hn::IfThenElse(is_at_tip, hn::IfThenElse(is_at_middle, hn::Neg(x), from_tip_x),
                               hn::Neg(x * radii) - y * side);
    const auto out_y =
        scale * hn::IfThenElse(is_at_tip, hn::IfThenElse(is_at_middle, hn::Neg(y), from_tip_y),
                               x * side - y * radii);
    // Of the closing velocity inside the cone.
    const auto depth =
        hn::IfThenElse(is_at_tip, radii * rate - hn::IfThenZeroElse(is_at_middle, root),
                       hn::Neg(closing_x * out_x + closing_y * out_y));
    hn::StoreU(out_x, f, &normal_x[i]);
    hn::StoreU(out_y, f, &normal_y[i]);
    hn::StoreU(hn::Set(f, velocity.x) * out_x + hn::Set(f, velocity.y) * out_y +
                   depth * hn::LoadU(f, &others.share[i]),
               f, &offset[i]);
  }
  for (std::size_t i = 0; i < planes.size(); ++i)
    planes[i] = {{normal_x[i], normal_y[i]}, offset[i]};
}

}  // namespace HWY_NAMESPACE
}  // namespace sortie::scene
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sortie::scene {

HWY_EXPORT(reciprocal_planes);

void Encounters::to_planes(Vec2 velocity, float tick_rate, std::span<HalfPlane> planes) const {
  HWY_DYNAMIC_DISPATCH(reciprocal_planes)(*this, velocity, tick_rate, planes);
}

}  // namespace sortie::scene
#endif
