#include <algorithm>
#include <catch2/catch.hpp>
#include <set>

#include "load/level/byte_coding.hpp"
#include "load/level/format.hpp"
#include "support/any_cells.hpp"
#include "support/support.hpp"

using namespace sortie;
using namespace sortie::level;

namespace {

/// Writes two layers into a file's text, and reads them back from the result.
bool round_trips(const std::string& name, const std::string& text, const Cells& first,
                 const Cells& second) {
  test::Workspace space;
  const auto open = [&](const std::string& bytes) {
    return open_level({space.files, space.diagnostics, space.files.hold(name, bytes), {}, {}});
  };
  const auto before = open(text);
  const std::array changes{LayerChange{1, &second}, LayerChange{0, &first}};
  write_spliced(*before.level.source, before.write(changes), space.out);
  const auto after = open(space.out.text);
  return after.level.layers[0].cells() == first && after.level.layers[1].cells() == second;
}

std::string replaced(std::string text, std::string_view old, std::string_view fresh) {
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + fresh.size())) {
    text.replace(at, old.size(), fresh);
  }
  return text;
}

}  // namespace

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

TEST_CASE("a Tiled polygon's corners are read as written, or else refused") {
  const auto corners_in = [](const std::string& name, const std::string& text) {
    test::Workspace space;
    const auto opened =
        open_level({space.files, space.diagnostics, space.files.hold(name, text), {}, {}});
    return opened.level.bodies().fixed.at(0).shapes.at(0).corners;
  };
  const auto xml = [&](const std::string& points) {
    return corners_in(
        "l.tmx", R"(<map width="1" height="1"><objectgroup><object><polygon points=")" + points +
                     R"("/></object></objectgroup></map>)");
  };
  const auto json = [&](const std::string& last) {
    return corners_in("l.tmj", R"({"orientation": "orthogonal", "width": 1, "height": 1,
        "tilesets": [], "layers": [{"type": "objectgroup", "objects": [{"polygon":
        [{"x": 0, "y": 0}, {"x": 20, "y": 0}, )" +
                                   last + "]}]}]}");
  };
  const Polygon triangle{{0, 0}, {20, 0}, {5, -2.5}};
  CHECK(xml(" 0,0  20,0 5,-2.5 ") == triangle);
  CHECK(json(R"({"x": 5, "y": -2.5})") == triangle);
  for (const std::string bad : {"2O,20", "0;20", "1,2,3"})
    CHECK(test::thrown_by([&] { xml("0,0 20,0 5,5 " + bad); }).message ==
          '"' + bad + "\" is not a point");
  CHECK_THAT(test::thrown_by([&] { json(R"({"x": "5", "y": 5})"); }).message,
             Catch::Contains("is not a point"));
}
