"""`validate` on a Godot project: what it reads, what it reports, and its flags."""
import json
import shutil

import pytest

from breakages import GAME, IN_FILES, MERGE
from driver import FIXTURES, ROOT
from godot import engine, run_godot

SCENE = '[gd_scene format=3]\n[node name="A" type="Node"]\n'


@pytest.fixture
def game(sortie):
    shutil.copytree(GAME, sortie.folder, dirs_exist_ok=True)
    return sortie


def edit(sortie, file, old, new):
    assert old in sortie.read(file).decode()
    sortie.write(file, sortie.read(file).decode().replace(old, new))


@pytest.mark.parametrize("argument", [".", "project.godot", "gates/.."])
def test_the_last_line_says_what_was_read(game, argument):
    game.write("art/hero.png", b"")
    assert game("validate", argument).stdout == (
        "4 scenes, 4 scripts and 1 resource checked: 0 errors, 0 warnings\n")


def test_a_godot_3_project_gets_the_checks_that_apply(sortie):
    shutil.copytree(ROOT / "tests/support/godot3_game", sortie.folder, dirs_exist_ok=True)
    assert sortie.files_and_codes(".") == []
    sortie.write("a.tscn",
                 '[gd_scene format=2]\n[ext_resource path="res://a.gd" type="Script" id=1]\n'
                 '[node name="A" type="Node"]\nscript = ExtResource( 1 )\nb = SubResource( 2 )\n')
    sortie.write("a.gd", 'extends Node\nonready var b = get_node(@"B")\n'
                 "func f():\n\tpass\nfunc g():\n  pass\n")
    assert sortie.files_and_codes(".") == [
        ("a.gd", "missing-node"), ("a.tscn", "undeclared-resource")]


def test_a_file_that_cannot_be_read_is_named_and_stops_no_other(game):
    game.write("packed.scn", b"RSRC")
    game.write("Hero.cs", "")
    game.write("noise.tscn", bytes(range(256)))
    with open(game.folder / "huge.tscn", "wb") as huge:
        huge.truncate(300 << 20)
    edit(game, "room.gd", "%Tally", "%Total")
    assert game.files_and_codes(".") == [
        ("huge.tscn", "unread-file"), ("noise.tscn", "encoding"), ("room.gd", "missing-node")]
    assert "did not read 2 files in binary or C#: Hero.cs and packed.scn" in game(
        "validate", ".", code=1).stdout


def test_the_uid_of_a_binary_resource_is_known(game):
    game.write("save.gd", """extends SceneTree
func _initialize():
\tfor flags in [0, ResourceSaver.FLAG_COMPRESS]:
\t\tvar path = "res://%d.res" % flags
\t\tResourceSaver.save(Gradient.new(), path, flags)
\t\tvar id = ResourceUID.create_id()
\t\tResourceSaver.set_uid(path, id)
\t\tprint("var a%d = preload('%s')" % [flags, ResourceUID.id_to_text(id)])
\tquit()
""")
    printed = run_godot(game.folder, "-s", "save.gd")
    uses = [line for line in printed.split("\n") if "uid://" in line]
    assert {game.read(name)[:4] for name in ("0.res", "32.res")} == {b"RSRC", b"RSCC"}
    game.write("uses.gd", "\n".join(uses))
    assert game.files_and_codes(".") == []
    (game.folder / "32.res").unlink()
    assert game.files_and_codes(".") == [("uses.gd", "broken-reference")]


def test_sidecars_are_read(game):
    game.write("a.png", b"")
    game.write("a.png.import", "[remap]\n" + MERGE.format('uid="uid://a"'))
    game.write("gone.png.import", MERGE)
    game.write("room.gd.uid", MERGE.format("uid://b"))
    assert game.files_and_codes(".") == [("a.png.import", "syntax"), ("room.gd.uid", "syntax")]


def test_what_godot_does_not_see_is_not_checked_and_cannot_be_used(game):
    game.write("old/.gdignore", "")
    game.write("old/a.tscn", "<<<<<<<")
    game.write("old/a.png", b"")
    assert game.files_and_codes(".") == []
    game.write("uses.gd", 'const A = preload("old/a.png")\n')
    assert game.files_and_codes(".") == [("uses.gd", "broken-reference")]


def test_each_project_below_a_folder_is_checked_apart(sortie):
    for name in ("a", "a/inner", "b"):
        shutil.copytree(GAME, sortie.folder / name)
    (sortie.folder / "b/room.gd").unlink()
    assert sortie.files_and_codes(".") == [("b/room.tscn", "broken-reference")]


def test_a_named_file_has_the_findings_that_bear_on_it(sortie):
    IN_FILES["instanced scene merge"].plant(sortie.folder)
    edit(sortie, "room.gd", "%Tally", "%Total")
    assert sortie.files_and_codes("ending.tscn") == []
    assert sorted(sortie.files_and_codes("room.tscn")) == [
        ("gates/gate.tscn", "syntax"), ("room.gd", "missing-node")]
    assert sortie.files_and_codes("room.tscn", "--exclude", "gates") == [
        ("room.gd", "missing-node")]
    sortie.folder /= "gates"
    assert sortie.files_and_codes(".") == [("gate.tscn", "syntax")]


