#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/files/files.hpp"
#include "formats/image/image.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"
#include "load/level/level.hpp"
#include "runtime/level/tile_table.hpp"

namespace sortie::level {

/// One entry of a tileset file's `terrains`: which cells are solid, and the tiles that draw them.
struct AutotileRule {
  std::vector<TileName> solid;
  LayerName visual{std::string(kVisual), {}};
  std::optional<std::int32_t> source;
  const Layout* layout = &layouts().front();
  TileTable table{*layout};
  bool own_table = false;  ///< `table` is not just the layout's.
};

/// How a level's visual layers follow from its physical one.
struct AutotileConfig {
  LayerName physical{std::string(kPhysical), {}};
  Offset offset = Offset::minus_half;
  std::uint64_t seed = 0;
  bool clip = false;
  std::vector<AutotileRule> rules{1};
  std::vector<std::string> allow;  ///< The codes of warnings to drop.

  /// How far a terrain's tiles lie from the physical cells, in tiles.
  [[nodiscard]] double shift_of(const AutotileRule& rule) const {
    return rule.layout->kind == MaskKind::dual ? in_tiles(offset) : 0;
  }
};

/// The schema and meaning passes. The result is of use only if they report no error.
AutotileConfig load_autotile_config(const Node& root, Diagnostics& diagnostics);

/// A tileset file, with every table in full.
std::string to_json(const AutotileConfig& config);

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

/// A `tile_size` of 0 means the size at which the first atlas is exactly its terrain's sheet.
Atlases read_atlases(Files& files, std::span<const std::string> paths, int tile_size,
                     const AutotileConfig& config);

}  // namespace sortie::level
