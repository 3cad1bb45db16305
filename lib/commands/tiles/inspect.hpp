#pragma once

#include "commands/tiles/options.hpp"
#include "load/level/walls/walls.hpp"

namespace sortie {

struct TilesInfoJob : Job {
  std::string input;
  level::OpenOptions open{.every_level = true};
  bool json = false;

  Outcome run(Context& context) const override;
};

struct TilesWallsJob : Job {
  std::string input;
  std::string output = "-";
  level::OpenOptions open;
  level::WallOptions walls;
  double scale = 1;

  Outcome run(Context& context) const override;
};

}  // namespace sortie
