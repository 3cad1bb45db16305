#include "runtime/level/autotiler.hpp"

#include <catch2/catch.hpp>

using namespace sortie::level;

TEST_CASE("one cell of a dual grid gets its four corners, which go when it is erased") {
  Autotiler live(TileTable(layout_named("standard")), MaskKind::dual, Offset::minus_half, 0);
  live.place({0, 0});
  CHECK(live.tiles() == std::map<Point, Tile>{{{0, 0}, {0, {1, 3}}},
                                              {{1, 0}, {0, {0, 0}}},
                                              {{0, 1}, {0, {0, 2}}},
                                              {{1, 1}, {0, {3, 3}}}});
  live.erase({0, 0});
  CHECK(live.tiles().empty());
}
