#include <algorithm>
#include <catch2/catch.hpp>
#include <set>

#include "analysis/level/compare.hpp"
#include "analysis/level/edits.hpp"
#include "analysis/level/learn.hpp"
#include "analysis/level/rebuild.hpp"
#include "analysis/level/terrain/mend.hpp"
#include "runtime/level/autotiler.hpp"
#include "support/any_cells.hpp"

using namespace sortie;
using namespace sortie::level;

namespace {

/// Any layout and offset, with a variant beside each tile.
AutotileConfig any_config() {
  AutotileConfig config{.offset = static_cast<Offset>(pick(0, 1)),
                        .seed = static_cast<std::uint64_t>(pick(0, 9))};
  AutotileRule& rule = config.rules[0];
  rule = {.source = 0, .layout = &layouts()[pick(0, 5)]};
  for (const LayoutTile& tile : rule.layout->tiles) {
    rule.table[tile.mask].push_back({{tile.mask, 9}});
  }
  return config;
}

Cells rebuilt(const Cells& physical, Cells visual, const AutotileConfig& config) {
  VisualLayer layer{.cells = std::move(visual), .rules = {{&config.rules[0], {}, 0}}};
  return rebuild(physical, layer, config).cells;
}

/// Godot's sixteen tiles that match sides. The bits of a tile's column say which sides go on.
TerrainSet sixteen_sides() {
  TerrainSet set{.terrains = {"Road"}, .matches_corners = false};
  for (int column = 0; column < 16; ++column) {
    TerrainTile& tile = set.tiles.emplace_back(TerrainTile{{0, {column, 0}}, 0});
    for (int side = 0; side < 4; ++side) {
      if ((column >> side & 1) != 0) tile.bits[4 * side] = 0;
    }
  }
  return set;
}

}  // namespace

TEST_CASE("any run of place and erase equals a full rebuild") {
  REQUIRE(rc::check([] {
    const AutotileConfig config = any_config();
    Autotiler live(config.rules[0].table, config.rules[0].layout->kind, config.offset, config.seed);
    std::vector<Edit> edits;
    for (int n = pick(0, 40); n > 0; --n) {
      const Point first{pick(-4, 4), pick(-4, 4)};
      const Edit edit{static_cast<Edit::Action>(pick(0, 1)),
                      {first, first + Point{pick(0, 2), pick(0, 2)}}};
      edits.push_back(edit);
      for (Point at = first; at.y <= edit.box.max.y; ++at.y) {
        for (at.x = first.x; at.x <= edit.box.max.x; ++at.x) {
          edit.action == Edit::Action::place ? live.place(at) : live.erase(at);
        }
      }
    }
    Cells drawn;
    for (const auto& [at, tile] : live.tiles()) drawn.push_back({at, tile});
    RC_ASSERT(drawn == rebuilt(edited({}, edits, {}, {}), {}, config));
  }));
}

TEST_CASE("building twice changes nothing, whatever the layer held") {
  REQUIRE(rc::check([] {
    const AutotileConfig config = any_config();
    const Cells physical = any_cells(-4, 4);
    const Cells once = rebuilt(physical, any_cells(-8, 8), config);
    RC_ASSERT(rebuilt(physical, once, config) == once);
  }));
}

TEST_CASE("a rebuild fills in the layer's source, on staggered rows as on straight ones") {
  const AutotileConfig config;
  Cells physical;
  physical.push_back({{0, 0}, {}});
  for (const Grid& grid : {Grid(), Grid{GridShape::isometric, GridLayout::stacked}}) {
    VisualLayer layer{.rules = {{&config.rules[0], {}, 3}}};
    layer.cells = rebuild_on(grid, physical, layer, config).cells;
    layer.rules[0].source.reset();
    CHECK(rebuild_on(grid, physical, layer, config).cells == layer.cells);
    CHECK(layer.draws_with(3));
  }
}

