#include "load/level/godot/cells.hpp"

#include <algorithm>

#include "load/level/byte_coding.hpp"
#include "os/platform.hpp"

namespace sortie::level {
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

void pack_godot_cell(char* out, const Cell& cell) {
  const auto word = [](std::int32_t low, std::int32_t high) {
    return (static_cast<std::uint32_t>(low) & 0xffff) | static_cast<std::uint32_t>(high) << 16;
  };
  store_little_endian(out, word(cell.at.x, cell.at.y));
  store_little_endian(out + 4, word(cell.tile.source, cell.tile.atlas.x));
  store_little_endian(out + 8, word(cell.tile.atlas.y, cell.tile.alt));
}

/// Appends the items of an array of bytes, or of int32.
void append_godot_numbers(std::string& text, std::string_view bytes, bool of_bytes) {
  for (std::size_t at = 0; at < bytes.size(); at += of_bytes ? 1 : 4) {
    if (text.back() != '(') text += ", ";
    append_decimal(
        text, of_bytes ? load_little_endian<std::uint8_t>(&bytes[at])
                       : static_cast<std::int32_t>(load_little_endian<std::uint32_t>(&bytes[at])));
  }
}

}  // namespace

std::size_t unpack_godot_cells(std::string_view bytes, GodotPacking packing, Cells& cells) {
  const bool old = is_before_godot4(packing);
  const std::size_t size = bytes.size();
  for (; bytes.size() >= cell_bytes(packing); bytes.remove_prefix(cell_bytes(packing))) {
    const auto field = [&](int i) { return load_little_endian<std::uint16_t>(&bytes[2 * i]); };
    const Point at{static_cast<std::int16_t>(field(0)), static_cast<std::int16_t>(field(1))};
    if (old) {
      cells.push_back({at, godot3_tile(bytes.data(), packing)});
    } else if (field(2) != kErasedSource) {
      cells.push_back({at, {field(2), {field(3), field(4)}, field(5)}});
    }
  }
  return size - bytes.size();
}

std::string_view why_godot_cannot_store(const Cell& cell) {
  constexpr CellBox kPlaces{{-32768, -32768}, {32767, 32767}};
  constexpr CellBox kAtlas{{0, 0}, {65535, 65535}};
  if (!kPlaces.contains(cell.at)) return "Godot saves coordinates from -32,768 to 32,767";
  if (cell.tile.source >= kErasedSource) return "Godot saves sources up to 65,534";
  if (!kAtlas.contains(cell.tile.atlas)) return "Godot saves atlas coordinates up to 65,535";
  return {};
}

bool godot_holds(const Cells& cells) {
  if (cells.empty()) return true;
  const CellBox box = cells.bounds();
  return std::all_of(cells.uses().begin(), cells.uses().end(), [&](const TileUse& use) {
    return why_godot_cannot_store({box.min, use.tile}).empty() &&
           why_godot_cannot_store({box.max, use.tile}).empty();
  });
}

std::string godot_array(const Cells& cells, GodotPacking packing, bool base64) {
  const bool of_bytes = packing == GodotPacking::layer;
  std::string text = of_bytes ? "PackedByteArray(" : "PackedInt32Array(";
  if (cells.empty()) return text + ')';
  const bool quoted = of_bytes && base64;
  if (quoted) text += '"';
  text.reserve(16 * cells.size() + 128);
  if (quoted) os::will_fill(text.data(), text.capacity());
  const auto spell = [&](std::string_view bytes) {
    quoted ? append_base64(text, bytes) : append_godot_numbers(text, bytes, of_bytes);
  };

  // A block at a time, which stays in the cache. The version puts the cells two bytes on.
  std::string block(kGodotBlock + 2, '\0');
  std::size_t filled = of_bytes ? 2 : 0;
  for (const Cell cell : cells) {
    pack_godot_cell(&block[filled], cell);
    if ((filled += 12) < kGodotBlock) continue;
    spell({block.data(), kGodotBlock});
    filled -= kGodotBlock;
    std::copy_n(&block[kGodotBlock], filled, block.data());
  }
  spell({block.data(), filled});
  text += quoted ? "\")" : ")";
  return text;
}

}  // namespace sortie::level
