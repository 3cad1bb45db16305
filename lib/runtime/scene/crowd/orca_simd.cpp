#include "runtime/scene/crowd/orca.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/scene/crowd/orca_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sortie::scene {
namespace HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// How far agents that are held up press in, as a share of both radii.
constexpr float kElbowRoom = 0.05F;

void reciprocal_planes(const Encounters& others, const Avoider& self, std::size_t count,
                       HalfPlane* planes, Hindrance& hindrance) {
  const hn::CappedTag<float, Encounters::kMaxCount> f;
  const auto zero = hn::Zero(f);
  const auto one = hn::Set(f, 1);
  const auto own_x = hn::Set(f, self.velocity.x);
  const auto own_y = hn::Set(f, self.velocity.y);
  const auto wish_x = hn::Set(f, self.wish.x);
  const auto wish_y = hn::Set(f, self.wish.y);
  const auto held = hn::Set(f, self.held);
  for (std::size_t i = 0; i < count; i += hn::Lanes(f)) {
    const auto x = hn::LoadU(f, &others.offset_x[i]);
    const auto y = hn::LoadU(f, &others.offset_y[i]);
    const auto their_x = hn::LoadU(f, &others.velocity_x[i]);
    const auto their_y = hn::LoadU(f, &others.velocity_y[i]);
    const auto their_wish_x = hn::LoadU(f, &others.wish_x[i]);
    const auto their_wish_y = hn::LoadU(f, &others.wish_y[i]);
    const auto closing_x = own_x - their_x;
    const auto closing_y = own_y - their_y;
    const auto is_alongside = their_wish_x * wish_x + their_wish_y * wish_y > zero;

    // The greater `hold_up` of the two.
    const auto lack =
        ((their_wish_x - their_x) * their_wish_x + (their_wish_y - their_y) * their_wish_y) *
        hn::Set(f, self.per_squared_speed);
    const auto most_held = hn::IfThenElse(lack > held, hn::Min(lack, one), held);
    const auto radii = (hn::Set(f, self.radius) + hn::LoadU(f, &others.radius[i])) *
                       (one + hn::Set(f, kElbowRoom) * most_held);

    // The closing velocities that lead to a touch form a cone, whose tip is cut off by a circle.
    const auto apart = x * x + y * y;
    const auto beyond = apart - radii * radii;
    const auto touches = beyond <= zero;
    const auto rate =
        hn::IfThenElse(touches, hn::Set(f, self.tick_rate),
                       hn::IfThenElse(is_alongside, hn::Set(f, self.horizon_rate_alongside),
                                      hn::Set(f, self.horizon_rate)));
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
    const auto offset = own_x * out_x + own_y * out_y + depth * hn::LoadU(f, &others.share[i]);
    static_assert(sizeof(HalfPlane) == 3 * sizeof(float));
    hn::StoreInterleaved3(out_x, out_y, offset, f, &planes[i].normal.x);

    const auto is_in_the_way =
        hn::And(hn::FirstN(f, count - i), offset - (wish_x * out_x + wish_y * out_y) > zero);
    const auto is_oncoming = hn::AndNot(is_alongside, x * wish_x + y * wish_y > zero);
    hindrance.by_anyone |= !hn::AllFalse(f, is_in_the_way);
    hindrance.by_oncoming |= !hn::AllFalse(f, hn::And(is_in_the_way, is_oncoming));
  }
}

}  // namespace HWY_NAMESPACE
}  // namespace sortie::scene
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sortie::scene {

HWY_EXPORT(reciprocal_planes);

void Encounters::to_planes(const Avoider& self, std::size_t count, HalfPlane* planes,
                           Hindrance& hindrance) const {
  HWY_DYNAMIC_DISPATCH(reciprocal_planes)(*this, self, count, planes, hindrance);
}

}  // namespace sortie::scene
#endif
