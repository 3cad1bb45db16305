#include "runtime/math/trig.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

namespace sortie {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

// Adding and taking away 1.5 * 2^52 rounds to a whole number with no library call.
double nearest_whole(double x) {
  constexpr double kShift = 6755399441055744.0;
  return (x + kShift) - kShift;
}

// Taylor series, whose first dropped terms are below 1e-17 for |x| <= pi/4. Pairing the terms
// shortens the chain of dependent operations.
Vec2d unit_near_zero(double x) {
  const double x2 = x * x;
  const double x4 = x2 * x2;
  const double x8 = x4 * x4;
  const double odd = ((-1.0 / 6 + x2 * (1.0 / 120)) + x4 * (-1.0 / 5040 + x2 * (1.0 / 362880))) +
                     x8 * ((-1.0 / 39916800 + x2 * (1.0 / 6227020800)) +
                           x4 * (-1.0 / 1307674368000 + x2 * (1.0 / 355687428096000)));
  const double even =
      ((1.0 / 24 - x2 * (1.0 / 720)) + x4 * (1.0 / 40320 - x2 * (1.0 / 3628800))) +
      x8 * ((1.0 / 479001600 - x2 * (1.0 / 87178291200)) + x4 * (1.0 / 20922789888000));
  return {1 - (x2 * 0.5 - x4 * even), x + x * x2 * odd};
}

Vec2d after_quarter_turns(Vec2d unit, double quarters) {
  const std::array<double, 4> cycle{unit.x, 0 - unit.y, 0 - unit.x, unit.y};
  const auto turns = static_cast<std::uint64_t>(static_cast<std::int64_t>(quarters));
  return {cycle[turns & 3], cycle[(turns + 3) & 3]};
}

// For x in [0, 1]: atan x = atan c + atan((x - c) / (1 + xc)), with c the nearest eighth.
double atan_of_ratio(double x) {
  static constexpr std::array kAtanOfEighths{0.0,
                                             0.12435499454676144,
                                             0.24497866312686414,
                                             0.35877067027057225,
                                             0.4636476090008061,
                                             0.5585993153435624,
                                             0.6435011087932844,
                                             0.7188299996216245,
                                             0.7853981633974483};
  const double eighths = nearest_whole(x * 8);
  const double c = eighths / 8;
  const double t = (x - c) / (1 + x * c);
  const double t2 = t * t;
  const double t4 = t2 * t2;
  const double series = (-1.0 / 3 + t2 * (1.0 / 5)) +
                        t4 * ((-1.0 / 7 + t2 * (1.0 / 9)) + t4 * (-1.0 / 11 + t2 * (1.0 / 13)));
  return kAtanOfEighths[static_cast<std::size_t>(eighths)] + (t + t * t2 * series);
}

}  // namespace

Vec2d unit_at_radians(double radians) {
  // pi/2 in two parts; the first has 33 bits, so its product with the count of turns is exact.
  constexpr double kQuarterHigh = 1.57079632673412561417;
  constexpr double kQuarterLow = 6.07710050650619224932e-11;
  if (!(std::abs(radians) < 1e6)) {
    if (!std::isfinite(radians)) return {kNan, kNan};
    radians = std::fmod(radians, 2 * kPi);
  }
  const double quarters = nearest_whole(radians * (2 / kPi));
  const double rest = (radians - quarters * kQuarterHigh) - quarters * kQuarterLow;
  return after_quarter_turns(unit_near_zero(rest), quarters);
}

Vec2d unit_at_degrees(double degrees) {
  if (!(std::abs(degrees) < 1e12)) {
    if (!std::isfinite(degrees)) return {kNan, kNan};
    degrees = std::fmod(degrees, 360);
  }
  const double quarters = nearest_whole(degrees * (1.0 / 90));
  return after_quarter_turns(unit_near_zero((degrees - quarters * 90) * (kPi / 180)), quarters);
}

double radians_of(Vec2d v) {
  const double across = std::abs(v.x);
  const double down = std::abs(v.y);
  if (across == 0 && down == 0) return 0;
  const bool steep = down > across;
  const double ratio = steep ? across / down : down / across;
  if (std::isnan(ratio)) return kNan;
  double angle = atan_of_ratio(ratio);
  if (steep) angle = kPi / 2 - angle;
  if (v.x < 0) angle = kPi - angle;
  return v.y < 0 ? -angle : angle;
}

double degrees_of(Vec2d v) { return wrap_degrees(to_degrees(radians_of(v))); }

double wrap_degrees(double degrees) {
  if (degrees > -180 && degrees <= 180) return degrees;
  const double turn = std::fmod(degrees, 360);
  if (turn > 180) return turn - 360;
  return turn <= -180 ? turn + 360 : turn;
}

}  // namespace sortie
