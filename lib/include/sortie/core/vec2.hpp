#pragma once

#include <cmath>

namespace sortie {

/// A point or a direction: x runs right and y down.
template <class T>
struct Vector2 {
  T x = 0;
  T y = 0;

  friend constexpr bool operator==(Vector2, Vector2) = default;
  friend constexpr Vector2 operator+(Vector2 a, Vector2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vector2 operator-(Vector2 a, Vector2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vector2 operator-(Vector2 a) { return {-a.x, -a.y}; }
  friend constexpr Vector2 operator*(Vector2 a, T factor) { return {a.x * factor, a.y * factor}; }
  friend constexpr Vector2 operator/(Vector2 a, T divisor) {
    return {a.x / divisor, a.y / divisor};
  }
  constexpr Vector2& operator+=(Vector2 other) { return *this = *this + other; }
  constexpr Vector2& operator-=(Vector2 other) { return *this = *this - other; }
};

using Vec2 = Vector2<float>;    ///< Scenes: 32-bit, as in Godot.
using Vec2d = Vector2<double>;  ///< Guns, stages and pictures.

template <class T>
constexpr T dot(Vector2<T> a, Vector2<T> b) {
  return a.x * b.x + a.y * b.y;
}

template <class T>
constexpr T cross(Vector2<T> a, Vector2<T> b) {
  return a.x * b.y - a.y * b.x;
}

template <class T>
T length(Vector2<T> v) {
  return std::sqrt(dot(v, v));
}

/// A zero vector stays zero, as in Godot.
template <class T>
Vector2<T> normalized(Vector2<T> v) {
  const T size = length(v);
  return size == 0 ? Vector2<T>{} : v / size;
}

/// `v` turned from +x to the unit vector `heading`.
template <class T>
constexpr Vector2<T> turned(Vector2<T> v, Vector2<T> heading) {
  return {v.x * heading.x - v.y * heading.y, v.x * heading.y + v.y * heading.x};
}

constexpr Vec2 narrow(Vec2d v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
constexpr Vec2d widen(Vec2 v) { return {v.x, v.y}; }

}  // namespace sortie
