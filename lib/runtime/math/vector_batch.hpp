#pragma once

#include <array>
#include <cstddef>

#include "sortie/core/vec2.hpp"

namespace sortie {

/// Vectors in columns, so that their square roots and divisions are taken together.
struct VectorBatch {
  static constexpr std::size_t kMax = 128;
  std::array<float, kMax> x{}, y{}, size{};

  [[nodiscard]] Vec2 operator[](std::size_t i) const { return {x[i], y[i]}; }
  void set(std::size_t i, Vec2 vector) {
    x[i] = vector.x;
    y[i] = vector.y;
  }

  /// Makes the first `count` what `normalized` would, bit for bit, and keeps their lengths.
  void normalize(std::size_t count);
};

}  // namespace sortie
