"""Levels are read, walled and drawn as Godot 4 does."""
import json
import random
import shutil

import numpy
import pytest
from PIL import Image

from godot import run_godot, run_level_script
from walls import wrong_probes

LEVELS = {"platformer/level/level.tscn": 341, "isometric/dungeon.tscn": 424,
          "hexagonal/map.tscn": 159, "skeleton/level.tscn": 565, "two-layers/world.tscn": 289,
          "physics-platformer/stage.tscn": 1007, "open-rpg/src/main.tscn": 5434}
SHAPES = ["square", "isometric", "half-offset", "hexagonal"]
GRIDS = [(0, 0, 0)] + [(shape, layout, axis) for shape in (1, 2, 3) for layout in range(6)
                       for axis in (0, 1) if (shape + layout + axis) % 3 == 0 or shape == 1]
ANY_ERROR = "."  # The projects lack their scripts, and the built ones have missing tiles.


def copied(sortie, shared, level):
    project, scene = level.split("/", 1)
    shutil.copytree(shared / "corpus/godot-projects" / project, sortie.folder, dirs_exist_ok=True)
    return scene


def built(sortie, grid, turned):
    draw = random.Random(1)
    art = Image.new("RGBA", (160, 64))
    art.putdata([(*draw.randbytes(3), draw.choice([0, 255, 255])) for _ in range(160 * 64)])
    art.save(sortie.folder / "art.png")
    sortie.write("project.godot", "config_version=5\n")
    job = dict(zip(["shape", "layout", "axis"], grid), turned=turned, seed=sum(grid))
    run_level_script(sortie.folder, "build", job)
    return "level.tscn"


def check_against_the_engine(sortie, shared, scene, overlapping=False):
    oracle = (shared / "oracles/godot4_level.gd").read_text()
    if overlapping:  # Godot 4.6 loses a few of the overlapping polygons that it merges.
        oracle = oracle.replace("root.add_child(copy)",
                                "copy.physics_quadrant_size = 1; root.add_child(copy)")
    run_godot(sortie.folder, "--path", ".", "-s", sortie.write("oracle.gd", oracle),
              env={"SCENE": f"res://{scene}", "OUT": sortie.folder / "o.json"}, tolerate=ANY_ERROR)
    engine = json.loads(sortie.read("o.json"))
    layers = json.loads(sortie("tiles", "info", scene, "--json").stdout)["layers"]
    assert [(each["path"], each["cells"], each["missing"], each["shape"]) for each in layers] == [
        (each["path"], each["cells"], each["missing"], SHAPES[max(each["shape"], 0)])
        for each in engine["layers"]]
    return layers, engine["probes"]


@pytest.mark.parametrize("level", LEVELS)
def test_a_real_level_has_the_engines_cells_and_walls(sortie, shared, level):
    scene = copied(sortie, shared, level)
    layers, _ = check_against_the_engine(sortie, shared, scene)
    assert sum(layer["cells"] for layer in layers) == LEVELS[level]
    probes = run_level_script(sortie.folder, "physics", {"scene": f"res://{scene}"},
                              ANY_ERROR)["probes"]
    assert probes and not wrong_probes(sortie, scene, probes)


@pytest.mark.parametrize("grid", GRIDS, ids=str)
def test_a_level_that_the_engine_built_has_its_cells_and_walls(sortie, shared, grid):
    scene = built(sortie, grid, turned=True)
    layers, probes = check_against_the_engine(sortie, shared, scene, True)
    assert probes and not wrong_probes(sortie, scene, probes)
    assert len(layers) == 9 and all(layer["missing"] for layer in layers)


def unlike_pixels(sortie, scene):
    """The share of the drawn pixels that are more than 2 from the engine's, over black. At twice
    the size no pixel's middle lies between two texels, where a graphics card may take either."""
    info = json.loads(sortie("tiles", "info", scene, "--json").stdout)
    names = [f"--layer=./{layer['name']}" for layer in info["layers"] if layer["visible"]]
    sortie("preview", scene, *names, "--bare", "--scale", 2, "-o", "ours.png")
    corner, far = info["picture"]["min"], info["picture"]["max"]
    run_level_script(sortie.folder, "draw", {
        "scene": f"res://{scene}", "corner": corner,
        "size": [2 * (high - low) for low, high in zip(corner, far)]}, ANY_ERROR, draws=True)
    ours, engine = (Image.open(sortie.folder / name).convert("RGBA")
                    for name in ("ours.png", "engine.png"))
    # The engine's colours are multiplied by their alpha already.
    ours, engine = (each.crop(each.getchannel("A").getbbox()) for each in (ours, engine))
    ours, engine = (numpy.array(each, numpy.int16) for each in (ours.convert("RGBa"), engine))
    return (abs(ours - engine).max(2) > 2).sum() / (engine[..., 3] > 0).sum()


@pytest.mark.parametrize("level", [level for level in LEVELS if not level.startswith("platformer")])
def test_a_real_level_is_drawn_as_the_engine_draws_it(sortie, shared, level):
    assert unlike_pixels(sortie, copied(sortie, shared, level)) == 0


@pytest.mark.parametrize("grid", [(0, 0, 0), (1, 5, 0), (3, 0, 1)], ids=str)
def test_flipped_and_sorted_tiles_are_drawn_as_the_engine_draws_them(sortie, grid):
    assert unlike_pixels(sortie, built(sortie, grid, turned=False)) == 0
