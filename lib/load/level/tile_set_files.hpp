#pragma once

#include <string>
#include <string_view>

#include "load/level/format.hpp"
#include "runtime/level/layout.hpp"

namespace sortie::level {

/// A Godot 4 TileSet whose source 0 has the layout's tiles, cut from the picture at `image`.
std::string godot_tile_set_file(const Layout& layout, const std::string& image, int tile_size);

/// A Tiled tile set of the layout's tiles. Throws for a layout that needs alternative tiles.
std::string tiled_tile_set_file(const Layout& layout, const std::string& image, int tile_size);

/// Tiled's <tileset>, with `attributes` first and each line after `indent`.
std::string tileset_element(const LevelPlan::Sheet& sheet, int tile_size,
                            std::string_view attributes, std::string_view indent);

/// An XML attribute's value, with its quotes.
std::string xml_quoted(std::string_view text);

}  // namespace sortie::level
