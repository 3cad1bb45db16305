#pragma once

#include <span>
#include <vector>

#include "runtime/scene/state.hpp"
#include "runtime/spatial/bucket_grid.hpp"
#include "runtime/support/workers.hpp"

namespace sortie::scene {

/// Agents in one piece of parallel work: enough to outweigh handing it over.
inline constexpr std::size_t kAgentsInPiece = 2048;

/// The width and height within which most of the agents lie, from a sample.
Vec2d spread_of(std::span<const Body> bodies, std::span<const Row> rows);

/// Agents sorted into a grid that repeats over the plane, so that its size follows their number
/// however far apart they are. An item is a place in the list of rows. The columns are in the order
/// of `items`, and each ends in `kPadding` spare entries.
struct AgentGrid : BucketGrid {
  static constexpr std::size_t kPadding = 16;

  std::vector<std::uint32_t> cell;
  std::vector<float> x, y;
  std::vector<float> course_x, course_y;  ///< Filled with the velocity; a search makes it unit.
  bool has_courses = true;

  /// Chooses cells so that agents no more than `reach` apart fall in cells that touch.
  void fit(std::span<const Body> bodies, std::span<const Row> members, double reach);
  void fit_like(const AgentGrid& other);
  void sort(std::span<const Body> bodies, std::span<const Row> members, Workers* workers);

  /// Calls `visit` with the place in the columns of each agent in the cells round a point: at
  /// least all that are within the `reach` given to `fit`.
  template <class Visit>
  void around(Vec2 point, Visit visit) const {
    const std::int64_t column = unwrapped(point.x);
    const std::int64_t row = unwrapped(point.y);
    for (std::int64_t down = -1; down <= 1; ++down) {
      for (std::int64_t across = -1; across <= 1; ++across) {
        const std::uint32_t at = wrapped_cell(column + across, row + down);
        for (std::uint32_t i = start[at]; i < start[at + 1]; ++i) visit(i);
      }
    }
  }

 private:
  std::vector<std::uint32_t> cell_of_item_;
};

}  // namespace sortie::scene
