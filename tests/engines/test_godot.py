"""The add-on and its example, inside Godot 4."""

import csv
import filecmp
import json
import math
import os
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

from driver import BUILD, FIXTURES, ROOT
from godot import run_godot

HERE = Path(__file__).parent
EXAMPLE = ROOT / "examples/godot_game"
BOSS = [EXAMPLE / "data/oracle/stage.json", "--difficulty", "normal"]
SAMPLES = [*sorted(ROOT.glob("tests/frozen/v*/godot")), *ROOT.glob("tests/next_release/godot")]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """The example with the add-on, and with the fixtures and a bad file among its data."""
    if not (BUILD / "addons/sortie").is_dir() or "SORTIE_SANITIZED" in os.environ:
        pytest.skip("this build has no add-on that Godot can load")
    folder = tmp_path_factory.mktemp("godot") / "game"
    shutil.copytree(EXAMPLE, folder, ignore=shutil.ignore_patterns("addons", ".godot"))
    shutil.copytree(BUILD / "addons", folder / "addons")
    shutil.copytree(FIXTURES, folder / "data", dirs_exist_ok=True,
                    ignore=shutil.ignore_patterns("golden", "cave", "game", "project.godot"))
    # These two are projects of their own, whose `res://` must become this one's.
    for name in ("cave", "game"):
        shutil.copytree(FIXTURES / name, folder / "data" / name,
                        ignore=shutil.ignore_patterns("project.godot", "golden"))
        for path in (folder / "data" / name).rglob("*"):
            if path.suffix in (".json", ".tscn", ".tres"):
                path.write_text(path.read_text().replace("res://", f"res://data/{name}/"))
    (folder / "data/bad.json").write_text('{"agents": [{"id": "a", "raduis": 3}]}')
    (folder / ".godot").mkdir()
    (folder / ".godot/extension_list.cfg").write_text("res://addons/sortie/sortie.gdextension\n")
    # The editor is slow to start, so one run imports, exports, and opens a bad file in a plugin.
    shutil.copytree(HERE / "godot/probe", folder / "addons/probe")
    settings = folder / "project.godot"
    settings.write_text(settings.read_text().replace(
        'plugin.cfg")', 'plugin.cfg", "res://addons/probe/plugin.cfg")'))
    shutil.copytree(folder / "addons/sortie/bin", folder.parent / "export/addons/sortie/bin")
    (folder.parent / "editor.log").write_text(run_godot(
        folder, "--export-pack", "Linux", folder.parent / "export/game.pck",
        tolerate="bad.json:1:25", seconds=240))
    return folder


@pytest.fixture(scope="module")
def pack(project):
    """A folder with only the exported pack, and the library beside it."""
    return project.parent / "export"


@pytest.fixture(params=["project", "pack"])
def game(request):
    return request.getfixturevalue(request.param)


def results(folder, script, *args, **options):
    packed = ["--main-pack", "game.pck"] if (folder / "game.pck").exists() else []
    printed = run_godot(folder, *packed, "--fixed-fps", 60, "--disable-render-loop", "-s", script,
                        "--", *args, **options)
    return [json.loads(line) for line in re.findall(r"^result (.*)", printed, re.M)]


def fly(folder, sortie, keys, picture=None):
    sortie.write("job.json", {"keys": keys, **({"picture": str(picture)} if picture else {})})
    return results(folder, HERE / "godot/pilot.gd", sortie.folder / "job.json",
                   draws=bool(picture))[0]


def keys_of(witness):
    """The keys that a person would hold to go that way."""
    path = [(float(row["x"]), float(row["y"])) for row in csv.DictReader(witness.splitlines())]
    for (x, y), (to_x, to_y) in zip(path, path[1:]):
        yield next(
            [key for key, held in (("ui_left", right < 0), ("ui_right", right > 0),
                                   ("ui_up", down < 0), ("ui_down", down > 0),
                                   ("focus", speed == 2)) if held]
            for speed in (4, 2) for right in (0, -1, 1) for down in (0, -1, 1)
            for step in [speed * math.sqrt(0.5) if right and down else speed]
            if (min(max(x + right * step, 0), 384), min(max(y + down * step, 0), 448))
            == (to_x, to_y))


def test_every_fixture_ends_on_the_hash_that_sim_prints(game, hashes):
    found = results(game, HERE / "godot/hashes.gd", *(f"res://data/{path}" for path in hashes))
    assert dict(zip(hashes, found)) == hashes


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.parent.name)
def test_a_sample_runs(project, sample):
    assert results(project, sample / "uses.gd") == [True]


def test_the_examples_boss_is_the_fixture_and_its_data_are_sound(sortie):
    compared = filecmp.dircmp(EXAMPLE / "data/oracle", FIXTURES / "stages/oracle")
    assert compared.same_files == compared.left_list == compared.right_list
    sortie("validate", "--strict", "--run", *(EXAMPLE / "data").glob("*.json"))


