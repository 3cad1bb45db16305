#include "render/level/pieces.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "formats/source/diagnostics.hpp"
#include "render/canvas/compare.hpp"

namespace sortie::level {
namespace {

struct PieceColors {
  canvas::Color outline, rim, fill;
};

constexpr std::array<PieceColors, 4> kPieceColors{{
    {canvas::rgb(0x1f4a35), canvas::rgb(0x9bdc72), canvas::rgb(0x55a655)},
    {canvas::rgb(0x4a2f22), canvas::rgb(0xc9955f), canvas::rgb(0x96633f)},
    {canvas::rgb(0x7d6533), canvas::rgb(0xfff0b8), canvas::rgb(0xe6cb80)},
    {canvas::rgb(0x1d3c63), canvas::rgb(0xa5dcf5), canvas::rgb(0x4b93cf)},
}};

/// How far inside a piece's shape a point lies; all in tiles.
double depth_in_piece(int row, double x, double y) {
  const auto within = [=](double corner_x, double corner_y) {
    return 0.5 - std::sqrt((x - corner_x) * (x - corner_x) + (y - corner_y) * (y - corner_y));
  };
  const std::array<double, 5> depths{within(1, 1), std::max(within(0, 1), within(1, 0)), 0.5 - x,
                                     -within(1, 0), 1};
  return depths[row];
}

/// The dual mask at one corner of a solid cell with this blob or edge mask.
int corner_mask(MaskKind kind, int mask, Point toward) {
  const auto solid = [=](Point step) {
    if (step == Point()) return true;
    const auto bit = std::find(kNeighbours.begin(), kNeighbours.end(), step) - kNeighbours.begin();
    if (kind == MaskKind::blob) return (mask >> bit & 1) != 0;
    // edge16 knows nothing of corners, so one is taken to be filled when both its sides are.
    return (mask >> (bit / 2) & mask >> ((bit + 1) / 2 % 4) & 1) != 0;
  };
  const auto corners = corners_of(Offset::minus_half);
  int dual = 0;
  for (int bit = 0; bit < 4; ++bit) dual |= solid(corners[bit] + toward) ? 1 << bit : 0;
  return dual;
}

/// A cell's tile is four quarters, each from the dual-grid tile at that corner.
canvas::Color cell_pixel(const Pieces& pieces, MaskKind kind, int mask, Point at) {
  const int size = pieces[0].width();
  const int half = size / 2;
  return pixel_of(pieces, corner_mask(kind, mask, {at.x / half, at.y / half}),
                  {(at.x + half) % size, (at.y + half) % size});
}

}  // namespace

Pieces cut_pieces(const Image& strip, const PieceOrder& order, const std::string& file) {
  const int size = std::min(strip.width(), strip.height());
  if (std::max(strip.width(), strip.height()) != 5 * size) {
    fail_file(code::kInvalidValue, file,
              fmt::format("{} by {} pixels is not a row or a column of five square tiles",
                          strip.width(), strip.height()),
              fmt::format("five tiles of {0} pixels make {1} by {0}", size, 5 * size));
  }
  const Point step = strip.width() > size ? Point{size, 0} : Point{0, size};
  Pieces pieces;
  for (int i = 0; i < 5; ++i) {
    Image& piece = pieces[order[i]] = Image(size, size);
    piece.paste(strip, -i * step.x, -i * step.y);
  }
  return pieces;
}

Pieces built_in_pieces(int size, std::size_t look) {
  const PieceColors& colors = kPieceColors[look % kPieceColors.size()];
  const double band = std::max(1, size / 16) / static_cast<double>(size);
  Pieces pieces;
  for (int row = 0; row < 5; ++row) {
    pieces[row] = Image(size, size);
    for (int y = 0; y < size; ++y) {
      for (int x = 0; x < size; ++x) {
        const double depth = depth_in_piece(row, (x + 0.5) / size, (y + 0.5) / size);
        if (depth <= 0) continue;
        pieces[row].at(x, y) = depth < band       ? colors.outline
                               : depth < 3 * band ? colors.rim
                                                  : colors.fill;
      }
    }
  }
  return pieces;
}

canvas::Color pixel_of(const Pieces& pieces, int mask, Point at) {
  if (mask == 0) return {};
  const Piece piece = piece_for(mask);
  const Point from = before_transform(at, pieces[0].width(), piece.transform);
  return pieces[piece.row].at(from.x, from.y);
}

Image bake_atlas(const Pieces& pieces, const Layout& layout) {
  const int size = pieces[0].width();
  if (layout.kind != MaskKind::dual && size % 2 != 0) {
    fail_usage(
        fmt::format("{} is made of quarter tiles, and {} pixels do not halve", layout.name, size));
  }
  Image atlas(std::int64_t{layout.sheet().x} * size, std::int64_t{layout.sheet().y} * size);
  for (const LayoutTile& tile : layout.tiles) {
    if (tile.alt != 0) continue;
    for (Point at; at.y < size; ++at.y) {
      for (at.x = 0; at.x < size; ++at.x) {
        atlas.at(tile.atlas.x * size + at.x, tile.atlas.y * size + at.y) =
            layout.kind == MaskKind::dual ? pixel_of(pieces, tile.mask, at)
                                          : cell_pixel(pieces, layout.kind, tile.mask, at);
      }
    }
  }
  return atlas;
}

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

/// The seam between two tiles side by side or, if `stacked`, one above the other.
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