@pytest.mark.parametrize("glob, left", [
    ("old", []), ("old/", []), ("res://old/deep", ["old/a.tscn"]), ("b.tscn", ["old/a.tscn"]),
    ("old/*.tscn", ["old/deep/b.tscn"]), ("ol", ["old/a.tscn", "old/deep/b.tscn"])])
def test_exclude_leaves_out_files_and_folders(game, glob, left):
    game.write("old/a.tscn", "")
    game.write("old/deep/b.tscn", "")
    assert [file for file, _ in game.files_and_codes(".", "--exclude", glob)] == left
    assert len(game.files_and_codes(game.folder, "--exclude", glob)) == len(left)


def test_a_comment_allows_a_warning_on_its_line(game):
    game.write("score.gd",
               'func f():\n\tload("res://a")  # sortie: allow missing-path as it is made\n'
               '\tload("res://b")  # sortie: allow missing-node, unknown-action\n')
    assert [each["line"] for each in game.diagnostics(".")] == [3]
    assert [each["line"] for each in game.diagnostics(".", "--deny", "missing-path")] == [2, 3]
    game.write("score.gd", 'const A = preload("res://a")  # sortie: allow broken-reference\n')
    assert game.codes(".") == ["broken-reference", "invalid-value"]


def test_an_add_on_has_its_warnings_only_when_it_is_named(game):
    game.write("addons/x/a.gd", 'var a = load("res://a")\nvar b = preload("res://b")\n')
    assert game.codes(".") == ["broken-reference"]
    both = ["missing-path", "broken-reference"]
    assert both == game.codes("addons/x") == game.codes(".", "addons")


def test_a_baseline_leaves_only_what_is_new(game):
    game.write("a.gd", 'var a = preload("res://a")\n')
    game("validate", ".", "--format", "json", "-o", ".baseline.json", code=1)
    game.write("a.gd", '\n\nvar a = preload("res://a")\n')
    assert "left out 1 finding in the baseline" in game(
        "validate", "./", "--baseline", ".baseline.json").stdout
    game.write("checks/s.json", {"cases": [
        {"files": "..", "run": "validate", "args": ["--baseline", "../.baseline.json"]}]})
    game("test", game.folder / "checks/s.json")
    game.write("a.gd", 'var a = preload("res://a")\nvar b = preload("res://b")\n')
    assert [each["line"] for each in game.diagnostics(".", "--baseline", ".baseline.json")] == [2]
    game.write(".baseline.json", "{}")
    assert "--format json" in game("validate", ".", "--baseline", ".baseline.json", code=2).stderr


def test_unused_lists_what_nothing_leads_to(game):
    for name in ("levels/1.tscn", "spare.tscn"):
        game.write(name, SCENE)
    for name in ("art/named.png", "art/spare.png", "art/of_spare.png", "notes.md"):
        game.write(name, "")
    game.write("used.gd", "class_name Used\n")
    game.write("spare.gd", 'class_name Spare\nvar a = load("res://art/of_spare.png")\n')
    game.write("score.gd",
               'var a: Used\nvar b = "res://levels/%d.tscn"\nvar c = "named.png" # Spare')
    assert game.files_and_codes(".") == []
    assert game.files_and_codes(".", "--unused") == [(name, "unused-file") for name in (
        "art/of_spare.png", "art/spare.png", "spare.gd", "spare.tscn")]
    game.write("used.gd", 'class_name Used\nvar a = load("res://Spare.tscn")\n')
    printed = game("validate", ".", "--unused").stdout
    assert "spare.tscn:" not in printed and "1 resource checked" in printed


def test_unused_needs_a_project(sortie):
    sortie("init", "gun", "-o", "gun.json")
    assert "Godot project" in sortie("validate", ".", "--unused", code=2).stderr


@pytest.mark.parametrize("content, codes", [
    ('{"a": [1,], "a": "b\nc",}', []), ('{"a": 1} // b', ["syntax"]), ("{1: 2}", ["syntax"]),
    ('{"kind": "gun",}', ["syntax"])])
def test_json_is_held_to_what_godot_reads_unless_it_is_ours(game, content, codes):
    game.write("a.json", content)
    assert game.codes(".") == codes


def test_a_map_is_checked_only_if_the_game_leads_to_it(game):
    game.write("pack/a.tmx", "<map")
    assert "pack/a.tmx" in game("validate", ".").stdout
    assert game.codes("pack") == ["syntax"]
    game.write("a.gd", 'const MAP = "res://pack/a.tmx"\n')
    assert game.codes(".") == ["syntax"]


