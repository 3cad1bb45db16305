#pragma once

#include "sortie/core/vec2.hpp"

// The C library picks its sin, cos and atan2 by CPU feature, so their last bit differs between
// machines. These use only operations that IEEE 754 defines exactly.

namespace sortie {

inline constexpr double kPi = 3.14159265358979323846;

constexpr double to_radians(double degrees) { return degrees * kPi / 180; }
constexpr double to_degrees(double radians) { return radians * 180 / kPi; }

/// (cos, sin) of an angle in radians.
Vec2d unit_at_radians(double radians);

/// (cos, sin) of an angle in degrees; exact at multiples of 90.
Vec2d unit_at_degrees(double degrees);

/// atan2(v.y, v.x), in [-pi, pi]. A zero vector gives 0.
double radians_of(Vec2d v);

/// The direction of `v` in (-180, 180]. A zero vector gives 0.
double degrees_of(Vec2d v);

/// An angle in degrees, brought into (-180, 180].
double wrap_degrees(double degrees);

}  // namespace sortie
