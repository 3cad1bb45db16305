#include <limits>

#include "runtime/stage/flights.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/stage/flights_simd.cpp"
#include <hwy/foreach_target.h>
//
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sortie::stage::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// `kVaries` says that a field may differ between the bullets.
template <bool kVaries, class D>
HWY_INLINE hn::Vec<D> field_lanes(D d, Numbers field, std::uint32_t at) {
  const auto all = hn::Set(d, field.all);
  return kVaries && field.each != nullptr ? hn::Mul(all, hn::LoadU(d, field.each + at)) : all;
}

/// Does whole vectors of a volley from its bullet `at` on, and returns the first one left over.
template <bool kVaries, bool kSetsSpeed, class D>
HWY_INLINE std::uint32_t steer_lanes(D d, Flights& flights, const Volley& volley,
                                     const Steering& steering, std::array<double*, 2> velocities,
                                     std::uint32_t at) {
  double* HWY_RESTRICT way_x = flights.way_x.data() + volley.first_flight;
  double* HWY_RESTRICT way_y = flights.way_y.data() + volley.first_flight;
  double* HWY_RESTRICT speeds = flights.speed.data() + volley.first_flight;
  double* HWY_RESTRICT drift_x = flights.drift_x.data() + volley.first_flight;
  double* HWY_RESTRICT drift_y = flights.drift_y.data() + volley.first_flight;
  double* HWY_RESTRICT vxs = velocities[0] + volley.first_row;
  double* HWY_RESTRICT vys = velocities[1] + volley.first_row;
  // A copy, which the stores below cannot change, so that it stays in registers.
  const Steering by = steering;
  // Friction would take a speed down to numbers so small that each sum costs a hundred.
  const auto negligible = hn::Set(d, 1e-100);
  for (const std::uint32_t count = volley.count; at + hn::Lanes(d) <= count; at += hn::Lanes(d)) {
    const auto cos = field_lanes<kVaries>(d, by.cos, at);
    const auto sin = field_lanes<kVaries>(d, by.sin, at);
    const auto min = field_lanes<kVaries>(d, by.min_speed, at);
    const auto max = field_lanes<kVaries>(d, by.max_speed, at);
    const auto old_x = hn::LoadU(d, way_x + at);
    const auto old_y = hn::LoadU(d, way_y + at);
    const auto x = hn::Sub(hn::Mul(old_x, cos), hn::Mul(old_y, sin));
    const auto y = hn::Add(hn::Mul(old_x, sin), hn::Mul(old_y, cos));
    auto speed = hn::LoadU(d, speeds + at);
    speed = kSetsSpeed ? hn::Add(speed, field_lanes<true>(d, by.speed, at))
                       : hn::Mul(hn::Add(speed, field_lanes<kVaries>(d, by.acceleration, at)),
                                 field_lanes<kVaries>(d, by.friction, at));
    // Min and Max differ between processors on the sign of a zero.
    speed = hn::IfThenElse(hn::Lt(speed, min), min, hn::IfThenElse(hn::Gt(speed, max), max, speed));
    speed = hn::IfThenZeroElse(hn::Lt(hn::Abs(speed), negligible), speed);
    hn::StoreU(x, d, way_x + at);
    hn::StoreU(y, d, way_y + at);
    if (!kSetsSpeed) hn::StoreU(speed, d, speeds + at);
    auto vx = hn::Mul(x, speed);
    auto vy = hn::Mul(y, speed);
    if (by.falls) {
      const auto fall_x =
          hn::Add(hn::LoadU(d, drift_x + at), field_lanes<kVaries>(d, by.gravity_x, at));
      const auto fall_y =
          hn::Add(hn::LoadU(d, drift_y + at), field_lanes<kVaries>(d, by.gravity_y, at));
      hn::StoreU(fall_x, d, drift_x + at);
      hn::StoreU(fall_y, d, drift_y + at);
      vx = hn::Add(vx, fall_x);
      vy = hn::Add(vy, fall_y);
    }
    hn::StoreU(vx, d, vxs + at);
    hn::StoreU(vy, d, vys + at);
  }
  return at;
}

template <bool kVaries, bool kSetsSpeed>
HWY_INLINE void steer_volley(Flights& flights, Volley& volley, const Steering& by,
                             Bullets& bullets) {
  ++volley.age;
  const std::array<double*, 2> out = bullets.velocities();
  std::uint32_t at =
      steer_lanes<kVaries, kSetsSpeed>(hn::CappedTag<double, 8>(), flights, volley, by, out, 0);
  at = steer_lanes<kVaries, kSetsSpeed>(hn::CappedTag<double, 2>(), flights, volley, by, out, at);
  steer_lanes<kVaries, kSetsSpeed>(hn::CappedTag<double, 1>(), flights, volley, by, out, at);
}

void steer_volleys(Flights& flights, const Gun* guns, Bullets& bullets) {
  constexpr double kEndless = std::numeric_limits<double>::infinity();
  for (Volley& volley : flights.volleys) {
    if (volley.first_kept != kNone) continue;
    const Gun& gun = guns[volley.gun];
    steer_volley<false, false>(flights, volley,
                               {.cos = {volley.turn.x},
                                .sin = {volley.turn.y},
                                .acceleration = {gun.acceleration},
                                .friction = {gun.friction},
                                .min_speed = {gun.min_speed.value_or(-kEndless)},
                                .max_speed = {gun.max_speed.value_or(kEndless)},
                                .gravity_x = {gun.gravity.x},
                                .gravity_y = {gun.gravity.y},
                                .falls = gun.gravity != Vec2d{}},
                               bullets);
  }
}

void steer_varied_volley(Flights& flights, Volley& volley, const Steering& by, Bullets& bullets) {
  if (!by.sets_speed) return steer_volley<true, false>(flights, volley, by, bullets);
  if (by.falls || by.cos.each != nullptr || by.min_speed.each != nullptr ||
      by.max_speed.each != nullptr)
    return steer_volley<true, true>(flights, volley, by, bullets);
  steer_volley<false, true>(flights, volley, by, bullets);
}

}  // namespace sortie::stage::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sortie::stage {

HWY_EXPORT(steer_volleys);
HWY_EXPORT(steer_varied_volley);

void Flights::steer(Volley& volley, const Steering& steering, Bullets& bullets) {
  HWY_DYNAMIC_DISPATCH(steer_varied_volley)(*this, volley, steering, bullets);
}

void Flights::steer(std::span<const Gun> guns, Bullets& bullets) {
  HWY_DYNAMIC_DISPATCH(steer_volleys)(*this, guns.data(), bullets);
}

}  // namespace sortie::stage
#endif
