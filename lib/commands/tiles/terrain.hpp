#pragma once

#include "commands/tiles/build.hpp"

namespace sortie {

struct MendedLayer {
  std::size_t index = 0;
  level::Cells before;
  level::Cells after;
};

/// For `--layout terrain`: each layer that the job is about, after its edits, and with `imported`
/// painted in. Warns of the tiles that the set lacks, and of the seams that remain.
std::vector<MendedLayer> mend_terrain_layers(const TilesBuildJob& job,
                                             std::span<const level::Edit> edits,
                                             level::Level& level, level::Level* imported,
                                             Diagnostics& diagnostics);

}  // namespace sortie
