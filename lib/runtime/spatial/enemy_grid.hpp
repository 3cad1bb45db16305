#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "sortie/core/vec2.hpp"

namespace sortie::stage {

struct Box {
  Vec2d min;
  Vec2d max;

  /// All that a circle covers on its way to `end`.
  static Box swept(Vec2d end, Vec2d velocity, double radius) {
    const Vec2d start = end - velocity;
    return {{std::min(start.x, end.x) - radius, std::min(start.y, end.y) - radius},
            {std::max(start.x, end.x) + radius, std::max(start.y, end.y) + radius}};
  }

  [[nodiscard]] bool overlaps(const Box& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
           other.min.y <= max.y;
  }
};

/// Finds the enemies near a shot, so that hits cost shots plus enemies and not their product.
class EnemyGrid {
 public:
  /// A box for each enemy. Fill it, then call `index`.
  std::vector<Box> boxes;

  /// `area` is where shots are; what lies outside it shares the cells on the rim.
  void index(const Box& area);

  /// Calls `visit` with the index of each box in a cell that `box` touches, perhaps twice.
  template <class Visit>
  void near(const Box& box, Visit visit) const {
    if (!box.overlaps(all_)) return;
    const Cells cells = cells_of(box);
    for (std::uint32_t y = cells.top; y <= cells.bottom; ++y) {
      const std::uint32_t end = starts_[y * columns_ + cells.right + 1];
      for (std::uint32_t i = starts_[y * columns_ + cells.left]; i < end; ++i) visit(members_[i]);
    }
  }

 private:
  struct Cells {
    std::uint32_t left, top, right, bottom;
  };

  [[nodiscard]] Cells cells_of(const Box& box) const {
    const auto cell = [&](double offset, std::uint32_t count) {
      return static_cast<std::uint32_t>(std::clamp(offset * cells_a_unit_, 0.0, count - 1.0));
    };
    return {cell(box.min.x - origin_.x, columns_), cell(box.min.y - origin_.y, rows_),
            cell(box.max.x - origin_.x, columns_), cell(box.max.y - origin_.y, rows_)};
  }

  Box all_;
  Vec2d origin_;
  double cells_a_unit_ = 1;
  std::uint32_t columns_ = 1;
  std::uint32_t rows_ = 1;
  std::vector<std::uint32_t> starts_;  ///< For each cell, and one past the last.
  std::vector<std::uint32_t> members_;
};

}  // namespace sortie::stage
