#include <fmt/core.h>

#include <array>

#include "load/level/solid_cells.hpp"
#include "load/scene/codes.hpp"
#include "load/scene/scene_parts.hpp"

namespace sortie::scene {
namespace {

using tiles::Point;

/// Calls edge(line, first, end) for each longest run of top or bottom sides that face open ground.
template <class Edge>
void find_level_edges(const std::vector<Point>& cells, Edge edge) {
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

void add_outline(const LevelCells& ground, std::vector<Wall>& walls) {
  const auto corner = [&](std::int32_t x, std::int32_t y) {
    return ground.origin + Vec2d{x * ground.tile_size.x, y * ground.tile_size.y};
  };
  find_level_edges(ground.cells, [&](std::int32_t y, std::int32_t first, std::int32_t end) {
    walls.push_back({corner(first, y), corner(end, y)});
  });
  std::vector<Point> transposed = ground.cells;
  for (Point& cell : transposed) std::swap(cell.x, cell.y);
  std::sort(transposed.begin(), transposed.end());
  find_level_edges(transposed, [&](std::int32_t x, std::int32_t first, std::int32_t end) {
    walls.push_back({corner(x, first), corner(x, end)});
  });
}

std::optional<LevelCells> read_ground(Loader& loader, const Node& level) {
  if (!level || !loader.is_sound(level)) return {};
  const ObjectFields fields(level, loader.definition("level"));
  tiles::SolidCells solid;
  if (!loader.attempt(
          [&] { solid = tiles::read_solid_cells(loader.files, loader.diagnostics, level); })) {
    return {};
  }
  LevelCells ground{.origin = fields["origin"].point(),
                    .tile_size = solid.cell_size.value_or(Vec2d{16, 16}),
                    .is_inverted = fields["invert"].boolean()};
  ground.cells = std::move(solid.cells);
  const Node& size = level["tile_size"];
  if (size) ground.tile_size = size.point({size.number(), size.number()});
  if (!check_size(loader, ground.tile_size, fields.where("tile_size"))) return {};
  return ground;
}

}  // namespace

bool LevelCells::is_solid_at(Vec2d point) const {
  const auto index = [](double cells_away) {
    constexpr double kFarthest = tiles::kMaxCoordinate + 1.0;
    return static_cast<std::int32_t>(std::clamp(std::floor(cells_away), -kFarthest, kFarthest));
  };
  const Point cell{index((point.x - origin.x) / tile_size.x),
                   index((point.y - origin.y) / tile_size.y)};
  return std::binary_search(cells.begin(), cells.end(), cell) != is_inverted;
}

bool check_size(Loader& loader, Vec2d size, Span where) {
  if (narrow(size).x > 0 && narrow(size).y > 0) return true;
  loader.report(code::kMinAboveMax, where,
                fmt::format("a size must be above 0 both ways, not {:g} by {:g}", size.x, size.y));
  return false;
}

std::optional<LevelCells> read_scenery(Loader& loader, const Node& root) {
  std::vector<Wall> walls;
  for (const Node& wall : root["walls"].children()) {
    walls.push_back(wall.is_list() ? Wall{wall.at(0).point(), wall.at(1).point()}
                                   : Wall{wall["from"].point(), wall["to"].point()});
  }
  std::vector<Obstacle> obstacles;
  for (const Node& round : root["obstacles"].children()) {
    obstacles.push_back({round["center"].point(), round["radius"].number()});
  }
  std::optional<LevelCells> ground = read_ground(loader, root["level"]);
  if (ground) add_outline(*ground, walls);
  loader.model->colliders = std::make_shared<Colliders>(walls, obstacles);

  const ObjectFields bounds(root["bounds"], loader.definition("bounds"));
  if (root["bounds"] && loader.is_sound(root["bounds"]) &&
      check_size(loader, bounds["size"].point(), bounds.where("size"))) {
    loader.model->bounds = {narrow(bounds["size"].point()),
                            static_cast<Bounds::Mode>(bounds.choice("mode"))};
  }
  return ground;
}

}  // namespace sortie::scene
