"""`--layout rules`, on projects small enough to work out by hand."""
import json
import random
import re
import shutil

import pytest

from driver import FIXTURES
from ldtk import ANYTHING, project, rule

RULES = ["--layout", "rules"]


def built(sortie, world):
    """The rule, cell, flips and tile of each entry after a build."""
    text = sortie("tiles", "build", sortie.write("w.ldtk", json.dumps(world)), *RULES).stdout
    tiles = json.loads(text)["levels"][0]["layerInstances"][0]["autoLayerTiles"]
    return [(*tile["d"], tile["f"], tile["t"]) for tile in tiles]


def test_value_groups(sortie):
    rules = [rule(10, [3000], [1]), rule(11, [-1000], [2])]
    assert built(sortie, project(["0123"], rules, groups=(2, 0, 2))) == [
        (11, 0, 0, 2), (10, 1, 0, 1), (10, 3, 0, 1)]


def test_a_tile_of_another_layer_kills_those_under_it(sortie):
    world = project(["111", "111"], [rule(10, [1], [1])])
    world["defs"]["layers"][0]["autoTilesKilledByOtherLayerUid"] = 9
    world["levels"][0]["layerInstances"].append(
        {"__identifier": "Props", "__type": "Tiles", "layerDefUid": 9, "__cWid": 3,
         "gridTiles": [{"d": [1]}, {"d": [5]}]})
    assert [cell for _, cell, _, _ in built(sortie, world)] == [0, 2, 3, 4]


def test_only_an_opaque_tile_in_its_place_stops_later_rules(sortie):
    rules = [rule(10, [1], [0], breakOnMatch=False), rule(11, [2], [1], breakOnMatch=False),
             rule(12, [3], [0], breakOnMatch=False, tileXOffset=1), rule(13, [ANYTHING], [5])]
    assert [cell for uid, cell, _, _ in built(sortie, project(["123"], rules)) if uid == 13] == [
        1, 2]


def test_patterns_match_across_a_wide_grid(sortie):
    draw = random.Random(1)
    rows = ["".join(draw.choice("0011") for _ in range(200)) for _ in range(3)]
    pattern = [0] * 81
    pattern[36], pattern[40], pattern[50] = 1, 1, -1  # Four to the left, here, and down right.
    found = built(sortie, project(rows, [rule(10, pattern, [1], flipX=True, breakOnMatch=False)]))
    assert found == [(10, 200 * y + x, flips, 1) for y in range(2) for x in range(200)
                     for flips, way in ((0, 1), (1, -1))
                     if 0 <= x - 4 * way < 200 and 0 <= x + way < 200
                     and rows[y][x - 4 * way] + rows[y][x] + rows[y + 1][x + way] == "110"]


@pytest.mark.parametrize("change, words", [
    ({"wobble": 1}, 'setting "wobble"'), ({"checker": "Diagonal"}, '"Diagonal"'),
    ({"tileMode": "Spray"}, '"Spray"'), ({"xModulo": 0}, "xModulo"), ({"size": 3}, "pattern"),
    ({"tileRandomXMin": 2}, "minimum"), ({"chance": "often"}, "chance")])
def test_an_unknown_rule_is_refused_by_name(sortie, change, words):
    world = sortie.write("w.ldtk", json.dumps(project(["1"], [{**rule(10, [1], [1]), **change}])))
    message = sortie("tiles", "build", world, *RULES, "--check", code=2).stderr
    assert 'rule 10 of layer "Grid"' in message and words in message
    checked = sortie("validate", world)
    assert "warning[unknown-rule]" in checked.stdout + checked.stderr


def test_flipped_tiles_of_an_older_version_are_not_stale(sortie):
    """Before 1.3.4 a flipped match chose the tile that an unflipped one would."""
    def world(pattern, **more):
        return project(["10" * 20], [rule(10, [0, 0, 0, *pattern, 0, 0, 0], range(1, 16), **more)])

    plain = json.loads(sortie("tiles", "build", sortie.write(
        "w.ldtk", json.dumps(world([1, -1, 0]))), *RULES).stdout)
    old = world([0, -1, 1], flipX=True)
    new = json.loads(sortie("tiles", "build", sortie.write("w.ldtk", json.dumps(old)),
                            *RULES).stdout)
    saved = new["levels"][0]["layerInstances"][0]["autoLayerTiles"]
    unflipped = plain["levels"][0]["layerInstances"][0]["autoLayerTiles"][-1]
    assert saved[-1]["f"] == 1 and saved[-1]["t"] != unflipped["t"]
    saved[-1] = {**unflipped, "f": 1}
    sortie.write("w.ldtk", json.dumps(new))
    assert "before 1.3.4" in sortie("tiles", "build", "w.ldtk", *RULES, "--check").stderr
    saved[-1]["t"] = 0
    sortie("tiles", "build", sortie.write("w.ldtk", json.dumps(new)), *RULES, "--check", code=1)


