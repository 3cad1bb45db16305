#include "formats/json/json.hpp"

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "formats/source/override.hpp"
#include "sortie/core/random.hpp"
#include "support/support.hpp"

using namespace sortie;

TEST_CASE("every JSON value knows its bytes") {
  test::Workspace job;
  const Node root =
      job.json("\ufeff {\"a/b\" :[1.50,-2,\r\n true , \"x\\n\"], \"\": {\"k\":null}, \"n\":7}");
  CHECK(root["a/b"].key_span().text() == R"("a/b")");
  CHECK(root["a/b"].at(0).span().text() == "1.50");
  CHECK(root["a/b"].at(1).span().text() == "-2");
  CHECK(root["a/b"].at(2).span().text() == "true");
  CHECK(root["a/b"].at(3).text() == "x\n");
  CHECK(root[""].span().text() == R"({"k":null})");
  CHECK(root["n"].span().text() == "7");
  CHECK(root.span().source->pointer(root["a/b"].at(2).span().begin) == "/a~1b/2");
  CHECK(job.json("12").span().text() == "12");
}

TEST_CASE("a point has three spellings, and 3.0 is an integer") {
  test::Workspace job;
  const Node points = job.json(R"json([[1, -2.5], {"y": -2.5, "x": 1}, "(1, -2.5)"])json");
  for (const Node& point : points.children()) CHECK(point.as_point() == Vec2d{1, -2.5});
  CHECK_FALSE(job.json("[1, 2, 3]").as_point());
  CHECK(job.json("3.0").integer() == 3);
  CHECK(job.json("3.5").integer(-1) == -1);
}

TEST_CASE("what people type in JSON gets a plain message at its column") {
  const auto [text, column, message] = GENERATE(table<std::string, int, std::string>({
      {"", 1, "the file is empty"},
      {"[1, 2, ]", 6, "a trailing comma"},
      {R"({"a": 1,})", 8, "a trailing comma"},
      {R"({"a": 1 // x)", 9, "JSON has no comments"},
      {R"({'a': 1})", 2, "a single quote"},
      {R"({"a": “b”})", 7, "a curly quote"},
      {R"({"a":　1})", 6, "a full-width space"},
      {R"([1，2])", 3, "a full-width comma"},
      {"{<<<<<<< HEAD", 2, "a merge conflict marker"},
      {R"({"a": 1 "b": 2})", 8, "a comma is missing"},
      {R"({"a" 1})", 6, "expected :"},
      {R"({"a": })", 7, "the value is missing"},
      {R"({a: 1})", 2, "a key needs double quotes"},
      {R"({"a": True})", 7, "lower case"},
      {R"({"a": NaN})", 7, "JSON has no"},
      {R"({"a": fast})", 7, "not a JSON value"},
      {R"({"a": .5})", 7, "not a JSON number"},
      {R"({"a": 1.5f})", 10, "a number cannot go on"},
      {R"({"a": 010})", 8, "a number cannot go on"},
      {R"({"a": 1e999})", 7, "too large"},
      {R"({"a": "C:\data"})", 10, "not a JSON escape"},
      {"{\"a\": \"b\n}", 7, "not closed"},
      {R"({"a": [1, 2})", 12, "expected ], not }"},
      {R"({"a": [1, 2)", 7, "this [ is never closed"},
      {R"({} })", 4, "more text after the end"},
      {R"({"a": 1, "a": 2})", 10, "given twice"},
      {std::string("{}\0{", 4), 3, "NUL"},
      {std::string(129, '['), 129, "the limit of 128"},
  }));
  CAPTURE(text);
  const Diagnostic found = test::thrown_by([&source = text] { test::Workspace().json(source); });
  CHECK_THAT(found.message, Catch::Contains(message));
  CHECK(found.position.column == column);
}

TEST_CASE("nesting at the limit is read, and a repeat among many keys is found") {
  CHECK(test::Workspace().json(std::string(128, '[') + std::string(128, ']')).is_list());
  std::string text = "{";
  for (int i = 0; i < 100; ++i) text += "\"k" + std::to_string(i) + "\": 0,\n";
  const Diagnostic found = test::thrown_by([&] { test::Workspace().json(text + R"("k7": 1})"); });
  CHECK(found.position.line == 101);
  CHECK(found.hint == "first on line 8");
}

TEST_CASE("--set finds its field by id, name, type or index") {
  test::Workspace job;
  const Node root = job.json(R"({"agents": [{"id": "a.b", "components": [{"type": "flank"},
      {"type": "seek", "name": "far"}, {"type": "seek"}]}], "guns": [{"bulletId": 2, "gunId": 1}]})");
  const auto set = [&](const char* assignment) {
    return with_override(job.files, root, assignment);
  };
  const auto components = [](const Node& scene) { return scene["agents"].at(0)["components"]; };
  CHECK(components(set("agents.a.b.components.flank.weight=2")).at(0)["weight"].number() == 2);
  CHECK(components(set("agents[0].components.far.target=hero")).at(1)["target"].text() == "hero");
  CHECK(components(set("agents.[0].components[2].at=[1,2]")).at(2)["at"].point() == Vec2d{1, 2});
  CHECK(json_text(set("guns.1.shotWays=3")["guns"]) ==
        R"([{"bulletId": 2, "gunId": 1, "shotWays": 3}])");
  CHECK(json_text(set("budgets.maxBullets=9")["budgets"]) == R"({"maxBullets": 9})");

  for (const char* bad : {"ticks", "=1", "a..b=1", "guns.2.x=1", "guns[1].x=1", "guns.1.gunId.x=1",
                          "agents.a.b.components.seek.weight=1"}) {
    CAPTURE(bad);
    CHECK(test::thrown_by([&] { set(bad); }).code->name == "bad-set");
  }
}

TEST_CASE("damaged JSON is taken or refused as the JSON library would, with the same values") {
  const std::string sound =
      R"({"a": [0, -0, -12, 3.25e-2, 1E+400, 1e-400, 123456789012345678901234], "b\n": [true, false, null],)"
      R"( "c": {"é\u00e9\ud83d\ude00\"": "x\\"}, "d": []})";
  constexpr std::string_view kBytes = "{}[],:\"\\ \t\n0129.-+eEtfnu\xc3\xa9\x01";
  Random random(7);
  int taken = 0;
  for (int i = 0; i < 4000; ++i) {
    std::string text = sound;
    if (i % 8 != 0) text.erase(text.find("400"), 1);
    for (int edits = 1 + i % 2; edits > 0; --edits) {
      text.replace(random.next() % text.size(), random.next() % 2, random.next() % 2,
                   kBytes[random.next() % kBytes.size()]);
    }
    INFO(text);
    const auto expected = nlohmann::json::parse(text, nullptr, false);
    test::Workspace job;
    if (expected.is_discarded()) {
      CHECK_THROWS_AS(job.json(text), Error);
      continue;
    }
    ++taken;

    CHECK(nlohmann::json::parse(json_text(job.json(text))) == expected);
  }
  CHECK(taken > 500);
}
