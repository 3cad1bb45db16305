"""Tables in other files, as spreadsheets and engines write them."""
import shutil

import pytest

from driver import FIXTURES

GUNS = [{"gunId": 1, "shotWays": 3, "shotWaysAngleInterval": 20.5, "shotAngluarReverse": True},
        {"gunId": 2, "aim": "shot"}]
ENEMIES = [{"enemyId": 1, "componentIds": [1, 2]}]
QUEUE = [{"tick": 0, "type": "spawn", "entryId": "007", "enemyId": 1, "x": 50,
          "motion": [{"type": "linear", "velocity": [0, 1]}]},
         {"tick": 5, "type": "arm", "entryId": "007", "gunId": 1},
         {"tick": 5, "type": "arm", "entryId": "007", "gunId": 2}]
GUNS_CSV = ("gunId,shotWays,shotWaysAngleInterval,shotAngluarReverse,aim\n"
            "1,3,20.5,TRUE,\n2,,,,shot\n")
QUEUE_CSV = (
    "tick,type,entryId,enemyId,gunId,x,motion.0.type,motion.0.velocity.x,motion.0.velocity.y\n"
    "0,spawn,007,1,,50,linear,,1\n5,arm,007,,1,,,,\n5,arm,007,0,2,0,,,\n")
FLAT = {
    "enemyId": 0, "gunId": 0, "x": 0.0, "parent": 0, "verseId": 0, "motion": [], "name": "",
    "isTriggered": False
}
NESTED = [{"tick": 0, "type": "spawn", "entryId": "007", "enemyId": 1,
           "at": {"x": 50, "y": 0, "z": 0},
           "moves": [{"kind": 3, "speed": {"x": 0, "y": half}, "curve": 4} for half in (.25, .75)]},
          *({**row, "at": {"x": 0, "y": 0, "z": 0}, "moves": []} for row in QUEUE[1:])]
NESTED_NAMES = {"at.x": "x", "at.y": "y", "moves": "motion", "moves.*.kind": "motion.*.type",
                "moves.*.speed": "motion.*.velocity"}


def stage(sortie, files, **changes):
    for name, content in files.items():
        sortie.write(f"game/{name}", content)
    tables = {
        "kind": "stage", "ticks": 60, "guns": GUNS, "enemies": ENEMIES, "queue": QUEUE,
        "allow": ["no-effect"], **changes
    }
    return sortie.write("game/stage.json",
                        {key: value for key, value in tables.items() if value is not None})


def renamed(rows, names):
    return [{names.get(key, key): value for key, value in row.items()} for row in rows]


