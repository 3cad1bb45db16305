"""What a level holds besides its tiles: bodies, sprites and objects."""
import json
import math
import struct
import zlib

import pytest
from PIL import Image

from godot_scenes import cells, ext, external, node, resource, scene, sub

BOX = resource("box", "RectangleShape2D", size=(32, 16))
FLOOR = [resource("atlas", "TileSetAtlasSource", **{"0:0/0": 0}),
         resource("tiles", "TileSet", **{"sources/0": sub("atlas")}),
         node("Floor", "TileMapLayer", tile_set=sub("tiles"),
              tile_map_data=cells((9, 9, 0, 0, 0, 0)))]
SQUARE = '<tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile>'


@pytest.fixture(autouse=True)
def project(sortie):
    sortie.write("project.godot", "config_version=5\n")
    Image.new("RGB", (16, 16), "red").save(sortie.folder / "a.png")


def body(name, kind="StaticBody2D", shape=None, **more):
    return [node(name, kind, **more),
            node(f"{name}/S", "CollisionShape2D", **{"shape": sub("box"), **(shape or {})})]


def walls(sortie, *args):
    return json.loads(sortie("tiles", "walls", *args).stdout)


def tiled(*layers, tile="", in_set="", in_map='orientation="orthogonal" tilewidth="16"'):
    return (f'<map {in_map} width="1" height="1" tileheight="16">'
            f'<tileset firstgid="1" tilewidth="16" tileheight="16" {in_set}><image source="a.png"/>'
            f'{tile}</tileset><layer name="Floor" width="1" height="1">'
            f'<data encoding="csv">1</data></layer>{"".join(layers)}</map>')


def test_bodies_are_the_walls_of_a_level_whose_tiles_are_floor(sortie):
    level = sortie.write("l.tscn", scene(
        BOX, resource("line", "SegmentShape2D", b=(5, 7)), *FLOOR, *body("Wall"),
        *body("Ledge", position=(0, 50), rotation=math.pi, shape={"one_way_collision": True}),
        *body("Rope", shape={"shape": sub("line")}, collision_layer=2)))
    found = walls(sortie, level)
    assert found["polygons"] == [[[-16, -8], [16, -8], [16, 8], [-16, 8]]]
    assert found["lines"] == [[[0, 0], [5, 7]]]
    assert found["one_way"] == [{"direction": [0, -1],
                                 "polygon": [[-16, 42], [16, 42], [16, 58], [-16, 58]]}]
    assert walls(sortie, level, "--layer", "wall") == {"polygons": found["polygons"]}
    assert walls(sortie, level, "--collision-mask", 2) == {"polygons": [], "lines": found["lines"]}
    assert walls(sortie, level, "--layer", "Floor")["polygons"][0][0] == [144, 144]


@pytest.mark.parametrize("start, end, code", [(30, -30, 0), (-30, 30, 1), (30, 0, 0)])
def test_a_recording_may_cross_a_one_way_wall_from_below(sortie, start, end, code):
    sortie.write("l.tscn", scene(BOX, *FLOOR, *body("Ledge", shape={"one_way_collision": True})))
    sortie.write("run.csv", f"tick,id,x,y\n0,P,8,{start}\n1,P,8,{end}\n")
    sortie("validate", "--strict", "--run", sortie.write("r.json", json.dumps({
        "kind": "scene", "recording": "run.csv", "level": {"file": "l.tscn"},
        "expect": [{"agent": "P", "never_crosses_walls": True}]})), code=code)


def test_a_body_that_starts_in_a_wall(sortie):
    sortie.write("l.tscn", scene(
        BOX, *FLOOR, *body("Wall", collision_layer=3),
        *body("Stuck", "CharacterBody2D", position=(0, 30), shape={"position": (0, -28)}),
        *body("Plank", "RigidBody2D"), node("Wall/Pin", "PinJoint2D", node_a='NodePath("..")',
                                            node_b='NodePath("../../Plank")'),
        *body("Ghost", "CharacterBody2D", collision_mask=4),
        *body("Beside", "RigidBody2D", position=(20, 0)),
        *body("OnFloor", "RigidBody2D", position=(150, 150))))
    [found] = sortie.diagnostics("l.tscn")
    assert found["code"] == "body-in-wall" and '"Stuck"' in found["message"]


