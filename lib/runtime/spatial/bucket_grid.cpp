#include "runtime/spatial/bucket_grid.hpp"

#include <cmath>

namespace sortie {

void BucketGrid::fit_and_fill(std::span<const Box2d> boxes, const Box2d& area) {
  Box2d all = boxes.front();
  double squared_sides = 0;
  for (const Box2d& box : boxes) {
    all = all.with(box);
    const Vec2d size = area.clamp(box.max) - area.clamp(box.min);
    squared_sides += std::max(size.x * size.x, size.y * size.y);
  }
  // Cells are no smaller than the boxes' share of the ground or their own size, which keeps both
  // the cells and their items in proportion to the boxes.
  origin = area.clamp(all.min);
  const Vec2d extent = area.clamp(all.max) - origin;
  const auto count = static_cast<double>(boxes.size());
  const double side =
      std::max({std::sqrt(squared_sides / count), std::sqrt(extent.x * extent.y / count) / 2,
                std::max(extent.x, extent.y) / (4 * count), 1e-9});
  cells_per_unit = {1 / side, 1 / side};
  columns = static_cast<std::uint32_t>(extent.x / side) + 1;
  rows = static_cast<std::uint32_t>(extent.y / side) + 1;
  fill_with_boxes(boxes.size(), [&](std::uint32_t item) { return boxes[item]; });
}

}  // namespace sortie
