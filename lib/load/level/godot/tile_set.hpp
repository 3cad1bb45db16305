#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "formats/godot/text.hpp"
#include "runtime/autotile/cell.hpp"

namespace sortie::tiles {

/// What sortie needs to know of a Godot 4 TileSet.
struct GodotTileSet {
  std::int64_t shape = 0;  ///< Godot's TileShape: 0 is square.
  Vec2d cell_size;
  /// The keys of each source's tiles, "U:V/ALT". Nothing for a source that cannot be looked into.
  std::map<std::int32_t, std::optional<std::set<std::string_view>>> sources;

  [[nodiscard]] bool offers(const Tile& tile) const;
};

/// The tile set that a node's `tile_set` refers to. Nothing if it is in a binary file, or in one
/// that is not there, as when a scene has been copied out of its project.
std::optional<GodotTileSet> read_godot_tile_set(Files& files, std::span<const GodotSection> scene,
                                                const GodotEntry* reference);

}  // namespace sortie::tiles
