#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "load/level/format.hpp"

// LDtk's auto-layers, whose tiles follow by rules from the values of an IntGrid layer.

namespace sortie::level {

struct AutoRule {
  /// In a pattern, any value but 0.
  static constexpr std::int32_t kAnything = 1'000'001;
  /// A pattern reaches at most this many cells from its middle.
  static constexpr std::int32_t kMaxReach = 4;

  struct Condition {
    Point step;  ///< From the cell that is tested.
    /// A value, `kAnything`, or 1000 * (G + 1) for group G. Below 0, the cell must not have it.
    std::int32_t wanted = 0;
  };
  struct Noise {
    std::int64_t seed = 0;
    double scale = 0;  ///< Noise cells in one grid cell.
    int octaves = 0;
  };
  enum class Checker : std::uint8_t { none, horizontal, vertical };

  std::int32_t uid = 0;
  std::int32_t reach = 0;  ///< Half the pattern's side, rounded down.
  std::vector<Condition> conditions;
  std::optional<std::int32_t> outside;  ///< The value past the edge. Nothing fails any condition.
  bool flips_x = false;                 ///< The pattern is also tried mirrored left to right.
  bool flips_y = false;
  bool stops_later_rules = false;
  double chance = 1;           ///< From 0 to 1.
  std::optional<Noise> noise;  ///< The rule applies only where this is not below 0.
  Point modulo{1, 1};          ///< The rule applies to every so many columns and rows.
  Point modulo_offset;
  Checker checker = Checker::none;
  std::vector<std::vector<std::int32_t>> choices;  ///< Tile ids. A match draws one list of them.
  bool is_stamp = false;  ///< The tiles of a choice lie as they do in the tile set.
  Vec2d pivot;            ///< The part of a stamp that lies on the cell, from 0 to 1.
  Point offset;           ///< Added to each tile's place, in pixels.
  CellBox scatter;        ///< The range of a further random offset, in pixels.
  double alpha = 1;
};

/// An entry of `autoLayerTiles`.
struct AutoTile {
  Point pixel;             ///< The top left corner in the layer.
  Point corner;            ///< The top left corner in the tile set's picture.
  std::int32_t flips = 0;  ///< 1 is left to right, and 2 is top to bottom.
  std::int32_t id = 0;
  std::int32_t rule = 0;  ///< The rule's uid.
  std::int32_t cell = 0;  ///< The cell that matched, counted in reading order.
  double alpha = 1;

  friend bool operator==(const AutoTile&, const AutoTile&) = default;
};

struct IntGrid {
  Point size;                                   ///< Columns and rows.
  std::map<std::int32_t, std::int32_t> groups;  ///< The group of each value that is defined.
  Node saved;                                   ///< The layer's `intGridCsv`.
};

struct AutoLayer {
  std::string path;
  Span where;
  std::size_t source = 0;      ///< The index of its IntGrid, among the level's tile layers.
  Point size;                  ///< Columns and rows.
  std::int32_t cell_size = 0;  ///< A cell's side, in pixels.
  std::int64_t seed = 0;
  Vec2d pivot;                  ///< The layer's tile pivot, from 0 to 1.
  std::vector<AutoRule> rules;  ///< The rules in force, in the order in which they are tried.
  std::vector<Point> killed;    ///< Cells where a tile of another layer forbids any tile here.
  /// Since LDtk 1.5, a value past the edge counts only if a cell nearby has that value too.
  bool needs_values_nearby = true;
  std::int32_t columns = 1;  ///< The tiles in a row of the tile set.
  std::int32_t pitch = 0;    ///< From one tile of the tile set to the next, in pixels.
  std::int32_t padding = 0;  ///< Round the tile set's picture, in pixels.
  std::string_view opaque;   ///< For each tile id, '1' if the tile has no clear pixel.
  Node saved;                ///< The layer's `autoLayerTiles`.
};

struct AutoLayers {
  std::vector<IntGrid> grids;  ///< One for each of the level's tile layers.
  std::vector<AutoLayer> layers;
};

/// Adds the IntGrids and auto-layers of one level. `prefix` starts each layer's path. Throws at a
/// rule that sortie does not know.
void add_auto_layers(const Node& project, const Node& level, const std::string& prefix,
                     AutoLayers& all);

std::vector<AutoTile> saved_tiles(const AutoLayer& layer);
/// Replaces the layer's `autoLayerTiles`, laid out as LDtk does it.
Splice tiles_splice(const AutoLayer& layer, std::span<const AutoTile> tiles);
/// Replaces each number of `intGridCsv` that `cells` changes. The cells must lie in the grid.
std::vector<Splice> value_splices(const IntGrid& grid, const Cells& cells);

/// The item of a list whose member `key` is the number `uid`, or a missing node.
Node ldtk_item(const Node& list, const Node& uid, std::string_view key = "uid");

}  // namespace sortie::level
