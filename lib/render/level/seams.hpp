#pragma once

#include <string>
#include <vector>

#include "render/level/pieces.hpp"

namespace sortie::level {

/// Two edges that can meet in a level, and that differ.
struct Seam {
  std::string first;  ///< "the right edge of corner", as the piece is drawn.
  std::string second;
  int pixels = 0;  ///< How many along the edge differ.
  Point at;        ///< The first of them, in the first piece.
};

/// Each such pair once. Pixels differ when a channel is more than `tolerance` apart.
std::vector<Seam> find_seams(const Pieces& pieces, int tolerance);

}  // namespace sortie::level
