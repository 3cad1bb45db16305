"""Ordinary levels: what is read through other files, and what is refused."""
import json
import random
import shutil

import pytest
from PIL import Image

from driver import FIXTURES

HEAD = "[gd_scene format=4]\n"
TILES = """[gd_resource type="TileSet" format=3 uid="uid://big"]
[ext_resource type="PackedScene" path="res://door.tscn" id="door"]
[sub_resource type="TileSetAtlasSource" id="a"]
0:0/0 = 0
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-16, -16, 16, -16, 16, 16, -16, 16)
1:0/0 = 0
1:0/0/physics_layer_1/polygon_0/points = PackedVector2Array(-16, -16, 16, -16, -16, 16)
[sub_resource type="TileSetScenesCollectionSource" id="b"]
scenes/1/scene = ExtResource("door")
[resource]
tile_size = Vector2i(32, 32)
sources/0 = SubResource("a")
sources/1 = SubResource("b")
"""
USES_TILES = '[ext_resource type="TileSet" path="res://big.tres" id="t"]\n'


def data(*cells):
    """Cells are (x, y, source, atlas x, atlas y, alternative), with 0 for what is left out."""
    numbers = [byte for cell in cells for value in (*cell, 0, 0, 0, 0)[:6]
               for byte in (value % 65536).to_bytes(2, "little")]
    return f"tile_map_data = PackedByteArray({', '.join(map(str, [0, 0, *numbers]))})\n"


def layer(*cells, heading='name="Walls" type="TileMapLayer"'):
    return f'[node {heading}]\n{data(*cells)}tile_set = ExtResource("t")\n'


def instancing(scene, *nodes):
    return (f'{HEAD}[ext_resource type="PackedScene" path="res://{scene}" id="s"]\n'
            '[node name="Top" type="Node2D"]\n'
            + "".join(f'[node name="{name}" parent="." instance=ExtResource("s")]\n{more}'
                      for name, more in nodes))


@pytest.fixture
def project(sortie):
    sortie.write("project.godot", "")
    sortie.write("big.tres", TILES)
    sortie.write("door.tscn", HEAD + '[node name="Door" type="Node2D"]\n')
    sortie.write("wall.tscn", HEAD + USES_TILES + layer((5, -1), (5, 0), (5, 1)))
    return sortie


def stop(sortie, file, **level):
    """Where an agent of radius 8 comes to rest, going right from (0, 8)."""
    ball = {"id": "a", "position": [0, 8], "velocity": [120, 0], "radius": 8}
    scene = {"ticks": 240, "level": {"file": file, **level}, "agents": [ball]}
    return sortie.rows(sortie.write("s.json", scene))[-1]["x"]


@pytest.mark.parametrize("walls", ["cells", "collision"])
@pytest.mark.parametrize("more, x", [("", 5 * 32 - 8), ("scale = Vector2(2, 2)\n", 5 * 64 - 8),
                                     ("position = Vector2(7, 0)\n", 5 * 32 - 1)])
def test_an_instanced_layer_stands_where_it_is_put(project, walls, more, x):
    level = project.write("l.tscn", instancing("wall.tscn", ("Walls", more)))
    assert stop(project, level, walls=walls) == pytest.approx(x, abs=0.02)


def test_a_given_origin_and_size_win(project):
    level = project.write("l.tscn", instancing("wall.tscn", ("W", "position = Vector2(7, 0)\n")))
    assert stop(project, level, origin=[0, 0], tile_size=10) == pytest.approx(42, abs=0.02)


def test_a_uid_comes_before_a_path(project):
    project.write("old.tres", TILES.replace("uid://big", "uid://old").replace("32, 32", "8, 8"))
    for path in ("gone.tres", "old.tres"):
        moved = f'[ext_resource type="TileSet" uid="uid://big" path="res://{path}" id="t"]\n'
        level = project.write("l.tscn", HEAD + moved + layer((5, 0)))
        assert stop(project, level) == pytest.approx(152, abs=0.02)


def area(polygons):
    return sum(a[0] * b[1] - a[1] * b[0] for corners in polygons
               for a, b in zip(corners, corners[1:] + corners[:1])) / 2


def walls(sortie, *args):
    return json.loads(sortie("tiles", "walls", *args).stdout)["polygons"]