SAME = {
    "csv": ({"guns.csv": GUNS_CSV, "q.csv": QUEUE_CSV, "e.csv": "enemyId,componentIds\n1,1|2\n"},
            dict(guns="guns.csv", queue="q.csv", enemies="e.csv")),
    "csv from Excel": ({
        "guns.csv": "\ufeff" + GUNS_CSV.upper().replace(",", ";").replace("\n", "\r\n;;\r\n")
    }, dict(guns="guns.csv")),
    "a point in one cell": ({
        "q.csv": QUEUE_CSV.replace(".x,motion.0.velocity.y",
                                   "").replace("linear,,1", "linear,0|1").replace(",,,\n", ",,\n")
    }, dict(queue="q.csv")),
    "columns of the studio's own": ({
        "guns.csv": GUNS_CSV.replace("\n", ",,1\n").replace("aim,,1", "aim,memo,x-by")
    }, dict(guns="guns.csv")),
    "a bare list": ({"guns.json": GUNS}, dict(guns="guns.json")),
    "JsonUtility": ({"guns.json": {"items": GUNS}}, dict(guns="guns.json")),
    "a key": ({"all.json": {"a": ENEMIES, "b": GUNS}},
              dict(guns={"file": "all.json", "key": "b"}, enemies={"file": "all.json",
                                                                   "key": "a"})),
    "includes": ({
        "t/a.json": {"Rows": GUNS[:1]}, "t/b.json": {"enemies": ENEMIES, "include": ["../q.csv"]},
        "t/c.json": {"kind": "gun", **GUNS[1]}, "q.csv": QUEUE_CSV
    }, dict(guns=None, enemies=None, queue=None, include=["t/*.json", "t\\a.json"])),
    "a glob that matches the stage": ({"guns.json": GUNS}, dict(guns=None, include="*.json")),
    "named and included": ({"guns.csv": GUNS_CSV}, dict(guns="guns.csv", include=["gun*.csv"])),
    "renamed JSON": ({
        "guns.json": [{**row, "memo": 1} for row in renamed(GUNS, {"shotWays": "ways"})]
    }, dict(guns={"file": "guns.json", "rename": {"ways": "shotWays"}, "ignore": ["memo"]})),
    "renamed CSV": ({
        "q.csv": QUEUE_CSV.replace("motion.0.velocity.y", "速さ").replace("\n", ",note\n")
    }, dict(queue={"file": "q.csv", "rename": {"速さ": "motion.0.velocity.y"}, "ignore": ["no*"]})),
    "one struct for all events": ({
        "q.json": {"items": [{**FLAT, **row, "type": int(row["type"] == "arm")} for row in QUEUE]}
    }, dict(queue="q.json", enums=["spawn", "arm"])),
    "numbered types": (
        {"q.csv": QUEUE_CSV.replace("spawn", "10").replace("arm", "20")},
        dict(queue={"file": "q.csv", "enums": {"type": {"10": "Spawn", "20": "ARM"}}})),
    "a motion with no type": (
        {"q.csv": QUEUE_CSV.replace("motion.0.type,", "").replace("linear,", "").replace(
            ",,,\n", ",,\n")}, dict(queue="q.csv")),
    "numbered motion types": (
        {"q.csv": QUEUE_CSV.replace("linear", "2")},
        dict(queue="q.csv", enums={"motion": ["spring", "circular", "Linear"]})),
    "vectors and lists of the studio's own": (
        {"q.json": NESTED},
        dict(queue={"file": "q.json", "ignore": ["moves.*.curve"], "rename": NESTED_NAMES,
                    "enums": {"motion": {"3": "linear"}}})),
    "flat JSON renamed into a list": (
        {"q.json": [{**QUEUE[0], "motion": None, "vx": 0, "vy": 1}, *QUEUE[1:]]},
        dict(queue={"file": "q.json", "ignore": ["motion"],
                    "rename": {"vx": "motion.0.velocity.x", "vy": "motion.0.velocity.y"}})),
    "a custom event's columns": ({
        "q.csv": QUEUE_CSV.replace("\n", ",\n").replace("y,\n", "y,music\n") +
        "9,custom,,,,,,,,boss\n"
    }, dict(queue="q.csv")),
}


@pytest.mark.parametrize("form", SAME)
def test_every_form_of_a_table_plays_the_same_and_its_folder_is_clean(sortie, form):
    expected = sortie("sim", stage(sortie, {})).stdout
    files, changes = SAME[form]
    assert sortie("sim", stage(sortie, files, **changes)).stdout == expected
    sortie.write("game/golden.csv", expected)
    assert sortie.codes("game") == []


