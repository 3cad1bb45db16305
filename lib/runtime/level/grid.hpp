#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "runtime/level/cell.hpp"
#include "sortie/core/vec2.hpp"

namespace sortie::level {

// The values of both enums are Godot's.
enum class GridShape : std::uint8_t { square, isometric, half_offset, hexagonal };
enum class GridLayout : std::uint8_t {
  stacked,
  stacked_offset,
  stairs_right,
  stairs_down,
  diamond_right,
  diamond_down
};

inline constexpr std::array<std::string_view, 4> kGridShapeNames{"square", "isometric",
                                                                 "half-offset", "hexagonal"};

/// The sides and corners that a cell of some shape can have, clockwise, in Godot's words.
inline constexpr std::array<std::string_view, 16> kPeeringNames{
    "right_side",  "right_corner",  "bottom_right_side", "bottom_right_corner",
    "bottom_side", "bottom_corner", "bottom_left_side",  "bottom_left_corner",
    "left_side",   "left_corner",   "top_left_side",     "top_left_corner",
    "top_side",    "top_corner",    "top_right_side",    "top_right_corner"};

constexpr bool is_corner(int peering) { return peering % 2 == 1; }

/// A place in equal steps across and down the picture, in which every cell has its neighbours at
/// the same distances, however the layout numbers them.
struct GridSteps {
  std::int64_t across = 0;
  std::int64_t down = 0;
};

/// A side or a corner of a cell, and the other cells that have it too.
struct Junction {
  struct Sharer {
    int neighbour = 0;  ///< Index into `Adjacency::neighbours`.
    int peering = 0;    ///< The junction's index into `kPeeringNames`, for that cell.
  };
  int peering = 0;  ///< Index into `kPeeringNames`.
  std::vector<Sharer> sharers;
};

struct Adjacency {
  std::vector<GridSteps> neighbours;
  std::vector<Junction> junctions;
};

/// Where a layer's cells lie, and which of them touch.
struct Grid {
  GridShape shape = GridShape::square;
  GridLayout layout = GridLayout::stacked;
  bool offsets_columns = false;    ///< Every other column is shifted, and not every other row.
  Vec2d cell_size{16, 16};         ///< Pixels.
  Vec2d step = cell_size;          ///< Pixels in one of `GridSteps`.
  bool joins_as_diamonds = false;  ///< Tiled gives a hexagon's terrain only four sides.

  /// A grid with the steps that Godot gives a cell of this size.
  static Grid of(GridShape shape, GridLayout layout, bool offsets_columns, Vec2d cell_size);

  [[nodiscard]] GridSteps steps_to(Point cell) const;
  [[nodiscard]] Point cell_at(GridSteps steps) const;
  /// A cell's centre, in the layer's pixels.
  [[nodiscard]] Vec2d center(Point cell) const;
  /// A cell's corners, from its centre.
  [[nodiscard]] std::vector<Vec2d> outline() const;
  [[nodiscard]] const Adjacency& adjacency() const;

  /// Whether the cells that touch (x, y) are those from (x - 1, y - 1) to (x + 1, y + 1).
  [[nodiscard]] bool has_straight_rows() const {
    return shape == GridShape::square ||
           (shape == GridShape::isometric && layout >= GridLayout::diamond_right);
  }
};

}  // namespace sortie::level