def test_walls_are_merged_across_tiles_and_layers(project):
    ring = [(x, y) for x in range(-20, 20) for y in range(-20, 20) if (x, y) != (3, 3)]
    project.write("ring.tscn", HEAD + USES_TILES + layer(*ring, (30, 0, 0, 1)))
    level = project.write("l.tscn", instancing("ring.tscn", ("A", ""),
                                               ("B", "position = Vector2(16, 0)\n")))
    merged = walls(project, level, "--physics-layer", 0)
    assert [len(corners) for corners in merged] == [4, 4]
    assert area(merged) == (40 * 32 + 16) * 40 * 32 - 16 * 32
    assert walls(project, level, "--physics-layer", 1, "--layer", "A") == [
        [[960, 0], [992, 0], [960, 32]]]


@pytest.mark.parametrize("seed", range(3))
def test_the_outline_of_cells_has_their_area_and_no_inner_edge(sortie, seed):
    draw = random.Random(seed)
    solid = {(x, y) for x in range(40) for y in range(40) if draw.random() < 0.6}
    grid = "".join("".join(".#"[(x, y) in solid] for x in range(40)) + "\n" for y in range(40))
    polygons = walls(sortie, sortie.write("l.txt", grid))
    open_sides = sum((x + i, y + j) not in solid for x, y in solid
                     for i, j in ((1, 0), (0, 1), (-1, 0), (0, -1)))
    assert area(polygons) == 256 * len(solid)
    assert sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for corners in polygons
               for a, b in zip(corners, corners[1:] + corners[:1])) == 16 * open_sides


def test_missing_tiles_are_one_warning_however_often_the_layer_is_instanced(project):
    cells = [(x, 0, 0, 9) for x in range(5)] + [(0, 1, 7), (1, 1, 1, 0, 0, 1), (2, 1, 1, 0, 0, 2)]
    project.write("wall.tscn", HEAD + USES_TILES + layer(*cells))
    project.write("l.tscn", instancing("wall.tscn", ("A", ""), ("B", "")))
    found, = project.diagnostics(".", "l.tscn")
    assert found["code"] == "unknown-tile" and found["file"].endswith("wall.tscn")
    assert "7 cells" in found["message"] and "(0, 0), (1, 0), (2, 0) and 4 more" in found["message"]
    info = json.loads(project("tiles", "info", "wall.tscn", "--json").stdout)["layers"][0]
    assert (info["path"], info["missing"], sum(info["scene_tiles"].values())) == (".", 7, 1)


@pytest.mark.parametrize("name, words", [("gone.tres", "not there"), ("packed.res", "binary")])
def test_a_tile_set_that_cannot_be_read_is_never_assumed_in_silence(project, name, words):
    project.write("packed.res", b"RSRC\0\0")
    level = project.write("l.tscn", HEAD + USES_TILES.replace("big.tres", name) + layer((5, 0)))
    assert project.codes(level) == ["missing-resource" if words == "binary" else "broken-reference"]
    project.write("s.json", {"level": {"file": level}, "agents": [{"id": "a"}]})
    for args in (["tiles", "info", level], ["tiles", "walls", level], ["sim", "s.json"],
                 ["preview", level, "-o", "l.png"]):
        assert words in project(*args).stderr


def test_a_missing_instance_is_named(project):
    level = project.write("l.tscn", instancing("gone.tscn", ("Cave", "")))
    assert '"res://gone.tscn" is not there, so node "Cave"' in project(
        "tiles", "info", level).stderr


def test_a_cycle_of_instances_is_named(project):
    project.write("a.tscn", instancing("b.tscn", ("Loop", "")))
    project.write("b.tscn", instancing("a.tscn", ("Back", "")))
    error = project("tiles", "info", "a.tscn", code=2).stderr
    assert error.startswith("b.tscn:4") and '"Back" is an instance of a.tscn' in error


@pytest.mark.parametrize("leaf, code", [("wall.tscn", 2), ("bare.tscn", 0)])
def test_instances_that_multiply_end_quickly(project, leaf, code):
    project.write("bare.tscn", HEAD + '[node name="N" type="Node2D"]\n')
    for depth in range(40):
        leaf = project.write(f"{depth}.tscn", instancing(leaf, *((f"N{i}", "") for i in range(10))))
    assert ("past the limit" in project("tiles", "info", leaf, code=code).stderr) == bool(code)


def test_a_picture_past_the_limit_is_fitted_unless_it_has_a_scale(project):
    level = project.write("l.tscn", HEAD + USES_TILES + layer((0, 0), (30000, 0)))
    refused = project("preview", level, "--scale", 1, "-o", "l.png", code=2)
    assert 'layer "Walls"' in refused.stderr
    assert "scale 0.015625" in project("preview", level, "-o", "l.png").stderr
    assert Image.open(project.folder / "l.png").size == (15001, 1)


