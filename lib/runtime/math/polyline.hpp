#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "sortie/core/vec2.hpp"

namespace sortie {

/// Points joined in order, which may be followed as far as the last or on round to the first.
class Polyline {
 public:
  explicit Polyline(std::vector<Vec2d> points) : points_(std::move(points)), distances_{0} {
    for (std::size_t i = 0; i < size(); ++i) {
      distances_.push_back(distances_.back() + length(points_[(i + 1) % size()] - points_[i]));
    }
  }

  [[nodiscard]] std::size_t size() const { return points_.size(); }
  [[nodiscard]] Vec2d operator[](std::size_t index) const { return points_[index]; }
  [[nodiscard]] double total(bool loops) const { return distances_[loops ? size() : size() - 1]; }

  /// The point that is `distance` along from the first.
  [[nodiscard]] Vec2d at(double distance, bool loops) const {
    if (distance >= total(loops)) return loops ? points_.front() : points_.back();
    const auto after = std::upper_bound(distances_.begin(), distances_.end(), distance);
    const std::size_t leg = after - distances_.begin() - 1;
    const double share = (distance - distances_[leg]) / (*after - distances_[leg]);
    return points_[leg] + (points_[(leg + 1) % size()] - points_[leg]) * share;
  }

 private:
  std::vector<Vec2d> points_;
  std::vector<double> distances_;  ///< From the first point to each, and then back to the first.
};

}  // namespace sortie
