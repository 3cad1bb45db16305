#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "runtime/agents/state.hpp"

namespace sortie {
class Workers;
}

namespace sortie::scene {

/// Calls work(begin, end) on pieces of 0 to `count`, which do not depend on the thread count.
void in_pieces(Workers* workers, std::size_t count, std::size_t piece,
               const std::function<void(std::size_t, std::size_t)>& work);

/// Agents in one piece of parallel work: enough to outweigh handing it over.
inline constexpr std::size_t kAgentsInPiece = 2048;

/// Square cells over the whole plane, folded onto a table that repeats in x and y. Its size
/// therefore follows the number of agents, however far apart they are; a fold only adds candidates.
struct Lattice {
  double cells_per_unit = 0;
  std::uint32_t width = 4;  ///< Both are powers of two, and at least 4.
  std::uint32_t height = 4;

  /// Agents no more than `reach` apart fall in cells that touch. An infinite one gives one cell.
  static Lattice fit(std::span<const Body> bodies, std::span<const Row> rows, double reach);

  /// The column or line of a coordinate, before folding.
  [[nodiscard]] std::int64_t unfolded(double coordinate) const {
    constexpr double kMiddle = 0x1p40;
    return static_cast<std::int64_t>(
        std::min(std::max(0.0, coordinate * cells_per_unit + kMiddle), 2 * kMiddle));
  }
  [[nodiscard]] std::uint32_t cell(std::int64_t column, std::int64_t line) const {
    return static_cast<std::uint32_t>((line & (height - 1)) * width + (column & (width - 1)));
  }
};

/// The width and height within which most of the agents lie, from a sample.
Vec2d spread_of(std::span<const Body> bodies, std::span<const Row> rows);

/// Agents sorted by cell, in columns. Each column ends in `kPadding` spare entries.
struct Grid {
  static constexpr std::size_t kPadding = 16;

  std::vector<std::uint32_t> start;  ///< By cell, with one more for the end.
  std::vector<std::uint32_t> item;   ///< A place in the list of rows.
  std::vector<std::uint32_t> cell;
  std::vector<float> x, y;
  std::vector<float> course_x, course_y;  ///< Filled with the velocity; a survey makes it unit.
  std::size_t size = 0;
  bool has_courses = true;

  void sort(const Lattice& lattice, std::span<const Body> bodies, std::span<const Row> rows,
            Workers* workers);

 private:
  std::vector<std::uint32_t> cell_of_item_;
};

}  // namespace sortie::scene
