#include "sortie/tiles/masks.hpp"

#include <algorithm>
#include <limits>

namespace sortie::tiles {
namespace {

// A solid cell is one corner of four tiles. Shifting keeps the order, so the tiles are a merge of
// four shifted copies of the cells.
std::vector<Masked> dual_masks(std::span<const Point> solid, Offset offset) {
  std::vector<Masked> masks;
  if (solid.empty()) return masks;
  Box box{solid.front(), solid.front()};
  for (const Point at : solid) box = box.with(at);
  masks.reserve(std::min(4 * std::ssize(solid), (box.width() + 1) * (box.height() + 1)));
  constexpr std::int64_t kEnd = std::numeric_limits<std::int64_t>::max();
  const std::array<Point, 4> corners = corners_of(offset);
  std::array<std::size_t, 4> next{};
  std::array<std::int64_t, 4> keys{};
  const auto key_of = [&](int bit) {
    return next[bit] < solid.size() ? (solid[next[bit]] - corners[bit]).key() : kEnd;
  };
  for (int bit = 0; bit < 4; ++bit) keys[bit] = key_of(bit);
  while (true) {
    const std::int64_t least = std::min(std::min(keys[0], keys[1]), std::min(keys[2], keys[3]));
    if (least == kEnd) return masks;
    Masked tile;
    for (int bit = 0; bit < 4; ++bit) {
      if (keys[bit] != least) continue;
      tile.at = solid[next[bit]++] - corners[bit];
      tile.mask |= 1 << bit;
      keys[bit] = key_of(bit);
    }
    masks.push_back(tile);
  }
}

std::vector<Masked> neighbour_masks(std::span<const Point> solid, Grid grid) {
  std::vector<Masked> masks;
  masks.reserve(solid.size());
  std::array<std::size_t, 8> next{};
  for (const Point at : solid) {
    int neighbours = 0;
    for (int bit = 0; bit < 8; ++bit) {
      const Point wanted = at + kNeighbours[bit];
      while (next[bit] < solid.size() && solid[next[bit]] < wanted) ++next[bit];
      if (next[bit] < solid.size() && solid[next[bit]] == wanted) neighbours |= 1 << bit;
    }
    masks.push_back({at, static_cast<std::uint8_t>(neighbour_mask(grid, neighbours))});
  }
  return masks;
}

}  // namespace

int neighbour_mask(Grid grid, int neighbours) {
  int mask = 0;
  for (int side = 0; side < 4; ++side) {
    const auto has = [=](int step) { return (neighbours >> ((2 * side + step) % 8) & 1) != 0; };
    if (!has(0)) continue;
    mask |= 1 << (grid == Grid::edge ? side : 2 * side);
    if (grid == Grid::blob && has(1) && has(2)) mask |= 2 << (2 * side);
  }
  return mask;
}

bool is_mask(Grid grid, int mask) {
  if (grid == Grid::blob) return mask == neighbour_mask(grid, mask);
  return mask < 16 && mask >= (grid == Grid::dual ? 1 : 0);
}

std::vector<Masked> masks_of(std::span<const Point> solid, Grid grid, Offset offset) {
  return grid == Grid::dual ? dual_masks(solid, offset) : neighbour_masks(solid, grid);
}

}  // namespace sortie::tiles
