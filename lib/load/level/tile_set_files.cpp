#include "load/level/tile_set_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formats/files/paths.hpp"
#include "formats/json/json.hpp"
#include "runtime/level/grid.hpp"

namespace sortie::level {
namespace {

/// Whether a tile has the terrain at each edge and corner, clockwise from the top edge.
std::array<bool, 8> terrain_round(MaskKind kind, int mask) {
  constexpr std::array kCorners{kTopRight, kBottomRight, kBottomLeft, kTopLeft};
  std::array<bool, 8> round{};
  for (int i = 0; i < 8; ++i) {
    const int bit = kind == MaskKind::blob   ? 1 << i
                    : kind == MaskKind::edge ? (i % 2 == 0 ? 1 << i / 2 : 0)
                                             : (i % 2 == 1 ? kCorners[i / 2] : 0);
    round[i] = (mask & bit) != 0;
  }
  return round;
}

/// Terrain bits belong to a tile, so they cannot tell apart the flips that a cell gives it.
bool has_tile_for_each_mask(const Layout& layout) {
  return std::none_of(layout.tiles.begin(), layout.tiles.end(),
                      [](const LayoutTile& tile) { return (tile.alt & kTransforms) != 0; });
}

std::string wang_set_element(const Layout& layout) {
  if (!has_tile_for_each_mask(layout)) return {};
  std::string text = fmt::format(
      " <wangsets>\n  <wangset name=\"Terrains\" type=\"{}\" tile=\"-1\">\n"
      "   <wangcolor name=\"Terrain\" color=\"#55aa55\" tile=\"-1\" probability=\"1\"/>\n",
      layout.kind == MaskKind::blob   ? "mixed"
      : layout.kind == MaskKind::edge ? "edge"
                                      : "corner");
  for (const LayoutTile& tile : layout.tiles) {
    if (tile.mask == 0) continue;
    text += fmt::format("   <wangtile tileid=\"{}\" wangid=\"{:d}\"/>\n",
                        tile.atlas.y * layout.sheet().x + tile.atlas.x,
                        fmt::join(terrain_round(layout.kind, tile.mask), ","));
  }
  return text + "  </wangset>\n </wangsets>\n";
}

std::string terrain_properties(const std::string& key, MaskKind kind, int mask) {
  std::string text = fmt::format("{0}/terrain_set = 0\n{0}/terrain = 0\n", key);
  const std::array<bool, 8> round = terrain_round(kind, mask);
  for (int i = 0; i < 8; ++i) {
    const int from_right = (i + 2) % 8;  // Godot starts at the right side.
    if (round[from_right])
      text += fmt::format("{}/terrains_peering_bit/{} = 0\n", key, kPeeringNames[2 * i + i % 2]);
  }
  return text;
}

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
  std::string element = tileset_element({image, layout.sheet()}, tile_size, "version=\"1.8\"", "");
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" +
         element.insert(element.rfind('<'), wang_set_element(layout));
}

std::string godot_tile_set_file(const Layout& layout, const std::string& image, int tile_size) {
  std::map<Tile, int> masks;
  for (const LayoutTile& tile : layout.tiles)
    masks[{0, tile.atlas, tile.alt & ~kTransforms}] = tile.mask;
  const bool has_terrain = has_tile_for_each_mask(layout);
  const std::string terrain_set = fmt::format(
      "terrain_set_0/mode = {}\nterrain_set_0/terrain_0/name = \"Terrain\"\n"
      "terrain_set_0/terrain_0/color = Color(0.33, 0.67, 0.33, 1)\n",
      layout.kind == MaskKind::blob   ? 0
      : layout.kind == MaskKind::dual ? 1
                                      : 2);
  std::string tiles;
  for (const auto& [tile, mask] : masks) {
    const std::int32_t transform = layout.transform_of(tile);
    const std::string key = fmt::format("{}:{}/{}", tile.atlas.x, tile.atlas.y, tile.alt);
    tiles += key + " = 0\n";
    if ((transform & kFlipH) != 0) tiles += key + "/flip_h = true\n";
    if ((transform & kFlipV) != 0) tiles += key + "/flip_v = true\n";
    if ((transform & kTranspose) != 0) tiles += key + "/transpose = true\n";
    if (has_terrain) tiles += terrain_properties(key, layout.kind, mask);
  }
  return fmt::format(
      "[gd_resource type=\"TileSet\" load_steps=3 format=3]\n\n"
      "[ext_resource type=\"Texture2D\" path={0} id=\"1_atlas\"]\n\n"
      "[sub_resource type=\"TileSetAtlasSource\" id=\"TileSetAtlasSource_1\"]\n"
      "texture = ExtResource(\"1_atlas\")\ntexture_region_size = Vector2i({1}, {1})\n{2}\n"
      "[resource]\ntile_size = Vector2i({1}, {1})\n{3}"
      "sources/0 = SubResource(\"TileSetAtlasSource_1\")\n",
      json_string(image), tile_size, tiles, has_terrain ? terrain_set : "");
}

}  // namespace sortie::level