def test_an_inherited_layer_is_seen_and_written_only_where_it_is_saved(project):
    pair = (layer((0, 0), heading='name="Physical" type="TileMapLayer" parent="."')
            + layer((9, 9), heading='name="Visual" type="TileMapLayer" parent="."'))
    project.write("base.tscn", HEAD + USES_TILES + '[node name="L" type="Node2D"]\n' + pair)
    level = project.write("l.tscn",
                          f'{HEAD}[ext_resource type="PackedScene" path="base.tscn" id="s"]\n'
                          '[node name="L" instance=ExtResource("s")]\n'
                          f'[node name="Physical" parent="."]\n{data((1, 1), (2, 1))}')
    assert "6 missing, 1 extra" in project("tiles", "build", level, "--check", code=1).stdout
    assert "saved in base.tscn" in project("tiles", "build", level, "--in-place", code=2).stderr


@pytest.mark.parametrize("layout, cell, visual", [
    (5, (0, 0), [(0, 0), (1, 0), (0, 1), (1, 1)]), (0, (0, 0), [(0, 0), (-1, 1), (0, 1), (0, 2)]),
    (0, (0, 1), [(0, 1), (0, 2), (1, 2), (0, 3)])])
def test_a_dual_grid_on_diamonds_has_a_tile_on_each_corner(project, layout, cell, visual):
    project.write("big.tres", TILES + f"tile_shape = 1\ntile_layout = {layout}\n")
    pair = (layer(cell, heading='name="Physical" type="TileMapLayer" parent="."')
            + layer(heading='name="Visual" type="TileMapLayer" parent="."'))
    level = project.write("l.tscn", HEAD + USES_TILES + '[node name="L" type="Node2D"]\n' + pair)
    lines = project("tiles", "build", level, "--check", code=1).stdout.splitlines()
    assert [line.split(")")[0].split("(")[1]
            for line in lines[1:]] == [f"{x}, {y}" for x, y in visual]


def tiled_map(sortie, tile_set='tilecount="16" columns="4"', size=(64, 64), physical="", visual=""):
    art = Image.new("RGB", size)
    art.putdata([(3 * x % 256, 3 * y % 256, 0) for y in range(size[1]) for x in range(size[0])])
    art.save(sortie.folder / "s.png")
    return sortie.write("m.tmx", f"""<map orientation="orthogonal" width="4" height="2"
 tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16" {tile_set}>
<image source="s.png" width="64" height="64"/></tileset>
<layer name="physical" width="4" height="2" visible="0" {physical}>
<data encoding="csv">0,0,1,0,0,0,0,0</data></layer>
<layer name="visual" width="4" height="2" {visual}><data encoding="csv">7,0,0,0,0,0,0,0</data>
</layer></map>""")


def test_a_tiled_layers_offset_moves_its_walls(sortie):
    assert stop(sortie, tiled_map(sortie, physical='offsetx="24"')) == pytest.approx(48, abs=0.02)


@pytest.mark.parametrize("shift, offset, code", [(8, -0.5, 1), (8, 0.5, 0), (-8, -0.5, 0)])
def test_a_visual_layer_that_is_saved_a_tile_out_fails_its_check(sortie, shift, offset, code):
    name = tiled_map(sortie, visual=f'offsetx="{shift}" offsety="{shift}"')
    flags = ["--layout", "standard", "--offset", offset, "--clip"]
    sortie("tiles", "build", name, *flags, "--in-place")
    said = sortie("tiles", "build", name, *flags, "--check", code=code).stderr
    assert ("a tile out" in said, "up to date" in said) == (code == 1, code == 0)


@pytest.mark.parametrize("tile_set, size, corner", [
    ('margin="1" spacing="2" columns="4"', (72, 72), (37, 19)),
    ('columns="4"', (80, 64), (16, 16))])
def test_tiles_are_cut_as_the_picture_itself_has_them(sortie, tile_set, size, corner):
    name = tiled_map(sortie, tile_set, size)
    for args in (["preview", name], ["tiles", "render", name,
                 "--layout", "standard", "--atlas", "s.png"]):
        sortie(*args, "-o", "o.png")
        assert Image.open(sortie.folder / "o.png").convert("RGB").getpixel((0, 0)) == (
            3 * corner[0], 3 * corner[1], 0)


def test_a_picture_that_is_missing_or_no_png_is_drawn_flat(sortie):
    name = tiled_map(sortie)
    sortie.write("s.png", "RIFF")
    assert "not a PNG" in sortie("preview", name, "-o", "o.png").stderr
    assert len(Image.open(sortie.folder / "o.png").crop((0, 0, 16, 16)).getcolors()) == 1
    (sortie.folder / "s.png").unlink()
    assert "missing-resource" in sortie.codes(name)