def without_grids(text):
    return re.sub(r'"intGridCsv": ?\[[^\]]*|"autoLayerTiles": ?\[(\s*\{[^}]*\},?)*\s*', "", text)


@pytest.mark.parametrize("form", ["saved", "crlf", "minified"])
def test_edits_equal_a_full_rebuild_and_keep_every_other_byte(sortie, form):
    text = (FIXTURES / "ldtk/world.ldtk").read_text()
    text = {"saved": text, "crlf": "\ufeff" + text.replace("\n", "\r\n"),
            "minified": json.dumps(json.loads(text), separators=(",", ":"))}[form]
    path = sortie.folder / "w.ldtk"
    path.write_bytes(text.encode())
    world = json.loads(text.lstrip("\ufeff"))
    layer = world["levels"][0]["layerInstances"][0]
    draw = random.Random(2)
    for _ in range(6):
        x, y, value = draw.randrange(18), draw.randrange(10), draw.randrange(3)
        sortie("tiles", "edit", "w.ldtk", *RULES, "--level", "Cave", "--in-place",
               *(["--tile", value, "--place"] if value else ["--erase"]), f"{x},{y}:{x + 1},{y}")
        layer["intGridCsv"][20 * y + x:20 * y + x + 2] = [value] * 2
    layer["autoLayerTiles"] = []
    whole = sortie("tiles", "build", sortie.write("x.ldtk", json.dumps(world)), *RULES).stdout
    edited = path.read_bytes().decode()
    assert json.loads(edited.lstrip("\ufeff")) == json.loads(whole)
    assert without_grids(edited) == without_grids(text) and edited != text
    assert edited.count("\r\n") in (0, edited.count("\n"))
    assert ("\n" in edited) == (form != "minified")


def test_separate_level_files(sortie):
    world = project(["10"], [rule(10, [1], [1])])
    sortie.write("w/Cave.ldtkl", json.dumps(world["levels"][0]))
    world["levels"] = [{"identifier": "Cave", "externalRelPath": "w/Cave.ldtkl",
                        "layerInstances": None}]
    text = json.dumps(world)
    sortie.write("w.ldtk", text)
    stale = sortie("validate", "--strict", "w.ldtk", code=1)
    assert re.search(r"Cave.ldtkl.*stale-visual", stale.stdout + stale.stderr)
    assert "1 missing" in sortie("tiles", "build", "w.ldtk", *RULES, "--check", code=1).stdout
    assert "--in-place" in sortie("tiles", "build", "w.ldtk", *RULES, "-o", "x.ldtk", code=2).stderr
    assert ".ldtk file" in sortie("tiles", "build", "w/Cave.ldtkl", *RULES, code=2).stderr
    sortie("tiles", "build", "w.ldtk", *RULES, "--in-place")
    sortie("validate", "--strict", "w.ldtk")
    assert sortie.read("w.ldtk") == text.encode()


@pytest.mark.parametrize("flags, words", [
    (["--place", "20,0"], "20 by 12"), (["--place", "3,3", "--tile", 9], "--tile 1 or 2"),
    (["--place", "3,3", "--seed", 1], "leave out")])
def test_a_wrong_edit_changes_nothing(sortie, flags, words):
    shutil.copy(FIXTURES / "ldtk/world.ldtk", sortie.folder)
    assert words in sortie("tiles", "edit", "world.ldtk", *RULES, "--in-place", *flags,
                           code=2).stderr
    assert sortie.read("world.ldtk") == (FIXTURES / "ldtk/world.ldtk").read_bytes()


def test_a_large_tile_stands_on_its_pivot(sortie):
    world = project(["0"], [])
    world["defs"]["layers"][0]["tilePivotY"] = 1
    world["defs"]["tilesets"][0]["tileGridSize"] = 16
    world["levels"][0]["layerInstances"][0].update(
        __tilesetDefUid=2, __tilesetRelPath="big.png", gridTiles=[{"px": [0, 0], "src": [0, 0]}])
    info = sortie("tiles", "info", sortie.write("w.ldtk", json.dumps(world)), "--json").stdout
    assert json.loads(info)["picture"] == {"min": [0, -8], "max": [16, 8]}
