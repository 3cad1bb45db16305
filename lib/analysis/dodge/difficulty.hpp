#pragma once

#include <cstdint>
#include <optional>

#include "analysis/dodge/dodge.hpp"

namespace sortie::dodge {

/// Where a path comes nearest to a bullet.
struct Graze {
  double clearance = 0;  ///< Edge to edge, rounded down to 1/1024 of a pixel.
  std::int64_t tick = 0;
};

/// For a path that is never hit. Nothing if no bullet comes anywhere near the field.
std::optional<Graze> closest_graze(const Question& question, const Path& path);

/// A place where a player who starts there and rests is never hit, checked by playing it. It looks
/// at a grid of places, so it can miss a very small one.
std::optional<Vec2d> find_safe_spot(const Question& question);

}  // namespace sortie::dodge
