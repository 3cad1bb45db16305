#include <fmt/core.h>

#include "commands/tiles/jobs.hpp"
#include "formats/files/paths.hpp"
#include "load/kinds/kind.hpp"
#include "load/level/codes.hpp"

namespace sortie {

level::AutotileConfig autotile_config_from(const TilesOptions& options, Context& context) {
  level::AutotileConfig config;
  if (!options.tileset.empty()) {
    const Input input = read_input(options.tileset, "tileset", {}, context);
    config = level::load_autotile_config(input.root, context.diagnostics);
    context.diagnostics.stop_on_errors();
  }
  if (!options.physical.empty()) config.physical = {options.physical, {}};
  config.offset = options.offset.value_or(config.offset);
  config.seed = options.seed.value_or(config.seed);
  config.clip = config.clip || options.clip;

  const bool for_a_rule = !options.visual.empty() || !options.solid.empty() ||
                          options.layout != nullptr || options.source_id;
  if (for_a_rule && config.rules.size() > 1) {
    fail_usage(fmt::format(
                   "--visual, --solid, --layout and --source-id are for one terrain, and {} has {}",
                   options.tileset, config.rules.size()),
               "set them in the file");
  }
  level::AutotileRule& rule = config.rules.front();
  if (!options.visual.empty()) rule.visual = {options.visual, {}};
  if (!options.solid.empty()) rule.solid = options.solid;
  if (options.source_id) rule.source = options.source_id;
  if (options.layout != nullptr && options.layout != rule.layout) {
    if (rule.own_table) {
      fail_usage(fmt::format("--layout would discard the tiles in {}", options.tileset));
    }
    rule.layout = options.layout;
    rule.table = level::TileTable(*options.layout);
  }
  return config;
}

level::OpenLevel open_level_input(const std::string& path, const level::OpenOptions& options,
                                  Context& context) {
  if (extension_of(path) != ".json") {
    return level::open_level(context.files, context.diagnostics, path, options);
  }
  const Input input = read_input(path, {}, {}, context);
  context.diagnostics.stop_on_errors();
  if (input.kind != nullptr && input.kind->name != "level" && !input.root["physical"].is_object()) {
    fail_file(code::kUnsupportedMap, path,
              fmt::format("this is a {}, not a level", input.kind->name));
  }
  return level::open_level(
      {context.files, context.diagnostics, *input.source, input.root, options});
}

}  // namespace sortie
