"""`record` plays a private copy of a project, imports it only when it must, and keeps secrets."""
import concurrent.futures
import os
import shutil

import pytest
from PIL import Image

from games import paths, record, write_game
from godot import engine

WALKS = "func _physics_process(_d): position.x += {}\n"
IMPORTING = "importing the project first\n"


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def x_at_end(result):
    return paths(result.stdout)["Thing"][1].real


@pytest.fixture
def imports(sortie):
    """Records with an engine that does nothing, and says whether it was asked to import."""
    fake = sortie.folder / sortie.write("engine", "#!/bin/sh\necho 4.6")
    fake.chmod(0o755)
    return lambda: IMPORTING in record(sortie, "--engine", fake, code=2).stderr


def test_only_what_an_import_keeps_calls_for_one(sortie, imports):
    write_game(sortie, {"Thing": WALKS.format(1)})
    assert not imports()
    for name, text, expected in [
            ("speed.gd", "class_name Speed\nfunc f(): return 1\n", True),
            ("speed.gd", "# A note.\r\nclass_name Speed\r\nfunc f(): return 2\r\n", False),
            ("speed.gd", "class_name Speed\nextends Node\n", True),
            ("speed.gd", "class_name Pace extends Node\n", True),
            ("other.gd", "# class_name Other\nvar text = 'class_name Other'\n", False),
            ("shot.tscn", '[gd_scene format=3 uid="uid://c1"]\n', True),
            ("shot.tscn", '[gd_scene load_steps=2 format=3 uid="uid://c1"]\n[node]', False),
            ("other.gd.uid", "uid://c2\n", True),
            ("old/.gdignore", "", False),
            ("old/copy.gd", "class_name Copy\n", False),
            ("plot.png", "a picture", False),
            ("trace.csv", "tick,id,x,y\n", False),
            ("map.ldtk", "{}", False),
            ("map.ldtk.import", "[remap]\n", True),
            ("map.ldtk", "{ }", True),
            ("other.gd", "var has = ResourceLoader.exists('res://' + name)\n", False),
            ("new.png", "a picture", True)]:
        sortie.write("game/" + name, text)
        assert imports() == expected, (name, text)
    (sortie.folder / "game/shot.tscn").rename(sortie.folder / "game/moved.tscn")
    assert imports() and not imports()
    shutil.copytree(sortie.folder / "game", sortie.folder / "checkout", copy_function=shutil.copy)
    shutil.rmtree(sortie.folder / "game")
    (sortie.folder / "checkout").rename(sortie.folder / "game")
    assert not imports()


def test_settings_that_a_plugin_saves_during_the_import_do_not_reach_the_game(sortie):
    write_game(sortie, {"Thing": WALKS.format("ProjectSettings.get_setting('game/speed')")},
               "[game]\nspeed=5")
    sortie.write("game/speed.gd", "class_name Speed")
    (sortie.folder / sortie.write("engine", (
        '#!/bin/sh\ncase "$*" in *--import) echo speed=0 >>"$2/project.godot";; '
        f'*) exec {engine(4)[0]} "$@";; esac'))).chmod(0o755)
    result = record(sortie, "--ticks", 1, "--engine", "./engine")
    assert (result.stderr, x_at_end(result)) == (IMPORTING, 5)


def test_a_changed_picture_and_a_lost_class_play_as_in_a_fresh_checkout(sortie):
    write_game(sortie, {"Thing": WALKS.format("Speed.V * preload('rock.png').get_width()")})
    sortie.write("game/speed.gd", "class_name Speed\nconst V = 10\n")
    Image.new("RGB", (3, 3)).save(sortie.folder / "game/rock.png")
    before = contents(sortie.folder / "game")
    first = record(sortie, "--ticks", 1)
    assert (first.stderr, x_at_end(first)) == (IMPORTING, 30)
    assert contents(sortie.folder / "game") == before

    sortie.write("game/speed.gd", "class_name Speed\nconst V = 20\n")
    shutil.copy(sortie.folder / "game/rock.png", sortie.folder / "game/plot.png")
    edited = record(sortie, "--ticks", 1)
    assert (edited.stderr, x_at_end(edited)) == ("", 60)

    Image.new("RGB", (4, 4)).save(sortie.folder / "game/rock.png")
    redrawn = record(sortie, "--ticks", 1)
    assert (redrawn.stderr, x_at_end(redrawn)) == (IMPORTING, 80)

    sortie.write("game/speed.gd", "const V = 20\n")
    assert record(sortie, "--ticks", 1, code=2).stderr.startswith(
        'game/thing.gd:2: error[game-failed]: Parse Error: Identifier "Speed" not declared')


