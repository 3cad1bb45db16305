#include "load/level/godot/tile_set.hpp"

#include <fmt/core.h>

#include "formats/files/paths.hpp"
#include "formats/godot/project_paths.hpp"
#include "formats/source/text.hpp"

namespace sortie::tiles {
namespace {

GodotTileSet tile_set_in(Files& files, std::span<const GodotSection> sections,
                         const GodotSection& resource) {
  GodotTileSet set{.shape = godot_value(files, resource.property("tile_shape")).integer(),
                   .cell_size = godot_value(files, resource.property("tile_size")).point({16, 16})};
  for (const GodotEntry& entry : resource.properties) {
    if (!entry.key.starts_with("sources/")) continue;
    const auto id = static_cast<std::int32_t>(parse_integer(entry.key.substr(8)).value_or(-1));
    auto& tiles = set.sources[id];
    const GodotSection* source = godot_referred_section(files, sections, &entry, "sub_resource");
    if (source == nullptr) continue;
    if (godot_value(files, source->attribute("type")).text() != "TileSetAtlasSource") continue;
    std::set<std::string_view> keys;
    for (const GodotEntry& tile : source->properties) keys.insert(tile.key);
    tiles = std::move(keys);
  }
  return set;
}

}  // namespace

bool GodotTileSet::offers(const Tile& tile) const {
  const auto source = sources.find(tile.source);
  if (source == sources.end()) return false;
  const auto& tiles = source->second;
  return !tiles || tiles->contains(fmt::format("{}:{}/{}", tile.atlas.x, tile.atlas.y,
                                               tile.alt & ~kTransforms));
}

std::optional<GodotTileSet> read_godot_tile_set(Files& files, std::span<const GodotSection> scene,
                                                const GodotEntry* reference) {
  if (const GodotSection* own = godot_referred_section(files, scene, reference, "sub_resource")) {
    return tile_set_in(files, scene, *own);
  }
  const std::string written = godot_resource_path(files, scene, reference);
  if (extension_of(written) != ".tres") return {};
  const std::string path = find_godot_resource(reference->value.source->name(), written);
  if (path.empty()) return {};
  const std::vector<GodotSection> sections = parse_godot_text(files, files.read_text(path));
  if (sections.back().tag != "resource") return {};
  return tile_set_in(files, sections, sections.back());
}

}  // namespace sortie::tiles
