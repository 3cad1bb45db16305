#include <fmt/core.h>

#include <algorithm>
#include <catch2/catch.hpp>

#include "project/placement.hpp"
#include "support/support.hpp"

namespace sortie {
namespace {

/// A project on the disk. The expected trees are those that Godot 4.6 prints for these files.
struct TestProject {
  test::TempFolder folder;
  test::Workspace space;
  std::string settings = folder.write("project.godot", "config_version=5\n[a b]\nc=1\nd=2\n");
  Project project{space.files, settings};

  const GodotScene& scene(const std::string& name, const std::string& body) {
    return project.scene(space.files.read_text(folder.write(name, "[gd_scene]\n" + body)));
  }
  const GodotScene& base() {
    return scene("base.tscn", R"([node name="B" type="Node2D" unique_id=1]
[node name="Red" type="Node2D" parent="." unique_id=2]
position = Vector2(1, 0)
[node name="Deep" type="Node2D" parent="Red" unique_id=3]
)");
  }
  const GodotScene& using_base(const std::string& name, const std::string& body) {
    return scene(name, "[ext_resource path=\"base.tscn\" id=\"b\"]\n" + body);
  }
  std::deque<PlacedNode> placed(const GodotScene& whole) {
    return place_nodes(space.files, whole, [](const SceneNode&) { return true; });
  }
};

std::string placed_paths(const std::deque<PlacedNode>& nodes) {
  std::string all;
  for (const PlacedNode& node : nodes) all += node.path + ' ';
  return all;
}

TEST_CASE("a project gives its settings, its files and their uids") {
  TestProject at;
  (void)at.folder.write("override.cfg", "[a b]\nd=3\n");
  CHECK(at.project.setting("a b", "c").integer() == 1);
  CHECK(at.project.setting("a b", "d").integer() == 3);
  const std::string script = at.folder.write("s.gd", "");
  const std::string picture = at.folder.write("p.png", "");
  (void)at.folder.write("s.gd.uid", "uid://s\n");
  (void)at.folder.write("p.png.import", "[remap]\nuid=\"uid://p\"\n");
  (void)at.folder.write("gone.gd.uid", "uid://gone\n");
  (void)at.folder.write("old/.gdignore", "");
  (void)at.folder.write("old/r.tres", "[gd_resource uid=\"uid://old\"]");
  CHECK(at.project.find(script, "uid://s") == script);
  CHECK(at.project.find(script, "res://x/../p.png") == picture);
  CHECK(at.project.find(script, "uid://gone").empty());
  CHECK(at.project.find(script, "uid://old").empty());

  const GodotScene& scene = at.scene("a.tscn", R"([ext_resource path="s.gd" id=1]
[ext_resource uid="uid://p" path="res://s.gd" id=1]
[node name="A" type="Node"]
frames = [{"texture": ExtResource( 1 )}]
)");
  const Node inner = godot_value(at.space.files, scene.root->property("frames")).at(0)["texture"];
  CHECK(at.project.file_of(godot_referred_section(at.space.files, inner.span())).path == picture);
}

TEST_CASE("an inherited scene orders and overrides its own copy of the base") {
  TestProject at;
  const GodotScene& base = at.base();
  const auto nodes = at.placed(at.using_base("a.tscn", R"([node name="R" instance=ExtResource("b")]
rotation = 1.5707963267948966
[node name="N" type="Node" parent="." index="0"]
[node name="Red" parent="." index="2"]
position = Vector2(5, 0)
[node name="M" type="Node" parent="."]
[node name="L" type="Node" parent="." index="1"]
)"));
  CHECK(placed_paths(nodes) == ". N L Red Red/Deep M ");
  CHECK(nodes[4].transform.origin.y == Approx(5));
  CHECK(placed_paths(at.placed(base)) == ". Red Red/Deep ");
  CHECK(at.placed(base)[2].transform.origin.x == 1);
}

TEST_CASE("a renamed node is followed by its id, and one that has gone is one fault") {
  TestProject at;
  at.base();
  const GodotScene& scene = at.using_base("a.tscn", R"([node name="R" type="Node" unique_id=7]
[node name="I" parent="." unique_id=8 instance=ExtResource("b")]
[node name="Old" parent="I" unique_id=2]
[node name="K" type="Node" parent="I/Old/Deep" parent_id_path=PackedInt32Array(8, 3)]
[node name="Gone" parent="I"]
[node name="Child" type="Node" parent="I/Gone"]
[node name="Lost" type="Node" parent="X/Y"]
[connection signal="ready" from="I/Old" to="." method="f" from_uid_path=PackedInt32Array(8, 2)]
)");
  using Fault = SavedNode::Fault;
  CHECK(scene.saved[2].path == "I/Red");
  CHECK(scene.saved[3].path == "I/Red/Deep/K");
  CHECK(scene.saved[4].fault == Fault::no_original);
  CHECK(scene.saved[5].fault == Fault::none);
  CHECK(scene.saved[6].fault == Fault::no_parent);
  CHECK(scene.connections.at(0).from == "I/Red");
}

TEST_CASE("nodes are ordered by canvas, z, y and the tree") {
  TestProject at;
  auto nodes = at.placed(at.scene("a.tscn", R"([node name="R" type="Node2D"]
[node name="Hud" type="CanvasLayer" parent="."]
[node name="Bar" type="Node2D" parent="Hud"]
[node name="Top" type="Node2D" parent="."]
top_level = true
[node name="High" type="Node2D" parent="."]
z_index = 1
[node name="Y" type="Node2D" parent="."]
y_sort_enabled = true
[node name="Near" type="Node2D" parent="Y"]
position = Vector2(0, 9)
[node name="Hat" type="Node2D" parent="Y/Near"]
position = Vector2(0, -99)
[node name="Far" type="Node2D" parent="Y"]
position = Vector2(0, -9)
[node name="Back" type="Node2D" parent="."]
show_behind_parent = true
)"));
  std::erase_if(nodes, [](const PlacedNode& node) { return !node.is_drawn; });
  std::sort(nodes.begin(), nodes.end(), [](auto& a, auto& b) { return a.order < b.order; });
  CHECK(placed_paths(nodes) == "Back . Y/Far Y Y/Near Y/Near/Hat Top High Hud/Bar ");
}

TEST_CASE("instances that double at each level cost only their files") {
  TestProject at;
  const GodotScene* scene = &at.scene("0.tscn", "[node name=\"R\" type=\"Node\"]");
  for (int level = 1; level < 60; ++level) {
    scene =
        &at.scene(fmt::format("{}.tscn", level), fmt::format(R"([ext_resource path="{}.tscn" id=1]
[node name="R" type="Node"]
[node name="A" parent="." instance=ExtResource(1)]
[node name="B" parent="." instance=ExtResource(1)])",
                                                             level - 1));
  }
  CHECK(scene->find("A/B/B/A") != nullptr);
  CHECK(place_nodes(at.space.files, *scene, [](const SceneNode&) { return false; }).empty());
  CHECK(test::thrown_by([&] { at.placed(*scene); }).code == &code::kLimit);
}

TEST_CASE("outside a project, a Control fills the engine's default window") {
  const test::TempFolder folder;
  test::Workspace space;
  const Source& source = space.files.read_text(
      folder.write("a.tscn", "[gd_scene]\n[node name=\"R\" type=\"Control\"]\nanchor_right = 1"));
  Project project(space.files, source.name());
  const auto nodes =
      place_nodes(space.files, project.scene(source), [](const SceneNode&) { return true; });
  CHECK(nodes.at(0).size == Vec2d{1152, 0});
}

TEST_CASE("a scene that contains itself is refused") {
  TestProject at;
  const GodotScene& scene = at.using_base("base.tscn", R"([node name="R" type="Node"]
[node name="A" parent="." instance=ExtResource("b")])");
  CHECK(test::thrown_by([&] { at.placed(scene); }).position.line == 4);
}

}  // namespace
}  // namespace sortie
