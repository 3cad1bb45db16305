#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "runtime/navigation/waypoint.hpp"
#include "sortie/core/vec2.hpp"

namespace sortie::navigation {

class Roadmap;

/// The distances by road from a few far-flung waypoints to all the rest. Two places are at least as
/// far apart as their distances from a landmark differ, which among rooms guides a search far
/// better than a straight line does.
class Landmarks {
 public:
  static constexpr std::size_t kCount = 8;
  using Distances = std::array<float, kCount>;

  /// Where a point lies between the landmarks.
  struct Bearings {
    Distances near{};  ///< A waypoint nearer than this to a landmark is that much off the point.
    Distances far{};   ///< And so is one that is further than this.
  };

  Landmarks() = default;
  /// They are among the waypoints that roads join to `seed`.
  Landmarks(Roadmap& map, Waypoint seed);

  [[nodiscard]] bool empty() const { return distances_.empty(); }

  /// `seen` is every waypoint in clear view of the point. Nothing if the landmarks miss any.
  [[nodiscard]] std::optional<Bearings> bearings_of(const Roadmap& map, Vec2d point,
                                                    std::span<const Waypoint> seen) const;

  /// No way from the waypoint to the point is shorter than this.
  [[nodiscard]] float least_distance(Waypoint waypoint, const Bearings& point) const {
    Distances least;
    for (std::size_t i = 0; i < kCount; ++i) {
      const float distance = distances_[waypoint][i];
      least[i] = std::max(point.near[i] - distance, distance - point.far[i]);
    }
    return std::ranges::max(least);
  }

 private:
  std::vector<Distances> distances_;  ///< By waypoint.
  double rounding_ = 0;               ///< More than floats lose of a difference between them.
};

}  // namespace sortie::navigation
