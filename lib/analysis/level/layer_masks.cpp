#include "analysis/level/layer_masks.hpp"

#include <algorithm>
#include <utility>

#include "os/platform.hpp"

namespace sortie::level {
namespace {

// A tile's right half is a column of two cells, and its left half is the column before. The columns
// that are not empty are a merge of the cells with the cells moved down by one.
std::vector<MaskedCell> dual_masks(std::span<const Point> solid, Offset offset, std::int64_t max) {
  std::vector<MaskedCell> masks;
  if (solid.empty()) return masks;
  CellBox box{solid.front(), solid.front()};
  for (const Point at : solid) box = box.with(at);
  masks.reserve(
      std::min({4 * std::ssize(solid), (columns_of(box) + 1) * (rows_of(box) + 1), max + 3}));
  os::will_fill(masks.data(), std::min(masks.capacity(), 2 * solid.size()) * sizeof(MaskedCell));
  const Point bottom_right = corners_of(offset)[3];
  const auto add = [&](Point column, int mask) {
    MaskedCell& tile = masks.emplace_back();
    tile.at = column - bottom_right;
    tile.mask = static_cast<std::uint8_t>(mask);
  };

  int left = 0;
  Point next;  // Right of the column that is in `left`.
  for (std::size_t top = 0, bottom = 0; top < solid.size() && std::ssize(masks) <= max;) {
    const std::int64_t above = (solid[top] + Point{0, 1}).key();
    const std::int64_t below = bottom < solid.size() ? solid[bottom].key() : INT64_MAX;
    const Point column = Point::with_key(std::min(above, below));
    const int has_top = above <= below ? 1 : 0;
    const int has_bottom = below <= above ? 1 : 0;
    top += has_top;
    bottom += has_bottom;
    if (column != next && left != 0) add(next, std::exchange(left, 0));
    add(column, left + has_top * kTopRight + has_bottom * kBottomRight);
    left = has_top * kTopLeft + has_bottom * kBottomLeft;
    next = column + Point{1, 0};
  }
  add(next, left);
  return masks;
}

std::vector<MaskedCell> neighbour_masks(std::span<const Point> solid, MaskKind kind) {
  std::vector<MaskedCell> masks;
  masks.reserve(solid.size());
  std::array<std::size_t, 8> next{};
  for (const Point at : solid) {
    int neighbours = 0;
    for (int bit = 0; bit < 8; ++bit) {
      const Point wanted = at + kNeighbours[bit];
      while (next[bit] < solid.size() && solid[next[bit]] < wanted) ++next[bit];
      if (next[bit] < solid.size() && solid[next[bit]] == wanted) neighbours |= 1 << bit;
    }
    masks.push_back({at, static_cast<std::uint8_t>(neighbour_mask(kind, neighbours))});
  }
  return masks;
}

}  // namespace

std::vector<MaskedCell> masks_of(std::span<const Point> solid, MaskKind kind, Offset offset,
                                 std::int64_t max) {
  return kind == MaskKind::dual ? dual_masks(solid, offset, max) : neighbour_masks(solid, kind);
}

}  // namespace sortie::level
