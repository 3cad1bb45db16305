"""The values, signals and errors of a real Godot game."""
import csv
import io
import shutil

import pytest

from driver import FIXTURES, Sortie
from godot import engine

SUITE = {"cases": [{"files": "../vault.tscn", "run": "record",
                    "args": ["--ticks", "120", "--input", "cross.csv"]}]}


def copy_game(folder):
    shutil.copytree(FIXTURES / "game", folder, dirs_exist_ok=True,
                    ignore=shutil.ignore_patterns(".godot", "*.uid", "golden"))
    return Sortie(folder)


def suite(game, *flags, code):
    return game("test", "checks/sortie.suite.json", *flags, code=code,
                env={"SORTIE_GODOT": engine(4)[0]})


@pytest.fixture(scope="module")
def vault(tmp_path_factory):
    game = copy_game(tmp_path_factory.mktemp("vault"))
    game.write("checks/sortie.suite.json", SUITE)
    suite(game, "--update", code=0)
    return game


@pytest.fixture
def edit(vault):
    originals = {}

    def edit(name, old, new):
        text = vault.read(name)
        originals.setdefault(name, text)
        assert old.encode() in text
        vault.write(name, text.replace(old.encode(), new.encode()))

    yield edit
    for name, text in originals.items():
        vault.write(name, text)


# The player starts at x = 60 and moves 2 px a tick. It overlaps the coin from x = 106, at tick 23,
# and the spikes from x = 186, at tick 63. The engine tells of an overlap one tick later.
@pytest.mark.parametrize("name, old, new, words", [
    ("vault.gd", "-= 20", "-= 10",
     'vault.tscn:12: node "Player" health is 90 at tick 64, and was 80'),
    ("vault.gd", "+= 10", "+= 15", 'node "Vault" score is 15 at tick 24, and was 10'),
    ("vault.tscn", '[connection signal="timeout"', '; [connection signal="timeout"',
     'Lock signal "timeout" is missing at tick 91'),
    ("vault.tscn", "wait_time = 1.5", "wait_time = 9.0",
     'node "Lock" wait_time is 9 at tick 0, and was 1.5'),
    ("vault.gd", '"Score: %d"', '"Gold: %d"',
     'node "Score" text is "Gold: 10" at tick 24, and was "Score: 10"'),
    ("vault.gd", "opened.emit()", 'opened.emit()\n\tget_node("Door")',
     'error "Node not found: "Door" (relative to "/root/Vault"). (res://vault.gd)" '
     'is new at tick 91')])
def test_a_change_that_moves_nothing_fails_a_plain_case(vault, edit, name, old, new, words):
    edit(name, old, new)
    assert words in suite(vault, code=1).stdout


def test_a_comment_or_another_layout_fails_nothing(vault, edit):
    edit("vault.gd", "var score := 0\n", "")
    edit("vault.gd", "func _on_lock", "var score: int = 0  # get: the points\n\n\nfunc _on_lock")
    edit("vault.gd", "\t", "    ")
    edit("vault.gd", "\n", "\r\n")
    suite(vault, code=0)


def test_a_scene_with_no_rows_is_guarded_by_its_events(vault, edit):
    vault.write("sign.tscn", '[gd_scene format=3]\n[node name="Sign" type="Label"]\ntext = "Hi"\n')
    command = ["test", vault.write("signs/suite.json", {"cases": [
        {"files": "../sign.tscn", "run": "record", "args": ["--ticks", "2"]}]})]
    vault.write("signs/.gdignore", "")
    env = {"SORTIE_GODOT": engine(4)[0]}
    vault(*command, "--update", env=env)
    vault(*command, env=env)
    edit("sign.tscn", "Hi", "Bye")
    assert 'text is "Bye" at tick 0, and was "Hi"' in vault(*command, env=env, code=1).stdout


