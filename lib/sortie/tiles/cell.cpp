#include "sortie/tiles/cell.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>

namespace sortie::tiles {
namespace {

/// One stable counting pass for each digit of a coordinate's distance from the least.
void sort_by_axis(Cells& cells, Cells& spare, std::int32_t Point::*axis, std::int32_t least,
                  std::int64_t extent) {
  constexpr int kDigitBits = 11;
  const int bits = std::bit_width(static_cast<std::uint64_t>(extent - 1));
  for (int shift = 0; shift < bits; shift += kDigitBits) {
    const auto digit = [=](const Cell& cell) {
      return ((std::int64_t{cell.at.*axis} - least) >> shift) & ((1 << kDigitBits) - 1);
    };
    std::vector<std::size_t> starts((1 << kDigitBits) + 1);
    for (const Cell& cell : cells) ++starts[digit(cell) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const Cell& cell : cells) spare[starts[digit(cell)]++] = cell;
    cells.swap(spare);
  }
}

}  // namespace

void sort_cells(Cells& cells) {
  const auto by_place = [](const Cell& a, const Cell& b) { return a.at < b.at; };
  if (std::is_sorted(cells.begin(), cells.end(), by_place)) return;
  const Box box = bounds_of(cells);
  Cells spare(cells.size());
  sort_by_axis(cells, spare, &Point::x, box.first.x, box.width());
  sort_by_axis(cells, spare, &Point::y, box.first.y, box.height());
}

Box bounds_of(const Cells& cells) {
  Box box{cells.front().at, cells.front().at};
  for (const Cell& cell : cells) box = box.with(cell.at);
  return box;
}

std::string to_text(Point point) { return fmt::format("({}, {})", point.x, point.y); }

std::string to_text(const Tile& tile) {
  return fmt::format("source {}, atlas {}{}", tile.source, to_text(tile.atlas),
                     tile.alt == 0 ? "" : fmt::format(", alt {}", tile.alt));
}

}  // namespace sortie::tiles
