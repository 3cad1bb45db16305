#pragma once

#include <rapidcheck.h>

#include <map>

#include "load/level/cells.hpp"

// Random layers, for property tests.

namespace sortie::level {

inline int pick(int min, int max) { return *rc::gen::resize(100, rc::gen::inRange(min, max + 1)); }

inline Cells any_cells(int min, int max, int transforms = 0) {
  std::map<Point, Tile> chosen;
  for (int n = pick(1, 60); n > 0; --n) {
    chosen[{pick(min, max), pick(min, max)}] = {
        pick(0, 1), {pick(0, 3), pick(0, 3)}, pick(0, transforms) * kFlipH};
  }
  Cells cells;
  for (const auto& [at, tile] : chosen) cells.push_back({at, tile});
  return cells;
}

}  // namespace sortie::level
