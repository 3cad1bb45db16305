"""`sortie explore`, against the real Godot 4."""
import json
import re
import shlex
import shutil
import signal
import subprocess
import time

import pytest

from driver import FIXTURES, PROGRAM, Sortie, contents
from godot import engine, run_godot


class Game(Sortie):
    def __call__(self, *args, **more):
        return super().__call__(*args, env={"SORTIE_GODOT": engine(4)[0]}, **more)

    def files(self, name):
        return contents(self.folder / name)

    def replay(self, line, *flags, code=0):
        return self(*shlex.split(line.split("sortie ", 1)[1]), *flags, code=code)


@pytest.fixture(scope="module")
def quest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("explore") / "quest"
    shutil.copytree(FIXTURES / "quest", folder)
    return Game(folder)


@pytest.fixture(scope="module")
def explored(quest):
    return quest("explore", ".", "-o", "checks", "--effort", 25, "--plot", "../paths.png").stdout


def test_it_leaves_a_suite_that_passes_and_guards(quest, explored):
    assert re.search(r"^scenes: \d of 5 reached.*^coverage: \d+ of \d+ lines ran.*added to "
                     r"checks/sortie.suite.json, and 0 faults found\n\Z", explored, re.S | re.M)
    assert {".gdignore", "golden/FORMAT"} <= quest.files("checks").keys()
    assert quest.read("../paths.png").startswith(b"\x89PNG")
    assert quest("test", "checks/sortie.suite.json").stderr == ""
    script = quest.read("room.gd")
    quest.write("room.gd", script.replace(b"+= 1", b"+= 2"))
    report = quest("test", "checks/sortie.suite.json", code=None).stdout
    quest.write("room.gd", script)
    assert "keys is 2 at tick" in report


def test_one_thread_gives_the_same_files(quest, explored):
    quest("explore", ".", "-o", "alone", "--effort", 25, "--threads", 1)
    assert quest.files("alone") == quest.files("checks")


def test_a_second_run_replaces_nothing_and_adds_only_what_is_new(quest, explored):
    shutil.copytree(quest.folder / "checks", quest.folder / "again")
    suite = json.loads(quest.read("again/sortie.suite.json"))
    kept = suite["cases"].pop()
    text = json.dumps({**suite, "cases": [kept], "comment": "Ours."}, indent=3)
    quest.write("again/sortie.suite.json", text)
    before = quest.files("again")
    quest("explore", ".", "-o", "again", "--effort", 25)
    after = quest.files("again")
    grown = after.pop("sortie.suite.json").decode()
    assert all(after[name] == old for name, old in before.items() if name != "sortie.suite.json")
    start, end = text.split("\n   ],")
    assert grown.startswith(start) and grown.endswith(end) and json.loads(grown)["cases"][1:]
    assert "0 cases added" in quest("explore", ".", "-o", "checks", "--effort", 1).stdout


def test_reach_finds_the_last_scene_unless_the_door_is_walled_off(quest):
    found = quest("explore", ".", "-o", "way", "--reach", "ending.tscn").stdout.splitlines()[-1]
    assert ",scene,res://ending.tscn," in quest.replay(found, "--events", "-").stdout
    hall = quest.read("hall.tscn")
    quest.write("hall.tscn", hall.replace(b"340, 120, 356, 120", b"340, 0, 356, 0"))
    result = quest("explore", ".", "-o", "way", "--reach", "ending.tscn", "--effort", 30, code=None)
    quest.write("hall.tscn", hall)
    assert result.returncode == 3 and "never reached: garden.tscn" in result.stdout


def test_it_refuses_a_folder_of_the_games_own(quest):
    assert "part of the game" in quest("explore", ".", "-o", ".", code=2).stderr
    assert "there is no scene" in quest(
        "explore", ".", "-o", "way", "--reach", "endng.tscn", code=2).stderr


