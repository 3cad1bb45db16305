#pragma once

#include <string>

#include "sortie/job/tiles_options.hpp"

namespace sortie {

struct TilesLearnJob : Job {
  std::string input;
  std::string output = "-";
  TilesOptions tiling;

  Outcome run(Context& context) const override;
};

}  // namespace sortie
