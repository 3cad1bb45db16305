#pragma once

#include "commands/tiles/jobs.hpp"
#include "formats/json/json_writer.hpp"

namespace sortie {

/// One level that a build or an edit is to retile.
struct TilingTask {
  const TilesBuildJob& job;
  const level::AutotileConfig& config;
  std::span<const level::Edit> edits;
  Context& context;
  level::OpenLevel opened;
  std::optional<level::Level> imported;       ///< With `--into`, the level that is brought in.
  std::string target;                         ///< The path to write; `-` is standard output.
  const level::Format* new_format = nullptr;  ///< Null if the level stays in its own format.
};

struct RetiledLayer {
  std::string name;
  std::optional<std::size_t> index;  ///< Nothing if the level does not have the layer yet.
  level::Cells before;
  level::Cells after;

  [[nodiscard]] bool is_changed() const { return !index || before != after; }
};

/// What a `TilingMethod` makes of a level, before the file is changed.
struct Retiled {
  std::vector<RetiledLayer> layers;
  bool is_misplaced = false;          ///< A visual layer's saved offset is wrong.
  std::unique_ptr<Output> converted;  ///< The level in its new format, if it has one.
};

/// Gives each place the tile that a table has for the solid cells round it.
Retiled retile_by_masks(const TilingTask& task);
/// Fits the terrain tiles of the level's own tile set to each other. Warns of the tiles that the
/// set lacks, and of the seams that remain.
Retiled retile_by_terrains(const TilingTask& task);

/// A layer in the JSON of `tiles build` and of `diff`.
Json difference_json(const level::LayerDifference& layer);

}  // namespace sortie