# The ground has a hole from x = 200 to 260, and a jump beyond x = 400 calls a method of null.
CLIFF = """extends CharacterBody2D
var lamp
func _ready():
    var ground := StaticBody2D.new()
    for box in [Rect2(-8, -8, 16, 16), Rect2(-60, 20, 260, 40), Rect2(260, 20, 400, 40),
            Rect2(-80, -400, 40, 460), Rect2(640, -400, 40, 460)]:
        var shape := CollisionShape2D.new()
        shape.shape = RectangleShape2D.new()
        shape.shape.size = box.size
        shape.position = box.get_center()
        (self if box.size.x == 16 else ground).add_child(shape)
    add_sibling.call_deferred(ground)
    FileAccess.open("res://scribble.txt", FileAccess.WRITE).store_line("Hello")
    if IP.get_local_addresses():
        push_error("there is a network")
func _physics_process(delta):
    velocity = Vector2(Input.get_axis("ui_left", "ui_right") * 200, velocity.y + 900 * delta)
    if is_on_floor() and Input.is_action_just_pressed("ui_accept"):
        velocity.y = -350
        if position.x > 400:
            lamp.light()
    move_and_slide()
    moved.emit()
signal moved(how_far)
"""


@pytest.fixture
def cliff(tmp_path):
    game = Game(tmp_path)
    shutil.copy(FIXTURES / "quest/project.godot", tmp_path)
    game.write("cliff.gd", CLIFF)
    game.write("cliff.tscn", '[gd_scene format=3]\n[ext_resource type="Script" '
               'path="res://cliff.gd" id="1"]\n[node name="Cliff" type="Node2D"]\n'
               '[node name="Player" type="CharacterBody2D" parent="."]\n'
               'script = ExtResource("1")\n')
    return game


def test_it_reports_each_fault_with_an_input_that_replays(cliff):
    report = cliff("explore", "cliff.tscn", "-o", "edge", "--effort", 40, code=1).stderr
    assert "moved" not in report, "a signal with too few arguments harms no one"
    assert not (cliff.folder / "scribble.txt").exists()
    assert ("there is a network" in report) <= ("cannot keep the game off the network" in report)
    error = re.search(r"^cliff.gd:21: error\[game-fault\].*'light'.*\n(.*)", report, re.M)
    assert "cliff.gd:21" in cliff.replay(error[1], code=2).stderr
    fall = re.search(r"falls out of the world for good, from \((\d+), .*\n(.*)", report)
    last = cliff.replay(fall[2], "--columns", "y").stdout.split()[-1]
    assert 100 < int(fall[1]) < 400 and float(last) > 5000


def test_ctrl_c_leaves_no_process_and_no_files(quest):
    command = [PROGRAM, "explore", ".", "-o", "cut", "--engine", engine(4)[0],
               "--env", f"MARK={quest.folder}"]

    def engines():
        search = 'grep -lsF "MARK=$0" /proc/[0-9]*/environ'
        return subprocess.run(["sh", "-c", search, quest.folder], capture_output=True).stdout

    with subprocess.Popen(command, cwd=quest.folder, stderr=subprocess.DEVNULL) as search:
        while not engines():
            assert search.poll() is None
            time.sleep(0.05)
        search.send_signal(signal.SIGINT)
        assert search.wait(10) == -signal.SIGINT
    assert engines() == b"" and not (quest.folder / "cut").exists()


def test_a_binary_scene_is_explored_and_plotted(tmp_path):
    game = Game(tmp_path)
    game.write("project.godot", 'config_version=5\n[application]\nrun/main_scene="res://a.scn"\n')
    game.write("player.gd", "extends Node2D\nfunc _physics_process(_delta):\n"
                            '\tposition.x += Input.get_axis("ui_left", "ui_right")\n')
    game.write("a.tscn", '[gd_scene format=3]\n'
                         '[ext_resource type="Script" path="res://player.gd" id="1"]\n'
                         '[node name="A" type="Node2D"]\n'
                         '[node name="Player" type="Node2D" parent="."]\n'
                         'script = ExtResource("1")\n')
    game.write("save.gd", "extends SceneTree\nfunc _init():\n"
                          '\tResourceSaver.save(load("res://a.tscn"), "res://a.scn")\n\tquit()\n')
    run_godot(tmp_path, "--path", ".", "-s", "save.gd")
    for name in ("a.tscn", "save.gd"):
        (tmp_path / name).unlink()
    game("explore", ".", "-o", "checks", "--effort", 4, "--plot", "checks/paths.png")
    assert game.read("checks/paths.png").startswith(b"\x89PNG")
