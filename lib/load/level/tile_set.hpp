#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/image/image.hpp"
#include "formats/source/source.hpp"
#include "runtime/level/cell.hpp"
#include "runtime/math/affine.hpp"

namespace sortie::level {

using Polygon = std::vector<Vec2d>;

/// The corners of a box, clockwise on the screen.
inline Polygon box_outline(Box2d box) {
  return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}

inline Polygon transformed(Polygon corners, const Affine& transform) {
  for (Vec2d& corner : corners) corner = transform(corner);
  return corners;
}

/// A picture file that tiles and sprites are cut from.
struct Texture {
  std::string path;  ///< The path from the current folder; as written, if nothing is there.
  bool exists = false;
  Span named_at;
  std::optional<canvas::Color> clear;  ///< A colour that stands for transparent.
  bool is_generated = false;           ///< The engine makes the picture, and `path` is its type.
  const Image* pixels = nullptr;       ///< Set for a picture that is in memory already.
};

/// Multiplies red, green, blue and alpha.
struct Tint {
  std::array<double, 4> channels{1, 1, 1, 1};

  Tint operator*(const Tint& other) const {
    Tint product = *this;
    for (std::size_t i = 0; i < 4; ++i) product.channels[i] *= other.channels[i];
    return product;
  }
  friend bool operator==(const Tint&, const Tint&) = default;
};

struct CollisionShape {
  enum class Kind : std::uint8_t {
    area,
    line,        ///< A chain of segments, which has no inside.
    half_plane,  ///< All that lies to the right of the line from the first corner to the second.
  };

  Polygon corners;  ///< Pixels from the cell's centre, or from the origin of a `ShapeLayer`.
  Kind kind = Kind::area;
  int physics_layer = 0;               ///< The index among a Godot tile set's physics layers.
  std::uint32_t collision_layers = 1;  ///< Godot's `collision_layer` bits.
  /// The direction of the moves that a one-way shape stops. Zero for a shape that stops all.
  Vec2d one_way;
};

/// What a tile set says of one tile, with the cell's flips applied.
struct TileData {
  const Texture* texture = nullptr;
  Point corner;  ///< The top left of the tile's region of the texture, in pixels.
  Point size;
  Affine placement;  ///< From the region's pixels to pixels from the cell's centre.
  Tint tint;
  int z_index = 0;
  double sort_offset = 0;  ///< Added to the tile's y for sorting, in pixels.
  std::vector<CollisionShape> collision;
  std::string scene;       ///< The scene that a Godot scene tile instances, as the file names it.
  std::string scene_path;  ///< Where that scene is; empty if it is nowhere.
};

inline constexpr std::int16_t kNoTerrain = -1;

/// The terrain at each side and corner, by `kPeeringNames`.
using PeeringBits = std::array<std::int16_t, 16>;
inline constexpr PeeringBits kNoPeering{-1, -1, -1, -1, -1, -1, -1, -1,
                                        -1, -1, -1, -1, -1, -1, -1, -1};

struct TerrainTile {
  Tile tile;
  std::int16_t center = kNoTerrain;  ///< The cell's own terrain. Wang tiles have none.
  PeeringBits bits = kNoPeering;
  double probability = 1;
  /// False for a flip that may be found in a map, but is not to be chosen.
  bool is_offered = true;
};

/// A Godot terrain set, or a Tiled Wang set.
struct TerrainSet {
  std::vector<std::string> terrains;
  bool matches_sides = true;
  bool matches_corners = true;
  bool is_wang = false;
  std::vector<TerrainTile> tiles;
};

/// The tile set of a layer, in any format. Failures throw `Error`.
class TileSet {
 public:
  virtual ~TileSet() = default;

  /// Nothing if there is no such tile.
  virtual std::optional<TileData> find(const Tile& tile) = 0;
  virtual std::span<const TerrainSet> terrain_sets() { return {}; }
  virtual std::vector<const Texture*> textures() { return {}; }
  /// Whether any tile, used or not, has a collision polygon.
  virtual bool has_collision() { return false; }
  /// The margin round a source's tiles in its picture, and the spacing between them, in pixels.
  virtual std::pair<int, int> atlas_gaps(std::int32_t /*source*/) { return {0, 0}; }
};

/// The transform that the flags in a `Tile::alt` stand for.
constexpr Affine flips_of(std::int32_t alt) {
  const Affine transpose = (alt & kTranspose) != 0 ? Affine{{0, 1}, {1, 0}} : Affine();
  return Affine::scale({(alt & kFlipH) != 0 ? -1.0 : 1.0, (alt & kFlipV) != 0 ? -1.0 : 1.0}) *
         transpose;
}

constexpr Vec2d to_vector(Point point) { return {1.0 * point.x, 1.0 * point.y}; }

}  // namespace sortie::level