@pytest.mark.parametrize("files, changes, code, place, words", [
    ({"g.csv": GUNS_CSV.replace("1,3", "1,many")},
     dict(guns="g.csv"), "wrong-type", "g.csv:2:3", "many"),
    ({"g.csv": GUNS_CSV.replace("20.5", '"2,500"')},
     dict(guns="g.csv"), "wrong-type", "g.csv:2:5", "2,500"),
    ({"g.csv": GUNS_CSV.replace("2,,", ",,")},
     dict(guns="g.csv"), "missing-key", "g.csv:3:1", "gunId"),
    ({"g.csv": GUNS_CSV.replace("shotWays,", "shotWay,")},
     dict(guns="g.csv"), "unknown-key", "g.csv:1:7", "shotWay"),
    ({"g.csv": GUNS_CSV.replace("gunId", "gunIdd")},
     dict(guns="g.csv"), "unknown-key", "g.csv:1:1", "gunIdd"),
    ({"g.csv": "shotWays\n1\n1\n"}, dict(guns="g.csv"), "missing-key", "g.csv:1:1", "gunId"),
    ({"q.csv": QUEUE_CSV.replace("gunId", "gunn_id")},
     dict(queue="q.csv"), "unknown-key", "q.csv:1:27", "gunn_id"),
    ({"q.csv": QUEUE_CSV.replace("gunId", "weapon")},
     dict(queue="q.csv"), "unknown-key", "q.csv:1:27", "weapon"),
    ({"q.csv": QUEUE_CSV.replace(",0,2,", ",0,7,")},
     dict(queue="q.csv"), "unknown-gun", "q.csv:4:13", "7"),
    ({"q.csv": QUEUE_CSV.replace(",,1\n", ",,fast\n")},
     dict(queue="q.csv"), "wrong-type", "q.csv:2:27", "fast"),
    ({"g.csv": GUNS_CSV.replace("shotWays,", "Ways,").replace("1,3", "1,-3")},
     dict(guns={"file": "g.csv", "rename": {"Ways": "shotWays"}}), "out-of-range", "g.csv:2:3",
     '"Ways"'),
    ({"g.csv": GUNS_CSV.encode("utf-16")}, dict(guns="g.csv"), "encoding", "g.csv", "UTF-16"),
    ({"g.csv": GUNS_CSV}, dict(guns={"file": "g.csv", "rename": {"shotWays": "Ways"}}),
     "invalid-value", "stage.json", "Ways"),
    ({}, dict(guns="g.csv"), "missing-file", "stage.json:4:10", "g.csv"),
    ({}, dict(guns=None, include=["t/*.json"]), "missing-file", "stage.json", "t/*.json"),
    ({"g.json": {"items": 3}}, dict(guns=None, include=["g.json"]),
     "wrong-type", "g.json:2:11", "items"),
    ({"q.csv": QUEUE_CSV.replace("gunId", "Weapon").replace(",0,2,", ",0,7,")},
     dict(queue={"file": "q.csv", "rename": {"Weapon": "gunId"}}), "unknown-gun", "q.csv:4:13",
     "Weapon"),
    ({"q.csv": QUEUE_CSV.replace("linear", "2")}, dict(queue="q.csv"),
     "unknown-event-type", "q.csv:2:19", "motion type 2"),
    ({"q.json": [{**QUEUE[0], "at": {"x": 1}}, *QUEUE[1:]]},
     dict(queue={"file": "q.json", "rename": {"at.x": "x"}}), "duplicate-key", "q.json", '"x"'),
    ({"q.json": [{**QUEUE[0], "at": {"y": 1, "z": 2}}, *QUEUE[1:]]},
     dict(queue={"file": "q.json", "rename": {"at.y": "y"}}), "unknown-key", "q.json", '"at"'),
    ({"g.json": "[{"}, dict(guns="g.json"), "syntax", "g.json:1", ""),
    ({"g.json": {"a": GUNS}},
     dict(guns={"file": "g.json", "key": "b"}), "bad-table", "stage.json", '"b"'),
    ({"g.json": {"a": [{"id": 1}]}}, dict(guns=None, include=["g.json"]),
     "bad-table", "stage.json", "g.json"),
    ({"g.json": GUNS[:1]}, dict(include=["g.json"]), "duplicate-id", "g.json:3:12", "gunId 1"),
    ({"a.json": {"include": ["b.json"]}, "b.json": {"include": ["a.json"]}},
     dict(include=["a.json"]), "include-cycle", "b.json:3:3", "a.json"),
])
def test_a_mistake_is_reported_once_at_its_own_place(sortie, files, changes, code, place, words):
    for target in (stage(sortie, files, **changes), "game"):
        found, = sortie.diagnostics("--allow", "no-effect", target)
        assert found["code"] == code and words in found["message"]
        assert f"{found['file']}:{found['line']}:{found['column']}".startswith(f"game/{place}")


def test_a_long_chain_of_includes_is_past_a_limit_and_no_cycle(sortie):
    chain = {f"{n}.json": {"include": [f"{n + 1}.json"]} for n in range(130)}
    assert sortie.codes(stage(sortie, chain, include=["0.json"])) == ["limit"]


@pytest.mark.parametrize(
    "name, content",
    [("t.csv", GUNS_CSV), ("t.json", GUNS), ("t.json", {"items": GUNS}),
     ("t.json", {"guns": GUNS, "enemies": ENEMIES}),
     ("t.json", {"kind": "stage", "guns": GUNS, "enemies": ENEMIES, "queue": QUEUE})])
def test_each_gun_of_a_table_plays_as_a_gun_file(sortie, name, content):
    sortie("sim", sortie.write(name, content), "--each-gun", "-o", "out", "--origin", "9,9")
    for gun in GUNS:
        alone = sortie("sim", sortie.write("gun.json", gun), "--origin", "9,9").stdout
        assert sortie("sim", name, "--gun", gun["gunId"], "--origin", "9,9").stdout == alone
        assert sortie.read(f"out/{gun['gunId']}.csv").decode() == alone
    assert "guns are 1 and 2" in sortie("sim", name, "--gun", 3, code=2).stderr
    assert "--values narrows" in sortie("sim", name, "--each-gun", "-o", "out", "--values", "x",
                                        code=2).stderr


