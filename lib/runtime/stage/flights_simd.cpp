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

/// Does whole vectors of a volley from its bullet `at` on, and returns the first one left over.
template <class D>
HWY_INLINE std::uint32_t steer_lanes(D d, Flights& flights, const Volley& volley, const Gun& gun,
                                     std::array<double*, 2> velocities, std::uint32_t at) {
  constexpr double kEndless = std::numeric_limits<double>::infinity();
  double* HWY_RESTRICT way_x = flights.way_x.data() + volley.first_flight;
  double* HWY_RESTRICT way_y = flights.way_y.data() + volley.first_flight;
  double* HWY_RESTRICT speeds = flights.speed.data() + volley.first_flight;
  double* HWY_RESTRICT drift_x = flights.drift_x.data() + volley.first_flight;
  double* HWY_RESTRICT drift_y = flights.drift_y.data() + volley.first_flight;
  double* HWY_RESTRICT vxs = velocities[0] + volley.first_row;
  double* HWY_RESTRICT vys = velocities[1] + volley.first_row;
  const auto cos = hn::Set(d, volley.turn.x);
  const auto sin = hn::Set(d, volley.turn.y);
  const auto acceleration = hn::Set(d, gun.acceleration);
  const auto friction = hn::Set(d, gun.friction);
  const auto min = hn::Set(d, gun.min_speed.value_or(-kEndless));
  const auto max = hn::Set(d, gun.max_speed.value_or(kEndless));
  // Friction would take a speed down to numbers so small that each sum costs a hundred.
  const auto negligible = hn::Set(d, 1e-100);
  const bool falls = gun.gravity != Vec2d{};
  for (const std::uint32_t count = volley.count; at + hn::Lanes(d) <= count; at += hn::Lanes(d)) {
    const auto old_x = hn::LoadU(d, way_x + at);
    const auto old_y = hn::LoadU(d, way_y + at);
    const auto x = hn::Sub(hn::Mul(old_x, cos), hn::Mul(old_y, sin));
    const auto y = hn::Add(hn::Mul(old_x, sin), hn::Mul(old_y, cos));
    auto speed = hn::Mul(hn::Add(hn::LoadU(d, speeds + at), acceleration), friction);
    // Min and Max differ between processors on the sign of a zero.
    speed = hn::IfThenElse(hn::Lt(speed, min), min, hn::IfThenElse(hn::Gt(speed, max), max, speed));
    speed = hn::IfThenZeroElse(hn::Lt(hn::Abs(speed), negligible), speed);
    hn::StoreU(x, d, way_x + at);
    hn::StoreU(y, d, way_y + at);
    hn::StoreU(speed, d, speeds + at);
    auto vx = hn::Mul(x, speed);
    auto vy = hn::Mul(y, speed);
    if (falls) {
      const auto fall_x = hn::Add(hn::LoadU(d, drift_x + at), hn::Set(d, gun.gravity.x));
      const auto fall_y = hn::Add(hn::LoadU(d, drift_y + at), hn::Set(d, gun.gravity.y));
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

void steer_volleys(Flights& flights, const Gun* guns, Bullets& bullets) {
  for (Volley& volley : flights.volleys) {
    ++volley.age;
    const Gun& gun = guns[volley.gun];
    const std::uint32_t rest =
        steer_lanes(hn::CappedTag<double, 8>(), flights, volley, gun, bullets.velocities(), 0);
    steer_lanes(hn::CappedTag<double, 1>(), flights, volley, gun, bullets.velocities(), rest);
  }
}

}  // namespace sortie::stage::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sortie::stage {

HWY_EXPORT(steer_volleys);

void Flights::steer(std::span<const Gun> guns, Bullets& bullets) {
  HWY_DYNAMIC_DISPATCH(steer_volleys)(*this, guns.data(), bullets);
}

}  // namespace sortie::stage
#endif
