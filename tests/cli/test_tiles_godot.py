"""Godot scenes: only the data of the layers being written may change."""
import base64
import json

import pytest

from godot import run_godot
from levels import (H, T, autotiled, blobs, int_array, json_layers, json_level, layer_node, packed,
                    plain, scene, scene_layers)

SOLID = blobs(9, 7, left=-4, top=-3)
TILES = dict(sorted(autotiled(SOLID).items(), key=lambda cell: cell[0][::-1]))
TRICKY = ('\n; a comment [node name="Visual"]\n[node name="Sign" type="Label" parent="." '
          'groups=["a]", &"b"]]\ntext = "one \\" \\\\\n[node name=\\"Visual\\"]\n'
          'tile_map_data = 3"\n"odd key=" = {\n"a": Array[int]([1, 2]),\n1: [inf, -1e-05]\n}\n')


def build(sortie, text, *flags, code=0):
    """Builds in place. If that fails, the file must be as it was."""
    result = sortie("tiles", "build", sortie.write("s.tscn", text), "--in-place", *flags, code=code)
    assert code == 0 or sortie.read("s.tscn") == text.encode()
    return result.stderr if code else sortie.read("s.tscn")


@pytest.mark.parametrize("line_end, mark", [("\n", ""), ("\r\n", "\ufeff")])
@pytest.mark.parametrize("decimal", [False, True])
@pytest.mark.parametrize("before", [{}, autotiled([(20, 20)])], ids=["empty", "stale"])
def test_only_the_visual_data_changes(sortie, line_end, mark, decimal, before):
    def text(visual):
        return mark + scene(
            TRICKY, layer_node("Physical", dict(reversed(SOLID.items())), decimal=decimal),
            layer_node("Visual", visual, decimal=decimal), "script = null  ; no line end",
            head=f"[gd_scene format={3 if decimal else 4}]\n").replace("\n", line_end)
    assert build(sortie, text(before)) == text(TILES).encode()


@pytest.mark.parametrize("decimal", [False, True])
@pytest.mark.parametrize("width", [510, 511, 512, 1500])
def test_a_layer_of_several_blocks(sortie, decimal, width):
    solid = plain((x, 0) for x in range(width, 0, -1))
    tiles = dict(sorted(autotiled(solid).items(), key=lambda cell: cell[0][::-1]))

    def text(visual):
        return scene(layer_node("physical", solid, decimal=decimal),
                     layer_node("visual", visual, decimal=decimal))
    assert build(sortie, text(plain(tiles))) == text(tiles).encode()


def test_data_goes_after_the_last_line_of_a_file_that_does_not_end_one(sortie):
    text = scene(layer_node("physical", SOLID), layer_node("visual", {})).rstrip()
    assert scene_layers(build(sortie, text) + b"\n")["visual"] == TILES


def tile_map(visual):
    return scene('\n[node name="Map" type="TileMap" parent="."]\nformat = 2\n'
                 f'layer_0/tile_data = {int_array(SOLID)}\nlayer_1/name = "Art"\n{visual}'
                 'layer_2/name = "Top"\n', head="[gd_scene format=3]\n")


@pytest.mark.parametrize("name", ["Map:1", "art"])
def test_layers_of_a_tile_map(sortie, name):
    assert build(sortie, tile_map(""), "--physical", "Map:0", "--visual", name) == tile_map(
        f"layer_1/tile_data = {int_array(TILES)}\n").encode()


def test_a_tile_map_with_several_layers_needs_a_number(sortie):
    assert '"Map:0", "Map:1"' in build(sortie, tile_map(""), "--physical", "Map", code=2)
    assert '"Map:2"' in build(sortie, tile_map(""), "--physical", "Map:0", "--visual", "Map:3",
                              code=2)


def test_a_path_settles_an_ambiguous_name(sortie):
    text = scene(layer_node("physical", SOLID), layer_node("Visual", {}),
                 layer_node("Visual", {}, parent="Cave"))
    assert '"./Visual" or "Cave/Visual"' in build(sortie, text, code=2)
    assert build(sortie, text, "--visual", "cave/visual").decode() == scene(
        layer_node("physical", SOLID), layer_node("Visual", {}),
        layer_node("Visual", TILES, parent="Cave"))
    assert layer_node("Visual", TILES) in build(sortie, text, "--visual", "./Visual").decode()


def test_a_scene_with_no_visual_layer_is_refused_and_never_passes(sortie):
    text = scene(layer_node("physical", SOLID), layer_node("Plants", {}))
    assert 'layers are "physical" and "Plants"' in build(sortie, text, code=2)
    sortie("tiles", "build", "s.tscn", "--check", code=2)


def encoded(data):
    return f'PackedByteArray("{base64.b64encode(data).decode()}")'


@pytest.mark.parametrize("value, words", [
    (encoded(b"\0\0" + packed(SOLID)[:-1]), "cut short"), (encoded(b"\0"), "cut short"),
    (encoded(b"\1\0" + packed(SOLID)), "[layer-data]"),
    (encoded(b"\1\0" + packed(SOLID)), "version 1"), ('PackedByteArray("AA*A")', "base64"),
    ('PackedByteArray("AAAAA")', "base64"), ("PackedByteArray(0, 256)", "not a byte"),
    (encoded(b"\0\0" + packed(SOLID) * 2), "two cells at"), ("7", "not a PackedByteArray"),
    ('PackedByteArray("AAAA', "never closed"), ("PackedByteArray(0, 0", "never closed"),
    ("[" * 200 + "]" * 200, "limit"), ("null\n<<<<<<< HEAD\na = 1", "merge conflict")])