def test_a_table_alone_is_checked_without_the_ids_of_other_tables(sortie):
    assert sortie.codes(sortie.write("q.csv", QUEUE_CSV),
                        sortie.write("g.csv", "gunId,bulletId\n1,7\n")) == []
    assert sortie.codes(sortie.write(
        "g.csv", "gunId,shotWays\n1,0\n1,1\n")) == ["fires-nothing", "duplicate-id"]
    assert "--gun" in sortie("sim", sortie.write("g.csv", GUNS_CSV), code=2).stderr


@pytest.mark.parametrize("saved", [
    "Guns\n" + GUNS_CSV,
    "Guns,,,,\n\n" + GUNS_CSV,
    "id,pattern,pattern b,sweep,aiming\n" + GUNS_CSV,
    'Guns, second draft; "final"\r\n' + GUNS_CSV.replace(",", ";").replace(".", ","),
    GUNS_CSV.replace(",", "\t").replace(".", ","),
    GUNS_CSV.replace("20.5", '"20,5"'),
    GUNS_CSV.replace("aim", "aim,x-memo; long"),
])
def test_a_spreadsheet_as_saved_reads_as_the_clean_one(sortie, saved):
    clean = sortie("sim", stage(sortie, {}), "--hash").stdout
    assert sortie("sim", stage(sortie, {"g.csv": saved}, guns="g.csv"), "--hash").stdout == clean
    assert sortie.codes("--allow", "no-effect", "game/g.csv") == []


@pytest.mark.parametrize("saved, cause", [
    ("3,3,20.5,TRUE,\n" + GUNS_CSV, "may be data"),
    ("gunId;shotAngle;damage\n1;0,5;1.500\n", "decimal or thousands"),
    ("gunId;damage\n1;50.000\n", "decimal or thousands"),
    ('gunId,shotAngle,damage\n1,"0,5",1.500\n', "decimal or thousands"),
    ("gunId,shotAngle\n1,(22.5)\n", "negative number"),
    ("gunId\tdamage\n1\t1,500\n", "decimal or thousands"),
])
def test_a_spreadsheet_that_could_mean_two_things_is_refused(sortie, saved, cause):
    sortie.write("game/g.csv", saved)
    found, = sortie.diagnostics("game")
    assert cause in found["message"] + found["hint"]


@pytest.mark.parametrize("rename, words", [({}, '"ignore"'), ({"Ways": "shotWays"}, '"Ways"')])
def test_an_unknown_column_says_what_to_do(sortie, rename, words):
    found, = sortie.diagnostics(stage(sortie, {"g.csv": GUNS_CSV.replace("shotWays,", "Lanes,")},
                                      guns={"file": "g.csv", "rename": rename}))
    assert '"Lanes"' in found["message"] and words in found["hint"]


def test_a_file_of_tables_speaks_for_the_files_that_it_names(sortie):
    sortie.write("game/g.json", [{**row, "memo": 1} for row in GUNS])
    sortie.write("game/t.json", {"kind": "table", "allow": ["no-effect"],
                                 "guns": {"file": "g.json", "ignore": ["memo"]}})
    assert sortie.codes("game") == []


def test_an_unused_row_of_a_shared_table_names_the_stage(sortie):
    found, = sortie.diagnostics(stage(sortie, {"g.csv": GUNS_CSV + "3\n"}, guns="g.csv"))
    assert found["file"] == "game/g.csv" and "game/stage.json" in found["hint"]


def test_a_changed_cell_changes_the_run_and_is_in_the_depfile(sortie):
    shutil.copytree(FIXTURES / "stages/unity", sortie.folder / "game")
    before = sortie("sim", "game/stage.json", "--hash", "--depfile", "deps").stdout
    assert all(name in sortie.read("deps") for name in (b"guns.csv", b"queue.csv", b"enemies.json"))
    sortie.write("game/guns.csv", sortie.read("game/guns.csv").replace(b"1,1,3,20", b"1,1,3,21"))
    assert sortie("sim", "game/stage.json", "--hash").stdout != before
