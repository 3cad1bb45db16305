#include "load/level/walls/walls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/walls/merge.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::level {
namespace {

void require_in_reach(const Level& level, Vec2d at) {
  if (!(std::abs(at.x) + std::abs(at.y) < kMaxWallCoordinate))
    level.fail_at(code::kLimit, {}, "has walls further out than the limit of 1e12 px");
}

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
      require_in_reach(level_, polygons_.corners.emplace_back(from_layer_(center + corner)));
    }
    if (std::ssize(polygons_.corners) > 4 * limits::kLayerCells) {
      level_.fail_at(code::kLimit, {},
                     fmt::format("has walls past the limit of {} corners",
                                 with_commas(4 * limits::kLayerCells)));
    }
    polygons_.ends.push_back(static_cast<std::uint32_t>(polygons_.corners.size()));
  }

  /// The box round the corners so far, in world pixels.
  [[nodiscard]] std::optional<Box2d> bounds() const {
    std::optional<Box2d> box;
    for (const Vec2d corner : polygons_.corners)
      box = box.value_or(Box2d{to_world_(corner), to_world_(corner)}).with(to_world_(corner));
    return box;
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

/// Sorts shapes into the kinds of wall.
class WallSorter {
 public:
  WallSorter(const Level& level, const WallOptions& options)
      : level_(level), options_(options), solid_(level) {}

  WallBuilder& solid() { return solid_; }

  void add_tiles(const TileLayer& layer, TileSet& set) {
    if (!layer.collides || !solid_.start_layer(layer.transform)) return;
    const Grid grid = layer.grid();
    const Cells cells = layer.cells();
    std::map<Tile, std::vector<CollisionShape>> shapes;
    for (const TileUse& use : cells.uses()) {
      std::vector<CollisionShape>& own = shapes[use.tile] =
          set.find(use.tile).value_or(TileData()).collision;
      std::erase_if(own, [&](const CollisionShape& shape) { return !is_wanted(shape); });
    }
    WallBuilder one_way(level_);
    one_way.start_layer(layer.transform);
    for (const Cell cell : cells) {
      for (const CollisionShape& shape : shapes[cell.tile])
        add(shape, layer.transform, grid.center(cell.at), one_way);
    }
    add_one_way(one_way, layer.transform);
  }

  void add_shapes(const ShapeLayer& layer) {
    if (std::abs(layer.transform.determinant()) < 1e-12) return;
    // A body may be scaled far from a pixel's size, so its shapes are merged in the world's own.
    solid_.start_layer({});
    WallBuilder one_way(level_);
    for (CollisionShape shape : layer.shapes) {
      if (!is_wanted(shape)) continue;
      shape.corners = transformed(std::move(shape.corners), layer.transform);
      if (layer.transform.determinant() < 0) std::ranges::reverse(shape.corners);
      shape.one_way = normalized(layer.transform(shape.one_way) - layer.transform.origin);
      add(shape, {}, {}, one_way);
    }
    add_one_way(one_way, layer.transform, true);
  }

  Walls finish() && {
    if (!half_planes_.empty()) add_half_planes();
    walls_.polygons = solid_.finish();
    return std::move(walls_);
  }

 private:
  [[nodiscard]] bool is_wanted(const CollisionShape& shape) const {
    if (options_.physics_layer && *options_.physics_layer != shape.physics_layer) return false;
    return (options_.physics_layer && !options_.collision_mask) ||
           (shape.collision_layers & options_.collision_mask.value_or(UINT32_MAX)) != 0;
  }

  void add(const CollisionShape& shape, const Affine& transform, Vec2d center,
           WallBuilder& one_way) {
    const bool is_one_way = shape.one_way != Vec2d();
    if (shape.kind == CollisionShape::Kind::area)
      return (is_one_way ? one_way : solid_).add(center, shape.corners);
    Polygon corners = transformed(shape.corners, transform * Affine::shift(center));
    for (const Vec2d corner : corners) require_in_reach(level_, corner);
    if (shape.kind == CollisionShape::Kind::half_plane)
      return half_planes_.push_back({corners[0], corners[1]});
    for (std::size_t i = 1; is_one_way && i < corners.size(); ++i)
      walls_.one_way.push_back({{corners[i - 1], corners[i]}, shape.one_way});
    if (!is_one_way) walls_.lines.push_back(std::move(corners));
  }

  /// A one-way shape stops what moves down its layer's own y axis.
  void add_one_way(const WallBuilder& shapes, const Affine& transform, bool is_in_world = false) {
    for (Polygon& outline : shapes.finish()) {
      if (!is_in_world && transform.determinant() < 0) std::ranges::reverse(outline);
      walls_.one_way.push_back({std::move(outline), normalized(transform.y)});
    }
  }

  void add_half_planes() {
    constexpr double kReach = 16'384;
    Box2d box = solid_.bounds().value_or(Box2d{half_planes_[0].from, half_planes_[0].from});
    for (const Wall& edge : half_planes_) box = box.with(edge.from);
    for (const Wall& side : sides_of(walls_.lines)) box = box.with(side.from);
    for (const OneWayWall& wall : walls_.one_way) box = box.with(wall.outline[0]);
    walls_.focus = box;
    const double reach = std::ceil(length(box.max - box.min)) + kReach;
    solid_.start_layer({});
    for (const Wall& edge : half_planes_) {
      const Vec2d along = normalized(edge.to - edge.from);
      solid_.add({}, transformed(box_outline({{-reach, 0}, {reach, reach}}),
                                 {along, {-along.y, along.x}, edge.from}));
    }
  }

  const Level& level_;
  const WallOptions& options_;
  WallBuilder solid_;
  std::vector<Wall> half_planes_;
  Walls walls_;
};

/// The layers and bodies that the options ask for.
struct WallSources {
  std::vector<const TileLayer*> tiles;
  Bodies bodies;
  std::vector<std::string> unused_layers;

  WallSources(const Level& level, const WallOptions& options)
      : bodies(options.solid.empty() ? level.bodies() : Bodies()) {
    const std::vector<std::string>& names = options.layers;
    std::vector<std::string> tile_names = names;
    std::erase_if(tile_names, [&](const std::string& name) {
      const auto answers = [&](const Layer& layer) { return answers_to(layer, name); };
      return std::ranges::any_of(bodies.fixed, answers) &&
             std::ranges::none_of(level.layers, answers);
    });
    if (names.empty() || !tile_names.empty()) {
      for (const std::size_t index : chosen_layers(level, tile_names))
        tiles.push_back(&level.layers[index]);
    }
    // What a scene tile holds goes with the tile's layer.
    const auto is_unnamed = [&](const Layer& layer) {
      return std::ranges::none_of(
                 names, [&](const std::string& name) { return answers_to(layer, name); }) &&
             std::ranges::none_of(tiles, [&](const TileLayer* holder) {
               return layer.node.starts_with(node_below(*holder));
             });
    };
    if (!names.empty()) std::erase_if(bodies.tiles, is_unnamed);
    std::erase_if(bodies.fixed, [&](const ShapeLayer& layer) {
      if (names.empty() && layer.needs_naming && !layer.shapes.empty())
        unused_layers.push_back(layer.path);
      return options.physics_layer || (names.empty() ? layer.needs_naming : is_unnamed(layer));
    });
  }

  static std::string node_below(const Layer& layer) {
    return layer.node == "." ? "@" : layer.node + "/@";
  }
  static bool has_collision(const TileLayer& layer) {
    return layer.tile_set() != nullptr && layer.tile_set()->has_collision();
  }
  [[nodiscard]] bool has_tile_collision() const {
    return std::ranges::count_if(tiles,
                                 [](const TileLayer* layer) { return has_collision(*layer); }) > 0;
  }
};

/// The layers whose whole cells are walls, in a level whose tiles have no collision.
std::vector<const TileLayer*> layers_of_solid_cells(const Level& level, const WallOptions& options,
                                                    const WallSources& sources) {
  if (options.physics_layer)
    level.fail_at(code::kUsage, {}, "has no collision data for --physics-layer to choose among");
  if (!options.layers.empty()) return sources.tiles;
  if (const auto physical = find_layer(level, {std::string(kPhysical)}))
    return {&level.layers[*physical]};
  if (options.solid.empty()) refuse_to_guess_walls(level, {}, "--layer");
  if (sources.tiles.size() != 1 || sources.tiles[0]->grid().shape != GridShape::square) return {};
  // Among bodies, tiles that are known to have no collision are the floor.
  return sources.bodies.fixed.empty() || sources.tiles[0]->tile_set() == nullptr
             ? sources.tiles
             : std::vector<const TileLayer*>();
}

Walls walls_of(const Level& level, const WallOptions& options, const WallSources& sources) {
  WallSorter sorter(level, options);
  const auto add_tiles = [&](const TileLayer& layer) {
    if (WallSources::has_collision(layer)) sorter.add_tiles(layer, *layer.tile_set());
  };
  if (options.solid.empty() && sources.has_tile_collision()) {
    for (const TileLayer* layer : sources.tiles) add_tiles(*layer);
  } else if (options.takes_cells) {
    const std::vector<const TileLayer*> layers = layers_of_solid_cells(level, options, sources);
    const TileFilter solid = tile_filter(level, options.solid);
    for (const TileLayer* layer : layers)
      sorter.solid().add_cells(solid.places_in(layer->cells()), layer->grid(), layer->transform);
  }
  std::ranges::for_each(sources.bodies.tiles, add_tiles);
  for (const ShapeLayer& layer : sources.bodies.fixed) sorter.add_shapes(layer);
  Walls walls = std::move(sorter).finish();
  walls.unused_layers = sources.unused_layers;
  return walls;
}

}  // namespace

