#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "runtime/stage/model.hpp"

namespace sortie::dodge {

/// The player's distinct moves in a tick: rest, which is first, and eight directions at either
/// speed.
inline std::vector<Vec2d> moves_of(const stage::Player& player) {
  constexpr std::array<Vec2d, 8> kDirections{
      {{-1, 0}, {1, 0}, {0, 1}, {0, -1}, {-1, 1}, {1, 1}, {-1, -1}, {1, -1}}};
  std::vector<Vec2d> moves{{0, 0}};
  for (const double speed : {player.speed, player.focus_speed}) {
    for (const Vec2d direction : kDirections) {
      const Vec2d move = stage::player_move(direction, speed);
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
