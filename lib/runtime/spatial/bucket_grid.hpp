#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "runtime/math/box.hpp"

namespace sortie {

/// Numbered items sorted into a grid of cells, so that those near a place can be found. Filling it
/// again reuses its storage.
class BucketGrid {
 public:
  Vec2d origin;
  Vec2d cells_per_unit;
  std::uint32_t columns = 1;
  std::uint32_t rows = 1;
  std::vector<std::uint32_t> start;  ///< By cell, then one more: where its items begin.
  std::vector<std::uint32_t> items;  ///< Rising within each cell.

  /// A counting sort. `cells_of(item, add)` calls add(cell) for each cell that the item is in.
  template <class CellsOf>
  void fill(std::size_t count, CellsOf cells_of) {
    // Counts start two places on, so that placing leaves each cell's start behind.
    start.assign(std::size_t{columns} * rows + 2, 0);
    for (std::uint32_t i = 0; i < count; ++i)
      cells_of(i, [&](std::uint32_t at) { ++start[at + 2]; });
    std::partial_sum(start.begin(), start.end(), start.begin());
    items.resize(start.back());
    for (std::uint32_t i = 0; i < count; ++i) {
      cells_of(i, [&](std::uint32_t at) { items[start[at + 1]++] = i; });
    }
  }

  /// Puts each item in every cell that `box_of(item)` touches. What lies outside the grid shares
  /// the cells on its rim.
  template <class BoxOf>
  void fill_with_boxes(std::size_t count, BoxOf box_of) {
    fill(count, [&](std::uint32_t item, auto add) { for_each_cell(box_of(item), add); });
  }

  template <class Visit>
  void for_each_cell(const Box2d& box, Visit visit) const {
    const auto [min, max] = cells_of(box);
    for (std::uint32_t y = min.y; y <= max.y; ++y) {
      for (std::uint32_t x = min.x; x <= max.x; ++x) visit(y * columns + x);
    }
  }

  /// As `fill_with_boxes`, after choosing cells that suit `boxes`, of which there is at least one.
  void fit_and_fill(std::span<const Box2d> boxes, const Box2d& area);

  /// Calls `visit` with each item in a cell that `box` touches, perhaps more than once.
  template <class Visit>
  void near(const Box2d& box, Visit visit) const {
    const auto [min, max] = cells_of(box);
    for (std::uint32_t y = min.y; y <= max.y; ++y) {
      const std::uint32_t end = start[y * columns + max.x + 1];
      for (std::uint32_t i = start[y * columns + min.x]; i < end; ++i) visit(items[i]);
    }
  }

  // For points anywhere in the plane, the grid can repeat in x and y instead. Its sides must then
  // be powers of two. Far points that share a cell only add candidates.

  /// The column or row of a coordinate, before it is wrapped.
  [[nodiscard]] std::int64_t unwrapped(double coordinate) const {
    constexpr double kMiddle = 0x1p40;
    return static_cast<std::int64_t>(
        std::min(std::max(0.0, coordinate * cells_per_unit.x + kMiddle), 2 * kMiddle));
  }
  [[nodiscard]] std::uint32_t wrapped_cell(std::int64_t column, std::int64_t row) const {
    return static_cast<std::uint32_t>((row & (rows - 1)) * columns + (column & (columns - 1)));
  }

 private:
  [[nodiscard]] Box<Vector2<std::uint32_t>> cells_of(const Box2d& box) const {
    const auto cell = [&](Vec2d point) {
      const Vec2d offset = point - origin;
      return Vector2<std::uint32_t>{
          static_cast<std::uint32_t>(std::clamp(offset.x * cells_per_unit.x, 0.0, columns - 1.0)),
          static_cast<std::uint32_t>(std::clamp(offset.y * cells_per_unit.y, 0.0, rows - 1.0))};
    };
    return {cell(box.min), cell(box.max)};
  }
};

}  // namespace sortie
