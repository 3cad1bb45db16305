#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/source/diagnostics.hpp"
#include "load/level/cells.hpp"
#include "load/level/tile_filter.hpp"
#include "load/level/tile_set.hpp"
#include "runtime/level/grid.hpp"
#include "sortie/core/vec2.hpp"

namespace sortie::level {

inline constexpr std::string_view kPhysical = "physical";
inline constexpr std::string_view kVisual = "visual";

/// A part of a level that is decoded only when it is asked for, so that a command pays for, and
/// complains about, only what it uses. Damaged data throws `Error`. An unset part is empty.
template <class Value>
struct OnDemand {
  std::function<Value()> decode;

  Value operator()() const { return decode ? decode() : Value(); }
};

/// Where a layer and its cells come in the order of drawing.
struct DrawOrder {
  /// A Godot CanvasLayer's `layer`, and its place in the tree.
  std::pair<std::int64_t, int> canvas;
  int z_index = 0;
  /// The place among the layers of the same canvas and `z_index`. The lesser list is drawn first.
  std::vector<double> steps;
  /// For a layer that sorts its cells by y, the index of the step that a cell's y replaces.
  std::optional<std::size_t> sort_step;
  Affine to_sorter;       ///< From a cell's centre to the point whose y it is sorted by.
  Vec2d direction{1, 1};  ///< The way that cells (x) and rows (y) are drawn: -1 is left, or up.
  int quadrant = 0;       ///< Godot draws squares of this many cells, each a column at a time.
};

/// What a layer of any kind has: a name, a place and a look.
struct Layer {
  std::string path;                  ///< Names from the top down, with `/` between them.
  std::vector<std::string> aliases;  ///< Other paths that select the layer.
  Span where;
  std::string tile_set_path;  ///< The Godot tile set as the file names it; empty if unknown.
  std::string node;           ///< The Godot node's path. The root is ".", and a scene tile "@X,Y".
  std::string saved_name;     ///< The layer's name in the file at `where`, if that is another file.
  Affine transform;           ///< From the layer's pixels to the world's.
  bool visible = true;
  bool collides = true;
  Tint tint;
  DrawOrder order;

  [[nodiscard]] const std::string& name_where_saved() const {
    return saved_name.empty() ? path : saved_name;
  }
};

/// Tiles in the cells of a grid.
struct TileLayer : Layer {
  OnDemand<Cells> cells;
  /// Nothing if the file gives no grid, or its tile set cannot be read.
  OnDemand<std::optional<Grid>> stated_grid;
  /// Null if the layer has no tile set. One that is named and cannot be read draws a warning.
  OnDemand<TileSet*> tile_set;
  bool lacks_tile_set = false;  ///< The format wants a tile set here, and the layer names none.

  /// The stated grid, or else squares of 16 pixels.
  [[nodiscard]] Grid grid() const { return stated_grid().value_or(Grid()); }
  [[nodiscard]] std::span<const TerrainSet> terrain_sets() const {
    TileSet* const set = tile_set();
    return set == nullptr ? std::span<const TerrainSet>() : set->terrain_sets();
  }
};

/// A sprite, a loose tile or a filled polygon.
struct Picture {
  /// What shows where the outline reaches past the texture.
  enum class Beyond : std::uint8_t { nothing, edge, repeat, mirror };

