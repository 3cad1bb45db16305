#include <catch2/catch.hpp>

#include "formats/godot/text.hpp"
#include "formats/json/json.hpp"
#include "project/tree.hpp"
#include "support/support.hpp"

using namespace sortie;

namespace {

constexpr const char* kGodotScene = R"([gd_scene load_steps=2 format=3]

[node name="Enemy" type="Node2D"]

; The tactic.
[node name="Flank" type="Node" parent="." groups=["ai"]]
script = ExtResource( 1 )
distance = 1.5e+02
mode = 1
mode = 2
"two words" = true
label = "a \"b\"\n\u00e9
c"
state = &"idle"
target = NodePath("../Player")
offset = Vector2( -1, 2.5 )
lanes = Array[int]([1, 2])
table = {
"a": null,
1: inf
}

[node name="Gun" type="Node" parent="Flank"]
[node name="Gun" type="Node" parent="."]
rate = 3
)";

}  // namespace

TEST_CASE("a Godot node's properties read as JSON values, with their places") {
  test::Workspace space;
  const Source& scene = space.files.hold("e.tscn", kGodotScene);
  const Node node = godot_node_properties(space.files, scene, "Flank", {});
  CHECK(same_value(node, space.json(R"({"script": 1, "distance": 150, "mode": 2, "two words": true,
      "label": "a \"b\"\né\nc", "state": "idle", "target": "../Player", "offset": [-1, 2.5],
      "lanes": [1, 2], "table": {"a": null, "1": "inf"}})")));
  CHECK(scene.position(node["distance"].span().begin).line == 8);
  CHECK(node["distance"].key_span().text() == "distance");
}

TEST_CASE("a Godot string's escapes are decoded, and a bad one is blamed in its file") {
  test::Workspace space;
  const Source& scene = space.files.hold("e.tscn", R"([gd_scene]
good = "\U01F600\ud83d\ude00"
bad = "C:\users")");
  const GodotSection& head = parse_godot_text(space.files, scene).at(0);
  CHECK(godot_value(space.files, head.property("good")).text() == "😀😀");
  const Position at =
      test::thrown_by([&] { godot_value(space.files, head.property("bad")); }).position;
  CHECK(std::pair(at.line, at.column) == std::pair<std::int64_t, std::int64_t>(3, 10));
}

TEST_CASE("a Godot node is found by its name or its path") {
  test::Workspace space;
  const Source& scene = space.files.hold("e.tscn", kGodotScene);
  const auto find = [&](const char* name) {
    return godot_node_properties(space.files, scene, name, {});
  };
  CHECK(find("./Gun")["rate"].integer() == 3);
  CHECK(find("Flank/Gun").children().empty());
  CHECK(find(".").span().text() == find("Enemy").span().text());
  CHECK(test::thrown_by([&] { find("Gun"); }).hint == R"(give its path: "Flank/Gun" or "./Gun")");
  CHECK(test::thrown_by([&] { find("Flnak"); }).hint == R"(did you mean "Flank"?)");
}

TEST_CASE("a Godot scene cut anywhere is read or refused, and never overrun") {
  const std::string whole = kGodotScene;
  int refused = 0;
  for (std::size_t size = 0; size < whole.size(); ++size) {
    test::Workspace space;
    try {
      const Source& scene = space.files.hold("e.tscn", whole.substr(0, size));
      for (const GodotSection& section : parse_godot_text(space.files, scene)) {
        for (const GodotEntry& entry : section.properties) godot_value(space.files, &entry);
      }
    } catch (const Error& error) {
      refused += error.diagnostic().code == &code::kSyntax ? 1 : 0;
    }
  }
  CHECK(refused > 250);
}