def test_an_object_layer_is_named_and_never_guessed(sortie):
    level = sortie.write("m.tmx", tiled(
        '<objectgroup name="Collision" offsetx="4" visible="0">'
        '<object x="16" width="8" height="4"/>'
        '<object template="box.tx" x="40" y="0" rotation="90"/><object gid="1" x="60" y="16"/>'
        '<object x="0" y="30"><polyline points="0,0 9,1"/></object><object x="1"><point/></object>'
        "</objectgroup>"))
    sortie.write("box.tx", '<template><object width="8" height="2"/></template>')
    assert '"Collision" or "Floor"' in sortie("tiles", "walls", level, code=2).stderr
    found = walls(sortie, level, "--layer", "Collision")
    assert [(each[0], each[2]) for each in found["polygons"]] == [
        ([20, 0], [28, 4]), ([42, 0], [44, 8]), ([64, 0], [80, 16])]
    assert found["lines"] == [[[4, 30], [13, 31]]]
    sortie("preview", level, "--walls", "--layer", "Collision", "-o", "p.png")

    def played(**more):
        return sortie.write("s.json", json.dumps({
            "kind": "scene", "level": {"file": level, **more},
            "agents": [{"id": "a", "position": [70, 8], "radius": 1}]}))
    assert "`physical`" in sortie("sim", played(), code=2).stderr
    assert [each["code"] for each in sortie.diagnostics(played(physical="Collision"))] == [
        "starts-in-wall"]


def test_objects_beside_tile_collision_are_said_to_be_left_out(sortie):
    level = sortie.write("m.tmx", tiled(
        '<objectgroup name="Doors"><object x="16" width="8" height="4"/></objectgroup>',
        tile=SQUARE))
    assert "left out the objects of Doors" in sortie("tiles", "walls", level).stderr
    assert len(walls(sortie, level, "--layer", "Doors", "--layer", "Floor")["polygons"][0]) == 6


@pytest.mark.parametrize("text, corners", [
    (tiled(tile='<grid orientation="isometric" width="16" height="8"/>'
           + SQUARE.replace("16", "8")),
     [[8, 8], [16, 12], [8, 16], [0, 12]]),
    (tiled(tile=SQUARE, in_set='tilerendersize="grid"', in_map='tilewidth="32"'),
     [[0, 0], [32, 0], [32, 16], [0, 16]]),
    (tiled(tile=SQUARE, in_set='tilerendersize="grid" fillmode="preserve-aspect-fit"',
           in_map='tilewidth="32"'), [[8, 0], [24, 0], [24, 16], [8, 16]])])
def test_tile_collision_lies_where_tiled_draws_it(sortie, text, corners):
    assert walls(sortie, sortie.write("m.tmx", text))["polygons"] == [corners]


def test_tileds_own_automapping_tiles_need_no_file(sortie):
    sortie("validate", "--strict", sortie.write("m.tmx", tiled(
        '<tileset firstgid="2" source=":/automap-tiles.tsx"/>').replace(">1<", ">3<")))


def test_what_is_left_out_is_said_in_one_line(sortie):
    level = sortie.write("l.tscn", scene(
        external("a.png"), resource("code", "Shader"),
        resource("wavy", "ShaderMaterial", shader=sub("code")),
        node("A", "Sprite2D", texture=ext("a.png"), material=sub("wavy")),
        node("Screen", "ColorRect", offset_right=99, offset_bottom=99, material=sub("wavy")),
        node("Lamp", "PointLight2D"), node("Sign", "Label"), node("Off", "Label", visible=False)))
    assert sortie("preview", level, "-o", "p.png").stderr == (
        "l.tscn: left out 1 light, 1 shader and 1 text label\n")
    assert Image.open(sortie.folder / "p.png").getcolors() == [(256, (255, 0, 0))]


