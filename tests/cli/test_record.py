"""`sortie record`, against the real Godot 4 and 3."""
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from driver import FIXTURES, PROGRAM, ROOT, Sortie, contents
from games import paths
from godot import engine

WALK = FIXTURES / "game/checks/walk.csv"
GAMES = {4: FIXTURES / "game", 3: ROOT / "tests/support/godot3_game"}


def copy_game(version, folder):
    shutil.copytree(GAMES[version], folder, ignore=shutil.ignore_patterns(".godot", "*.uid"))
    return folder


def copy_yard(game, folder):
    """Leaves out the class names, so that the copy needs no import."""
    shutil.copytree(game, folder, ignore=shutil.ignore_patterns("components", "squad.*", "vault.*"))
    for script in folder.glob("*.gd"):
        script.write_text(re.sub("class_name Player|: Player", "", script.read_text()))
    return folder


def record(sortie, version, *args, code=0):
    return sortie("record", *args, "--engine", engine(version)[0], code=code)


@pytest.fixture(scope="module", params=[4, 3])
def game(request, tmp_path_factory):
    """The engine's version, a copy of the yard, and its first recording."""
    folder = copy_yard(GAMES[request.param], tmp_path_factory.mktemp("game") / "game")
    first = record(Sortie(folder), request.param, ".", "--input", WALK, "--ticks", 300)
    return request.param, folder, first.stdout


@pytest.fixture
def play(sortie, game, monkeypatch):
    """Records a scene whose one node, Thing, runs these lines on each physics frame."""
    version, folder, _ = game
    copy_yard(folder, sortie.folder / "game")
    monkeypatch.setenv("SORTIE_CACHE", str(sortie.folder / "cache"))

    def play(lines, *args, code=0):
        body = "\n".join("\t" + line for line in lines.split("\n"))
        sortie.write("game/thing.gd", "extends Node2D\nvar tick = 0\nfunc _physics_process(_d):\n"
                     f"\ttick += 1\n\tposition.x += 1\n{body}\n")
        sortie.write("game/thing.tscn", '[gd_scene format=2]\n[ext_resource path="res://thing.gd" '
                     'type="Script" id=1]\n[node name="Root" type="Node2D"]\n'
                     '[node name="Thing" type="Node2D" parent="."]\nscript = ExtResource(1)\n')
        if code is not None:
            return record(sortie, version, "game/thing.tscn", "--ticks", 20, *args, code=code)

    play.version = version
    return play