Walls level_walls(const Level& level, const WallOptions& options) {
  return walls_of(level, options, WallSources(level, options));
}

std::optional<Walls> collision_walls(const Level& level, const WallOptions& options) {
  const WallSources sources(level, options);
  if (!sources.has_tile_collision() && sources.bodies.fixed.empty() && sources.bodies.tiles.empty())
    return {};
  return walls_of(level, options, sources);
}

void refuse_to_guess_walls(const Level& level, Span named_at, std::string_view how) {
  std::vector<std::string> names;
  for (const ShapeLayer& layer : level.bodies().fixed) {
    if (layer.needs_naming) names.push_back(in_quotes(layer.path));
  }
  if (names.empty()) return;
  for (const TileLayer& layer : level.layers) names.push_back(in_quotes(layer.path));
  level.fail_at(code::kUnknownLayer, named_at,
                "has object layers and no tile collision, so any layer could be its walls",
                fmt::format("say which with {}: {}", how, listed(names, "or")));
}

std::vector<Wall> sides_of(std::span<const Polygon> polygons, Vec2d shift) {
  std::vector<Wall> walls;
  for (const Polygon& corners : polygons) {
    for (std::size_t i = 0; i < corners.size(); ++i)
      walls.push_back({corners[i] + shift, corners[(i + 1) % corners.size()] + shift});
  }
  return walls;
}

std::vector<bool> inside_sides(std::span<const Wall> sides, std::span<const Vec2d> points) {
  // Each side visits only the points at its height.
  std::vector<std::pair<double, std::size_t>> by_height;
  for (const Vec2d& point : points) by_height.emplace_back(point.y, by_height.size());
  std::sort(by_height.begin(), by_height.end());
  std::vector<bool> solid(points.size());
  for (const Wall& side : sides) {
    const Vec2d from = side.from;
    const Vec2d to = side.to;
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

std::vector<Polygon> cell_walls(const Level& level, std::span<const Point> cells, const Grid& grid,
                                const Affine& transform) {
  WallBuilder walls(level);
  walls.add_cells(cells, grid, transform);
  return walls.finish();
}

}  // namespace sortie::level
