#include "load/level/tile_set_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/files/paths.hpp"
#include "formats/json/json.hpp"

namespace sortie::tiles {
namespace {

bool is_alternative(const LayoutTile& tile) { return (tile.alt & ~kTransforms) != 0; }

}  // namespace

std::string xml_quoted(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    const bool plain = static_cast<unsigned char>(c) >= ' ' && c != '"' && c != '&' && c != '<';
    const bool allowed =
        static_cast<unsigned char>(c) >= ' ' || c == '\t' || c == '\n' || c == '\r';
    quoted += plain ? std::string(1, c) : fmt::format("&#{};", allowed ? int{c} : 0xfffd);
  }
  return quoted + '"';
}

std::string tileset_element(const LevelPlan::Sheet& sheet, int tile_size,
                            std::string_view attributes, std::string_view indent) {
  const std::int64_t columns = sheet.size.x;
  const std::int64_t rows = sheet.size.y;
  return fmt::format(
      "{0}<tileset {1} name={2} tilewidth=\"{3}\" tileheight=\"{3}\" tilecount=\"{4}\" "
      "columns=\"{5}\">\n"
      "{0} <image source={6} width=\"{7}\" height=\"{8}\"/>\n{0}</tileset>\n",
      indent, attributes, xml_quoted(stem_of(sheet.image)), tile_size, columns * rows, columns,
      xml_quoted(sheet.image), columns * tile_size, rows * tile_size);
}

std::string tiled_tile_set_file(const Layout& layout, const std::string& image, int tile_size) {
  if (std::any_of(layout.tiles.begin(), layout.tiles.end(), is_alternative)) {
    fail_usage(fmt::format("Tiled has no alternative tiles, which {} needs", layout.name),
               "five-flags uses the same atlas, with flips");
  }
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" +
         tileset_element({image, layout.sheet()}, tile_size, "version=\"1.8\"", "");
}

std::string godot_tile_set_file(const Layout& layout, const std::string& image, int tile_size) {
  std::map<Tile, std::int32_t> transforms;
  for (const LayoutTile& tile : layout.tiles) {
    const Tile named{0, tile.atlas, tile.alt & ~kTransforms};
    transforms[named] = layout.transform_of(named);
  }
  std::string tiles;
  for (const auto& [tile, transform] : transforms) {
    const std::string key = fmt::format("{}:{}/{}", tile.atlas.x, tile.atlas.y, tile.alt);
    tiles += key + " = 0\n";
    if ((transform & kFlipH) != 0) tiles += key + "/flip_h = true\n";
    if ((transform & kFlipV) != 0) tiles += key + "/flip_v = true\n";
    if ((transform & kTranspose) != 0) tiles += key + "/transpose = true\n";
  }
  return fmt::format(
      "[gd_resource type=\"TileSet\" load_steps=3 format=3]\n\n"
      "[ext_resource type=\"Texture2D\" path={0} id=\"1_atlas\"]\n\n"
      "[sub_resource type=\"TileSetAtlasSource\" id=\"TileSetAtlasSource_1\"]\n"
      "texture = ExtResource(\"1_atlas\")\ntexture_region_size = Vector2i({1}, {1})\n{2}\n"
      "[resource]\ntile_size = Vector2i({1}, {1})\n"
      "sources/0 = SubResource(\"TileSetAtlasSource_1\")\n",
      json_string(image), tile_size, tiles);
}

}  // namespace sortie::tiles