def processes_in(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (process / "cwd").readlink().is_relative_to(folder):
                found.append(process.name)
        except OSError:
            pass
    return found


def test_a_fresh_copy_in_a_path_with_spaces_gives_the_same_bytes(sortie, game):
    version, _, first = game
    folder = copy_yard(GAMES[version], sortie.folder / "my game é")
    before = contents(folder)
    again = record(sortie, version, "my game é/yard.tscn", "--input", WALK, "--ticks", 300,
                   "--repeat", 2)
    assert again.stdout == first
    assert contents(folder) == before


def test_input_acts_from_its_tick_and_spawned_nodes_are_numbered(game):
    found = paths(game[2])
    assert list(found) == ["Player", "Enemies/Chaser", "Enemies/Hopper", "Bullet", "bullet#2",
                           "bullet#3"]
    player = found["Player"]
    assert [player[tick] for tick in (0, 10, 11, 60, 61)] == [
        60 + 160j, 60 + 160j, 60 + 158j, 60 + 60j, 62 + 60j]
    assert player[230] - player[220] == 10j
    assert [min(found[name]) for name in ("Bullet", "bullet#2", "bullet#3")] == [31, 46, 61]
    assert max(found["Bullet"]) < 85
    chaser = found["Enemies/Chaser"]
    assert abs(chaser[300] - player[300]) < abs(chaser[0] - player[0]) / 2
    assert not any(165 < at.real < 315 and 105 < at.imag < 215 for at in chaser.values())


def test_the_seed_and_the_choice_of_nodes(sortie, game):
    version, folder, first = game
    other = paths(record(sortie, version, folder, "--ticks", 300, "--input", WALK, "--seed", 7,
                         "--group", "enemies", "--nodes", "Playe?").stdout)
    assert list(other) == ["Player", "Enemies/Chaser", "Enemies/Hopper"]
    assert other["Player"] == paths(first)["Player"]
    assert other["Enemies/Hopper"] != paths(first)["Enemies/Hopper"]
    assert "no Node2D matches" in record(sortie, version, folder, "--group", "x", code=2).stderr


def test_a_changed_constant_fails_the_suite_at_its_node_and_tick(sortie, game):
    version, folder, _ = game
    shutil.copytree(folder, sortie.folder / "game")
    shutil.copy(WALK, sortie.folder)
    sortie.write("sortie.suite.json", {"kind": "suite", "cases": [
        {"files": "game/yard.tscn", "run": "record", "abs": 0.01,
         "args": ["--ticks", "40", "--input", "walk.csv"]}]})
    env = {"SORTIE_GODOT": engine(version)[0]}
    sortie("test", "--update", env=env)
    sortie("test", env=env)
    sortie.write("game/player.gd", sortie.read("game/player.gd").replace(b"120.0", b"126.0"))
    assert 'tick 11, id "Player", column y' in sortie("test", env=env, code=1).stdout


def test_the_fixture_game_matches_its_golden_and_its_model(sortie):
    copy_game(4, sortie.folder / "game")
    sortie("test", "game/checks/sortie.suite.json", env={"SORTIE_GODOT": engine(4)[0]})
    record(sortie, 4, "game/squad.tscn", "--ticks", 300, "--columns", "tick,id,x,y", "-o", "r.csv")
    model = sortie("sim", "game/checks/squad.json").stdout
    assert "in 2,107 rows" in sortie("diff", "r.csv", "-", "--abs", 0.01, stdin=model).stdout


@pytest.mark.parametrize("lines, last", [
    ("get_tree().set_auto_accept_quit(false)", 20),
    ("get_tree().paused = tick == 5", 5),
    ("for i in 2000:\n\tprint('x'.repeat(200))\n\tprinterr('y'.repeat(200))", 20)])
def test_a_game_that_will_not_quit_or_pauses_or_chatters_gives_a_trace(play, lines, last):
    assert paths(play(lines).stdout)["Thing"][20] == last


def test_a_change_of_scene_is_followed(play):
    change = "change_scene_to_file" if play.version == 4 else "change_scene"
    found = paths(play(f"if tick == 5: get_tree().{change}('res://yard.tscn')").stdout)
    assert max(found["Thing"]) <= 6 and max(found["Player"]) == 20


@pytest.mark.parametrize("lines, message", [
    ("if tick == 5: get_tree().quit(3)", "the game quit after tick 4 of 20, with exit code 3"),
    ("if tick == 5: OS.kill(OS.get_process_id())", "the engine crashed"),
    ("if tick == 5: [][tick].x()", "(res://thing.gd:6)"),
    ("var var", "(res://thing.gd:6)"),
    ("while true: printerr('again')", "had not reached tick 20 after 3 s"),
    ("position.y = NAN", 'at tick 1, the position or rotation of "Thing"')])
def test_a_game_that_fails_gives_its_cause_and_no_trace(sortie, play, lines, message):
    timeout = ["--timeout", 3] if "while true" in lines else []
    assert message in play(lines, "-o", "out.csv", *timeout, code=2).stderr
    assert not (sortie.folder / "out.csv").exists() and not processes_in(sortie.folder)


def test_an_error_that_the_game_survives_is_a_warning(play):
    warning, = play("push_error(\"no save for the locale 'fr'\")").stderr.splitlines()
    assert "warning[engine-error]" in warning and "no save" in warning


def test_a_game_that_does_not_repeat_itself(play):
    result = play("if tick == 5: position.y = OS.get_process_id()", "--repeat", 2, code=1)
    assert 'recording 2 differs: at tick 5 it has "Thing"' in result.stderr and not result.stdout


def start_child(version, program, *arguments):
    """The GDScript that starts a program and does not wait for it."""
    words = f"{program!r}, {list(arguments)}"
    return f"OS.create_process({words})" if version == 4 else f"OS.execute({words}, false)"


def play_with_child(play, *command):
    """Records a game that starts a program, and goes on once that has made the file `ready`."""
    files = "FileAccess" if play.version == 4 else "File.new()"
    play(f"if tick == 1: {start_child(play.version, *command)}\n"
         f"while not {files}.file_exists('res://ready'): OS.delay_msec(10)")


def test_ctrl_c_leaves_no_engine_no_child_of_it_and_no_file(sortie, play):
    play(f"{start_child(play.version, 'sleep', '99')}\nwhile true: pass", code=None)
    (sortie.folder / "tmp").mkdir()
    running = subprocess.Popen([PROGRAM, "record", "game/thing.tscn", "--engine",
                                engine(play.version)[0]], cwd=sortie.folder,
                               env={**os.environ, "TMPDIR": str(sortie.folder / "tmp")})
    for _ in range(600):
        if len(processes_in(sortie.folder / "cache")) == 2:
            break
        time.sleep(0.05)
    else:
        pytest.fail("the game did not start its child")
    running.send_signal(signal.SIGINT)
    assert running.wait(10) == -signal.SIGINT
    assert not processes_in(sortie.folder) and not list((sortie.folder / "tmp").iterdir())


def test_a_child_with_no_environment_is_ended_and_a_bystander_is_not(sortie, play):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        play_with_child(play, "env", "-i", "sh", "-c", ": > ready; exec sleep 99")
        assert not processes_in(sortie.folder) and bystander.poll() is None


def test_a_child_that_is_slow_to_die_is_gone_when_record_ends(sortie, play):
    sortie.write("game/large.py", "import time\nheld = b'x' * (1 << 30)\n"
                 "open('ready', 'w').close()\ntime.sleep(99)\n")
    play_with_child(play, "python3", "large.py")
    assert not processes_in(sortie.folder)


def test_the_end_of_one_game_spares_the_children_of_another(sortie, play):
    """The short game ends while the long one's orphan, in a session of its own, must still run."""
    files = "FileAccess" if play.version == 4 else "File.new()"
    orphan = (f"setsid sh -c 'cd {sortie.folder}; : > ready; until [ -e ended ]; do sleep 0.02; "
              "done; sleep 0.5; : > lived; exec sleep 99' &")
    play(f"if Input.is_action_just_pressed('fire'):\n"
         f"\t{start_child(play.version, 'sh', '-c', orphan)}\n"
         f"\twhile not {files}.file_exists('{sortie.folder}/lived'): OS.delay_msec(10)\n"
         f"if Input.is_action_just_pressed('up'):\n"
         f"\twhile not {files}.file_exists('{sortie.folder}/ready'): OS.delay_msec(10)\n"
         f"\tOS.execute('touch', ['{sortie.folder}/ended'])", code=None)
    sortie.write("sortie.suite.json", {"kind": "suite", "cases": [
        {"name": action, "files": "game/thing.tscn", "run": "record", "args": [
            "--ticks", "5", "--timeout", "20", "--input",
            sortie.write(f"{action}.csv", f"tick,action,strength\n1,{action},1\n")]}
        for action in ("fire", "up")]})
    result = sortie("test", "-j", 2, env={"SORTIE_GODOT": engine(play.version)[0]}, code=1)
    assert result.stdout.count("there is no golden yet") == 2 and "error[" not in result.stdout
    assert (sortie.folder / "lived").exists() and not processes_in(sortie.folder)


@pytest.mark.parametrize("rows, message", [
    ("1,rihgt,1", 'in.csv:2:3: error[invalid-value]: the project has no input action "rihgt"'),
    ("1.5,right,1", "in.csv:2:1: error[invalid-value]: expected a whole tick"),
    ("1,right,2", "in.csv:2:9: error[invalid-value]: expected a strength")])
def test_a_mistake_in_the_input_is_named(sortie, play, rows, message):
    name = sortie.write("in.csv", f"tick,action,strength\n{rows}\n")
    assert message in play("pass", "--input", name, code=2).stderr


def test_with_no_engine_the_message_says_how_to_name_one(sortie):
    nothing = {"PATH": "", "SORTIE_GODOT": ""}
    assert "--engine PATH, or in $SORTIE_GODOT" in sortie(
        "record", FIXTURES / "game", env=nothing, code=2).stderr
    assert "the project is for Godot 4" in record(sortie, 3, FIXTURES / "game", code=2).stderr


@pytest.mark.parametrize("args", [["--engine", "x"], ["--engine=x"]])
def test_a_suite_cannot_name_the_engine(sortie, args):
    sortie.write("sortie.suite.json", {"kind": "suite", "cases": [
        {"files": str(FIXTURES / "game/yard.tscn"), "run": "record", "args": args}]})
    assert "a suite cannot name a program" in sortie("test", code=2).stderr
