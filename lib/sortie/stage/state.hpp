#pragma once

#include <cstdint>
#include <vector>

#include "sortie/core/vec2.hpp"

namespace sortie::stage {

struct Gunner {
  Vec2d position;
};

/// All that changes while a model is played.
struct State {
  std::int64_t tick = 0;
  std::vector<Gunner> gunners;
  bool player_touched = false;
};

struct Scratch {};

}  // namespace sortie::stage
