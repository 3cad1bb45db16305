#include "render/level/seams.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "render/canvas/compare.hpp"

namespace sortie::level {
namespace {

/// The two corners on one side of a mask, as two bits.
int side_bits(int mask, int first, int second) {
  return ((mask & first) != 0 ? 1 : 0) | ((mask & second) != 0 ? 2 : 0);
}

/// The name of the drawn edge that lies at one side of a mask's tile, taken as 3 by 3.
std::string edge_name(int mask, Point side_of_tile) {
  if (mask == 0) return "the empty ground";
  const Piece piece = piece_for(mask);
  const Point middle = before_transform(side_of_tile, 3, piece.transform);
  const char* side = middle.x == 0   ? "left"
                     : middle.x == 2 ? "right"
                     : middle.y == 0 ? "top"
                                     : "bottom";
  return fmt::format("the {} edge of {}", side, kPieceNames[piece.row]);
}

bool has_clear_ground(const Pieces& pieces) {
  const auto pixels = pieces[0].pixels();
  return std::any_of(pixels.begin(), pixels.end(), [](canvas::Color c) { return c.a == 0; });
}

/// Of two tiles side by side or, if `stacked`, one above the other.
Seam seam_between(const Pieces& pieces, int first, int second, bool stacked, int tolerance) {
  const int size = pieces[0].width();
  const auto turned = [stacked](Point at) { return stacked ? Point{at.y, at.x} : at; };
  Seam seam;
  for (int i = 0; i < size; ++i) {
    const Point at = turned({size - 1, i});
    if (canvas::color_distance(pixel_of(pieces, first, at),
                               pixel_of(pieces, second, turned({0, i}))) <= tolerance) {
      continue;
    }
    if (seam.pixels++ == 0) seam.at = before_transform(at, size, piece_for(first).transform);
  }
  seam.first = edge_name(first, turned({2, 1}));
  seam.second = edge_name(second, turned({0, 1}));
  return seam;
}

}  // namespace

std::vector<Seam> find_seams(const Pieces& pieces, int tolerance) {
  std::vector<Seam> seams;
  std::set<std::pair<std::string, std::string>> reported;
  // Tiles painted on a ground of their own are meant to lie on more of it, which we cannot see.
  const int min_mask = has_clear_ground(pieces) ? 0 : 1;
  for (const bool stacked : {false, true}) {
    const int leaving = stacked ? kBottomLeft : kTopRight;
    const int entering = stacked ? kTopRight : kBottomLeft;
    for (int first = 1; first < 16; ++first) {
      for (int second = min_mask; second < 16; ++second) {
        if (side_bits(first, leaving, kBottomRight) != side_bits(second, kTopLeft, entering))
          continue;
        const Seam seam = seam_between(pieces, first, second, stacked, tolerance);
        if (seam.pixels > 0 && reported.insert(std::minmax(seam.first, seam.second)).second) {
          seams.push_back(seam);
        }
      }
    }
  }
  return seams;
}

}  // namespace sortie::level
