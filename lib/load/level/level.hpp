#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/source/diagnostics.hpp"
#include "load/level/cells.hpp"
#include "load/level/splice.hpp"
#include "load/level/tile_filter.hpp"
#include "load/level/tile_set.hpp"
#include "runtime/level/grid.hpp"
#include "sortie/core/vec2.hpp"

namespace sortie::level {

inline constexpr std::string_view kPhysical = "physical";
inline constexpr std::string_view kVisual = "visual";

/// Which of two tiles is drawn over the other.
struct DrawOrder {
  int z_index = 0;
  int tree = 0;  ///< Nodes below one that is not drawn make a tree of their own, over earlier ones.
  /// Layers in a row that have the same one are sorted by y together.
  std::string sorted_under;
  bool sorts_cells = false;  ///< By each cell's y. Otherwise the layer goes by its origin's.
  double sort_offset = 0;
  Vec2d direction{1, 1};  ///< Of the rows, and of the cells in each: -1 is up, or left.
  int quadrant = 0;       ///< Godot draws squares of this many cells, each a column at a time.
};

struct Layer {
  std::string path;                  ///< From the top, with `/` between the names.
  std::vector<std::string> aliases;  ///< Other paths that select it.
  Span where;
  std::string tile_set;    ///< The path of its Godot tile set, if that is known.
  std::string node;        ///< Its Godot node's path from the root, which is ".".
  std::string saved_name;  ///< What the file at `where` calls it, if that is another file.
  Affine transform;        ///< From its own pixels to the world's.
  bool visible = true;
  bool collides = true;
  Tint tint;
  DrawOrder order;

  [[nodiscard]] const std::string& name_where_saved() const {
    return saved_name.empty() ? path : saved_name;
  }
};

/// Tiles that a file saves at places in pixels, and not in cells: those of an LDtk layer.
struct LooseTiles {
  Layer layer;
  std::vector<TileData> tiles;  ///< From the bottom up, each placed from the layer's corner.
};

struct LayerChange {
  std::size_t layer = 0;
  const Cells* cells = nullptr;
};

/// An open level file of any format: one subclass a format. A layer is decoded only
/// when it is read. It borrows from the `Files` that opened it, and failures throw `Error`.
class Level {
 public:
  explicit Level(const Source& source) : source_(source) {}
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;
  virtual ~Level() = default;

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] std::span<const Layer> layers() const { return layers_; }

  /// "a Godot 3 scene".
  [[nodiscard]] virtual std::string_view description() const = 0;
  virtual Cells read(std::size_t layer) = 0;

  [[nodiscard]] virtual bool writable() const { return false; }
  /// What to change in the source so that these layers hold these cells.
  virtual std::vector<Splice> write(std::span<const LayerChange> /*changes*/) { return {}; }
  /// Adds an empty layer, if the format needs to know nothing else about one.
  virtual std::optional<std::size_t> add_layer(std::string_view /*name*/) { return {}; }

  /// Whether the file is one grid, whose layer has no name of its own.
  [[nodiscard]] virtual bool bare_grid() const { return false; }
  /// Nothing if the file does not say, or its tile set cannot be read.
  virtual std::optional<Grid> grid(std::size_t /*layer*/) { return {}; }
  /// Null if the layer has none that can be read. One that it names draws a warning then.
  virtual TileSet* tile_set(std::size_t /*layer*/) { return nullptr; }
  /// Whether it is a layer that needs a tile set, and names none.
  [[nodiscard]] virtual bool lacks_tile_set(std::size_t /*layer*/) const { return false; }
  virtual std::vector<LooseTiles> loose_tiles() { return {}; }
  /// The pixels that the level's editor shows. Nothing means just those that are used.
  virtual std::optional<Box2d> frame() { return {}; }
  /// The margin round a source's tiles in its picture, and the spacing between them, in pixels.
  virtual std::pair<int, int> atlas_gaps(std::int32_t /*source*/) { return {0, 0}; }
  /// The tile that the format's own data calls by this number.
  virtual std::optional<TilePattern> tile_numbered(std::int32_t /*number*/) { return {}; }
  /// The only cells that a layer can hold, in a map of fixed size.
  [[nodiscard]] virtual std::optional<CellBox> extent() const { return {}; }
  /// The side of the tiles in its atlases, in pixels; 0 if the file does not say.
  [[nodiscard]] virtual int tile_size() const { return 0; }

  /// Throws "LEVEL `predicate`", at `named_at` if another file asked for what is wrong.
  [[noreturn]] void fail_at(const DiagnosticCode& code, Span named_at, const std::string& predicate,
                            std::string hint = {}) const;

 protected:
  /// "layer NAME `predicate`", for damaged data at `where`.
  [[noreturn]] void fail_data(std::size_t layer, Span where, const std::string& predicate) const;
  [[noreturn]] void fail_to_hold(std::size_t layer, const Cell& cell, std::string why) const;
  /// Throws if a layer of this many cells is past the limit.
  void require_within_limit(std::size_t layer, std::int64_t cells, Span where) const;
  /// Sorts the cells, and throws if two share a place.
  void sort_cells(std::size_t layer, Cells& cells, Span where) const;

  const Source& source_;
  std::vector<Layer> layers_;
};

/// A layer's name or path, as the user gave it.
struct LayerName {
  std::string text;
  Span where;
};

/// Throws unless the layer's grid is square or, if that will do, isometric.
void require_square_grid(Level& level, std::size_t layer, bool or_isometric = false);

/// Those that the names select, in the level's order; all, if there is no name.
std::vector<std::size_t> chosen_layers(Level& level, std::span<const std::string> names);

/// Nothing if no layer has the name. Throws if several do.
std::optional<std::size_t> find_layer(Level& level, const LayerName& name);

/// As `find_layer`, but a wrong name throws, with the list of layers.
std::size_t require_layer(Level& level, const LayerName& name);

/// As `require_layer`, but a level's only layer stands in for the default name.
std::size_t require_physical(Level& level, const LayerName& name);

}  // namespace sortie::level
