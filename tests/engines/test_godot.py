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
from godot import engine, run_godot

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
def test_standing_still_is_hit_when_the_summary_says_until_no_life_is_left(game, sortie, keys,
                                                                           flags):
    summary = json.loads(sortie("sim", *BOSS, *flags, "--summary").stdout)
    flown = fly(game, sortie, [keys] * summary["ticks"])
    deaths = sorted(set(flown["hit_ticks"]))
    assert deaths[0] == summary["firstHitTick"] and flown["lives"] == 3 - len(deaths) >= 0
    assert all(later - earlier > 120 for earlier, later in zip(deaths, deaths[1:]))


def test_a_bomb_turns_bullets_into_points_and_wounds_the_boss(project, sortie):
    way_up = [["ui_up"]] * 20 + [[]] * 90
    calm, bombed = (fly(project, sortie, way_up + [keys] + [[]] * 39) for keys in ([], ["bomb"]))
    assert (calm["bombs"], bombed["bombs"], bombed["lives"]) == (3, 2, 3)
    assert bombed["drawn"] < calm["drawn"] / 2 and bombed["bonus"] > calm["bonus"]
    # The boss is 200 pixels away, and the blast grows by 6 in each of 40 ticks.
    assert calm["boss"]["durability"] - bombed["boss"]["durability"] == 7
    assert calm["bonus"] == 10 * calm["info"]["grazes"] > 0
    assert {"gun 1", "bomb"} <= set(bombed["sounds"])


def test_the_example_plays_a_named_stage_and_opens_it_again_when_it_changes(project, sortie):
    sortie.write("mine.json", {"kind": "gun", "shotTimeInterval": 99, "shotWays": 3})
    first, second, message, mended = results(
        project, HERE / "godot/designer.gd", f"--stage={sortie.folder}/mine.json",
        tolerate="mine.json:1:")[0]
    assert (first, second, mended) == (3, 5, 7) and "mine.json:1:" in message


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


def test_sprites_and_tails_are_drawn_where_and_as_the_table_says(project, sortie):
    colors = [(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)]
    atlas = Image.new("RGBA", (32, 16))
    for frame, color in enumerate(colors):  # Each has a white nose.
        atlas.paste("white", (8 + 8 * frame, 4, 16 + 8 * frame, 8))
        atlas.paste(color, (8 + 8 * frame, 4, 14 + 8 * frame, 8))
    atlas.save(sortie.folder / "atlas.png")
    sortie.write("art.json", {
        "kind": "stage", "enemies": [{"enemyId": 1}],
        "bullets": [{"bulletId": 1, "sprite": {"x": 8, "y": 4, "width": 8, "height": 4, "frames": 3,
                                               "frameTicks": 2, "drawnWidth": 16}}],
        "guns": [{"gunId": 1, "bulletId": 1, "bulletSpeedDefault": 20, "shotTimeInterval": 1},
                 {"gunId": 2, "bulletSpeedDefault": 10, "shotAngle": -90, "shotTimeInterval": 99,
                  "bulletTailTicks": 4, "bulletGravity": [0, 1]}],
        "queue": [{"tick": 0, "type": "spawn", "entryId": "a", "enemyId": 1, "x": 100, "y": 100},
                  *({"tick": 0, "type": "arm", "entryId": "a", "gunId": gun} for gun in (1, 2))]})
    results(project, HERE / "godot/sprites.gd", sortie.folder / "art.json",
            sortie.folder / "atlas.png", 9, sortie.folder / "shot.png", draws=True)
    at = Image.open(sortie.folder / "shot.png").getpixel
    for age in range(1, 9):
        y = 100 + 20 * age
        assert [at((101, y - 7)), at((98, y + 3))] == [colors[age // 2 % 3]] * 2
        assert at((100, y + 6)) == (255,) * 4 and at((100, y + 9))[3] == at((103, y))[3] == 0
    tail = [at((100 + 10 * age + 1, 100 + age * (age + 1) // 2))[3] for age in range(2, 10)]
    assert tail == [0, 0, 255, 255, 255, 255, 255, 0]


def test_a_recording_has_the_bullets_that_sim_has(sortie, tmp_path_factory, project):
    """This is also a clean checkout's first import, in a project that has only the add-on."""
    shutil.copytree(project / "addons/sortie", sortie.folder / "game/addons/sortie")
    shutil.copy(FIXTURES / "guns/starburst.json", sortie.folder / "game")
    sortie.write("game/project.godot", "config_version=5\n")
    sortie.write("game/main.tscn", """[gd_scene format=3]
[ext_resource type="Script" path="res://addons/sortie/stage_2d.gd" id="1"]
[node name="Main" type="Node2D"]
[node name="Stage" type="Node2D" parent="."]
position = Vector2(500, 0)
rotation = 1.5707964
script = ExtResource("1")
file = "res://starburst.json"
""")
    run_godot(tmp_path_factory.mktemp("home"), "--path", sortie.folder / "game", "--import",
              seconds=240)
    recorded = [row for row in csv.DictReader(sortie(
        "record", "game/main.tscn", "--ticks", 90, "--engine", engine(4)[0]).stdout.splitlines())
        if row["id"] != "Stage"]
    simulated = sortie.rows("game/starburst.json", "--ticks", 90)
    assert len(recorded) == len(simulated) > 1000
    assert len({(ours["id"], theirs["id"]) for ours, theirs in zip(recorded, simulated)}) == len(
        {row["id"] for row in recorded}) == len({row["id"] for row in simulated})
    assert {"Stage/gun#1", "Stage/gun child#1"} <= {row["id"] for row in recorded}
    for ours, theirs in zip(recorded, simulated):
        tick, x, y, rotation = (float(ours[name]) for name in ("tick", "x", "y", "rotation"))
        assert (tick, x, y, math.remainder(rotation - 90 - theirs["rotation"], 360)) == (
            pytest.approx((theirs["tick"], 500 - theirs["y"], theirs["x"], 0), abs=0.01))


def test_the_addon_asks_for_the_oldest_godot_that_has_its_functions(sortie):
    run_godot(sortie.folder, "--dump-gdextension-interface")
    since = dict(re.findall(r"@name (\w+)\s+\* @since (\S+)",
                            sortie.read("gdextension_interface.h").decode()))
    used = re.findall(r"  SORTIE_FIND\((\w+)\)",
                      (ROOT / "engines/godot/extension/engine.cpp").read_text())
    needed = max((since[name] for name in used), key=lambda version: int(version[2:]))
    assert f'minimum = "{needed}"' in (ROOT / "engines/godot/addon/sortie.gdextension").read_text()


def test_a_mistake_is_a_message_in_the_log(project):
    expected = ["the handle is null"] * 5 + [
        "res://data/none.json: error[io]", "res://data/bad.json:1:25: error[unknown-key]",
        "res://data: error[io]", 'no option "sead"', '"overrides" must be', "needs a MultiMesh",
        "needs an ImageTexture", 'key "centre"', "needs a center", "the role must", "a wall is",
        'no gun "9"',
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
