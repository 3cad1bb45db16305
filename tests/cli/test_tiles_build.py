"""`tiles build`, `edit` and `learn`, on JSON levels and bare grids."""
import json

import pytest
from PIL import Image

from driver import FIXTURES
from levels import (FIVE, STANDARD, H, T, V, autotiled, blobs, json_layers, json_level, masks,
                    plain)

SOLID = blobs(14, 12, left=-5, top=-4)


def built(sortie, level, *flags, command="build"):
    if isinstance(level, dict):
        level = sortie.write("level.json", level)
    return json_layers(sortie("tiles", command, level, *flags).stdout)


def tileset(sortie, *terrains, **more):
    return sortie.write("terrain.json", {"kind": "tileset", "terrains": terrains, **more})


def test_the_sample_has_every_mask():
    assert set(masks(SOLID).values()) == set(range(1, 16))


@pytest.mark.parametrize("offset", [-0.5, 0.5])
@pytest.mark.parametrize("layout, tiles", [("five", FIVE), ("standard", STANDARD)])
def test_every_mask_gets_its_tile(sortie, layout, tiles, offset):
    layers = built(sortie, json_level(physical=SOLID), "--layout", layout, "--offset", offset)
    assert layers == {"physical": SOLID, "visual": autotiled(SOLID, tiles, offset=offset)}


def test_five_alt_and_five_flags(sortie):
    level = json_level(physical=SOLID)
    assert built(sortie, level, "--layout", "five-alt")["visual"] == {
        at: (0, 0, *FIVE[mask]) for at, mask in masks(SOLID).items()}
    turned = {8: (0, 0), 2: (0, H), 4: (0, V), 1: (0, H | V), 6: (1, 0), 9: (1, H), 3: (2, 0),
              12: (2, H), 5: (2, T), 10: (2, T | V), 11: (3, 0), 14: (3, H), 7: (3, V),
              13: (3, H | V), 15: (4, 0)}
    assert built(sortie, level, "--layout", "five-flags")["visual"] == {
        at: (0, 0, *turned[mask]) for at, mask in masks(SOLID).items()}


@pytest.mark.parametrize("far", [30_000, 999_999_999])
def test_cells_far_apart_cost_nothing(sortie, far):
    solid = plain([(0, 0), (far, -far)])
    assert built(sortie, json_level(physical=solid))["visual"] == autotiled(solid)


def test_json_is_written_a_cell_a_line_and_keeps_other_keys(sortie):
    level = {"name": "洞窟", "spawn": [1.5, 2], **json_level(physical=plain([(1, 0), (0, 0)]))}
    level["physical"]["z"] = 3
    level["physical"]["cells"][0]["x-note"] = {"a": 1}
    text = sortie("tiles", "build", sortie.write("l.json", json.dumps(level))).stdout
    result = json.loads(text)
    assert list(result) == ["name", "spawn", "physical", "visual"]
    assert (result["name"], result["spawn"], result["physical"]["z"]) == ("洞窟", [1.5, 2], 3)
    cells = [json.loads(line.rstrip(",")) for line in text.splitlines() if '"pos"' in line]
    assert [cell["pos"] for cell in cells] == [[0, 0], [1, 0]] + [
        [x, y] for y in range(2) for x in range(3)]
    assert cells[1]["x-note"] == {"a": 1}


def test_godot_spellings_and_line_ends(sortie):
    text = ('\ufeff{"physical": {"cells": [\r\n{"pos": "(2, -3)", "source_id": 0.0, '
            '"atlas_coords": {"x": 1, "y": 0}}]}}\r\n')
    sortie("tiles", "build", sortie.write("l.json", text), "--in-place")
    data = sortie.read("l.json")
    assert data.startswith(b"\xef\xbb\xbf") and data.count(b"\n") == data.count(b"\r\n")
    assert json_layers(data) == {"physical": {(2, -3): (0, 1, 0, 0)},
                                 "visual": autotiled([(2, -3)])}