@pytest.fixture
def cave(sortie):
    shutil.copytree(FIXTURES / "cave", sortie.folder, dirs_exist_ok=True)
    return sortie


def test_the_fixture_is_checked_mended_and_drawn(cave):
    assert sorted(cave.codes(".")) == ["terrain-seam"]
    before = cave.read("cave.tscn").splitlines()
    cave("tiles", "build", "cave.tscn", "--layout", "terrain", "--check", code=1)
    cave("tiles", "build", "cave.tscn", "--layout", "terrain", "-o", "mended.tscn")
    assert cave.codes("mended.tscn") == []
    changed, = [new for old, new in zip(before, cave.read("mended.tscn").splitlines())
                if old != new]
    assert changed.startswith(b"tile_map_data")
    cave("diff", "cave.tscn", "mended.tscn", "--plot", "change.png", code=1)
    colours = Image.open(cave.folder / "change.png").convert("RGB").getcolors(1 << 16)
    assert (255, 197, 61) in [colour for _, colour in colours]


def test_a_suite_holds_a_level_to_its_picture(cave):
    cave.write("sortie.suite.json", {"cases": [{"files": "cave.tscn", "run": "preview"}]})
    cave("test", "--update")
    cave("tiles", "build", "cave.tscn", "--layout", "terrain", "--in-place")
    cave("test", code=1)


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_edits_equals_a_full_rebuild(cave, seed):
    draw = random.Random(seed)
    terrain = ["--layout", "terrain", "--visual", "Rock", "--seed", seed]
    cave("tiles", "edit", "cave.tscn", *terrain, "--erase", "-99,-99:99,99", "--in-place")
    shutil.copy(cave.folder / "cave.tscn", cave.folder / "whole.tscn")
    solid = set()
    for _ in range(15):
        x, y, side = draw.randrange(12), draw.randrange(12), draw.randrange(4)
        places = draw.random() < 0.7
        box = {(x + i, y + j) for i in range(side + 1) for j in range(side + 1)}
        solid = solid | box if places else solid - box
        cave("tiles", "edit", "cave.tscn", *terrain, "--place" if places else "--erase",
             f"{x},{y}:{x + side},{y + side}", "--in-place")
    grid = "".join("".join(".#"[(x, y) in solid] for x in range(16)) + "\n" for y in range(16))
    cave("tiles", "build", cave.write("g.txt", grid), *terrain, "--into", "whole.tscn")
    assert cave.read("cave.tscn") == cave.read("whole.tscn")


def test_painting_a_wang_set_gives_the_tiles_of_its_dual_grid(sortie):
    sortie("tiles", "atlas", "--layout", "standard", "-o", "s.png", "--tsx", "s.tsx")
    empty = ",".join("0" * 25)
    name = sortie.write("m.tmx", f"""<map orientation="orthogonal" width="5" height="5"
 tilewidth="16" tileheight="16">
<tileset firstgid="1" source="s.tsx"/><layer name="visual" width="5" height="5">
<data encoding="csv">{empty}</data></layer><layer name="physical" width="5" height="5">
<data encoding="csv">{",".join("1" if i in (6, 7, 11, 12) else "0" for i in range(25))}</data>
</layer></map>""")
    sortie("tiles", "edit", name, "--layout", "terrain", "--visual", "visual", "--place", "2,2",
           "--in-place")
    sortie("tiles", "build", name, "--layout", "standard", "--check")


@pytest.mark.parametrize("flags, words", [
    (["--terrain", "Rok", "--place", "1,1"], 'did you mean "Rock"'),
    (["--source-id", 1, "--place", "1,1"], "own tile set"),
    (["--place", "1,1", "-o", "x.json"], "keep its format")])
def test_a_terrain_edit_that_cannot_be_done(cave, flags, words):
    assert words in cave("tiles", "edit", "cave.tscn", "--layout", "terrain", *flags, code=2).stderr


def test_a_comment_in_a_scene_ends_at_any_line_end(sortie):
    scene = (FIXTURES / "levels/island.tscn").read_text()
    expected = sortie("tiles", "info", sortie.write("a.tscn", scene)).stdout
    assert "Physical: 124 cells" in expected
    for line_end in ("\n", "\r\n", "\r"):
        noted = scene.replace("\n", "\n; a note\n", 1).replace("\n", line_end)
        assert sortie("tiles", "info", sortie.write("a.tscn", noted)).stdout == expected