  const Texture* texture = nullptr;  ///< Null for a fill in the tint alone.
  Polygon outline;                   ///< The part that is drawn, in the texture's pixels.
  Affine placement;                  ///< From the texture's pixels to the layer's.
  Tint tint;
  Beyond beyond = Beyond::nothing;
  bool is_smooth = false;  ///< Texels are blended, and not taken from the nearest.
  double box_opacity = 1;  ///< The opacity of the box that stands in for an unreadable texture.
};

/// Pictures at places in pixels: an LDtk layer's tiles, a Tiled object layer or a Godot node.
struct PictureLayer : Layer {
  std::vector<Picture> pictures;  ///< From the bottom up.
  bool follows_camera = false;  ///< The layer is a backdrop or an overlay, and has no fixed place.
};

/// All that the level's editor shows.
struct Scenery {
  std::vector<TileLayer> tiles;  ///< The tile layers, in one order of drawing with the pictures.
  std::vector<PictureLayer> pictures;
  /// What cannot be drawn, such as "light", counted.
  std::map<std::string, std::int64_t> left_out;
};

/// Collision at places in pixels: a Godot static body, or a Tiled object layer.
struct ShapeLayer : Layer {
  std::vector<CollisionShape> shapes;
  bool needs_naming = false;  ///< The file does not say that the shapes are walls.
};

struct MovingBody {
  std::string path;
  Span where;
  Vec2d center;                      ///< The middle of its first shape, in world pixels.
  std::uint32_t collision_mask = 1;  ///< The collision layers that stop the body.
};

/// All that collides, besides the level's own tile layers.
struct Bodies {
  std::vector<TileLayer> tiles;  ///< The tile layers inside scene tiles.
  std::vector<ShapeLayer> fixed;
  std::vector<MovingBody> moving;
};

/// A Godot node or a Tiled object.
struct LevelNode {
  std::string path;
  std::optional<std::size_t> parent;  ///< The index of an earlier node.
  Affine transform;                   ///< From the node's pixels to the world's.
};

struct AutoLayers;

/// A level of any format. The level borrows from the `Files` that read it.
struct Level {
  const Source* source = nullptr;
  std::string_view description;  ///< The format, for a message: "a Godot 3 scene".
  std::vector<TileLayer> layers;
  OnDemand<Scenery> scenery;  ///< Unset if the level shows its tile layers alone.
  OnDemand<Bodies> bodies;
  OnDemand<std::vector<LevelNode>> nodes;
  std::vector<const Texture*> textures;  ///< The pictures that layers name outside any tile set.
  /// The rules of an LDtk project. Null for any other file.
  OnDemand<std::shared_ptr<const AutoLayers>> auto_layers;
  /// The world pixels that the level's editor shows. Nothing means the pixels that are used.
  OnDemand<std::optional<Box2d>> frame;
  std::optional<CellBox> extent;  ///< The only cells that a map of fixed size can hold.
  int tile_size = 0;              ///< The side of a tile in pixels; 0 if the file does not say.
  bool is_bare_grid = false;      ///< The file is one grid, whose layer has no name of its own.
  /// The tile that the format's own data calls by a number.
  std::function<std::optional<TilePattern>(std::int32_t)> tile_numbered = [](std::int32_t) {
    return std::nullopt;
  };

  /// Throws "LEVEL `predicate`", at `named_at` if another file asked for what is wrong.
  [[noreturn]] void fail_at(const DiagnosticCode& code, Span named_at, const std::string& predicate,
                            std::string hint = {}) const;
};

/// A layer's name or path, as the user gave it.
struct LayerName {
  std::string text;
  Span where;
};

/// Throws unless the layer's grid is square or, with `or_isometric`, isometric.
void require_square_grid(const TileLayer& layer, bool or_isometric = false);
/// The indices of the layers that the names select, in order; all of them if there is no name.
std::vector<std::size_t> chosen_layers(const Level& level, std::span<const std::string> names);
/// Whether the name is the end of the layer's path or of an alias, in any case.
bool answers_to(const Layer& layer, const std::string& name);
/// Nothing if no layer has the name. Throws if several do.
std::optional<std::size_t> find_layer(const Level& level, const LayerName& name);
/// As `find_layer`, but a wrong name throws, with the list of layers.
std::size_t require_layer(const Level& level, const LayerName& name);
/// As `require_layer`, but a level's only layer stands in for the default name.
std::size_t require_physical(const Level& level, const LayerName& name);

}  // namespace sortie::level