def test_godot_3s_import_changes_no_file(sortie):
    sortie.write("game/project.godot",
                 '; A note.\nconfig_version=4\n[application]\nconfig/name="t"')
    sortie.write("game/thing.gd", "extends Node2D\nclass_name Thing\n"
                 + WALKS.format("preload('rock.png').get_width()"))
    sortie.write("game/a.tscn", '[gd_scene format=2]\n[ext_resource path="res://thing.gd" '
                 'type="Script" id=1]\n[node name="A" type="Node2D"]\n'
                 '[node name="Thing" type="Node2D" parent="."]\nscript = ExtResource(1)\n')
    Image.new("RGB", (3, 3)).save(sortie.folder / "game/rock.png")
    sortie.write("game/rock.png.import", '[remap]\nimporter="texture"\ntype="StreamTexture"\n')
    before = contents(sortie.folder / "game")
    result = record(sortie, "--ticks", 1, "--engine", engine(3)[0], folder="game/a.tscn")
    assert x_at_end(result) == 3 and contents(sortie.folder / "game") == before


def test_what_a_game_writes_reaches_no_other_run_and_not_the_project(sortie):
    write_game(sortie, {"Thing": """
        func _ready():
            position.x = FileAccess.get_file_as_string("res://data/level.txt").to_int()
            position.x += 10 * DirAccess.get_files_at("res://data").size()
            FileAccess.open("res://data/level.txt", FileAccess.WRITE).store_string("7")
            FileAccess.open("res://data/saved.txt", FileAccess.WRITE).store_string("x")
            DirAccess.remove_absolute("res://main.tscn")
            OS.delay_msec(200)
        """})
    sortie.write("elsewhere/level.txt", "1")
    (sortie.folder / "game/data").symlink_to("../elsewhere")
    (sortie.folder / "game/loop").symlink_to(".")
    before = contents(sortie.folder)
    with concurrent.futures.ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: record(sortie, "--ticks", 1, "--repeat", 2), range(2)))
    assert [x_at_end(run) for run in runs] == [11, 11] and contents(sortie.folder) == before


def test_an_edit_that_keeps_size_and_time_is_seen_wherever_the_cache_is(sortie):
    inside = {"SORTIE_CACHE": "game/cache"}
    unusable = {"SORTIE_CACHE": "", "XDG_CACHE_HOME": f"{sortie.folder}/game/main.tscn"}
    for speed, env in [(1, inside), (2, inside), (3, unusable)]:
        write_game(sortie, {"Thing": WALKS.format(speed)})
        os.utime(sortie.folder / "game/thing.gd", (0, 0))
        assert x_at_end(record(sortie, "--ticks", 1, env=env)) == speed
    assert len(list((sortie.folder / "game/cache").rglob("thing.gd"))) == 2


def test_the_copy_of_a_project_that_has_gone_is_removed(sortie, imports, monkeypatch):
    monkeypatch.setenv("SORTIE_CACHE", str(sortie.folder / "cache"))
    write_game(sortie, {"Old": ""}, folder="old")
    record(sortie, "--engine", sortie.folder / "engine", folder="old", code=2)
    assert list((sortie.folder / "cache").rglob("old.gd"))
    shutil.rmtree(sortie.folder / "old")
    write_game(sortie, {"Thing": ""})
    imports()
    assert not list((sortie.folder / "cache").rglob("old.gd"))


def test_the_game_gets_only_the_variables_that_are_named(sortie):
    write_game(sortie, {"Thing": """
        func _ready():
            for name in ["SECRET", "LEVEL", "MODE"]:
                position.x += OS.get_environment(name).to_int()
        """})
    env = {"SECRET": "1", "LEVEL": "20"}
    result = record(sortie, "--ticks", 1, "--env", "LEVEL", "--env", "MODE=300", env=env)
    assert x_at_end(result) == 320
    assert 'no variable "LEVLE"' in record(sortie, "--env", "LEVLE", code=2).stderr


@pytest.mark.parametrize("version, settings, message", [
    ("4.2.2.stable", "", "needs Godot 4.3 or later"),
    ("4.6.stable", 'config/features=PackedStringArray("4.6", "C#")', "needs a .NET build")])
def test_an_engine_that_cannot_play_the_project_is_refused(sortie, version, settings, message):
    write_game(sortie, {}, settings)
    sortie.write("game/Mover.cs", "")
    (sortie.folder / sortie.write("engine", f"#!/bin/sh\necho {version}")).chmod(0o755)
    assert message in record(sortie, "--engine", "./engine", code=2).stderr


@pytest.mark.parametrize("name, message", [
    ("Mover.cs", "needs a .NET build"), ("gone.gd", "gone.gd")])
def test_a_script_that_does_not_load_fails_the_run(sortie, name, message):
    write_game(sortie, {"Thing": ""})
    sortie.write("game/Mover.cs", "")
    sortie.write("game/main.tscn",
                 sortie.read("game/main.tscn").replace(b"thing.gd", name.encode()))
    result = record(sortie, "--ticks", 1, code=2)
    assert message in result.stderr and IMPORTING not in result.stderr
