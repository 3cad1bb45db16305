#include "sortie/tiles/formats/godot_cells.hpp"

#include "sortie/tiles/formats/byte_coding.hpp"

namespace sortie::tiles {
namespace {

/// Godot's -1: the cell was erased, and loading passes over it.
constexpr std::int32_t kErasedSource = 0xffff;

Tile godot3_tile(const char* bytes, GodotPacking packing) {
  const auto word = load_little_endian<std::uint32_t>(bytes + 4);
  Tile tile{.source = static_cast<std::int32_t>(word & ((1U << 29) - 1)),
            .alt = static_cast<std::int32_t>(word >> 29) * kFlipH};
  if (packing == GodotPacking::godot3) {
    tile.atlas = {load_little_endian<std::uint16_t>(bytes + 8),
                  load_little_endian<std::uint16_t>(bytes + 10)};
  }
  return tile;
}

std::string packed_godot_cells(const Cells& cells, std::size_t header) {
  std::string bytes(header + cells.size() * 12, '\0');
  char* out = bytes.data() + header;
  const auto put = [&out](std::int32_t low, std::int32_t high) {
    store_little_endian(
        out, (static_cast<std::uint32_t>(low) & 0xffff) | static_cast<std::uint32_t>(high) << 16);
    out += 4;
  };
  for (const auto& [at, tile] : cells) {
    put(at.x, at.y);
    put(tile.source, tile.atlas.x);
    put(tile.atlas.y, tile.alt);
  }
  return bytes;
}

}  // namespace

Cells unpack_godot_cells(std::string_view bytes, GodotPacking packing) {
  const bool old = packing == GodotPacking::godot2 || packing == GodotPacking::godot3;
  Cells cells;
  cells.reserve(bytes.size() / cell_bytes(packing));
  for (; !bytes.empty(); bytes.remove_prefix(cell_bytes(packing))) {
    const auto field = [&](int i) { return load_little_endian<std::uint16_t>(&bytes[2 * i]); };
    const Point at{static_cast<std::int16_t>(field(0)), static_cast<std::int16_t>(field(1))};
    if (old) {
      cells.push_back({at, godot3_tile(bytes.data(), packing)});
    } else if (field(2) != kErasedSource) {
      cells.push_back({at, {field(2), {field(3), field(4)}, field(5)}});
    }
  }
  return cells;
}

std::string_view godot_objection(const Cell& cell) {
  constexpr Box kPlaces{{-32768, -32768}, {32767, 32767}};
  constexpr Box kAtlas{{0, 0}, {65535, 65535}};
  if (!kPlaces.holds(cell.at)) return "Godot saves coordinates from -32,768 to 32,767";
  if (cell.tile.source >= kErasedSource) return "Godot saves sources up to 65,534";
  if (!kAtlas.holds(cell.tile.atlas)) return "Godot saves atlas coordinates up to 65,535";
  return {};
}

std::string godot_array(const Cells& cells, GodotPacking packing, bool base64) {
  const bool of_bytes = packing == GodotPacking::layer;
  std::string text = of_bytes ? "PackedByteArray(" : "PackedInt32Array(";
  if (cells.empty()) return text + ')';
  const std::string bytes = packed_godot_cells(cells, of_bytes ? 2 : 0);
  text.reserve(bytes.size() / 3 * 4 + 32);
  if (of_bytes && base64) {
    append_base64(text += '"', bytes);
    text += '"';
  } else {
    for (std::size_t at = 0; at < bytes.size(); at += of_bytes ? 1 : 4) {
      if (at > 0) text += ", ";
      append_decimal(text, of_bytes ? load_little_endian<std::uint8_t>(&bytes[at])
                                    : static_cast<std::int32_t>(
                                          load_little_endian<std::uint32_t>(&bytes[at])));
    }
  }
  text += ')';
  return text;
}

}  // namespace sortie::tiles
