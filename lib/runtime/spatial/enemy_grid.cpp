#include "runtime/spatial/enemy_grid.hpp"

#include <numeric>

namespace sortie::stage {

void EnemyGrid::index(const Box& area) {
  const auto within = [&](Vec2d point) {
    return Vec2d{std::clamp(point.x, area.min.x, area.max.x),
                 std::clamp(point.y, area.min.y, area.max.y)};
  };
  all_ = boxes.front();
  double squared_sides = 0;
  for (const Box& box : boxes) {
    all_.min = {std::min(all_.min.x, box.min.x), std::min(all_.min.y, box.min.y)};
    all_.max = {std::max(all_.max.x, box.max.x), std::max(all_.max.y, box.max.y)};
    const Vec2d size = within(box.max) - within(box.min);
    squared_sides += std::max(size.x * size.x, size.y * size.y);
  }

  // Cells are no smaller than the boxes' share of the ground or their own size, which keeps both
  // the cells and the members in proportion to the boxes.
  origin_ = within(all_.min);
  const Vec2d extent = within(all_.max) - origin_;
  const auto count = static_cast<double>(boxes.size());
  const double side =
      std::max({std::sqrt(squared_sides / count), std::sqrt(extent.x * extent.y / count) / 2,
                std::max(extent.x, extent.y) / (4 * count), 1e-9});
  cells_a_unit_ = 1 / side;
  columns_ = static_cast<std::uint32_t>(extent.x / side) + 1;
  rows_ = static_cast<std::uint32_t>(extent.y / side) + 1;

  const auto each_cell = [&](const Box& box, auto visit) {
    const Cells cells = cells_of(box);
    for (std::uint32_t y = cells.top; y <= cells.bottom; ++y) {
      for (std::uint32_t x = cells.left; x <= cells.right; ++x) visit(y * columns_ + x);
    }
  };
  starts_.assign(std::size_t{columns_} * rows_ + 1, 0);
  for (const Box& box : boxes) each_cell(box, [&](std::uint32_t cell) { ++starts_[cell]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  members_.resize(starts_.back());
  for (std::uint32_t i = 0; i < boxes.size(); ++i) {
    each_cell(boxes[i], [&](std::uint32_t cell) { members_[--starts_[cell]] = i; });
  }
}

}  // namespace sortie::stage
