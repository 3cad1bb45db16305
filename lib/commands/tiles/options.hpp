#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/job.hpp"
#include "load/level/autotile_config.hpp"
#include "load/level/format.hpp"

namespace sortie {

/// The flags that say how a level is tiled. One that is given overrides the tileset file.
struct TilesOptions {
  std::string tileset;
  std::string physical;
  std::string visual;
  std::vector<level::TileName> solid;
  const level::Layout* layout = nullptr;
  bool uses_terrains = false;  ///< `--layout terrain`: the level's own tile set has the table.
  std::optional<level::Offset> offset;
  std::optional<std::int32_t> source_id;
  std::optional<std::uint64_t> seed;
  bool clip = false;
  level::OpenOptions open;
};

/// The tileset file, if any, with the flags applied to it.
level::AutotileConfig autotile_config_from(const TilesOptions& options, Context& context);

/// Opens a level of any format, with every check that `validate` would make of a JSON one.
level::OpenLevel open_level_input(const std::string& path, const level::OpenOptions& options,
                                  Context& context);

}  // namespace sortie
