"""`--layout terrain` changes no more than it must, and says what it changed and what it lacked."""
import base64
import itertools
import json
import random
import re
import struct

import pytest
from PIL import Image

# A junction is a side or a corner, as half cells from the cell's centre. These go clockwise from
# the top, as a wangid does.
JUNCTIONS = {(0, -1): "top_side", (1, -1): "top_right_corner", (1, 0): "right_side",
             (1, 1): "bottom_right_corner", (0, 1): "bottom_side", (-1, 1): "bottom_left_corner",
             (-1, 0): "left_side", (-1, -1): "top_left_corner"}
MODES = {"mixed": list(JUNCTIONS), "corner": list(JUNCTIONS)[1::2], "edge": list(JUNCTIONS)[::2]}
NAMES = ["Grass", "Sand", "Sea"]
NONE = -1
FLIPPED = 4096


def box(width, height, left=0, top=0):
    return [(left + x, top + y) for y in range(height) for x in range(width)]


class Level:
    """A layer and its tile set. A tile is (its terrain, the terrain at each junction of the mode),
    and a layer is {place: index of a tile}."""

    def __init__(self, sortie, mode, tiles):
        self.sortie, self.mode, self.tiles = sortie, mode, tiles
        Image.new("RGBA", (16 * len(tiles), 16)).save(sortie.folder / "art.png")

    def tile(self, *bits):
        return [own for _, own in self.tiles].index(bits)

    def run(self, command, *flags, code=0):
        return self.sortie("tiles", command, self.name, "--layout", "terrain", *flags, code=code)

    def change(self, cells, command, *flags):
        """The layer after a command, and what the command said."""
        self.write(cells)
        said = self.run(command, *flags, "--in-place").stderr
        after = self.read()
        counts = (len(after.keys() - cells.keys()), len(cells.keys() - after.keys()),
                  sum(after.get(at, cells[at]) != cells[at] for at in cells))
        assert "{} added, {} removed, {} changed".format(*counts) in said
        return after, said

    def imported(self, cells, drawing, terrain):
        self.write(cells)
        self.sortie("tiles", "build", self.sortie.write("grid.txt", drawing), "--layout", "terrain",
                    "--terrain", terrain, "--into", self.name)
        return self.read()

    def junctions(self, at):
        return [(2 * at[0] + x, 2 * at[1] + y) for x, y in MODES[self.mode]]

    def claims(self, cells):
        """For each junction, the terrain that each cell gives it."""
        claims = {}
        for at, tile in cells.items():
            for junction, terrain in zip(self.junctions(at), self.tiles[tile][1]):
                claims.setdefault(junction, {})[at] = terrain
        return claims

    def misfit(self, cells):
        """The pairs of cells that disagree, and then the junctions that break the rules."""
        pairs = sum(a != b for claim in self.claims(cells).values()
                    for a, b in itertools.combinations(claim.values(), 2))
        return pairs, self.wrong_junctions(cells)


class Scene(Level):
    name = "level.tscn"

    def write(self, cells, flipped=()):
        text = ('[gd_scene format=4]\n[ext_resource type="Texture2D" path="res://art.png" id="1"]\n'
                '[sub_resource type="TileSetAtlasSource" id="a"]\ntexture = ExtResource("1")\n')
        for i, (center, bits) in enumerate(self.tiles):
            text += f"{i}:0/0 = 0\n{i}:0/0/terrain_set = 0\n{i}:0/0/terrain = {center}\n"
            text += "".join(f"{i}:0/0/terrains_peering_bit/{JUNCTIONS[junction]} = {terrain}\n"
                            for junction, terrain in zip(MODES[self.mode], bits) if terrain != NONE)
        text += '[sub_resource type="TileSet" id="s"]\n'
        text += f"terrain_set_0/mode = {list(MODES).index(self.mode)}\n"
        text += "".join(f'terrain_set_0/terrain_{i}/name = "{name}"\n'
                        for i, name in enumerate(NAMES))
        data = b"\0\0" + b"".join(struct.pack("<6h", *at, 0, tile, 0, FLIPPED * (at in flipped))
                                  for at, tile in cells.items())
        self.sortie.write("project.godot", "config_version=5\n")
        self.sortie.write(self.name, (
            f'{text}sources/0 = SubResource("a")\n[node name="Ground" type="TileMapLayer"]\n'
            f'tile_map_data = PackedByteArray("{base64.b64encode(data).decode()}")\n'
            'tile_set = SubResource("s")\n'))

    def read(self):
        data = re.search(rb'PackedByteArray\("(.*)"\)', self.sortie.read(self.name))[1]
        return {(x, y): tile
                for x, y, _, tile, _, _ in struct.iter_unpack("<6h", base64.b64decode(data)[2:])}

    def wrong_junctions(self, cells):
        used = [{bit for center, bits in self.tiles if center == terrain for bit in bits} - {NONE}
                for terrain in range(len(NAMES))]
        wrong = 0
        for (x, y), claim in self.claims(cells).items():
            centers = {self.tiles[cells[at]][0] for at in claim}
            for at, given in claim.items():
                own = self.tiles[cells[at]][0]
                if len(claim) < (4 if x % 2 and y % 2 else 2) or any(
                        not used[own] & used[other] for other in centers - {own}):
                    wrong += given != NONE
                elif len(centers) == 1:
                    wrong += given != own
        return wrong


