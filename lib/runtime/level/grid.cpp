#include "runtime/level/grid.hpp"

#include <algorithm>
#include <span>

namespace sortie::level {
namespace {

struct JunctionPlace {
  int peering;
  Point from_center;
};

/// Two cells share a junction if they put it in one place. A cell's centre is at its steps times
/// `pitch`, and `staggered` cells lie only on the black squares of a chessboard of steps.
Adjacency adjacency_from(std::span<const JunctionPlace> places, Point pitch, bool staggered) {
  Adjacency made;
  for (const JunctionPlace& own : places) made.junctions.push_back({own.peering});
  for (int down = -2; down <= 2; ++down) {
    for (int across = -2; across <= 2; ++across) {
      if ((across == 0 && down == 0) || (staggered && (across + down) % 2 != 0)) continue;
      bool touches = false;
      for (std::size_t own = 0; own < places.size(); ++own) {
        for (const JunctionPlace& theirs : places) {
          if (Point{across * pitch.x, down * pitch.y} + theirs.from_center !=
              places[own].from_center)
            continue;
          made.junctions[own].sharers.push_back(
              {static_cast<int>(made.neighbours.size()), theirs.peering});
          touches = true;
        }
      }
      if (touches) made.neighbours.push_back({across, down});
    }
  }
  return made;
}

constexpr std::array<JunctionPlace, 8> kSquareJunctions{{{0, {1, 0}},
                                                         {3, {1, 1}},
                                                         {4, {0, 1}},
                                                         {7, {-1, 1}},
                                                         {8, {-1, 0}},
                                                         {11, {-1, -1}},
                                                         {12, {0, -1}},
                                                         {15, {1, -1}}}};
constexpr std::array<JunctionPlace, 8> kDiamondJunctions{{{1, {2, 0}},
                                                          {2, {1, 1}},
                                                          {5, {0, 2}},
                                                          {6, {-1, 1}},
                                                          {9, {-2, 0}},
                                                          {10, {-1, -1}},
                                                          {13, {0, -2}},
                                                          {14, {1, -1}}}};
constexpr std::array<JunctionPlace, 12> kPointedJunctions{{{0, {2, 0}},
                                                           {3, {2, 2}},
                                                           {2, {1, 3}},
                                                           {5, {0, 4}},
                                                           {6, {-1, 3}},
                                                           {7, {-2, 2}},
                                                           {8, {-2, 0}},
                                                           {11, {-2, -2}},
                                                           {10, {-1, -3}},
                                                           {13, {0, -4}},
                                                           {14, {1, -3}},
                                                           {15, {2, -2}}}};
constexpr std::array<JunctionPlace, 12> kFlatToppedJunctions{{{1, {4, 0}},
                                                              {2, {3, 1}},
                                                              {3, {2, 2}},
                                                              {4, {0, 2}},
                                                              {7, {-2, 2}},
                                                              {6, {-3, 1}},
                                                              {9, {-4, 0}},
                                                              {10, {-3, -1}},
                                                              {11, {-2, -2}},
                                                              {12, {0, -2}},
                                                              {15, {2, -2}},
                                                              {14, {3, -1}}}};

}  // namespace

Grid Grid::of(GridShape shape, GridLayout layout, bool offsets_columns, Vec2d cell_size) {
  Grid grid{shape, layout, offsets_columns, cell_size};
  if (shape == GridShape::square) return grid;
  const double pitch = shape == GridShape::isometric   ? 0.5
                       : shape == GridShape::hexagonal ? 0.75
                                                       : 1;
  grid.step = {cell_size.x * (offsets_columns ? pitch : 0.5),
               cell_size.y * (offsets_columns ? 0.5 : pitch)};
  return grid;
}

GridSteps Grid::steps_to(Point cell) const {
  const std::int64_t x = cell.x;
  const std::int64_t y = cell.y;
  if (shape == GridShape::square) return {x, y};
  switch (layout) {
    case GridLayout::stairs_right:
      return {2 * x + y, y};
    case GridLayout::stairs_down:
      return {x, 2 * y + x};
    case GridLayout::diamond_right:
      return {x + y, y - x};
    case GridLayout::diamond_down:
      return {x - y, y + x};
    default:
      break;
  }
  const int first = layout == GridLayout::stacked_offset ? 1 : 0;
  return offsets_columns ? GridSteps{x, 2 * y + ((x + first) & 1)}
                         : GridSteps{2 * x + ((y + first) & 1), y};
}

Point Grid::cell_at(GridSteps steps) const {
  const auto [across, down] = steps;
  const auto cell = [](std::int64_t x, std::int64_t y) {
    return Point{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)};
  };
  if (shape == GridShape::square) return cell(across, down);
  switch (layout) {
    case GridLayout::stairs_right:
      return cell((across - down) / 2, down);
    case GridLayout::stairs_down:
      return cell(across, (down - across) / 2);
    case GridLayout::diamond_right:
      return cell((across - down) / 2, (across + down) / 2);
    case GridLayout::diamond_down:
      return cell((across + down) / 2, (down - across) / 2);
    default:
      return offsets_columns ? cell(across, down >> 1) : cell(across >> 1, down);
  }
}

Vec2d Grid::center(Point cell) const {
  const auto [across, down] = steps_to(cell);
  return Vec2d{static_cast<double>(across) * step.x, static_cast<double>(down) * step.y} +
         cell_size / 2.0;
}

std::vector<Vec2d> Grid::outline() const {
  const auto [x, y] = cell_size / 2.0;
  if (shape == GridShape::square || shape == GridShape::half_offset)
    return {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
  if (shape == GridShape::isometric) return {{0, -y}, {x, 0}, {0, y}, {-x, 0}};
  const double side = offsets_columns ? step.x - x : step.y - y;  // Half of a straight side.
  if (offsets_columns) return {{-side, -y}, {side, -y}, {x, 0}, {side, y}, {-side, y}, {-x, 0}};
  return {{0, -y}, {x, -side}, {x, side}, {0, y}, {-x, side}, {-x, -side}};
}

const Adjacency& Grid::adjacency() const {
  static const std::array all{adjacency_from(kSquareJunctions, {2, 2}, false),
                              adjacency_from(kDiamondJunctions, {2, 2}, true),
                              adjacency_from(kPointedJunctions, {2, 6}, true),
                              adjacency_from(kFlatToppedJunctions, {6, 2}, true)};
  if (shape == GridShape::square) return all[0];
  if (shape == GridShape::isometric || joins_as_diamonds) return all[1];
  return all[offsets_columns ? 3 : 2];
}

}  // namespace sortie::level
