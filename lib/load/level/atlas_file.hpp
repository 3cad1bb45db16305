#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/files/files.hpp"
#include "formats/image/image.hpp"
#include "load/level/autotile_config.hpp"

namespace sortie::level {

/// The pictures that a tileset's terrains are drawn from.
struct Atlases {
  struct Atlas {
    std::string path;
    Image image;
  };
  std::vector<Atlas> all;  ///< None, one for all the terrains, or one for each.
  int tile_size = 16;

  [[nodiscard]] const Atlas& of(const AutotileRule& rule, const AutotileConfig& config) const {
    return all[all.size() == 1 ? 0 : &rule - config.rules.data()];
  }
};

/// With a `tile_size` of 0, it is the one at which the first atlas is just its terrain's sheet.
Atlases read_atlases(Files& files, std::span<const std::string> paths, int tile_size,
                     const AutotileConfig& config);

}  // namespace sortie::level
