"""Files as Git, Windows and spreadsheets leave them: each is read rightly, or its fault named."""

import pytest

LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 3\n"


def test_a_merge_conflict_is_no_row_of_a_table(sortie):
    sortie.write("s.json", {"properties": {"id": {"type": "string"}}})
    sortie.write("t.csv", "id,hp\n<<<<<<< HEAD\nbat,1\n=======\nbat,2\n>>>>>>> other\n")
    found, = sortie.diagnostics("t.csv", "--schema", "s.json")
    assert (found["line"], found["message"]) == (2, "a merge conflict marker")


def test_a_merge_conflict_is_named_in_a_trace(sortie):
    sortie.write("t.csv", "tick,x,y\n0,0,0\n<<<<<<< HEAD\n1,1,1\n")
    assert "t.csv:3:1: error[syntax]: a merge conflict" in sortie("sim", "t.csv", code=2).stderr


def test_an_lfs_pointer_is_named_whatever_it_stands_for(sortie):
    sortie.write("s.json", "true")
    for name in ("t.csv", "t.jsonc"):
        sortie.write(name, LFS_POINTER)
    assert "Git LFS" in sortie("sim", "t.csv", code=2).stderr
    assert "Git LFS" in sortie.diagnostics("t.jsonc", "--schema", "s.json")[0]["message"]


@pytest.mark.parametrize("name", ["project.godot", "a.tscn", "a.gd"])
def test_utf_16_is_named_in_a_project(sortie, name):
    texts = {"project.godot": "config_version=5\n", "a.gd": "extends Node\n",
             "a.tscn": '[gd_scene format=3]\n[node name="A" type="Node"]\n'}
    for each, text in texts.items():
        sortie.write(f"game/{each}", text.encode("utf-16" if each == name else "utf-8"))
    assert sortie.codes("game") == ["encoding"]
