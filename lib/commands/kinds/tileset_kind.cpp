#include "commands/kinds/kind.hpp"
#include "load/level/autotile_config.hpp"
#include "load/level/codes.hpp"

namespace sortie {

Kind tileset_kind() {
  return {.name = "tileset",
          // Tiled's own tile sets have "terrains" too, and so may a game's data.
          .recognises =
              [](const Input& input) {
                const Node& first = input.root["terrains"].at(0);
                return first["visual"] || first["layout"] || first["source_id"] ||
                       (input.root["terrains"] && input.root["physical"].is_string());
              },
          .check =
              [](const Input& input, Context& context) {
                level::load_autotile_config(input.root, context.diagnostics);
              },
          .codes = code::kTilesetCodes};
}

}  // namespace sortie
