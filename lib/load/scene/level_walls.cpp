// A scene's `level`: the walls that it takes from a level file.
#include <algorithm>
#include <cmath>

#include "load/level/codes.hpp"
#include "load/level/format.hpp"
#include "load/level/walls/walls.hpp"
#include "load/scene/scene_parts.hpp"
#include "project/paths.hpp"

namespace sortie::scene {
namespace {

using level::Point;

/// Calls edge(line, first, end) for each longest run of top or bottom sides that face open ground.
template <class Edge>
void each_horizontal_edge(const std::vector<Point>& cells, Edge edge) {
  for (const int step : {-1, 1}) {
    auto other = cells.begin();
    std::optional<Point> first;
    Point last;
    const auto close = [&] {
      if (first) edge(first->y + (step + 1) / 2, first->x, last.x + 1);
    };
    for (const Point cell : cells) {
      const Point beside = cell + Point{0, step};
      while (other != cells.end() && *other < beside) ++other;
      if (other != cells.end() && *other == beside) continue;
      if (!first || cell != last + Point{1, 0}) {
        close();
        first = cell;
      }
      last = cell;
    }
    close();
  }
}

/// The order of walls settles ties in a run, so these keep theirs: rows, and then columns.
std::vector<Wall> square_outline(std::vector<Point> cells, Vec2d size, const Affine& transform) {
  std::vector<Wall> walls;
  const auto corner = [&](std::int32_t x, std::int32_t y) {
    return transform({x * size.x, y * size.y});
  };
  each_horizontal_edge(cells, [&](std::int32_t y, std::int32_t first, std::int32_t end) {
    walls.push_back({corner(first, y), corner(end, y)});
  });
  for (Point& cell : cells) std::swap(cell.x, cell.y);
  std::sort(cells.begin(), cells.end());
  each_horizontal_edge(cells, [&](std::int32_t x, std::int32_t first, std::int32_t end) {
    walls.push_back({corner(x, first), corner(x, end)});
  });
  return walls;
}

std::vector<Wall> sides_of(const std::vector<level::Polygon>& polygons, Vec2d shift = {}) {
  std::vector<Wall> walls;
  for (const level::Polygon& corners : polygons) {
    for (std::size_t i = 0; i < corners.size(); ++i)
      walls.push_back({corners[i] + shift, corners[(i + 1) % corners.size()] + shift});
  }
  return walls;
}

std::vector<Wall> walls_from_collision(const level::Level& level, const Node& given) {
  level::WallOptions options;
  if (const Node& name = given["physical"]) {
    level::require_layer(level, {std::string(name.text()), name.span()});
    options.layers.emplace_back(name.text());
  }
  const auto polygons = level::collision_walls(level, options);
  if (!polygons)
    level.fail_at(code::kLayerData, given["walls"].span(), "has no collision polygons",
                  "leave this out, for the outline of a layer's cells");
  return sides_of(*polygons, given["origin"].point());
}

std::vector<Wall> walls_from_cells(Loader& loader, const level::Level& level, const Node& given) {
  const Node& physical = given["physical"];
  const std::size_t layer =
      level::require_physical(level, {std::string(physical.text(level::kPhysical)),
                                      physical ? physical.span() : given["file"].span()});
  Affine transform = level.layers[layer].transform;
  transform.origin = given["origin"].point(transform.origin);
  level::Grid grid = level.layers[layer].grid();
  if (const Node& size = given["tile_size"]) {
    grid = level::Grid::of(grid.shape, grid.layout, grid.offsets_columns,
                           size.point({size.number(), size.number()}));
    transform = Affine::shift(transform.origin);
    if (!check_size(loader, grid.cell_size, size.span())) return {};
  }
  std::vector<Point> cells =
      tile_filter(level, level::tile_names(given["solid"])).places_in(level.layers[layer].cells());
  return grid.shape == level::GridShape::square
             ? square_outline(std::move(cells), grid.cell_size, transform)
             : sides_of(level::cell_walls(level, cells, grid, transform));
}

/// Whether neither the scene nor the level says that some layer's cells are the walls.
bool prefers_collision(const level::Level& level, const Node& given) {
  return !given["walls"] && !given["physical"] && !given["solid"] && !given["tile_size"] &&
         !given["invert"].boolean() && !level::find_layer(level, {std::string(level::kPhysical)});
}

}  // namespace

std::optional<LevelWalls> read_level_walls(Loader& loader, const Node& given) {
  if (!given || !loader.is_sound(given)) return {};
  const ObjectFields fields(given, loader.definition("level"));
  for (Diagnostic& idle : fields.idle_fields()) loader.diagnostics.add(std::move(idle));
  LevelWalls read{.is_inverted = fields["invert"].boolean()};
  const bool is_read = loader.attempt([&] {
    const Node& file = given["file"];
    const auto level = level::open_level(loader.files, loader.diagnostics,
                                         path_in_project(loader.files, given.span().source->name(),
                                                         file.text(), file.span()),
                                         {.level = std::string(given["level"].text())}, file.span())
                           .level;
    if (fields.choice("walls") == 1) {
      read.walls = walls_from_collision(level, given);
      return;
    }
    if (prefers_collision(level, given)) {
      const auto polygons = level::collision_walls(level, {});
      if (polygons) read.walls = sides_of(*polygons, given["origin"].point());
    }
    if (read.walls.empty()) read.walls = walls_from_cells(loader, level, given);
  });
  return is_read ? std::optional(std::move(read)) : std::nullopt;
}

std::vector<bool> LevelWalls::solid_at(std::span<const Vec2d> points) const {
  // A point is inside if an odd number of walls pass on its right. Each wall visits only the
  // points at its height.
  std::vector<std::pair<double, std::size_t>> by_height;
  for (const Vec2d& point : points) by_height.emplace_back(point.y, by_height.size());
  std::sort(by_height.begin(), by_height.end());
  std::vector<bool> solid(points.size(), is_inverted);
  for (const auto& [from, to] : walls) {
    const auto [top, bottom] = std::minmax(from.y, to.y);
    for (auto at =
             std::lower_bound(by_height.begin(), by_height.end(), std::pair(top, std::size_t{0}));
         at != by_height.end() && at->first < bottom; ++at) {
      if (points[at->second].x < from.x + (to.x - from.x) * (at->first - from.y) / (to.y - from.y))
        solid[at->second].flip();
    }
  }
  return solid;
}

}  // namespace sortie::scene
