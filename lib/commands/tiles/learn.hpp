#pragma once

#include <string>

#include "commands/tiles/options.hpp"

namespace sortie {

struct TilesLearnJob : Job {
  std::string input;
  std::string output = "-";
  TilesOptions tiling;

  Outcome run(Context& context) const override;
};

}  // namespace sortie
