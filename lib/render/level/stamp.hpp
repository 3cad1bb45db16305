#pragma once

#include "formats/image/image.hpp"
#include "load/level/level.hpp"

namespace sortie::level {

/// Draws `tile`'s part of `texture` over `picture`. `placement` takes that part's pixels to the
/// picture's. Each pixel takes the nearest one of the tile, so no neighbour in the atlas shows.
void stamp(Image& picture, const Image& texture, const TileData& tile, const Affine& placement,
           const Tint& tint);

/// Fills the pixels whose middles are inside a picture's outline, from `texture` or, if that is
/// null, in the tint alone. `placement` takes the texture's pixels to those of `image`.
void stamp(Image& image, const Image* texture, const Picture& picture, const Affine& placement,
           const Tint& tint, bool is_smooth);

}  // namespace sortie::level
