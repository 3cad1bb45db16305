#include "load/level/solid_cells.hpp"

#include "formats/godot/project_paths.hpp"
#include "load/level/format.hpp"

namespace sortie::tiles {

SolidCells read_solid_cells(Files& files, Diagnostics& diagnostics, const Node& reference) {
  const Node& file = reference["file"];
  const Node& physical = reference["physical"];
  const OpenLevel opened =
      open_level(files, diagnostics,
                 path_in_project(reference.span().source->name(), file.text(), file.span()),
                 {.level = std::string(reference["level"].text())}, file.span());
  Level& level = *opened.level;
  const std::size_t layer = require_physical(
      level, {std::string(physical.text(kPhysical)), physical ? physical.span() : file.span()});
  std::optional<Vec2d> size = level.cell_size(layer);
  if (size && !(size->x > 0 && size->y > 0)) size.reset();
  return {tile_filter(level, tile_names(reference["solid"])).places_in(level.read(layer)), size};
}

}  // namespace sortie::tiles
