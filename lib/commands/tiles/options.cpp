#include "commands/tiles/options.hpp"

#include <fmt/core.h>

#include "commands/kinds/kind.hpp"
#include "formats/files/paths.hpp"
#include "load/level/codes.hpp"

namespace sortie {

tiles::Tileset tileset_from(const TilesOptions& options, Context& context) {
  tiles::Tileset tileset;
  if (!options.tileset.empty()) {
    const Input input = read_input(options.tileset, "tileset", {}, context);
    tileset = tiles::load_tileset(input.root, context.diagnostics);
    context.diagnostics.stop_on_errors();
  }
  if (!options.physical.empty()) tileset.physical = {options.physical, {}};
  tileset.offset = options.offset.value_or(tileset.offset);
  tileset.seed = options.seed.value_or(tileset.seed);
  tileset.clip = tileset.clip || options.clip;

  const bool for_a_terrain = !options.visual.empty() || !options.solid.empty() ||
                             options.layout != nullptr || options.source_id;
  if (for_a_terrain && tileset.terrains.size() > 1) {
    fail_usage(fmt::format(
                   "--visual, --solid, --layout and --source-id are for one terrain, and {} has {}",
                   options.tileset, tileset.terrains.size()),
               "set them in the file");
  }
  tiles::Terrain& terrain = tileset.terrains.front();
  if (!options.visual.empty()) terrain.visual = {options.visual, {}};
  if (!options.solid.empty()) terrain.solid = options.solid;
  if (options.source_id) terrain.source = options.source_id;
  if (options.layout != nullptr && options.layout != terrain.layout) {
    if (terrain.own_table) {
      fail_usage(fmt::format("--layout would discard the tiles in {}", options.tileset));
    }
    terrain.layout = options.layout;
    terrain.table = tiles::TileTable(*options.layout);
  }
  return tileset;
}

tiles::OpenLevel open_level_input(const std::string& path, const tiles::OpenOptions& options,
                                  Context& context) {
  if (extension_of(path) != ".json") {
    return tiles::open_level(context.files, context.diagnostics, path, options);
  }
  const Input input = read_input(path, {}, {}, context);
  context.diagnostics.stop_on_errors();
  if (input.kind != nullptr && input.kind->name != "level" && !input.root["physical"].is_object()) {
    fail_file(code::kUnsupportedMap, path,
              fmt::format("this is a {}, not a level", input.kind->name));
  }
  return tiles::open_level(
      {context.files, context.diagnostics, *input.source, input.root, options});
}

}  // namespace sortie
