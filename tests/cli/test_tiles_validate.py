"""`validate` on levels and tilesets."""
import json

import pytest

from driver import FIXTURES
from levels import STANDARD, autotiled, blobs, json_level, layer_node, plain, scene

SOLID = blobs(9, 9)


@pytest.mark.parametrize("cell, code", [
    ('{"pos": [0, 0]}', "duplicate-cell"), ('{"pos": [1000000001, 0]}', "cell-range"),
    ('{"pos": [1, 0], "atlas_coords": [-1, 0]}', "cell-range"), ('{"pos": [0.5, 0]}', "wrong-type"),
    ('{"pso": [1, 0]}', "unknown-key"), ('{"alt": 0}', "missing-key"),
    ('{"pos": [1, 0], "source_id": -1}', "out-of-range")])
def test_one_mistake_in_a_cell(sortie, cell, code):
    name = sortie.write("l.json", '{"visual": {"cells": []}, "physical": {"cells": [\n'
                                  f'{{"pos": [0, 0]}},\n{cell}]}}}}')
    assert [(found["code"], found["line"]) for found in sortie.diagnostics(name)] == [(code, 3)]
    sortie("tiles", "build", name, code=2)


@pytest.mark.parametrize("key, slip", [("physical", "phisical"), ("visual", "visaul"),
                                       ("visual", "Visual"), ("cells", "cell")])
def test_a_misspelt_key_is_not_taken_for_the_game_s_own(sortie, key, slip):
    text = json.dumps(json_level(physical=SOLID, visual=autotiled(SOLID)))
    assert sortie.codes(sortie.write("l.json", text.replace(key, slip, 1))) == ["unknown-key"]


OWN = {mask: (mask, 7) for mask in range(1, 16)}
BLOCK = plain((x, y) for x in range(3) for y in range(3))
HOLED = {at: tile for at, tile in BLOCK.items() if at != (1, 1)}


@pytest.mark.parametrize("physical, visual, stale", [
    (SOLID, autotiled(SOLID), False), (SOLID, autotiled(SOLID, STANDARD, 2, 0.5), False),
    (SOLID, autotiled(SOLID, OWN), False), ({}, {}, False),
    (SOLID, {**autotiled(SOLID), (50, 50): (3, 0, 0, 0)}, False),
    ({**SOLID, (20, 20): (0, 1, 0, 0)}, autotiled(SOLID), False),
    (SOLID, {}, True), ({**SOLID, **plain([(20, 20)])}, autotiled(SOLID), True),
    (SOLID, {**autotiled(SOLID), (50, 50): (0, 4, 0, 0)}, True), (HOLED, autotiled(BLOCK), True),
    (HOLED, autotiled(BLOCK, OWN), True), (SOLID, {**autotiled(SOLID), (0, 0): (0, 4, 0, 0)}, True),
], ids=range(12))
def test_a_stale_visual_layer_is_a_warning(sortie, physical, visual, stale):
    sortie.write("l.json", json_level(physical=physical, visual=visual))
    sortie.write("l.tscn", scene(layer_node("Physical", physical), layer_node("Visual", visual)))
    assert sortie.codes(".") == ["stale-visual"] * 2 * stale
    sortie("validate", ".")


def test_ordinary_files_are_passed_over(sortie):
    others = {"menu.tscn": scene(), "notes.txt": "# Notes\nhello\n", "text.csv": "key,en\na,b\n",
              "dates.csv": "2026-01-02,3\n", "empty.txt": "", "latin.txt": b"caf\xe9",
              "hero.png": (FIXTURES / "levels/atlas.png").read_bytes(),
              "damage.json": {"physical": 10, "magic": 3},
              "tiled.json": {"terrains": [{"name": "grass", "tile": 1}]}}
    for name, content in others.items():
        sortie.write(name, content)
    sortie.write("cave.txt", "##.\n")
    result = sortie("validate", "--strict", ".")
    assert all(name in result.stdout + result.stderr for name in ["menu.tscn", "damage.json"])


@pytest.mark.parametrize("terrain, code", [
    ({"tiles": {"16": [{"atlas_coords": [0, 0]}]}}, "unknown-mask"),
    ({"tiles": {"0": [{"atlas_coords": [0, 0]}]}}, "unknown-mask"),
    ({"layout": "blob47", "tiles": {"2": [{"atlas_coords": [0, 0]}]}}, "unknown-mask"),
    ({"tiles": {"1": [{"atlas_coords": [0, 0], "weight": 0}]}}, "unknown-mask"),
    ({"layout": "blob", "tiles": {"255": [{"atlas_coords": [0, 0]}]}}, "invalid-value"),
    ({"visual": "Physical"}, "unknown-layer"), ({"solid": "grass"}, "invalid-value"),
    ({"layout": "BLOB_47", "tiles": {"0": [{"atlas_coords": [0, 0]}]}}, None)])
def test_tileset_mistakes(sortie, terrain, code):
    name = sortie.write("t.json", {"kind": "tileset", "terrains": [terrain]})
    assert sortie.codes(name) == ([code] if code else [])
    sortie("tiles", "build", sortie.write("l.txt", "#"), "--tileset", name, code=2 if code else 0)


def test_the_loaders_use_the_schemas_defaults(sortie):
    def defaults(node):
        return {key: field["default"] for key, field in node["properties"].items()
                if "default" in field}
    sets, levels = (json.loads(sortie("schema", kind).stdout) for kind in ["tileset", "level"])

    def result(spell_out):
        def fill(node, **given):
            return {**(defaults(node) if spell_out else {}), **given}
        variants = [fill(sets["definitions"]["variant"], atlas_coords=[5, 5]),
                    {"atlas_coords": [6, 6], "weight": 2}]
        sortie.write("t.json", fill(sets, terrains=[
            fill(sets["definitions"]["terrain"], tiles={"15": variants})]))
        sortie.write("l.json", {"physical": {"cells": [
            fill(levels["definitions"]["cell"], pos=at) for at in SOLID]}})
        return sortie("tiles", "build", "l.json", "--tileset", "t.json").stdout
    assert result(True) == result(False)
