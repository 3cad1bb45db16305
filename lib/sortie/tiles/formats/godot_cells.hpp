#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sortie/tiles/cells.hpp"

namespace sortie::tiles {

/// The ways in which Godot has packed a layer's cells. Each starts with x and y as int16.
enum class GodotPacking {
  godot2,    ///< Then a uint32: the tile's id, under three flip bits.
  godot3,    ///< As `godot2`, then the autotile's column and row as int16.
  tile_map,  ///< Godot 4: then source, atlas column, atlas row and alternative as uint16.
  layer,     ///< As `tile_map`, in an array of bytes that starts with a uint16 version.
};

constexpr std::size_t cell_bytes(GodotPacking packing) {
  return packing == GodotPacking::godot2 ? 8 : 12;
}

/// In the order stored. `bytes` holds whole cells and no version.
Cells unpack_godot_cells(std::string_view bytes, GodotPacking packing);

/// Why Godot 4 cannot store the cell; empty if it can.
std::string_view godot_objection(const Cell& cell);

/// The value of `tile_map_data` or `layer_N/tile_data`, as Godot 4 writes it.
std::string godot_array(const Cells& cells, GodotPacking packing, bool base64);

}  // namespace sortie::tiles
