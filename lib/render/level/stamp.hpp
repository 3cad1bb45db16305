#pragma once

#include "formats/image/image.hpp"
#include "load/level/tile_set.hpp"

namespace sortie::level {

/// Draws `tile`'s part of `texture` over `picture`. `placement` takes that part's pixels to the
/// picture's. Each pixel takes the nearest one of the tile, so no neighbour in the atlas shows.
void stamp(Image& picture, const Image& texture, const TileData& tile, const Affine& placement,
           const Tint& tint);

}  // namespace sortie::level
