#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/image/image.hpp"
#include "load/level/cells.hpp"
#include "runtime/level/layout.hpp"
#include "sortie/core/vec2.hpp"

namespace sortie::level {

/// The tiles of one source, and the atlas that they are cut from.
struct Painting {
  Cells cells;
  Image atlas;
  std::string atlas_file;
  const Layout* layout = nullptr;
  Vec2d shift;  ///< Of its cell (0, 0), in tiles.
};

struct Picture {
  std::string file;  ///< The level, named in errors.
  int tile_size = 16;
  std::vector<Painting> paintings;  ///< From the bottom up.
  std::optional<CellBox> map;       ///< Shown whole, as Tiled would, even where it is empty.
  std::vector<Point> grid;          ///< The solid cells in order, to lay over the tiles.
  Vec2d grid_shift;
};

/// On a clear ground, just large enough. Throws if that is too large, or a tile is not in its
/// atlas.
Image render(const Picture& picture);

/// Each pixel as a square of `scale` by `scale`.
Image enlarged(const Image& image, int scale);

}  // namespace sortie::level
