#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/level/compare.hpp"
#include "analysis/level/edits.hpp"
#include "commands/job.hpp"
#include "load/level/autotile_config.hpp"
#include "load/level/format.hpp"
#include "load/level/walls/walls.hpp"
#include "render/level/pieces.hpp"

namespace sortie {

struct Retiled;
struct TilingTask;

/// A way of tiling: how a level's visual layers follow from the rest of it.
struct TilingMethod {
  std::string_view layout;  ///< The value of `--layout` that picks the method.
  Retiled (*retile)(const TilingTask&) = nullptr;
  /// The method covers every level of a project, and changes those files in their own format.
  bool covers_project = false;
};

/// The first is the default: a table of masks, which every name in `kLayoutNames` picks.
std::span<const TilingMethod> tiling_methods();

/// The flags that say how a level is tiled. One that is given overrides the tileset file.
struct TilesOptions {
  std::string tileset;
  std::string physical;
  std::string visual;
  std::vector<level::TileName> solid;
  const level::Layout* layout = nullptr;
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

/// What `--check` finds in one level.
struct StaleLevel {
  struct Layer {
    Span where;
    level::LayerDifference cells;
  };
  std::vector<Layer> layers;
  std::optional<canvas::Image> picture;  ///< A close-up of the stale cells.
};

/// `tiles build`, and `tiles edit`, which is a build with edits first.
struct TilesBuildJob : Job {
  std::vector<std::string> inputs;
  std::string output;
  bool in_place = false;
  bool check = false;
  bool json = false;
  std::string into;  ///< A level to import the input's layers into.
  TilesOptions tiling;
  const TilingMethod* method = &tiling_methods().front();
  std::string terrain;               ///< What to paint, with `--layout terrain`.
  bool extends_edges = false;        ///< Terrains run on past the map's edge.
  std::vector<std::string> atlases;  ///< The pictures of a new Tiled map's tile sets.
  int tile_size = 0;

  bool editing = false;
  struct EditSource {
    level::Edit edit;
    std::string file;  ///< If there is one, its rows stand in for `edit`.
  };
  std::vector<EditSource> edits;
  std::optional<level::TileName> placed_tile;

  Outcome run(Context& context) const override;

  /// Checks the first input, and with `draws` makes a picture.
  StaleLevel find_stale(Context& context, bool draws) const;
};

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
  bool has_scale = false;  ///< Without `--scale`, a level that is too large is drawn smaller.
  bool json = false;       ///< Print the polygons, even when `output` is a picture.

  Outcome run(Context& context) const override;
};

struct TilesLearnJob : Job {
  std::string input;
  std::string output = "-";
  TilesOptions tiling;

  Outcome run(Context& context) const override;
};

struct TilesRenderJob : Job {
  std::string input;
  std::string output;
  TilesOptions tiling;
  std::vector<std::string> atlases;  ///< None means the built-in tiles.
  int tile_size = 0;                 ///< A tile's side in pixels; 0 to work it out.
  double scale = 1;
  bool grid = false;

  Outcome run(Context& context) const override;
};

struct TilesAtlasJob : Job {
  std::string input;  ///< Empty for the built-in tiles.
  std::string output;
  const level::Layout* layout = &level::layouts().front();
  level::PieceOrder order{0, 1, 2, 3, 4};
  int tolerance = 32;  ///< The largest step in a colour channel that is no seam, 0 to 255.
  std::string tres;
  std::string tsx;
  bool json = false;

  Outcome run(Context& context) const override;
};

}  // namespace sortie
