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
  /// Set in place of `before` and `after` for a layer of stacked tiles. `index` is then the layer
  /// whose grid it follows.
  std::optional<level::LayerDifference> difference;

  [[nodiscard]] bool is_changed() const {
    return difference ? !difference->same() : !index || before != after;
  }
};

/// What a `TilingMethod` makes of a level, before the file is changed.
struct Retiled {
  std::vector<RetiledLayer> layers;
  bool is_misplaced = false;  ///< A visual layer's saved offset is wrong.
  /// The changes to the level's files, from a method that makes its own.
  std::optional<std::vector<level::Splice>> splices;
  std::unique_ptr<Output> converted;  ///< The level in its new format, if it has one.
};

/// Gives each place the tile that a table has for the solid cells round it.
Retiled retile_by_masks(const TilingTask& task);
/// Fits the terrain tiles of the level's own tile set to each other. Warns of the tiles that the
/// set lacks, and of the seams that remain.
Retiled retile_by_terrains(const TilingTask& task);
/// Runs the auto-layer rules of an LDtk project.
Retiled retile_by_rules(const TilingTask& task);

/// The physical cells after the task's edits. Placing leaves a cell that is `solid` as it is.
level::Cells edited_physical(const TilingTask& task, level::Cells physical,
                             const level::TileFilter& solid);

/// A layer in the JSON of `tiles build` and of `diff`.
Json difference_json(const level::LayerDifference& layer);

}  // namespace sortie
