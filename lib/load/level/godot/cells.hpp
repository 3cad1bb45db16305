#pragma once

#include <string>
#include <string_view>

#include "load/level/cells.hpp"

namespace sortie::level {

/// The ways in which Godot has packed a layer's cells. Each starts with x and y as int16.
enum class GodotPacking {
  godot2,    ///< Then a uint32: the tile's id, under three flip bits.
  godot3,    ///< As `godot2`, then the autotile's column and row as int16.
  tile_map,  ///< Godot 4: then source, atlas column, atlas row and alternative as uint16.
  layer,     ///< As `tile_map`, in an array of bytes that starts with a uint16 version.
};

/// Layers are coded this much at a time: whole cells, and whole groups of base64 either way.
inline constexpr std::size_t kGodotBlock = 12'288;

constexpr bool is_before_godot4(GodotPacking packing) {
  return packing == GodotPacking::godot2 || packing == GodotPacking::godot3;
}

constexpr std::size_t cell_bytes(GodotPacking packing) {
  return packing == GodotPacking::godot2 ? 8 : 12;
}

/// Adds the whole cells in `bytes` in the order stored, and returns how many bytes they took.
std::size_t unpack_godot_cells(std::string_view bytes, GodotPacking packing, Cells& cells);

/// Why Godot 4 cannot store the cell; empty if it can.
std::string_view why_godot_cannot_store(const Cell& cell);

/// Whether Godot 4 can store every cell.
bool godot_holds(const Cells& cells);

/// The value of `tile_map_data` or `layer_N/tile_data`, as Godot 4 writes it.
std::string godot_array(const Cells& cells, GodotPacking packing, bool base64);

}  // namespace sortie::level
