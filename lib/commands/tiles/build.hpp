#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/level/compare.hpp"
#include "analysis/level/edits.hpp"
#include "commands/tiles/options.hpp"
#include "formats/image/image.hpp"

namespace sortie {

/// What `--check` finds in one level.
struct StaleLevel {
  struct Layer {
    Span where;
    level::LayerDifference cells;
  };
  std::vector<Layer> layers;
  std::optional<canvas::Image> picture;  ///< Of the stale cells and what is round them.
};

/// `tiles build`, and `tiles edit`, which is a build with edits first.
struct TilesBuildJob : Job {
  std::vector<std::string> inputs;
  std::string output;
  bool in_place = false;
  bool check = false;
  std::string into;  ///< A level to import the input's layers into.
  TilesOptions tiling;
  std::string terrain;               ///< What to paint, with `--layout terrain`.
  bool extends_edges = false;        ///< Terrains run on past the map's edge.
  std::vector<std::string> atlases;  ///< For a new Tiled map.
  int tile_size = 0;

  bool editing = false;
  struct EditSource {
    level::Edit edit;
    std::string file;  ///< If there is one, its rows stand in for `edit`.
  };
  std::vector<EditSource> edits;
  std::optional<level::TileName> placed_tile;

  Outcome run(Context& context) const override;

  /// For the first input.
  StaleLevel find_stale(Context& context, bool draws) const;
};

}  // namespace sortie