def test_a_level_that_is_right_is_not_rewritten(sortie):
    name = sortie.write("l.json", json_level(physical=SOLID, visual=autotiled(SOLID)))
    before = (sortie.folder / name).stat()
    sortie("tiles", "build", name, "--in-place")
    after = (sortie.folder / name).stat()
    assert (after.st_ino, after.st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    assert sortie("tiles", "build", name, "--check").stdout == ""


def test_check_lists_missing_extra_and_wrong_cells(sortie):
    visual = autotiled([(0, 0)])
    del visual[0, 0]
    visual[1, 1] = visual[7, 7] = (0, 4, 0, 0)
    name = sortie.write("l.json", json_level(physical=plain([(0, 0)]), visual=visual))
    before = sortie.read(name)
    assert sortie("tiles", "build", name, "--check", code=1).stdout.splitlines() == [
        'l.json: layer "visual" is stale: 1 missing, 1 extra, 1 wrong',
        "  missing (0, 0): expected source 0, atlas (0, 0)",
        "  wrong   (1, 1): expected source 0, atlas (0, 3); found source 0, atlas (4, 0)",
        "  extra   (7, 7): found source 0, atlas (4, 0)"]
    assert sortie.read(name) == before


@pytest.mark.parametrize("name, content", [
    ("l.json", json_level(physical=SOLID)), ("l.json", json_level(physical={})),
    ("l.txt", "##\n"), ("l.csv", "0,0\n")])
def test_check_fails_without_a_visual_layer(sortie, name, content):
    result = sortie("tiles", "build", sortie.write(name, content), "--check", code=1)
    assert "does not exist" in result.stdout


@pytest.mark.parametrize("flags, words", [
    (["--visual", "visaul"], 'layers are "physical" and "visual"'),
    (["--physical", "walls"], 'has no layer "walls"'),
    (["--visual", "PHYSICAL"], "both its physical and its visual"),
    (["--solid", "3"], "U,V"), (["--offset", "1"], "-0.5 or 0.5"), (["--in-place"], "--check")])
def test_check_does_not_pass_on_wrong_flags(sortie, flags, words):
    name = sortie.write("l.json", json_level(physical=SOLID, visual=autotiled(SOLID)))
    assert words in sortie("tiles", "build", name, "--check", *flags, code=2).stderr


def test_a_forgotten_layout_is_told_from_an_edit(sortie):
    visual = {**autotiled(SOLID, STANDARD), (50, 50): (0, 0, 0, 0)}
    name = sortie.write("l.json", json_level(physical=SOLID, visual=visual))
    assert "--layout" in sortie("tiles", "build", name, "--check", code=1).stdout
    assert "--layout" not in sortie("tiles", "build", name, "--check", "--layout", "standard",
                                    code=1).stdout
    assert "--layout" in sortie("tiles", "build", name, "--in-place").stderr


def test_solid_picks_cells_and_warns_when_it_picks_none(sortie):
    level = json_level(physical={(0, 0): (0, 0, 0, 0), (1, 0): (0, 1, 0, H), (2, 0): (0, 2, 0, 0)})
    assert built(sortie, level, "--solid", "1,0", "--solid", "2,0")["visual"] == autotiled(
        [(1, 0), (2, 0)])
    stderr = sortie("tiles", "build", "level.json", "--solid", "5,5").stderr
    assert "nothing-solid" in stderr and "0,0, 1,0 and 2,0" in stderr
    assert sortie("tiles", "build", "level.json").stderr == ""


def test_decoration_is_kept_or_reported(sortie):
    flower = (7, 5, 5, 0)
    visual = {**autotiled([(0, 0), (5, 5)], source=3), (9, 9): flower, (1, 1): flower}
    name = sortie.write("l.json", json_level(physical=plain([(0, 0)]), visual=visual))
    result = sortie("tiles", "build", name)
    assert json_layers(result.stdout)["visual"] == {**autotiled([(0, 0)], source=3), (9, 9): flower}
    assert "covered-tile" in result.stderr and "(1, 1)" in result.stderr


def test_a_layer_of_nothing_but_decoration_is_not_taken_for_terrain(sortie):
    level = json_level(physical=plain([(0, 0)]), visual={(9, 9): (7, 5, 5, 0)})
    assert "--source-id" in sortie("tiles", "build", sortie.write("l.json", level), code=2).stderr
    assert built(sortie, level, "--source-id", 1)["visual"][9, 9] == (7, 5, 5, 0)


def test_variants_follow_their_weights_and_stay_put(sortie):
    full = [{"atlas_coords": [4, 0], "weight": 9}, {"atlas_coords": [5, 0]},
            {"atlas_coords": [6, 0], "weight": 0}]
    flags = ["--tileset", tileset(sortie, {"tiles": {"15": full}})]
    level = json_level(physical=plain((x, y) for x in range(61) for y in range(61)))
    first = built(sortie, level, *flags)["visual"]
    columns = [tile[1] for tile in first.values()]
    assert 290 < columns.count(5) < 430 and 6 not in columns  # 3,600 draws at 0.1: 360 ± 4 sigma.
    assert built(sortie, level, *flags, "--seed", 1)["visual"] != first
    edited = built(sortie, level, *flags, "--erase", "9,9", command="edit")["visual"]
    assert {at for at in first if first[at] != edited[at]} == {(9, 9), (9, 10), (10, 9), (10, 10)}
    painted = {**first, (5, 5): (0, 6, 0, 0)}
    assert built(sortie, {**level, **json_level(visual=painted)}, *flags, "--seed", 1)[
        "visual"] == painted


def test_terrains_on_their_own_layers_and_on_a_shared_one(sortie):
    grid = sortie.write("l.csv", "1,2\n")
    apart = tileset(sortie, {"solid": 1, "visual": "grass"}, {"solid": [2], "visual": "sand"})
    layers = built(sortie, grid, "--tileset", apart)
    assert (layers["grass"], layers["sand"]) == (autotiled([(0, 0)]), autotiled([(1, 0)]))
    together = tileset(sortie, {"solid": 1, "source_id": 1}, {"solid": 2, "source_id": 2})
    assert built(sortie, grid, "--tileset", together)["visual"] == {
        **autotiled([(0, 0)], source=1), **autotiled([(1, 0)], source=2)}


def test_edits_apply_in_order_and_equal_a_rebuild(sortie):
    edits = sortie.write("e.csv", "Y;X;Action;x2;y2\n20;20;place;;\n0;1;ERASE;1;9\n")
    layers = built(sortie, json_level(physical=SOLID, visual=autotiled([(50, 50)])),
                   "--place", "3,2:-2,-1", "--erase", "0,0", "--edits", edits, "--place", "1,1",
                   "--erase", "-900000000,-900000000:900000000,-3", command="edit")
    solid = (set(SOLID) | {(x, y) for x in range(-2, 4) for y in range(-1, 3)}) - {(0, 0)}
    solid = (solid | {(20, 20)}) - {(1, y) for y in range(10)} | {(1, 1)}
    solid = {(x, y) for x, y in solid if y > -3}
    assert layers == {"physical": plain(solid), "visual": autotiled(solid)}


def test_place_uses_the_level_s_own_tile_and_keeps_what_is_solid(sortie):
    cells = {(0, 0): (2, 1, 0, 0), (1, 0): (2, 1, 0, 0), (2, 0): (2, 3, 3, 0)}
    level = json_level(physical=cells)
    assert built(sortie, level, "--place", "2,0:3,0", command="edit")["physical"] == {
        **cells, (3, 0): (2, 1, 0, 0)}
    assert built(sortie, level, "--place", "0,0", "--tile", "5,0", command="edit")[
        "physical"][0, 0] == (2, 5, 0, 0)


@pytest.mark.parametrize("flags, words", [
    (["--place", "0,0:4096,4095"], "16,777,216"), (["--place", "1.5,2"], "X,Y"), ([], "--place"),
    (["--place", "1000000000,0"], "cell-range")])
def test_bad_edits_are_refused(sortie, flags, words):
    name = sortie.write("l.json", json_level(physical={}))
    assert words in sortie("tiles", "edit", name, *flags, code=2).stderr


def test_a_misspelt_column_of_edits_is_an_error(sortie):
    sortie("init", "level", "-o", "l.json")
    sortie.write("e.csv", "action,x,y,x_2,y_2\nplace,20,20,25,25\n")
    assert "x_2" in sortie("tiles", "edit", "l.json", "--edits", "e.csv", code=2).stderr


def test_a_visual_layer_past_the_limit_is_refused(sortie):
    """Each cell that stands alone has four tiles."""
    name = sortie.write("l.txt", ("#." * 2048 + "\n\n") * 2048 + "#")
    stderr = sortie("tiles", "build", name, "-o", "m.tmx", code=2).stderr
    assert 'l.txt: error[limit]: layer "visual"' in stderr and "16,777,216" in stderr


def test_one_failure_among_several_files_changes_none(sortie):
    names = [sortie.write(f"{i}.json", json_level(physical=SOLID)) for i in range(3)]
    before = sortie.read(names[0])
    sortie.write(names[1], before[:-20])
    assert "1.json" in sortie("tiles", "build", *names, "--in-place", code=2).stderr
    assert sorted(path.name for path in sortie.folder.iterdir()) == names
    assert sortie.read(names[0]) == sortie.read(names[2]) == before
    sortie("tiles", "build", names[0], names[2], "--in-place")
    sortie("tiles", "build", names[0], names[2], "--check")


@pytest.mark.parametrize("name, content", [
    ("l.txt", "#.\n\n #\n"), ("l.txt", "\ufeff#\r\n..\r\n.#"), ("l.csv", "1,0\n,\n-1,7\n"),
    ("l.txt", "#\r\r\n..\r\r\n.#"),
    ("l.csv", "\ufeff3;\r\n0\r\n0;1.0\r\n\r\n")])
def test_bare_grids(sortie, name, content):
    assert set(built(sortie, sortie.write(name, content))["physical"]) == {(0, 0), (1, 2)}


def test_standard_input_is_told_by_its_content(sortie):
    for text in ["#.#\n", "1,0,1\n", json.dumps(json_level(physical=plain([(0, 0), (2, 0)])))]:
        layers = json_layers(sortie("tiles", "build", "-", stdin=text).stdout)
        assert layers["visual"] == autotiled([(0, 0), (2, 0)])


@pytest.mark.parametrize("ground, ink", [("white", "black"), ((0, 0, 0, 0), "white")])
def test_png_mask(sortie, ground, ink):
    image = Image.new("RGBA", (2, 1), ground)
    image.paste(ink, (1, 0, 2, 1))
    image.save(sortie.folder / "m.png")
    assert set(built(sortie, "m.png")["physical"]) == {(1, 0)}
    assert set(built(sortie, "m.png", "--invert")["physical"]) == {(0, 0)}


@pytest.mark.parametrize("name, content, flags, words", [
    ("l.txt", "##\n#Ｘ\n", [], "l.txt:2:2"), ("l.csv", "x,y\n1,2\n", [], "no header"),
    ("l.csv", "1,1\n\n1,1\n", [], "l.csv:2:1"), ("l.csv", "1,1\r\r\n1,1\r\r\n", [], "blank line"),
    ("l.csv", "", [], "is empty"), ("l.txt", "\ufeff", [], "is empty"),
    ("l.csv", "1,0.5\n", [], "l.csv:1:3"), ("l.txt", "#", ["--in-place"], "does not write"),
    ("l.txt", "#", ["-o", "o.csv"], "cannot start"), ("l.txt", "#", ["-o", "o.tscn"], "--into"),
    ("l.txt", "#", ["-o", "o.jsn"], "extension"), ("l.bin", "hello", [], "not a level"),
    ("l.json", json_level(physical=SOLID), ["-o", "l.json"], "overwrite an input"),
    ("l.json", {"kind": "gun"}, [], "not a level")])
def test_refusals_leave_everything_as_it_was(sortie, name, content, flags, words):
    before = sortie.read(sortie.write(name, content))
    assert words in sortie("tiles", "build", name, *flags, code=2).stderr
    assert [path.name for path in sortie.folder.iterdir()] == [name] and sortie.read(name) == before


@pytest.mark.parametrize("layout, offset", [
    ("five", 0.5), ("five-alt", -0.5), ("five-flags", 0.5), ("standard", -0.5), ("blob47", -0.5),
    ("edge16", -0.5)])
def test_learn_knows_each_layout(sortie, layout, offset):
    name = sortie.write("l.json", json_level(physical=SOLID))
    sortie("tiles", "build", name, "--in-place", "--layout", layout, "--offset", offset,
           "--source-id", 4)
    sortie("tiles", "learn", name, "-o", "t.json")
    learnt = json.loads(sortie.read("t.json"))
    terrain = learnt["terrains"][0]
    assert (learnt["offset"], terrain["layout"], terrain["source_id"]) == (offset, layout, 4)
    sortie("validate", "--strict", name, "t.json")
    sortie("tiles", "build", name, "--tileset", "t.json", "--check")


def test_a_mask_that_was_never_seen_is_never_guessed(sortie):
    own = {mask: (mask, 9) for mask in range(1, 16)}
    name = sortie.write("l.json", json_level(physical=plain([(0, 0)]),
                                             visual=autotiled([(0, 0)], own)))
    stderr = sortie("tiles", "learn", name, "-o", "t.json").stderr
    assert "[unseen-mask]: masks never seen: 3, 5, 6, 7, 9, 10, 11, 12, 13, 14, 15" in stderr
    assert "mask 10 at (1, 0)" in sortie("tiles", "edit", name, "--tileset", "t.json", "--place",
                                         "1,0", code=2).stderr


def test_learn_refuses_layers_that_do_not_belong_together(sortie):
    name = sortie.write("l.json", json_level(physical=SOLID, visual=autotiled([(40, 40)])))
    assert "does not follow" in sortie("tiles", "learn", name, code=2).stderr


def test_the_fixtures_are_up_to_date(sortie):
    levels = FIXTURES / "levels"
    sortie("tiles", "build", levels / "room.json", "--check")
    sortie("tiles", "build", levels / "island.tscn", levels / "island.tmx", "--check",
           "--tileset", levels / "terrain.json")
    sortie("diff", levels / "island.tscn", levels / "island.tmx")
    cave = ["--solid", "1,0", "--layout", "standard"]
    sortie("tiles", "build", levels / "cave.tmj", *cave, "--check")
    sortie("tiles", "build", levels / "cave.ldtk", *cave, "-o", "cave.json")
    sortie("diff", levels / "cave.tmj", "cave.json")
