#pragma once

#include "analysis/level/compare.hpp"
#include "load/level/ldtk/rules.hpp"

namespace sortie::level {

struct RebuiltAutoLayer {
  std::vector<AutoTile> tiles;  ///< In LDtk's order: the last rule first, each in reading order.
  LayerDifference difference;   ///< How the saved tiles differ, counted in cells.
  /// The saved tiles differ only where LDtk before 1.3.4 chose another tile for a flipped match.
  /// Such a layer is not stale.
  bool has_older_flips = false;
};

/// Runs a layer's rules over `values`, the cells of its IntGrid, as LDtk does.
RebuiltAutoLayer rebuild_auto_layer(const AutoLayer& layer, const IntGrid& grid,
                                    const Cells& values);

/// LDtk's Perlin noise at a cell, which is about as often below 0 as above.
double ldtk_noise(const AutoRule::Noise& noise, std::int64_t layer_seed, Point cell);
/// LDtk's random number for a cell, from 0 to `count` - 1.
std::int32_t ldtk_random(std::int64_t seed, Point cell, std::int64_t count);

}  // namespace sortie::level
