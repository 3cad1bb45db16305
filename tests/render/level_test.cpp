#include <algorithm>
#include <catch2/catch.hpp>
#include <set>

#include "render/level/pieces.hpp"
#include "runtime/level/tile_table.hpp"
#include "support/any_cells.hpp"

using namespace sortie;
using namespace sortie::level;

TEST_CASE("the three five-tile layouts draw the same tile for a mask, whatever the pieces") {
  REQUIRE(rc::check([] {
    Pieces pieces;
    for (Image& piece : pieces) {
      piece = Image(3, 3);
      for (canvas::Color& pixel : piece.pixels()) pixel = canvas::rgb(pick(0, 0xffffff));
    }
    const int mask = pick(1, 15);
    const Point at{pick(0, 2), pick(0, 2)};
    const auto drawn = [&](std::string_view name) {
      const Layout& layout = layout_named(name);
      const Variant tile = TileTable(layout)[mask].front();
      const Point from = before_transform(at, 3, layout.transform_of({0, tile.atlas, tile.alt}));
      return bake_atlas(pieces, layout).at(3 * tile.atlas.x + from.x, 3 * tile.atlas.y + from.y);
    };
    RC_ASSERT(drawn("five") == drawn("five-alt"));
    RC_ASSERT(drawn("five") == drawn("five-flags"));
  }));
}
