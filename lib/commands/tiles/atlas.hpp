#pragma once

#include <string>

#include "commands/job.hpp"
#include "render/level/pieces.hpp"

namespace sortie {

struct TilesAtlasJob : Job {
  std::string input;  ///< Empty for the built-in tiles.
  std::string output;
  const level::Layout* layout = &level::layouts().front();
  level::PieceOrder order{0, 1, 2, 3, 4};
  int tolerance = 32;  ///< Of a colour channel, 0 to 255.
  std::string tres;
  std::string tsx;

  Outcome run(Context& context) const override;
};

}  // namespace sortie