TEST_CASE("a dual mask has a bit for each solid cell at the tile's corners") {
  REQUIRE(rc::check([] {
    const std::vector<Point> solid = TileFilter().places_in(any_cells(-4, 4));
    const auto has = [&](int x, int y) {
      return static_cast<int>(std::ranges::count(solid, Point{x, y}));
    };
    std::map<Point, int> expected;
    for (int y = -4; y <= 5; ++y) {
      for (int x = -4; x <= 5; ++x) {
        const int mask = has(x - 1, y - 1) + 2 * has(x - 1, y) + 4 * has(x, y - 1) + 8 * has(x, y);
        if (mask != 0) expected[{x, y}] = mask;
      }
    }
    std::map<Point, int> found;
    for (const MaskedCell tile : masks_of(solid, MaskKind::dual, Offset::minus_half))
      found[tile.at] = tile.mask;
    RC_ASSERT(found == expected);
  }));
}

TEST_CASE("a rebuilt layer is not stale, and one with a stray tile is") {
  REQUIRE(rc::check([] {
    const AutotileConfig config{.offset = static_cast<Offset>(pick(0, 1))};
    const Cells physical = any_cells(-4, 4).with_tiles([](const Tile&) { return Tile(); });
    Cells visual = rebuilt(physical, {}, config);
    RC_ASSERT(learn(TileFilter().places_in(physical), visual, {}).offset == config.offset);
    RC_ASSERT(!looks_stale(physical, visual, {}));
    visual.push_back({{20, 20}, {}});
    RC_ASSERT(looks_stale(physical, visual, {}));
  }));
}

TEST_CASE("a complete terrain set joins each cell to exactly its neighbours") {
  REQUIRE(rc::check([] {
    const TerrainSet set = sixteen_sides();
    const Grid grid;
    Cells layer = any_cells(-3, 3).with_tiles([](const Tile& tile) {
      return Tile{0, {tile.atlas.x + 4 * tile.atlas.y, 0}};
    });
    const std::vector<Point> places = TileFilter().places_in(layer);
    RC_ASSERT(mend_terrain(layer, {grid, set}).empty());
    RC_ASSERT(layer.size() == places.size());
    for (const Cell cell : layer) {
      const auto has = [&](int x, int y) {
        return std::ranges::count(places, cell.at + Point{x, y});
      };
      RC_ASSERT(cell.tile.atlas.x == has(1, 0) + 2 * has(0, 1) + 4 * has(-1, 0) + 8 * has(0, -1));
    }
    RC_ASSERT(terrain_seams(layer, grid, {&set, 1}).empty());
  }));
}

TEST_CASE("a seam is found, and a tile that the set lacks is named") {
  TerrainSet set = sixteen_sides();
  set.tiles.erase(set.tiles.begin() + 4);
  const Grid grid;
  Cells layer;
  layer.push_back({{0, 0}, {0, {1, 0}}});
  layer.push_back({{1, 0}, {0, {0, 0}}});
  const std::vector<TerrainSeam> seams = terrain_seams(layer, grid, {&set, 1});
  REQUIRE(seams.size() == 1);
  CHECK(kPeeringNames[seams[0].peering] == "right_side");
  const std::vector<MissingTile> missing = mend_terrain(layer, {grid, set});
  REQUIRE(missing.size() == 1);
  CHECK(missing[0].places == std::vector<Point>{{1, 0}});
}

TEST_CASE("levels are compared layer by layer, whatever their order and case") {
  const auto layer = [](const char* path, const std::vector<Cell>& list) {
    Cells cells;
    std::ranges::copy(list, std::back_inserter(cells));
    return TileLayer{{.path = path}, {[cells] { return cells; }}};
  };
  const Level before{
      .layers = {layer("Ground", {{{0, 0}, {1}}, {{1, 0}, {1}}}), layer("Gone", {})}};
  const Level after{.layers = {layer("New", {}),
                               layer("Map/ground", {{{1, 0}, {2}}, {{2, 0}, {}}, {{3, 0}, {}}})}};
  const auto found = compare_levels(before, after, [](const TileLayer&) { return CellVisitor(); });
  REQUIRE(found.size() == 3);
  CHECK(std::array{found[0].missing, found[0].extra, found[0].different} ==
        std::array<std::int64_t, 3>{1, 2, 1});
  CHECK(to_text(found[1]) == "layer \"Gone\" is missing (0 cells)\n");
  CHECK(to_text(found[2]) == "layer \"New\" is extra (0 cells)\n");
}
