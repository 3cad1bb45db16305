#pragma once

#include <array>
#include <string>
#include <vector>

#include "formats/image/image.hpp"
#include "runtime/level/layout.hpp"

namespace sortie::level {

/// The five drawn tiles, square and of one size, in the order of `kPieceNames`.
using Pieces = std::array<Image, 5>;

/// The piece that each tile of a strip is, in the strip's order.
using PieceOrder = std::array<int, 5>;

/// Throws, blaming `file`, unless the picture is a row or a column of five squares.
Pieces cut_pieces(const Image& strip, const PieceOrder& order, const std::string& file);

/// Rounded tiles of any size. Each `look` has other colours.
Pieces built_in_pieces(int size, std::size_t look);

/// Where, in a square tile as drawn, the pixel comes from that shows at `at` once it is flipped.
constexpr Point before_transform(Point at, int size, std::int32_t transform) {
  if ((transform & kFlipH) != 0) at.x = size - 1 - at.x;
  if ((transform & kFlipV) != 0) at.y = size - 1 - at.y;
  return (transform & kTranspose) != 0 ? Point{at.y, at.x} : at;
}

/// A pixel of the dual-grid tile for a mask. Mask 0 is clear.
canvas::Color pixel_of(const Pieces& pieces, int mask, Point at);

/// The sheet that a layout expects. blob47 and edge16 need tiles of an even size.
Image bake_atlas(const Pieces& pieces, const Layout& layout);

/// Two edges that can meet in a level, and that differ.
struct Seam {
  std::string first;  ///< "the right edge of corner", as the piece is drawn.
  std::string second;
  int pixels = 0;  ///< How many along the edge differ.
  Point at;        ///< The first pixel that differs, in the first piece.
};

/// Finds each seam once. Pixels differ when a channel is more than `tolerance` apart.
std::vector<Seam> find_seams(const Pieces& pieces, int tolerance);

}  // namespace sortie::level
