// A scene's `level`: the walls that it takes from a level file.
#include <algorithm>
#include <cmath>

#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/format.hpp"
#include "load/level/walls/walls.hpp"
#include "load/scene/level_placement.hpp"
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

void take_collision(const level::Walls& walls, Vec2d shift, LevelWalls& read) {
  read.walls = level::sides_of(walls.polygons, shift);
  for (const level::Polygon& line : walls.lines) {
    for (std::size_t i = 1; i < line.size(); ++i)
      read.loose.push_back({line[i - 1] + shift, line[i] + shift});
  }
  // Only the sides that face what a one-way shape stops are walls.
  for (const auto& [outline, direction] : walls.one_way) {
    for (const Wall& side : level::sides_of({&outline, 1}, shift)) {
      if (cross(normalized(side.to - side.from), direction) > 1e-6)
        read.loose.push_back({side.from, side.to, true});
    }
  }
}

/// Whether the scene's `physical` names an object layer or a body, and no tile layer.
bool names_shapes(const level::Level& level, const Node& given) {
  const std::string name(given["physical"].text());
  const auto answers = [&](const level::Layer& layer) { return answers_to(layer, name); };
  return given["physical"] && std::ranges::none_of(level.layers, answers) &&
         std::ranges::any_of(level.bodies().fixed, answers);
}

level::Walls walls_from_collision(const level::Level& level, const Node& given) {
  level::WallOptions options;
  if (const Node& name = given["physical"]) {
    if (!names_shapes(level, given))
      level::require_layer(level, {std::string(name.text()), name.span()});
    options.layers.emplace_back(name.text());
  }
  if (auto walls = level::collision_walls(level, options)) return std::move(*walls);
  if (options.layers.empty())
    level::refuse_to_guess_walls(level, given["file"].span(), "`physical`");
  level.fail_at(code::kLayerData, given["walls"].span(), "has no collision polygons",
                "leave this out, for the outline of a layer's cells");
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
             : level::sides_of(level::cell_walls(level, cells, grid, transform));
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
    const Vec2d origin = given["origin"].point();
    if (fields.choice("walls") == 1 || names_shapes(level, given))
      return take_collision(walls_from_collision(level, given), origin, read);
    if (prefers_collision(level, given)) {
      const std::optional<level::Walls> walls = level::collision_walls(level, {});
      if (walls && !walls->empty()) return take_collision(*walls, origin, read);
      if (!walls) level::refuse_to_guess_walls(level, file.span(), "`physical`");
    }
    read.walls = walls_from_cells(loader, level, given);
  });
  return is_read ? std::optional(std::move(read)) : std::nullopt;
}

Affine level_placement(const level::Level& level, const Node& given) {
  const Node& size = given["tile_size"];
  if (!given["origin"] && !size) return {};
  const auto has_collision = [&] {
    const std::optional<level::Walls> walls = level::collision_walls(level, {});
    return walls && !walls->empty();
  };
  if (same_word(given["walls"].text(), "collision") || names_shapes(level, given) ||
      (prefers_collision(level, given) && has_collision()))
    return Affine::shift(given["origin"].point());

  const level::TileLayer& layer = level.layers[level::require_physical(
      level, {std::string(given["physical"].text(level::kPhysical))})];
  const Vec2d origin = given["origin"].point(layer.transform.origin);
  if (!size) return Affine::shift(origin - layer.transform.origin);
  const Vec2d wanted = size.point({size.number(), size.number()});
  const Vec2d own = layer.grid().cell_size;
  return Affine::shift(origin) * Affine::scale({wanted.x / own.x, wanted.y / own.y}) *
         layer.transform.inverse();
}

std::vector<bool> LevelWalls::solid_at(std::span<const Vec2d> points) const {
  std::vector<bool> solid = level::inside_sides(walls, points);
  if (is_inverted) solid.flip();
  return solid;
}

}  // namespace sortie::scene
