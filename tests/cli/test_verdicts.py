"""A file's verdict is its own, whoever else reads it and however it was come across."""
import os

import pytest

ARMED = [{"tick": 0, "type": "spawn", "entryId": "e", "enemyId": 1, "x": 192, "y": 100},
         {"tick": 0, "type": "arm", "entryId": "e", "gunId": 1}]
BAD_GUN = {"kind": "gun", "shotWays": "many"}


def stage(gun=1, **fields):
    return {"kind": "stage", "enemies": [{"enemyId": 1}],
            "queue": [ARMED[0], {**ARMED[1], "gunId": gun}], **fields}


def test_a_stage_that_lends_its_guns_keeps_its_errors(sortie):
    lender = stage(gun=77, guns=[{"gunId": 1}])
    del lender["kind"]
    sortie.write("d/one.json", lender)
    alone = sortie.files_and_codes("d/one.json")
    sortie.write("d/two.json", stage(guns="one.json"))
    assert sortie.files_and_codes("d") == alone == [("d/one.json", "unknown-gun")]


def test_the_lists_that_no_stage_took_keep_their_errors(sortie):
    sortie.write("d/t.json", {"guns": [{"gunId": 1, "memo": 1}],
                              "bullets": [{"bulletId": 1, "radius": "wide"}]})
    sortie.write("d/s.json", stage(guns={"file": "t.json", "ignore": ["memo"]}))
    assert sortie.files_and_codes("d") == [("d/t.json", "wrong-type")]


def test_a_row_is_unused_only_if_no_stage_uses_it(sortie):
    sortie.write("d/g.csv", "gunId\n1\n2\n3\n")
    for gun in (1, 2):
        sortie.write(f"d/s{gun}.json", stage(gun, guns="g.csv"))
    found, = sortie.diagnostics("d")
    assert found["message"] == "nothing uses gun 3"


@pytest.mark.parametrize("name, content", [
    ("l.tscn", ""), ("l.tmx", ""), ("l.tmj", ""),
    ("g.json", ""), ("g.csv", "gunId,shotWays,x-a; b\n1,2O,a\n"),
    ("g.csv", "gunId\tshotWays\n1\t2\n".encode("utf-16")),
    ("b.xml", '<bulletml><action label="top"/></bulletml>'.encode("utf-16"))])
def test_a_file_like_ours_that_cannot_be_read_fails_its_folder(sortie, name, content):
    sortie.write("d/fine.json", {"kind": "gun"})
    sortie.write(f"d/{name}", content)
    assert {found["file"] for found in sortie.diagnostics("d")
            if found["severity"] == "error"} == {f"d/{name}"}


def test_links_in_a_folder_are_followed_once(sortie):
    sortie.write("real/bad.json", BAD_GUN)
    sortie.write("d/fine.json", {"kind": "gun"})
    os.symlink("../real", sortie.folder / "d/linked")
    os.symlink("..", sortie.folder / "real/up")
    assert [found["code"] for found in sortie.diagnostics("d")] == ["wrong-type"]
    os.symlink("gone.json", sortie.folder / "d/dangling.json")
    assert "d/dangling.json" in sortie("validate", "d", code=2).stderr
