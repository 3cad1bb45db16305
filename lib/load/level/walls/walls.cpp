#include "load/level/walls/walls.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/walls/merge.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::level {
namespace {

/// Gathers polygons along the first layer's own axes, where its tiles meet exactly however it is
/// turned.
class WallBuilder {
 public:
  explicit WallBuilder(const Level& level) : level_(level) {}

  /// False for a layer that is scaled to nothing.
  bool start_layer(const Affine& transform) {
    if (std::abs(transform.determinant()) < 1e-12) return false;
    if (polygons_.ends.empty()) to_world_ = transform;
    const bool is_alike = transform.x == to_world_.x && transform.y == to_world_.y;
    from_layer_ = is_alike ? Affine::shift(to_world_.inverse()(transform.origin) -
                                           to_world_.inverse()(to_world_.origin))
                           : to_world_.inverse() * transform;
    return true;
  }

  void add(Vec2d center, const Polygon& corners) {
    if (corners.size() < 3) return;
    for (const Vec2d corner : corners) {
      const Vec2d at = polygons_.corners.emplace_back(from_layer_(center + corner));
      if (!(std::abs(at.x) + std::abs(at.y) < kMaxWallCoordinate))
        level_.fail_at(code::kLimit, {}, "has walls further out than the limit of 1e12 px");
    }
    if (std::ssize(polygons_.corners) > 4 * limits::kLayerCells) {
      level_.fail_at(code::kLimit, {},
                     fmt::format("has walls past the limit of {} corners",
                                 with_commas(4 * limits::kLayerCells)));
    }
    polygons_.ends.push_back(static_cast<std::uint32_t>(polygons_.corners.size()));
  }

  void add_cells(std::span<const Point> cells, const Grid& grid, const Affine& transform) {
    if (!start_layer(transform)) return;
    const Polygon outline = grid.outline();
    for (const Point cell : cells) add(grid.center(cell), outline);
  }

  [[nodiscard]] std::vector<Polygon> finish() const {
    std::vector<Polygon> walls = merged(polygons_);
    for (Polygon& wall : walls) {
      for (Vec2d& corner : wall) corner = to_world_(corner);
    }
    return walls;
  }

 private:
  const Level& level_;
  Affine to_world_;
  Affine from_layer_;
  PolygonList polygons_;
};

}  // namespace

std::optional<std::vector<Polygon>> collision_walls(const Level& level,
                                                    const WallOptions& options) {
  WallBuilder walls(level);
  bool has_collision = false;
  for (const std::size_t index : chosen_layers(level, options.layers)) {
    const TileLayer& layer = level.layers[index];
    TileSet* const set = layer.tile_set();
    if (set == nullptr || !set->has_collision()) continue;
    has_collision = true;
    if (!layer.collides || !walls.start_layer(layer.transform)) continue;
    const Grid grid = layer.grid();
    const Cells cells = layer.cells();
    std::map<Tile, std::vector<CollisionPolygon>> shapes;
    for (const TileUse& use : cells.uses())
      shapes[use.tile] = set->find(use.tile).value_or(TileData()).collision;
    for (const Cell cell : cells) {
      for (const auto& [physics_layer, corners] : shapes[cell.tile]) {
        if (options.physics_layer.value_or(physics_layer) == physics_layer)
          walls.add(grid.center(cell.at), corners);
      }
    }
  }
  return has_collision ? std::optional(walls.finish()) : std::nullopt;
}

std::vector<Polygon> level_walls(const Level& level, const WallOptions& options) {
  if (options.solid.empty()) {
    if (auto walls = collision_walls(level, options)) return std::move(*walls);
  }
  if (options.physics_layer)
    level.fail_at(code::kUsage, {}, "has no collision data for --physics-layer to choose among");
  std::vector<std::size_t> layers = chosen_layers(level, options.layers);
  const bool is_lone_and_square =
      layers.size() == 1 && level.layers[0].grid().shape == GridShape::square;
  if (options.layers.empty() && !is_lone_and_square) {
    layers.clear();
    if (const auto physical = find_layer(level, {std::string(kPhysical)})) layers = {*physical};
  }
  WallBuilder walls(level);
  const TileFilter solid = tile_filter(level, options.solid);
  for (const std::size_t index : layers) {
    walls.add_cells(solid.places_in(level.layers[index].cells()), level.layers[index].grid(),
                    level.layers[index].transform);
  }
  return walls.finish();
}

std::vector<Polygon> cell_walls(const Level& level, std::span<const Point> cells, const Grid& grid,
                                const Affine& transform) {
  WallBuilder walls(level);
  walls.add_cells(cells, grid, transform);
  return walls.finish();
}

}  // namespace sortie::level
