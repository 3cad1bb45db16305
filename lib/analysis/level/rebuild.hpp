#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "load/level/autotile_config.hpp"
#include "runtime/level/grid.hpp"
#include "runtime/level/masks.hpp"

namespace sortie::level {

/// A place that gets a tile.
struct MaskedCell {
  Point at;
  std::uint8_t mask = 0;
  std::uint8_t rule = 0;  ///< The rule's index, where several rules share a layer.
};

/// Every place that gets a tile, in order, from the solid cells in order. Linear in their number.
/// A dual grid can have four places for each cell, so the list is cut short once there are over
/// `max`.
std::vector<MaskedCell> masks_of(std::span<const Point> solid, MaskKind kind, Offset offset,
                                 std::int64_t max = INT32_MAX);

/// A rule, with its names resolved for one level.
struct BoundRule {
  const AutotileRule* rule = nullptr;
  TileFilter solid;
  std::optional<std::int32_t> source;  ///< `rebuild` fills in a source that is not given.
};

/// A layer to rebuild, and the terrains that draw on it.
struct VisualLayer {
  std::string file;  ///< Named in errors.
  std::string name;
  std::optional<std::size_t> index;  ///< Nothing if the level does not have it yet.
  Cells cells;
  std::vector<BoundRule> rules;
  std::optional<CellBox> clip;  ///< No tile is wanted outside it.

  /// Whether a terrain's tiles come from this source. Cells of any other are decoration.
  [[nodiscard]] bool draws_with(std::int32_t source) const;
};

struct Rebuilt {
  Cells cells;
  Cells covered;  ///< The cells of other sources that lay where a tile belongs.
  bool any_solid = false;
};

/// The layer as it should be, in time and memory linear in the cells. A cell that holds a right
/// variant keeps it, and so does one of another source where no tile belongs. Throws if a mask has
/// no tile, or if the layer's source is not given and cannot be told.
Rebuilt rebuild(const Cells& physical, VisualLayer& layer, const AutotileConfig& config);

/// As `rebuild`, on a grid that may be isometric with staggered rows.
Rebuilt rebuild_on(const Grid& grid, const Cells& physical, VisualLayer& layer,
                   const AutotileConfig& config);

struct SourceGuess {
  std::int32_t source = 0;
  bool supported = true;  ///< False if none of its cells looks like a part of the terrain.
};

/// The source that a layer uses for a terrain whose tiles belong at `wanted`: the one with the most
/// right tiles, else the most cells at those places, else the most cells. 0 for an empty layer.
SourceGuess guess_source(const Cells& visual, std::span<const MaskedCell> wanted,
                         const TileTable& table);

}  // namespace sortie::level