def test_expect_judges_the_fresh_run(vault, edit):
    command = ["record", "vault.tscn", "--ticks", 120, "--input", "checks/cross.csv", "--engine",
               engine(4)[0], "--expect", "checks/vault.rules.json", "--columns", "tick,id,health"]
    edit("vault.gd", "-= 20", "-= 100")
    edit("vault.gd", "opened.emit()", "pass")
    result = vault(*command, code=1)
    assert {"63,Player,100", "64,Player,0"} <= set(result.stdout.splitlines())
    assert 'at tick 64, "Player" has "health" 0: expected at least 1' in result.stderr
    assert '"Vault" never emits "opened"' in result.stderr


ODD = r'''extends Node2D
signal told(who, what, amount)
class Inner extends RefCounted:
    var depth = 1
var stats = preload("res://odd_stats.gd").new()
var inner = Inner.new()
var huge = "x".repeat(1000000)
var ring = []
var table = {"a": 1}
var gone = Node.new()
var not_a_number = NAN
var endless := -INF
var big := 9007199254740993
var target_id = get_instance_id()
var described = str(self)
var formula = "=1+1"
var lines = "a,\"b\"\nc"
var aim := Vector2(0.5, -2)
var cell = Vector2i(3, 4)
var alive := true
var maybe = null
var reads := 0
var counted: int:
    get:
        reads += 1
        return reads + 1
var kept := 5:
    get:
        reads += 1
        return kept
var named: int = 6: get = _get_named
var tick := 0
func _get_named():
    reads += 1
    return 7
func _ready():
    ring.append(ring)
    stats.next = stats
    gone.free()
    var clock := Timer.new()
    add_child(clock)
    clock.start(0.04)
    await clock.timeout
    clock.queue_free()
func _physics_process(_delta):
    tick += 1
    if tick == 1:
        maybe = 3
        stats.armour = 2
        told.emit(self, "hi", 0.5)
        push_error("%s is at %s" % [self, ProjectSettings.globalize_path("res://odd.gd")])
    if tick == 2:
        maybe = null
    if tick == 9:
        alive = false
        queue_free()
'''


@pytest.fixture(scope="module")
def odd_rows(vault):
    vault.write("odd.gd", ODD)
    vault.write("odd_stats.gd", "extends Resource\nvar armour := 1\nvar next\n")
    vault.write("odd.tscn", '[gd_scene format=3]\n[ext_resource type="Script" path="res://odd.gd" '
                'id="1"]\n[node name="Root" type="Node2D"]\n'
                '[node name="Odd" type="Node2D" parent="."]\nscript = ExtResource("1")\n')
    text = vault("record", "odd.tscn", "--ticks", 12, "--events", "-", "--repeat", 2, "--engine",
                 engine(4)[0]).stdout
    return [tuple(row) for row in csv.reader(io.StringIO(text))]


def test_odd_values_have_a_bounded_stable_form(odd_rows):
    first = {name: value for tick, id, event, name, value in odd_rows
             if (tick, id, event) == ("0", "Odd", "value")}
    assert first.pop("huge").startswith("x" * 200 + "... (1000000 characters")
    assert first == {
        "stats.armour": "1", "stats.next.armour": "1", "ring": "1", "table": "1",
        "not_a_number": "nan", "endless": "'-inf", "big": "9007199254740993",
        "target_id": "(an id)", "described": "<Node2D>", "formula": "'=1+1", "lines": 'a,"b"\nc',
        "aim": "(0.5, -2)", "cell": "(3, 4)", "alive": "true", "reads": "0", "kept": "5",
        "tick": "0"}


def test_no_getter_is_called(odd_rows):
    assert [row[4] for row in odd_rows if row[3] == "reads"] == ["0"]


def test_changes_signals_errors_and_last_values_are_written(odd_rows):
    assert {("1", "Odd", "value", "maybe", "3"), ("2", "Odd", "value", "maybe", "null"),
            ("1", "Odd", "value", "stats.armour", "2"),
            ("1", "Odd", "signal", "told", "Odd, hi, 0.5"),
            ("1", "", "error", "", "Odd:<Node2D> is at res://odd.gd (res://odd.gd)"),
            ("9", "Odd", "value", "alive", "false"), ("9", "Odd", "removal", "", "")
            } <= set(odd_rows)
    assert [row[1] for row in odd_rows if row[2:4] == ("signal", "timeout")] == ["Timer#1"]
