"""Levels that other people made."""
import csv
import json

import pytest

from levels import (STANDARD, autotiled, json_layers, json_level, masks, plain, scene_layers,
                    without_data)

TERRAINS = [("GrassDisplayLayer", 0, 1, 831), ("DirtDisplayLayer", 1, 2, 226),
            ("SandDisplayLayer", 2, 3, 51)]


@pytest.fixture
def scenes(shared):
    return shared / "corpus/godot-scenes"


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("visual, column, source, count", TERRAINS)
def test_dual_grid_comes_back_cell_for_cell(sortie, scenes, line_end, visual, column, source,
                                            count):
    whole = (scenes / "dual-grid/Scenes/MainScene.tscn").read_bytes().replace(b"\n", line_end)
    flags = ["--physical", "WorldLayer", "--visual", visual, "--solid", f"{column},0",
             "--layout", "standard"]
    sortie("tiles", "build", sortie.write("s.tscn", whole), *flags, "--check")
    sortie("tiles", "build", "s.tscn", *flags, "--in-place")
    assert sortie.read("s.tscn") == whole

    emptied = without_data(whole, visual)
    sortie("tiles", "build", sortie.write("s.tscn", emptied), *flags, "--check", code=1)
    sortie("tiles", "build", "s.tscn", *flags, "--source-id", source, "--in-place")
    rebuilt = sortie.read("s.tscn")
    assert scene_layers(rebuilt) == scene_layers(whole)
    assert len(scene_layers(rebuilt)[visual]) == count
    assert without_data(rebuilt, visual) == emptied and len(rebuilt) == len(whole)


@pytest.mark.parametrize("visual, column, source, count", TERRAINS)
def test_learn_finds_each_terrain_s_solid_tile(sortie, scenes, visual, column, source, count):
    result = sortie("tiles", "learn", scenes / "dual-grid/Scenes/MainScene.tscn", "--physical",
                    "WorldLayer", "--visual", visual)
    terrain = json.loads(result.stdout)["terrains"][0]
    assert (terrain["solid"], terrain["source_id"]) == ([f"{column},0"], source)
    assert f"{count} tiles: the layout standard" in result.stderr


def test_one_tileset_checks_all_three_layers(sortie, scenes):
    terrains = [{"solid": f"{column},0", "visual": visual, "source_id": source,
                 "layout": "standard"} for visual, column, source, _ in TERRAINS]
    name = sortie.write("t.json", {"physical": "WorldLayer", "terrains": terrains})
    result = sortie("tiles", "build", scenes / "dual-grid/Scenes/MainScene.tscn", "--tileset", name,
                    "--check")
    assert result.stderr.count("up to date") == 3


def test_the_empty_4_2_tile_map_is_filled(sortie, scenes):
    whole = (scenes / "dual-grid/Scenes/MainScene-4.2.tscn").read_bytes()
    sortie("tiles", "build", sortie.write("s.tscn", whole), "--physical", "WorldTileMap",
           "--visual", "DisplayTileMap:0", "--solid", "0,0", "--layout", "standard", "--in-place")
    rebuilt = sortie.read("s.tscn")
    grass = [at for at, tile in scene_layers(whole)["WorldTileMap:0"].items() if tile[1] == 0]
    assert scene_layers(rebuilt)["DisplayTileMap:0"] == autotiled(grass, STANDARD)
    assert without_data(rebuilt, "DisplayTileMap") == whole
    assert rebuilt.count(b"format = 2\nlayer_0/tile_data") == 3


@pytest.mark.parametrize("pair, unseen", [
    ("5-Tile Randomized Floor (Grass)", False), ("15-Tile Wall (Rock)", True),
    ("5-Tile Wall (Basic)", False)])
def test_learn_recovers_each_five_tile_pair(sortie, scenes, pair, unseen):
    path = scenes / "five-tile/5tile_demo.tscn"
    result = sortie("tiles", "learn", path, "--physical", f"{pair} Layout", "--visual",
                    f"{pair} Final", "-o", "t.json")
    assert ("never seen: 14\n" in result.stderr) == unseen
    learnt, layers = json.loads(sortie.read("t.json")), scene_layers(path.read_bytes())
    assert learnt["offset"] == 0.5
    assert {(int(mask), *variant["atlas_coords"], variant.get("alt", 0))
            for mask, variants in learnt["terrains"][0]["tiles"].items() for variant in variants
            } == {(mask, *layers[f"{pair} Final"][at][1:])
                  for at, mask in masks(layers[f"{pair} Layout"], 0.5).items()}
    sortie("tiles", "build", path, "--tileset", "t.json", "--check")


def physical_of(sortie, *args):
    sortie("tiles", "build", *args, "-o", "out.json")
    return json_layers(sortie.read("out.json"))["physical"]


@pytest.mark.parametrize("version, count", [("3.5", 2457), ("4.2", 288), ("4.6", 288)])
def test_one_level_in_three_godots(sortie, scenes, version, count):
    assert len(physical_of(sortie, scenes / f"kinematic/world-{version}.tscn")) == count


def test_ldtk(sortie, shared):
    folder = shared / "corpus/ldtk"

    def expected(level):
        layer = level["layerInstances"][0]
        return {divmod(i, layer["__cWid"])[::-1]: (0, value, 0, 0)
                for i, value in enumerate(layer["intGridCsv"]) if value}
    basic = folder / "AutoLayers_1_basic.ldtk"
    cells = physical_of(sortie, basic, "--physical", "IntGrid_layer", "--solid", 1)
    assert len(cells) == 484 and cells == expected(json.loads(basic.read_bytes())["levels"][0])

    project = folder / "SeparateLevelFiles.ldtk"
    assert "World_Level_2" in sortie("tiles", "build", project, code=2).stderr
    for path in sorted(folder.glob("*/*.ldtkl")):
        assert physical_of(sortie, project, "--level", path.stem) == physical_of(sortie, path) \
            == expected(json.loads(path.read_bytes()))


@pytest.mark.parametrize("layout", ["blob47", "edge16"])
def test_every_neighbourhood_gets_the_tile_of_godot_s_template(sortie, shared, layout):
    with open(shared / f"corpus/layouts/{layout}.csv") as file:
        table = {int(mask): (0, int(u), int(v), 0) for mask, u, v in list(csv.reader(file))[1:]}
    steps = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
    solid = [(5 * n + dx, dy) for n in range(256)
             for bit, (dx, dy) in enumerate(steps + [(0, 0)]) if (n | 256) >> bit & 1]
    level = sortie.write("l.json", json_level(physical=plain(solid)))
    visual = json_layers(sortie("tiles", "build", level, "--layout", layout).stdout)["visual"]
    assert set(visual) == set(solid)
    for n in range(256):
        has = [n >> bit & 1 for bit in range(8)]
        blob = sum((has[bit] and (bit % 2 == 0 or has[bit - 1] and has[(bit + 1) % 8])) << bit
                   for bit in range(8))
        edge = sum(has[2 * side] << side for side in range(4))
        assert visual[5 * n, 0] == table[blob if layout == "blob47" else edge]


def test_the_whole_corpus_validates(sortie, shared, scenes):
    # The corpus keeps these scenes without their art.
    sortie("validate", "--strict", "--allow", "missing-resource", scenes, shared / "corpus/ldtk")
