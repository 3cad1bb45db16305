#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/spatial/bucket_grid.hpp"

namespace sortie::scene {

/// A member of a crowd that is near a point.
struct Nearby {
  float squared_distance = 0;
  std::uint32_t member = 0;
};

/// The positions of a crowd's members, in the order of a grid that repeats over the plane.
struct CrowdGrid : BucketGrid {
  static constexpr std::size_t kPadding = 16;
  std::vector<float> x, y;  ///< Each ends in `kPadding` spare entries.
};

/// A search of a `CrowdGrid`, and its storage.
struct NearbySearch {
  /// Finds the members within `reach` of a point, but for `except`, and returns their number.
  std::size_t find(const CrowdGrid& grid, Vec2 point, float reach, std::uint32_t except);
  /// What was found, nearest first. Of two that are as near, the lower member comes first.
  std::span<const Nearby> sorted();

  std::size_t count = 0;
  std::vector<float> squared_distances;
  std::vector<std::int32_t> members;
  std::vector<Nearby> in_order;
};

}  // namespace sortie::scene
