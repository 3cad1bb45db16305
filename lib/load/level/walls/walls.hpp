#pragma once

#include "formats/source/diagnostics.hpp"
#include "load/level/level.hpp"
#include "load/level/tile_filter.hpp"
#include "runtime/spatial/colliders.hpp"

namespace sortie::level {

struct WallOptions {
  /// Tile layers, object layers or bodies. Empty: all that collide.
  std::vector<std::string> layers;
  std::optional<int> physics_layer;  ///< Only the tiles' shapes on this physics layer of their set.
  std::optional<std::uint32_t> collision_mask;  ///< Only the shapes on these collision layers.
  std::vector<TileName> solid;  ///< The tiles whose whole cells count, in place of any collision.
  bool takes_cells = true;      ///< Whole cells stand in where the tiles have no collision.
};

struct OneWayWall {
  Polygon outline;  ///< Clockwise on the screen, or just the two ends of a segment.
  Vec2d direction;  ///< The unit direction of the moves that the wall stops.
};

/// A level's collision, in world pixels.
struct Walls {
  /// Merged outlines: no edge lies inside the solid, and a point is solid if it is in an odd
  /// number.
  std::vector<Polygon> polygons;
  std::vector<OneWayWall> one_way;
  std::vector<Polygon> lines;  ///< Chains of segments, which have no inside.
  /// Set if a wall has no end, and so is cut off far away: the box round the other walls.
  std::optional<Box2d> focus;
  std::vector<std::string> unused_layers;  ///< The object layers that were not asked for.

  [[nodiscard]] bool empty() const { return polygons.empty() && one_way.empty() && lines.empty(); }
};

/// The collision of tiles and bodies. Where the tiles have none, the cells of the named layers or
/// of the physical one stand in. Throws if the level does not say which layer is its walls.
Walls level_walls(const Level& level, const WallOptions& options);
/// As `level_walls`, but nothing if none of those layers has collision data.
std::optional<Walls> collision_walls(const Level& level, const WallOptions& options);
/// Throws if a map has object layers, any of which may be its walls. `how` is the way to name one.
void refuse_to_guess_walls(const Level& level, Span named_at, std::string_view how);
/// The merged outlines of some cells of a grid.
std::vector<Polygon> cell_walls(const Level& level, std::span<const Point> cells, const Grid& grid,
                                const Affine& transform);

/// Every edge of the polygons, moved by `shift`.
std::vector<Wall> sides_of(std::span<const Polygon> polygons, Vec2d shift = {});
/// For each point, whether an odd number of the sides pass on its right.
std::vector<bool> inside_sides(std::span<const Wall> sides, std::span<const Vec2d> points);

}  // namespace sortie::level
