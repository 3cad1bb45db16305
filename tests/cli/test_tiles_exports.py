"""Levels as other tools export them, and as Godot 4 loads what we write."""
import json

import pytest
from PIL import Image

from godot import run_godot
from levels import H, run_tiled

MAP = """<map version="1.8" orientation="orthogonal" width="4" height="2" tilewidth="16"
 tileheight="16"><tileset firstgid="1" name="s" tilewidth="16" tileheight="16">
<image source="s.png"/></tileset><layer id="1" name="physical" width="4" height="2">
<data encoding="csv">{},1,2,0,0,0,0,0</data></layer></map>"""


def cells(sortie, layer, *args):
    level = json.loads(sortie("tiles", "build", *args).stdout)
    return {tuple(cell["pos"]): (*cell["atlas_coords"], cell["alt"])
            for cell in level[layer]["cells"]}


def sheet(sortie):
    """A picture of four tiles by three."""
    Image.new("RGBA", (64, 48), "red").save(sortie.folder / "s.png")


@pytest.mark.parametrize("first, alt", [(1, 0), (0x80000001, H)])
def test_tileds_csv_export_has_the_cells_of_its_map(sortie, first, alt):
    sheet(sortie)
    sortie.write("m.tmx", MAP.format(first))
    run_tiled(sortie.folder, "tiled", "--export-map", "m.tmx", "m.csv")
    assert cells(sortie, "physical", "m.csv") == {
        (0, 0): (0, 0, alt), (1, 0): (0, 0, 0), (2, 0): (1, 0, 0)}
    assert sortie.codes("m.csv") == ["ambiguous-grid"]


@pytest.mark.parametrize("text, flags, solid", [
    ("0,1,-1\n", ["--empty", 0], [1]), ("0,1,-1\n", ["--empty", -1], [0, 1]),
    ("0,1\n", ["--empty", -1], [0, 1]), ("0,1\n", [], [1]), ("-1,1\n", [], [1])])
def test_a_grid_that_is_not_ambiguous_draws_no_warning(sortie, text, flags, solid):
    name = sortie.write("g.csv", text)
    assert list(cells(sortie, "physical", name, *flags)) == [(x, 0) for x in solid]
    assert sortie("tiles", "build", name, *flags).stderr == ""


def test_a_tile_set_of_no_stated_size_is_measured(sortie):
    sheet(sortie)
    name = sortie.write("m.tmx", MAP.format(7))
    sortie("tiles", "build", name, "--layout", "five", "-o", "l.json")
    assert cells(sortie, "physical", "l.json")[0, 0] == (2, 1, 0)


def painted(sortie, tile_at):
    """A 12 by 12 field of grass with a patch of earth, and a tile on every corner."""
    def kind(x, y):
        return int(3 <= x < 7 and 3 <= y < 7)

    def layer(size, tile):
        return {"cells": [{"pos": [x, y], "source_id": 0, "atlas_coords": tile(x, y), "alt": 0}
                          for x in range(size) for y in range(size)]}

    def corner(x, y):
        return tile_at(x, y, kind(x - 1, y - 1) + 2 * kind(x - 1, y) + 4 * kind(x, y - 1)
                       + 8 * kind(x, y))

    return sortie.write("l.json", {"physical": layer(12, lambda x, y: [kind(x, y), 0]),
                                   "visual": layer(13, corner)})


def test_two_terrains_in_one_layer_are_not_learnt_as_variants(sortie):
    level = painted(sortie, lambda x, y, earth: [earth % 4, earth // 4])
    assert "several terrains" in sortie("tiles", "learn", level, code=2).stderr
    sortie("tiles", "learn", painted(sortie, lambda x, y, earth: [(x * x + 3 * y) % 5 % 3, 0]))


EMPTY_SCENE = """[gd_scene format=3]

[ext_resource type="TileSet" path="res://{}.tres" id="1"]

[node name="Level" type="Node2D"]
[node name="Physical" type="TileMapLayer" parent="."]
tile_set = ExtResource("1")
[node name="Visual" type="TileMapLayer" parent="."]
tile_set = ExtResource("1")
"""
LOAD_BACK = """extends SceneTree
func _init():
    var scenes := {}
    for layout in OS.get_cmdline_user_args():
        var root: Node = load("res://%s.tscn" % layout).instantiate()
        scenes[layout] = {}
        for layer: TileMapLayer in root.find_children("*", "TileMapLayer"):
            scenes[layout][layer.name.to_lower()] = layer.get_used_cells().map(func(at):
                var tile := layer.get_cell_atlas_coords(at)
                return [at.x, at.y, tile.x, tile.y, layer.get_cell_alternative_tile(at),
                    layer.get_cell_tile_data(at) != null])
        root.free()
    print("scenes ", JSON.stringify(scenes))
    quit()
"""


def test_godot_loads_the_scene_and_the_tile_set_that_we_write(sortie):
    """An import takes seconds, so all layouts share one project."""
    layouts = ["five", "five-alt", "five-flags", "standard", "edge16", "blob47"]
    sortie.write("project.godot", "config_version=5\n")
    sortie.write("l.txt", "##..#\n###.#\n.#.#.\n####.\n")
    for layout in layouts:
        sortie("tiles", "atlas", "--layout", layout, "-o", f"{layout}.png",
               "--tres", f"{layout}.tres")
        sortie("tiles", "build", "l.txt", "--layout", layout,
               "--into", sortie.write(f"{layout}.tscn", EMPTY_SCENE.format(layout)))
    run_godot(sortie.folder, "--import")
    printed = run_godot(sortie.folder, "-s", sortie.write("load.gd", LOAD_BACK), "--", *layouts)
    scenes = json.loads(printed.split("scenes ")[1].splitlines()[0])
    for layout in layouts:
        for layer in ("physical", "visual"):
            assert {(x, y): (u, v, alt) for x, y, u, v, alt, _ in scenes[layout][layer]} == cells(
                sortie, layer, "l.txt", "--layout", layout), layout
        assert all(row[-1] for row in scenes[layout]["visual"]), layout
