"""`--layout terrain` against Godot's brush, and against Tiled's own map."""
import base64
import collections
import json
import random
import re
import shutil
import struct
import zlib

import pytest
from PIL import Image

from godot import run_level_script

EXAMPLES = "/usr/share/doc/tiled/examples"
GRIDS = [(0, 0, 0), (1, 0, 0), (1, 5, 1), (3, 0, 0), (3, 3, 1), (2, 1, 0)]
REAL = [("skeleton", "level.tscn", "TileMapLayer", 0, 1),
        ("open-rpg", "src/main.tscn", "Field/Map/Town/Trees", 0, 2),
        ("open-rpg", "src/main.tscn", "Field/Map/Town/Ground", 1, 3)]


def blobs(seed, terrains, side=14):
    """The cells of each terrain: overlapping rectangles, and some lone cells."""
    draw = random.Random(seed)
    owner = {}
    for _ in range(24):
        x, y, terrain = draw.randrange(side), draw.randrange(side), draw.randrange(terrains)
        width, height = draw.randint(1, 5), draw.randint(1, 5)
        owner |= {(x + i, y + j): terrain for i in range(width) for j in range(height)}
    return [[terrain, [at for at in owner if owner[at] == terrain]] for terrain in range(terrains)]


def both_brushes(sortie, job, strokes, tolerate=None):
    """Each brush's cells, as {place: (terrain, {junction: terrain})}."""
    run_level_script(sortie.folder, "brush", {**job, "strokes": strokes}, tolerate)
    shutil.copy(sortie.folder / "empty.tscn", sortie.folder / "ours.tscn")
    for terrain, cells in strokes:
        edits = sortie.write("e.csv", "action,x,y\n" + "".join(
            f"place,{x},{y}\n" for x, y in cells))
        sortie("tiles", "edit", "ours.tscn", "--layout", "terrain", "--edits", edits, "--in-place",
               "--terrain", f"{job.get('set', 0)}:{terrain}")
    # A later stroke keeps to its neighbours, so a build of the whole layer may do better still.
    sortie("tiles", "build", "ours.tscn", "--layout", "terrain", "-o", "built.tscn")
    sortie("tiles", "build", "built.tscn", "--layout", "terrain", "--check")
    assert len(strokes) > 1 or sortie.read("built.tscn") == sortie.read("ours.tscn")
    scenes = ["res://ours.tscn", "res://brushed.tscn"]
    read = run_level_script(sortie.folder, "bits", {"scenes": scenes}, tolerate)
    return [{(x, y): (terrain, dict(bits)) for x, y, terrain, bits in read[scene]}
            for scene in scenes]


def seams(cells):
    claims = collections.defaultdict(set)
    for _, bits in cells.values():
        for junction, terrain in bits.items():
            claims[junction].add(terrain)
    return sum(len(terrains) > 1 for terrains in claims.values())


def seams_of_whole_painting(godots, ours):
    """Godot rids itself of seams by erasing cells or changing their terrain. Such a cell is not
    what was painted, so it matches no neighbour."""
    return seams({at: godots[at] if godots.get(at, [None])[0] == terrain
                  else (terrain, dict.fromkeys(bits, at)) for at, (terrain, bits) in ours.items()})


def project(sortie, grid, **job):
    Image.new("RGBA", (128, 24), "green").save(sortie.folder / "art.png")
    sortie.write("project.godot", "config_version=5\n")
    return dict(zip(["shape", "layout", "axis"], grid), **job)


@pytest.mark.parametrize("mode", range(3))
@pytest.mark.parametrize("grid", GRIDS, ids=str)
def test_a_complete_set_is_painted_as_godot_paints_it(sortie, grid, mode):
    job = project(sortie, grid, mode=mode, terrains=1, share=1)
    ours, godots = both_brushes(sortie, job, blobs(mode, 1))
    assert ours == godots and len(ours) > 80 and seams(ours) == 0


@pytest.mark.parametrize("terrains, share", [(1, 0.3), (2, 1), (3, 1), (3, 0.5)])
@pytest.mark.parametrize("grid, mode", [(GRIDS[0], 0), (GRIDS[0], 1), (GRIDS[1], 2), (GRIDS[3], 1)],
                         ids=str)
def test_other_sets_are_left_with_no_more_seams(sortie, grid, mode, terrains, share):
    strokes = blobs(terrains, terrains)
    job = project(sortie, grid, mode=mode, terrains=terrains, share=share)
    ours, godots = both_brushes(sortie, job, strokes)
    assert seams(ours) <= seams_of_whole_painting(godots, ours)
    assert {at: ours[at][0] for at in ours} == {at: own for own, cells in strokes for at in cells}
    for scene, cells in (("ours.tscn", ours), ("brushed.tscn", godots)):
        info = json.loads(sortie("tiles", "info", scene, "--json").stdout)
        assert info["layers"][0]["seams"] == seams(cells)


@pytest.mark.parametrize("name, scene, layer, index, terrains", REAL)
def test_a_real_set_is_left_with_no_more_seams(sortie, shared, name, scene, layer, index, terrains):
    shutil.copytree(shared / "corpus/godot-projects" / name, sortie.folder, dirs_exist_ok=True)
    job = {"scene": f"res://{scene}", "layer": layer, "set": index}
    ours, godots = both_brushes(sortie, job, blobs(1, terrains), tolerate=".")
    assert seams(ours) <= seams_of_whole_painting(godots, ours)


def test_the_desert_gets_its_corners_back(sortie):
    for name in ("desert.tmx", "desert.tsx", "tmw_desert_spacing.png"):
        shutil.copy(f"{EXAMPLES}/{name}", sortie.folder)
    colours = {int(tile) + 1: corners for tile, corners in
               re.findall(r'tileid="(\d+)" wangid="(.*?)"', sortie.read("desert.tsx").decode())}

    def ids(name):
        sortie("tiles", "build", name, "--layout", "terrain", "-o", "copy.tmx")
        text = re.search(r'zlib">(.*)</data>', sortie.read("copy.tmx").decode(), re.S)[1]
        return list(struct.unpack("<1600I", zlib.decompress(base64.b64decode(text))))

    right = ids("desert.tmx")
    assert sortie.read("copy.tmx") == sortie.read("desert.tmx")
    draw = random.Random(1)
    wrong = list(right)
    for place in (y * 40 + x for y in range(0, 40, 3) for x in range(1 + y % 2, 39, 3)):
        wrong[place] = draw.choice(list(colours))
    data = base64.b64encode(zlib.compress(struct.pack("<1600I", *wrong))).decode()
    sortie.write("wrong.tmx", re.sub(r'(zlib">).*(</data>)', rf"\g<1>{data}\2",
                                     sortie.read("desert.tmx").decode(), flags=re.S))
    assert sortie.codes("wrong.tmx") == ["terrain-seam"]
    mended = ids("wrong.tmx")
    assert [colours.get(tile) for tile in mended] == [colours.get(tile) for tile in right]
    assert all(new == old for new, old, was in zip(mended, wrong, right) if old == was)