def test_a_backdrop_does_not_widen_the_picture(sortie):
    level = sortie.write("l.tscn", scene(
        external("a.png"), node("A", "Sprite2D", texture=ext("a.png")), node("Sky", "Parallax2D"),
        node("Sky/B", "Sprite2D", texture=ext("a.png"), scale=(900, 9))))
    sortie("preview", level, "-o", "p.png")
    assert Image.open(sortie.folder / "p.png").size == (16, 16)


def sprite_of(sortie, name):
    return sortie.write("l.tscn", scene(external(name), node("A", "Sprite2D", texture=ext(name))))


@pytest.mark.parametrize("name", ["b.png", "b.jpg", "b.webp", "b.svg"])
def test_a_picture_that_cannot_be_read_is_named_and_drawn_as_a_box(sortie, name):
    path = sortie.folder / name
    if name == "b.svg":
        path.write_text('<svg stroke-width="2" viewBox="0 0 40 24"/>')
    else:
        Image.effect_noise((40, 24), 90).convert("RGB").save(path)
        path.write_bytes(path.read_bytes()[:-150])
    assert f'"{name}" is' in sortie("preview", sprite_of(sortie, name), "-o", "p.png").stderr
    box = Image.open(sortie.folder / "p.png")
    assert box.size == (40, 24) and len(box.getcolors()) == 1 and box.getbbox()


@pytest.mark.parametrize("name", ["b.png", "b.jpg", "b.webp"])
def test_a_picture_past_the_limit_is_refused_from_its_header(sortie, name):
    chunk = b"IHDR" + struct.pack(">IIBBBBB", 20000, 9, 8, 2, 0, 0, 0)
    (sortie.folder / name).write_bytes({
        "b.png": b"\x89PNG\r\n\x1a\n\0\0\0\r" + chunk + struct.pack(">I", zlib.crc32(chunk))
                 + b"\0\0\0\0IDAT",
        "b.jpg": b"\xff\xd8\xff\xc0\0\x11\x08" + struct.pack(">HH", 9, 20000),
        "b.webp": b"RIFF\0\0\0\0WEBPVP8X" + bytes(8) + b"\x1f\x4e\0\x08\0\0"}[name])
    refused = sortie("preview", sprite_of(sortie, name), "-o", "p.png", code=2).stderr
    assert refused.startswith(name) and "20,000 x 9" in refused


def test_a_scene_tile_that_holds_its_own_level_is_refused(sortie):
    sortie.write("l.tscn", scene(
        external("l.tscn"),
        resource("props", "TileSetScenesCollectionSource", **{"scenes/1/scene": ext("l.tscn")}),
        resource("tiles", "TileSet", **{"sources/0": sub("props")}),
        node("L", "TileMapLayer", tile_set=sub("tiles"), tile_map_data=cells((0, 0, 0, 0, 0, 1)))))
    assert "limit" in sortie("tiles", "walls", "l.tscn", code=2).stderr


def test_diff_names_the_nodes_that_moved_came_or_went(sortie):
    sortie.write("old.tscn", scene(BOX, *FLOOR, *body("Door"), *body("Key"), *body("Gate")))
    sortie.write("new.tscn", scene(BOX, *FLOOR, *body("Door", position=(3, 4)),
                                   *body("Gate", rotation=1), *body("Chest", position=(1, 1))))
    assert sortie("diff", "old.tscn", "new.tscn", code=1).stdout.splitlines() == [
        'node "Door" moved from (0, 0) to (3, 4)', 'node "Key" went, from (0, 0)',
        'node "Gate" was turned or scaled', 'node "Chest" came, at (1, 1)']
    sortie("diff", "old.tscn", "old.tscn")
    for name, x in (("old.tmx", 1), ("new.tmx", 2)):
        sortie.write(name, tiled(f'<objectgroup name="O"><object id="7" name="Exit" x="{x}"/>'
                                 "</objectgroup>"))
    assert json.loads(sortie("diff", "old.tmx", "new.tmx", "--json", code=1).stdout)["nodes"] == [
        {"path": "O/Exit#7", "expected": [1, 0], "actual": [2, 0]}]