class Map(Level):
    name = "level.tmj"
    side = 12

    def write(self, cells):
        def wangid(bits):
            own = dict(zip(MODES[self.mode], bits))
            return [own.get(junction, NONE) + 1 for junction in JUNCTIONS]

        wang = {"type": self.mode, "colors": [{"name": name} for name in NAMES],
                "wangtiles": [{"tileid": i, "wangid": wangid(bits)}
                              for i, (_, bits) in enumerate(self.tiles)]}
        self.sortie.write(self.name, tmj(
            {"wangsets": [wang]}, [cells.get(at, -1) + 1 for at in box(self.side, self.side)],
            self.side))

    def read(self):
        data = json.loads(self.sortie.read(self.name))["layers"][0]["data"]
        return {at: tile - 1 for at, tile in zip(box(self.side, self.side), data) if tile}

    def wrong_junctions(self, cells):
        return 0


def tmj(tile_set, data, width):
    size = {"width": width, "height": len(data) // width}
    tile_size = {"tilewidth": 16, "tileheight": 16}
    return {"type": "map", "orientation": "orthogonal", **size, **tile_size,
            "tilesets": [{"firstgid": 1, "image": "art.png", **tile_size, **tile_set}],
            "layers": [{"type": "tilelayer", "name": "Ground", **size, "data": data}]}


def tmx(tile_set, layers='<layer name="Ground" width="2" height="1">'
        '<data encoding="csv">1,2</data></layer>', more=""):
    return (f'<map {more} width="2" height="1" tilewidth="16" tileheight="16">'
            '<tileset firstgid="1" tilewidth="16" tileheight="16">'
            f'<image source="art.png"/>{tile_set}</tileset>{layers}</map>')


GRASS = [(0, bits) for bits in itertools.product([NONE, 0], repeat=4)]
# A tile belongs to the sand if two or more of its corners do.
GRASS_AND_SAND = [(int(sum(bits) >= 2), bits) for bits in itertools.product([0, 1], repeat=4)]


def changed(before, after):
    return {at for at in before.keys() | after.keys() if before.get(at) != after.get(at)}


def test_an_edit_leaves_a_far_tile_that_does_not_fit(sortie):
    level = Scene(sortie, "edge", GRASS)
    islands, _ = level.change(dict.fromkeys(box(3, 3) + box(3, 3, 13), 0), "build")
    islands[15, 0] = level.tile(0, 0, 0, 0)
    after, _ = level.change(islands, "edit", "--erase", "0,0")
    assert changed(islands, after) == {(0, 0), (1, 0), (0, 1)}


def test_an_edit_leaves_ground_that_runs_off_the_screen(sortie):
    level = Scene(sortie, "edge", GRASS)
    ground = dict.fromkeys(box(3, 3), level.tile(0, 0, 0, 0))
    after, _ = level.change(ground, "edit", "--terrain", "Grass", "--place", "50,50")
    assert after == {**ground, (50, 50): level.tile(NONE, NONE, NONE, NONE)}
    after, _ = level.change(ground, "edit", "--erase", "1,0")
    assert changed(ground, after) == {(0, 0), (1, 0), (2, 0), (1, 1)}
    assert after[0, 0] == level.tile(0, NONE, 0, 0)
    assert level.change(ground, "edit", "--erase", "3,0")[0] == ground


def test_the_ground_can_run_on_past_the_edge(sortie):
    level = Scene(sortie, "edge", GRASS)
    full = level.tile(0, 0, 0, 0)
    ground = dict.fromkeys(box(3, 3), full)
    assert len(changed(ground, level.change(ground, "build")[0])) == 8
    assert level.change(dict.fromkeys(ground, 0), "build", "--extend-edges")[0] == ground
    level.run("build", "--extend-edges", "--check")
    holed, _ = level.change(ground, "edit", "--extend-edges", "--erase", "0,0")
    assert holed[1, 0] == level.tile(0, 0, 0, NONE)
    level.run("build", "--extend-edges", "--check")
    refill = ["--extend-edges", "--terrain", "Grass", "--place", "0,0"]
    assert level.change(holed, "edit", *refill)[0] == ground
    refused = sortie("tiles", "build", level.name, "--extend-edges", code=2)
    assert "needs --layout terrain" in refused.stderr


def test_a_tile_that_the_set_lacks_is_named(sortie):
    level = Scene(sortie, "edge", [tile for tile in GRASS if tile[1] != (0, 0, 0, NONE)])
    _, said = level.change({}, "edit", "--terrain", "Grass", "--place", "0,0:0,2", "--place", "1,1")
    for text in said, level.run("build", "--check").stderr:
        assert text.count("warning[missing-terrain-tile]") == 1
        assert ('at (0, 1): a "Grass" tile with "Grass" at its right side, bottom side and top side'
                in text)


def test_a_wang_tile_that_the_set_lacks_is_named(sortie):
    level = Map(sortie, "corner", [tile for tile in GRASS_AND_SAND if tile[1] != (0, 1, 0, 0)])
    lawn = dict.fromkeys(box(5, 5), 0)
    _, said = level.change(lawn, "edit", "--terrain", "Sand", "--place", "2,2")
    assert ('at (1, 1): a tile with "Grass" at its bottom left corner, top left corner and top '
            'right corner, and "Sand" at its bottom right corner') in said


def test_the_count_is_given_wherever_the_result_goes(sortie):
    level = Scene(sortie, "edge", GRASS)
    level.write(dict.fromkeys(box(2, 1), 0))
    counts = 'layer "Ground": 0 added, 0 removed, 2 changed\n'
    assert level.run("build").stderr == f"level.tscn: {counts}"
    assert level.run("build", "-o", "out.tscn").stderr == f"out.tscn: {counts}"


def test_an_import_replaces_flipped_cells_too(sortie):
    level = Scene(sortie, "edge", GRASS)
    level.write(dict.fromkeys(box(2, 1), 0), flipped=[(1, 0)])
    sortie("tiles", "build", sortie.write("one.txt", "#\n"), "--layout", "terrain", "--terrain",
           "Grass", "--into", level.name)
    assert level.read() == {(0, 0): 0}


@pytest.mark.parametrize("tiles, terrain, bare", [
    (GRASS_AND_SAND, "Sand", dict.fromkeys(box(9, 9), 0)), (GRASS, "Grass", {})])
def test_an_import_replaces_all_of_a_wang_colour(sortie, tiles, terrain, bare):
    level = Map(sortie, "corner", tiles)
    painted, _ = level.change(bare, "edit", "--terrain", terrain, "--place", "5,5:6,6")
    expected, _ = level.change(bare, "edit", "--terrain", terrain, "--place", "1,1")
    assert len(changed(bare, expected)) == 9
    assert level.imported(painted, "..\n.#\n", terrain) == expected


def test_no_loose_corners_are_left_on_the_rim(sortie):
    level = Scene(sortie, "corner", GRASS_AND_SAND)
    lawn = dict.fromkeys(box(7, 5), 0)
    painted, _ = level.change(lawn, "edit", "--terrain", "Sand", "--place", "2,2:4,2")
    assert level.misfit(painted)[0] == 0
    assert {y for _, y in changed(lawn, painted)} == {1, 2, 3}
    assert level.change(painted, "build")[0] == painted
    assert level.imported(lawn, ".....\n.....\n..###\n", "Sand") == painted


def test_terrains_that_cannot_be_joined_end_where_they_meet(sortie):
    level = Scene(sortie, "corner", GRASS + [(1, (1, 1, 1, 1))])
    lawn = dict.fromkeys(box(5, 5), level.tile(0, 0, 0, 0))
    after, _ = level.change(lawn, "edit", "--terrain", "Sand", "--place", "2,2")
    assert after[2, 1] == level.tile(0, NONE, NONE, 0)


def test_a_build_mends_one_wrong_tile_and_keeps_the_rest_of_a_border(sortie):
    level = Scene(sortie, "corner", GRASS_AND_SAND)
    draw = random.Random(1)
    sand = {(2 * x - 1, 2 * y - 1): draw.randrange(2) for x, y in box(11, 11)}
    right = {at: level.tile(*map(sand.get, level.junctions(at))) for at in box(10, 10)}
    right, _ = level.change(right, "build")
    at = next(at for at in box(4, 4, 3, 3) if sum(level.tiles[right[at]][1]) == 2)
    assert level.change({**right, at: level.tile(1, 1, 1, 1)}, "build")[0] == right


def incomplete_level(sortie, kind, mode, draw):
    """A random part of a tile set, with some tiles twice, and a layer with holes and seams."""
    values = draw.choice([[NONE, 0], [0, 1], [NONE, 0, 1], [0, 1, 2]])
    terrains = [value for value in values if value != NONE]
    tiles = [(terrain, (terrain,) * len(MODES[mode])) for terrain in terrains]
    for _ in range(draw.randint(4, 40)):
        tiles.append((draw.choice(terrains), tuple(draw.choice(values) for _ in MODES[mode])))
    level = kind(sortie, mode, tiles + tiles[:4])
    cells = {at: draw.randrange(len(level.tiles)) for at in box(10, 10) if draw.random() < 0.85}
    return level, cells, terrains


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("kind", [Scene, Map])
def test_an_edit_stays_in_its_neighbourhood(sortie, kind, mode, seed):
    draw = random.Random(f"{mode}{seed}")
    level, cells, terrains = incomplete_level(sortie, kind, mode, draw)
    if seed % 2:
        cells, _ = level.change(cells, "build")
    for _ in range(8):
        named = box(draw.randint(1, 3), draw.randint(1, 3), draw.randrange(9), draw.randrange(9))
        corners = "{},{}:{},{}".format(*named[0], *named[-1])
        terrain = draw.choice(terrains + [None])
        flags = ["--erase"] if terrain is None else ["--terrain", NAMES[terrain], "--place"]
        after, _ = level.change(cells, "edit", *flags, corners)
        assert all((at in after) == (terrain is not None) for at in named)
        reached = {junction for at in named for junction in level.junctions(at)}
        for at in changed(cells, after) - set(named):
            assert reached & set(level.junctions(at)), at
            if kind is Scene:
                assert level.tiles[after[at]][0] == level.tiles[cells[at]][0]
            if at in cells:
                assert level.tiles[after[at]][1] != level.tiles[cells[at]][1]
        cells = after


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("kind", [Scene, Map])
def test_every_tile_that_a_build_changes_fits_better(sortie, kind, mode, seed):
    level, cells, _ = incomplete_level(sortie, kind, mode, random.Random(f"{mode}{seed}"))
    after, _ = level.change(cells, "build")
    assert after.keys() == cells.keys() and after != cells
    misfit = level.misfit(after)
    for at in changed(cells, after):
        assert level.misfit({**after, at: cells[at]}) > misfit, at
    level.run("build", "--check")


TERRAIN_TYPES = '<terraintypes><terrain name="Grass"/><terrain name="Sea"/></terraintypes>'
TWO = [{"name": "Grass"}, {"name": "Sea"}]
# In each, tile 0 is grass, tile 1 is sea, and tile 2 has grass on the left and sea on the right.
OLD_TILED_SETS = {
    "terraintypes.tmx": tmx(TERRAIN_TYPES + '<tile id="0" terrain="0,0,0,0"/>'
                            '<tile id="1" terrain="1,1,1,1"/><tile id="2" terrain="0,1,0,1"/>'
                            '<tile id="3" terrain=",,,1"/>'),
    "terrains.tmj": tmj({"terrains": TWO, "tiles": [
        {"id": i, "terrain": corners} for i, corners in enumerate(
            [[0, 0, 0, 0], [1, 1, 1, 1], [0, 1, 0, 1], [-1, -1, -1, 1]])]}, [1, 2], 2),
    "tiles-by-id.tmj": tmj({"terrains": TWO, "tiles": {
        "0": {"terrain": [0, 0, 0, 0]}, "1": {"terrain": [1, 1, 1, 1]},
        "2": {"terrain": [0, 1, 0, 1]}}}, [1, 2], 2),
    "hexadecimal.tmx": tmx(
        '<wangsets><wangset><wangcornercolor name="Grass"/><wangcornercolor name="Sea"/>'
        '<wangtile tileid="0" wangid="0x10101010"/><wangtile tileid="1" wangid="0x20202020"/>'
        '<wangtile tileid="2" wangid="0x10102020"/></wangset></wangsets>'),
    "cornercolors.tmj": tmj({"wangsets": [{"cornercolors": TWO, "edgecolors": [], "wangtiles": [
        {"tileid": i, "hflip": False, "wangid": [0, right, 0, right, 0, left, 0, left]}
        for i, (left, right) in enumerate([(1, 1), (2, 2), (1, 2)])]}]}, [1, 2], 2)}


@pytest.fixture
def art(sortie):
    Image.new("RGBA", (64, 16)).save(sortie.folder / "art.png")
    return sortie


@pytest.mark.parametrize("name", OLD_TILED_SETS)
def test_terrains_of_older_tiled_versions_are_read(art, name):
    art.write(name, OLD_TILED_SETS[name])
    assert art.codes(name) == ["terrain-seam"]
    art("tiles", "edit", name, "--layout", "terrain", "--terrain", "Sea", "--place", "1,0",
        "--in-place")
    assert re.search(rb"[\[\n]3, ?2[\]\n]", art.read(name)) and art.codes(name) == []


def with_layer(layer):
    whole = tmj({}, [1], 1)
    return {**whole, "layers": whole["layers"] + [layer]}


def with_data(data):
    return tmx("", f'<layer name="a" width="2" height="1">{data}</layer>')


@pytest.mark.parametrize("name, content, words", [
    ("m.tmj", with_layer({"type": "tilelayr"}), '"tilelayr"'),
    ("m.tmj", with_layer({"type": "layer"}), '"layer"'),
    ("m.tmj", with_layer({"type": 3}), '"3"'),
    ("m.tmj", with_layer({"name": "a"}), '"type"'),
    ("m.tmj", with_layer({"type": "group", "layers": [{"type": "mygroup"}]}), '"mygroup"'),
    ("m.tmj", with_layer({"type": "group", "layer": []}), '"layers"'),
    ("m.tmx", tmx("", '<layr name="a"/>'), '"layr"'),
    ("m.tmx", tmx("", '<group><tilelayer name="a"/></group>'), '"tilelayer"'),
    ("m.tmx", with_data('<dat encoding="csv">1,2</dat>'), '"dat"'),
    ("m.tmx", with_data('<data><tile gid="1"/><tle gid="2"/></data>'), '"tle"'),
    ("m.tmx", tmx("", more='renderorder="rigth-up"'), '"rigth-up"'),
    ("m.tmx", tmx("", more='orientation="staggered" staggeraxis="z"'), '"z"'),
    ("m.tmx", tmx("", more='orientation="staggered" staggerindex="evn"'), '"evn"'),
    ("m.tmx", tmx('<wangsets><wangset type="corners"/></wangsets>'), '"corners"'),
    ("m.tmx", tmx(TERRAIN_TYPES + '<tile id="0" terrain="0,0,0,2"/>'), '"terrain"')])
def test_a_word_that_tiled_does_not_know_is_an_error(art, name, content, words):
    found, = art.diagnostics(art.write(name, content))
    assert found["code"] == "layer-data" and words in found["message"]