def test_a_level_with_a_missing_picture_has_one_finding(sortie):
    shutil.copytree(FIXTURES / "cave", sortie.folder, dirs_exist_ok=True)
    assert "terrain-seam" in sortie.codes(".")
    (sortie.folder / "rock.png").unlink()
    assert sortie.files_and_codes(".", "--allow", "terrain-seam") == [
        ("rock.tres", "broken-reference")]


def test_a_script_is_held_to_each_scene_that_has_it(game):
    game.write("a.gd", "extends Node\n@onready var b = $B\nfunc f():\n\t$C.free()\n")
    head = '[gd_scene format=3]\n[ext_resource type="Script" path="a.gd" id="1"]\n'
    root = '[node name="A" type="Node"]\nscript = ExtResource("1")\n'
    children = '[node name="B" type="Node" parent="."]\n[node name="C" type="Node" parent="."]\n'
    game.write("whole.tscn", head + root + children)
    game.write("bare.tscn", head + root)
    found, = game.diagnostics(".")
    assert found["message"] == 'res://bare.tscn has no node "B"'
    game.write("derived.tscn", head.replace("a.gd", "bare.tscn")
               + '[node name="A" instance=ExtResource("1")]\n' + children)
    assert game.codes(".") == []


def test_a_suite_takes_the_folder_and_annotates_from_the_root_of_the_repository(sortie):
    sortie.write(".git/HEAD", "")
    sortie.folder /= "games/gate"
    IN_FILES["script deleted"].plant(sortie.folder)
    sortie.write("checks/sortie.suite.json", {"cases": [{"files": "..", "run": "validate"}]})
    for command in (["validate", "."], ["test", "checks/sortie.suite.json"]):
        assert "::error file=games/gate/room.tscn,line=3," in sortie(
            *command, "--format", "github", code=1).stdout
    shutil.copy(GAME / "room.gd", sortie.folder)
    sortie("test", "checks/sortie.suite.json")


def test_the_report_is_the_same_on_any_number_of_threads(game):
    for n in range(200):
        game.write(f"many/{n}.gd", f'class_name A{n % 150}\nvar a = load("res://many/{n}x.gd")\n')
    one, four = (game("validate", ".", "--json", "-j", n, code=1).stdout for n in (1, 4))
    assert one == four and json.loads(one)["errors"] == 50


def test_the_engine_adds_one_error_for_each_mistake_that_tokens_do_not_show(game):
    edit(game, "gates/gate.gd", "opened.emit", "opend.emit")
    edit(game, "tally.tres", "[resource]", '[sub_resource type="Zork" id="a"]\n[resource]')
    game.write("signal.tscn", SCENE + '[connection signal="a" from="." to="." method="free"]\n')
    game.write("known.gd", 'const A = preload("gone.tscn")\n')
    game.write("user.gd", 'const A = preload("known.gd")\n')
    game.write("crash.tscn",
               '[gd_scene format=3]\n[ext_resource type="Script" path="crash.gd" id="1"]'
               '\n[node name="A" type="Node"]\nscript = ExtResource("1")\n')
    # The signal may go to another thread, so this one waits for the end.
    game.write("crash.gd", 'extends Node\nfunc _init():\n\tOS.execute("sh", ["-c", "kill -SEGV %d"'
               " % OS.get_process_id()])\n\tOS.delay_msec(60000)\n")
    before = sorted(game.folder.rglob("*"))
    assert game.files_and_codes(".") == [("known.gd", "broken-reference")]
    found = game.diagnostics(".", "--in-engine", "--engine", engine(4)[0])
    assert [(each["file"], each["line"], each["code"]) for each in found] == [
        ("crash.tscn", 1, "load-failed"), ("gates/gate.gd", 12, "load-failed"),
        ("known.gd", 1, "broken-reference"), ("signal.tscn", 0, "load-failed"),
        ("tally.tres", 3, "load-failed")]
    assert sorted(game.folder.rglob("*")) == before


def test_an_error_outside_the_project_goes_to_the_file_that_was_loading(game):
    game.write("saves.gd", """extends Node
static func _static_init():
\tvar file = FileAccess.open("user://save.tres", FileAccess.WRITE)
\tfile.store_string('[gd_resource type="Resource" format=3]\\n[resource]\\na = ]\\n')
\tfile.close()
\tload("user://save.tres")
""")
    found = game.diagnostics(".", "--in-engine", "--engine", engine(4)[0])
    assert {each["file"] for each in found} == {"saves.gd"}
    assert any("user://save.tres:3" in each["message"] for each in found)


def test_godot_3_is_asked_too(sortie):
    shutil.copytree(ROOT / "tests/support/godot3_game", sortie.folder, dirs_exist_ok=True)
    sortie.write("a.gd", "extends Node\nfunc f():\n\treturn b\n")
    found, = sortie.diagnostics(".", "--in-engine", "--engine", engine(3)[0])
    assert (found["file"], found["line"], found["code"]) == ("a.gd", 3, "load-failed")


def test_in_engine_never_passes_without_an_engine(game):
    assert "no-engine" in game("validate", ".", "--in-engine", "--engine", "none", code=2).stderr
