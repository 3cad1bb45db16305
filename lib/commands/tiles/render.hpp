#pragma once

#include <string>
#include <vector>

#include "commands/tiles/options.hpp"

namespace sortie {

struct TilesRenderJob : Job {
  std::string input;
  std::string output;
  TilesOptions tiling;
  std::vector<std::string> atlases;  ///< None means the built-in tiles.
  int tile_size = 0;                 ///< In pixels; 0 to work it out.
  int scale = 1;
  bool grid = false;

  Outcome run(Context& context) const override;
};

}  // namespace sortie
