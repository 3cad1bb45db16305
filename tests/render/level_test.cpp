#include <rapidcheck.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <map>
#include <set>

#include "analysis/level/convert.hpp"
#include "analysis/level/edits.hpp"
#include "load/level/byte_coding.hpp"
#include "load/level/sort_by_place.hpp"
#include "render/level/pieces.hpp"
#include "render/level/render.hpp"
#include "runtime/level/autotiler.hpp"
#include "support/support.hpp"

using namespace sortie;
using namespace sortie::level;

namespace {

int pick(int min, int max) { return *rc::gen::resize(100, rc::gen::inRange(min, max + 1)); }

Cells any_cells(int min, int max, int transforms = 0) {
  std::map<Point, Tile> chosen;
  for (int n = pick(1, 60); n > 0; --n) {
    chosen[{pick(min, max), pick(min, max)}] = {
        pick(0, 1), {pick(0, 3), pick(0, 3)}, pick(0, transforms) * kFlipH};
  }
  Cells cells;
  for (const auto& [at, tile] : chosen) cells.push_back({at, tile});
  return cells;
}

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

/// Writes two layers into a file's text, and reads them back from the result.
bool round_trips(const std::string& name, const std::string& text, const Cells& first,
                 const Cells& second) {
  test::Workspace space;
  const auto open = [&](const std::string& bytes) {
    return open_level({space.files, space.diagnostics, space.files.hold(name, bytes), {}, {}})
        .level;
  };
  const auto before = open(text);
  const std::array changes{LayerChange{1, &second}, LayerChange{0, &first}};
  write_spliced(before->source(), before->write(changes), space.out);
  const auto after = open(space.out.text);
  return after->read(0) == first && after->read(1) == second;
}

std::string replaced(std::string text, std::string_view old, std::string_view fresh) {
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + fresh.size())) {
    text.replace(at, old.size(), fresh);
  }
  return text;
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

TEST_CASE("every format that is written gives back what it was given") {
  REQUIRE(rc::check([] {
    const int min = pick(0, 1) * -40;
    const Cells first = any_cells(min, 20, 7);
    const Cells second = pick(0, 9) == 0 ? Cells() : any_cells(min, 20, 7);
    const LevelPlan plan{{{"physical", &first}, {"visual", &second}},
                         {{"a.png", {4, 4}}, {"b.png", {5, 4}}}};
    const auto blank = [&](const char* name) { return format_named_by(name)->blank(plan); };
    const std::string packing = std::array{"", "zlib", "gzip", "zstd"}[pick(0, 3)];
    const std::string layers =
        "[node name=\"a\" type=\"TileMapLayer\"]\n"
        "[node name=\"b\" type=\"TileMapLayer\"]\n";
    const std::vector<std::pair<std::string, std::string>> files{
        {"l.json", blank("l.json")},
        {"l.tmx", blank("l.tmx")},
        {"l.tmx", replaced(blank("l.tmx"), " encoding=\"csv\"", "")},
        {"l.tmx", replaced(blank("l.tmx"), "csv", "base64\" compression=\"" + packing)},
        {"l.tmj", blank("l.tmj")},
        {"l.tmj",
         replaced(blank("l.tmj"), "\"opacity\"",
                  R"("encoding":"base64", "compression":")" + packing + R"(", "opacity")")},
        {"l.tscn", "[gd_scene format=4]\n" + layers},
        {"l.tscn", "[gd_scene format=3]\n" + layers},
        {"l.tscn",
         "[gd_scene format=3]\n[node name=\"m\" type=\"TileMap\"]\nlayer_1/name = \"b\""}};
    for (const auto& [name, text] : files) RC_ASSERT(round_trips(name, text, first, second));
  }));
}

TEST_CASE("the three five-tile layouts draw the same picture, whatever the tiles") {
  REQUIRE(rc::check([] {
    Pieces pieces;
    for (Image& piece : pieces) {
      piece = Image(3, 3);
      for (canvas::Color& pixel : piece.pixels()) pixel = canvas::rgb(pick(0, 0xffffff));
    }
    const Cells physical = any_cells(-4, 4);
    const auto drawn = [&](std::string_view name) {
      const Layout& layout = layout_named(name);
      const AutotileConfig config{.rules = {AutotileRule{.layout = &layout}}};
      return render({.tile_size = 3,
                     .paintings = {{rebuilt(physical, {}, config), bake_atlas(pieces, layout), "",
                                    &layout}}});
    };
    RC_ASSERT(drawn("five") == drawn("five-alt"));
    RC_ASSERT(drawn("five") == drawn("five-flags"));
  }));
}

TEST_CASE("cells sort stably, over the whole range of coordinates") {
  REQUIRE(rc::check([] {
    const int reach = pick(0, 1) == 0 ? 2 : kMaxCoordinate;
    std::vector<Cell> cells(50);
    int order = 0;
    for (Cell& cell : cells) cell = {{pick(-reach, reach), pick(-reach, reach)}, {order++}};
    std::vector<Cell> expected = cells;
    std::stable_sort(expected.begin(), expected.end(), [](const Cell& a, const Cell& b) {
      return std::pair(a.at.y, a.at.x) < std::pair(b.at.y, b.at.x);
    });
    sort_by_place(cells);
    RC_ASSERT(cells == expected);
  }));
}

TEST_CASE("a layer holds what a map of places would, and names a place that is set twice") {
  REQUIRE(rc::check([] {
    std::map<Point, Tile> expected;
    std::set<Point> doubled;
    Cells cells;
    for (int rows = pick(0, 12); rows > 0; --rows) {
      Point at{pick(-300, 300), pick(-9, 9)};
      for (int n = pick(1, 200); n > 0; --n, ++at.x) {
        const Tile tile{n % 2, {n, rows % 8}};
        cells.push_back({at, tile});
        if (!expected.emplace(at, tile).second) doubled.insert(at);
      }
    }
    const std::optional<Point> twice = cells.sort();
    RC_ASSERT((twice ? doubled.contains(*twice) : doubled.empty()));
    if (twice) return;
    std::vector<Cell> in_order;
    std::map<Tile, std::int64_t> counts;
    for (const auto& [at, tile] : expected) {
      in_order.push_back({at, tile});
      ++counts[tile];
    }
    RC_ASSERT(std::vector<Cell>(cells.begin(), cells.end()) == in_order);
    RC_ASSERT(cells.uses().size() == counts.size());
    for (const TileUse& use : cells.uses()) RC_ASSERT(use.cells == counts[use.tile]);
  }));
}

TEST_CASE("base64 is RFC 4648's") {
  const std::array coded{"", "Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
  for (std::size_t size = 0; size < coded.size(); ++size) {
    std::string text;
    append_base64(text, std::string("foobar", size));
    CHECK(text == coded[size]);
    CHECK(from_base64(" \r\n" + text + "\n").value_or("!") == std::string("foobar", size));
  }
  for (const char* bad : {"Z", "Zg=", "Z===", "Zg==Zg==", "Zm9v!m9vZm9v"}) CHECK(!from_base64(bad));
}

TEST_CASE("a bomb is unpacked only one byte past what is wanted") {
  for (const Compression kind : {Compression::zlib, Compression::gzip, Compression::zstd}) {
    CHECK(decompressed(compressed(std::string(1 << 20, 'a'), kind), kind, 16).value_or("").size() ==
          17);
  }
}
