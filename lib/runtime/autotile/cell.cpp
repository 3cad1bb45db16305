#include "runtime/autotile/cell.hpp"

#include <fmt/core.h>

namespace sortie::tiles {

std::string to_text(Point point) { return fmt::format("({}, {})", point.x, point.y); }

std::string to_text(const Tile& tile) {
  return fmt::format("source {}, atlas {}{}", tile.source, to_text(tile.atlas),
                     tile.alt == 0 ? "" : fmt::format(", alt {}", tile.alt));
}

}  // namespace sortie::tiles
