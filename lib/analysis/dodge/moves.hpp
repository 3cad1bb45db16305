#pragma once

#include <algorithm>
#include <vector>

#include "runtime/bullets/model.hpp"

namespace sortie::dodge {

/// All that the player can do in a tick: rest, which is first, or go one of eight ways at either
/// speed. No two are the same.
inline std::vector<Vec2d> moves_of(const stage::Player& player) {
  std::vector<Vec2d> moves{{0, 0}};
  for (const double speed : {player.speed, player.focus_speed}) {
    const double slant = speed * std::sqrt(0.5);
    for (const Vec2d move : {Vec2d{-speed, 0},
                             {speed, 0},
                             {0, speed},
                             {0, -speed},
                             {-slant, slant},
                             {slant, slant},
                             {-slant, -slant},
                             {slant, -slant}}) {
      if (std::find(moves.begin(), moves.end(), move) == moves.end()) moves.push_back(move);
    }
  }
  return moves;
}

inline double top_speed(const stage::Player& player) {
  return std::max(player.speed, player.focus_speed);
}

inline Vec2d clamped(Vec2d point, const stage::Field& field) { return field.area().clamp(point); }

}  // namespace sortie::dodge