def test_the_keys_of_a_witness_are_never_hit(game, sortie):
    sortie("dodge", *BOSS, "--witness", "path.csv")
    flown = fly(game, sortie, list(keys_of(sortie.read("path.csv").decode())))
    assert flown["hit_ticks"] == []
    assert flown["hash"] == sortie("sim", *BOSS, "--player-track", "path.csv", "--hold-fire",
                                   "--hash").stdout.strip()
    assert flown["phases"] == ["bloom", "constellation", "hall of mirrors", "last word"]
    assert flown["enemies"] == {"oracle": "res://oracle.tscn",
                                **{f"acolyte{i}": "res://acolyte.tscn" for i in range(4)}}


@pytest.mark.parametrize("keys, flags", [([], ["--hold-fire"]), (["fire"], [])])
def test_standing_still_is_hit_when_the_summary_says(game, sortie, keys, flags):
    summary = json.loads(sortie("sim", *BOSS, *flags, "--summary").stdout)
    hit_ticks = fly(game, sortie, [keys] * summary["ticks"])["hit_ticks"]
    assert (hit_ticks[0], len(hit_ticks)) == (summary["firstHitTick"], summary["hits"])


def test_dug_ground_is_what_tiles_build_draws_and_wingmen_follow(project, sortie):
    before = fly(project, sortie, [[]])
    flown = fly(project, sortie, [["ui_up", "dig"]] * 50 + [["ui_right", "build"]] * 24 + [[]] * 90)
    was, now = ({(x, y) for x, y, *_ in each["physical"]} for each in (before, flown))
    assert was - now == {(8, y) for y in range(11, 16)}
    assert now - was == {(x, 8) for x in range(8, 12)}
    sortie.write("level.json", {"physical": {"cells": [
        {"pos": [x, y], "source_id": 0, "atlas_coords": atlas}
        for x, y, *atlas in flown["physical"]]}})
    sortie("tiles", "build", "level.json", "--tileset", EXAMPLE / "data/ground.json",
           "-o", "o.json")
    assert sorted(flown["visual"]) == sorted(
        cell["pos"] + cell["atlas_coords"]
        for cell in json.loads(sortie.read("o.json"))["visual"]["cells"])
    assert flown["ship"] == [288, 200]
    assert sorted([round(x) - 288, round(y) - 200] for x, y in flown["wingmen"]) == [
        [-32, 32], [-16, 16], [16, 16], [32, 32]]


def test_each_bullet_is_on_screen_where_the_trace_has_it(project, sortie):
    flown = fly(project, sortie, [[]] * 150, sortie.folder / "shot.png")
    rows = [row for row in csv.DictReader(sortie(
        "sim", *BOSS, "--hold-fire", "--ticks", 150, "--columns", "tick,kind,x,y").stdout.split())
        if row["tick"] == "150" and row["kind"] == "bullet"]
    picture = Image.open(sortie.folder / "shot.png").convert("RGB")
    zoom = picture.width / 384
    places = [(float(row["x"]) * zoom, float(row["y"]) * zoom) for row in rows]
    reds = [picture.getpixel(at)[0] for at in places
            if 0 <= at[0] < picture.width and 40 * zoom <= at[1] < 430 * zoom]
    assert flown["drawn"] == len(rows) and len(reds) > 50 and min(reds) > 240


def test_a_mistake_is_a_message_in_the_log(project):
    expected = ["the handle is null"] * 5 + [
        "res://data/none.json: error[io]", "res://data/bad.json:1:25: error[unknown-key]",
        "res://data: error[io]", 'no option "sead"', '"overrides" must be', "needs a MultiMesh",
        "raduis", "raduis", "needs a physical layer"]
    messages = results(project, HERE / "godot/mistakes.gd", tolerate=r"error\[|needs a physical")[0]
    assert len(messages) == len(expected)
    assert [text for text, part in zip(messages, expected) if part not in text] == []
    with pytest.raises(AssertionError, match=r"ERROR: res://data/bad.json:1:25"):
        results(project, HERE / "godot/mistakes.gd")


def test_the_editor_lives_through_a_bad_file(project):
    assert "opened: false" in (project.parent / "editor.log").read_text()


def test_the_manuals_first_lines_put_bullets_on_screen(project, sortie):
    script = re.search(r"```gdscript\n(.*?)```", (ROOT / "docs/godot.md").read_text(), re.S)[1]
    sortie("init", "gun", "-o", project / "data/gun.json")
    (project / "first.gd").write_text(script)
    sortie.write("run.gd", """extends SceneTree
var node: Node = load("res://first.gd").new()
func _initialize(): root.add_child(node)
func _process(_delta):
\tif node.get_child(0).world.tick() < 30: return false
\tprint("result ", node.get_child(0).bullets.multimesh.visible_instance_count)
\treturn true
""")
    trace = sortie("sim", project / "data/gun.json", "--ticks", 30).stdout
    assert results(project, sortie.folder / "run.gd") == [trace.count("\n30,")] != [0]