def test_damaged_data_is_named(sortie, value, words):
    text = scene(layer_node("physical", SOLID), layer_node("visual", {}),
                 f"tile_map_data = {value}\n")
    stderr = build(sortie, text, code=2)
    assert words in stderr and "s.tscn:" in stderr
    sortie("validate", "s.tscn", code=1)


def test_a_coordinate_that_godot_cannot_hold_is_not_wrapped(sortie):
    def text(x):
        return scene(layer_node("physical", plain([(x, -32768)])), layer_node("visual", {}))
    assert "(32768, -32768)" in build(sortie, text(32767), code=2)
    assert scene_layers(build(sortie, text(32766)))["visual"] == autotiled([(32766, -32768)])


@pytest.mark.parametrize("shape, word", [(2, "half-offset"), (3, "hexagonal")])
def test_other_grids_are_refused_wherever_the_tile_set_is(sortie, shape, word):
    def text(head, reference):
        return scene(layer_node("physical", SOLID), f"tile_set = {reference}\n",
                     layer_node("visual", {}), head="[gd_scene format=4]\n" + head)
    assert word in build(sortie, text(f'[sub_resource type="TileSet" id="a"]\ntile_shape = {shape}',
                                      'SubResource("a")'), code=2)
    sortie.write("project.godot", "")
    sortie.write("art/t.tres", f'[gd_resource type="TileSet"]\n[resource]\ntile_shape = {shape}\n')
    name = sortie.write("levels/s.tscn", text('[ext_resource path="res://art/t.tres" id="a"]\n',
                                              'ExtResource("a")'))
    assert word in sortie("tiles", "build", name, code=2).stderr


@pytest.mark.parametrize("layout", ["five", "five-alt", "five-flags", "standard", "blob47"])
def test_our_tile_set_has_every_tile_of_its_layout(sortie, layout):
    sortie("tiles", "atlas", "-o", "a.png", "--layout", layout, "--tres", "a.tres")
    name = sortie.write("s.tscn", scene(
        layer_node("physical", blobs(30, 30)), layer_node("visual", {}),
        'tile_set = ExtResource("a")\n',
        head='[gd_scene format=4]\n[ext_resource path="a.tres" id="a"]\n'))
    assert sortie("tiles", "build", name, "--layout", layout).stderr == ""
    assert "unknown-tile" in sortie("tiles", "build", name, "--source-id", 2).stderr


def test_into_puts_both_layers_in_the_scene(sortie):
    flower = {(30, 30): (5, 9, 9, 0)}
    text = scene(TRICKY, layer_node("Walls", plain([(20, 20)])),
                 layer_node("Art", {**autotiled([(20, 20)], source=2), **flower}))
    level = sortie.write("l.json", json_level(physical=SOLID, visual=autotiled(SOLID)))
    flags = ["--into", sortie.write("s.tscn", text), "--physical", "walls", "--visual", "art"]
    assert '"Walls" is stale' in sortie("tiles", "build", level, *flags, "--check", code=1).stdout
    sortie("tiles", "build", level, *flags, "-o", "copy.tscn")
    assert sortie.read("s.tscn") == text.encode()
    assert "warning" not in sortie("tiles", "build", level, *flags).stderr
    art = {**{at: (2, *tile[1:]) for at, tile in TILES.items()}, **flower}
    assert sortie.read("s.tscn") == sortie.read("copy.tscn") == scene(
        TRICKY, layer_node("Walls", SOLID), layer_node("Art", art)).encode()
    sortie("tiles", "build", level, *flags, "--check")


@pytest.mark.parametrize("inputs", [["l.json", "--into", "s.tscn"], ["s.tscn"]])
def test_an_output_over_the_scene_suggests_in_place(sortie, inputs):
    text = scene(layer_node("Physical", SOLID), layer_node("Visual", {}))
    sortie.write("s.tscn", text)
    sortie.write("l.json", json_level(physical=SOLID))
    assert "--in-place" in sortie("tiles", "build", *inputs, "-o", "./s.tscn", code=2).stderr
    assert sortie.read("s.tscn") == text.encode()
    sortie("tiles", "build", *inputs, "--in-place")
    assert sortie.read("s.tscn") != text.encode()


GODOT_3 = """extends SceneTree
func _init():
    var map = TileMap.new()
    map.name = "Map"
    map.set_cell(-3, 2, 7, true, false, true, Vector2(4, 5))
    map.set_cell(0, -1, 1)
    var saved = PackedScene.new()
    saved.pack(map)
    ResourceSaver.save("res://s.tscn", saved)
    map.free()
    quit()
"""


def test_a_scene_saved_by_godot_3_is_read_and_never_written(sortie):
    sortie.write("project.godot", "")
    run_godot(sortie.folder, "--path", ".", "-s", sortie.write("save.gd", GODOT_3), version=3)
    layers = json_layers(sortie("tiles", "build", "s.tscn", "--solid", 7).stdout)
    assert layers == {"physical": {(-3, 2): (7, 4, 5, H | T), (0, -1): (1, 0, 0, 0)},
                      "visual": autotiled([(-3, 2)])}
    assert "Godot 3" in build(sortie, sortie.read("s.tscn").decode(), code=2)


def test_a_scene_comes_out_as_json_with_its_tile_set(sortie):
    name = sortie.write("s.tscn", scene(
        layer_node("Walls", SOLID), 'tile_set = ExtResource("a")\n',
        head='[gd_scene format=4]\n[ext_resource path="res://w.tres" id="a"]\n'))
    sortie("tiles", "build", name, "-o", "l.json")
    assert json_layers(sortie.read("l.json")) == {"physical": SOLID, "visual": TILES}
    assert json.loads(sortie.read("l.json"))["physical"]["tile_set"] == "res://w.tres"
