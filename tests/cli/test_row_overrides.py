"""`--set` on rows that a stage keeps in other files."""
import json

import pytest

QUEUE = [{"tick": 0, "type": "spawn", "entryId": "e", "enemyId": 1, "x": 100, "y": 100},
         {"tick": 0, "type": "arm", "entryId": "e", "gunId": 7}]
STAGE = {"kind": "stage", "ticks": 1, "enemies": [{"enemyId": 1, "componentIds": [1]}],
         "queue": QUEUE}
WAYS = [
    {"guns": "guns.csv"},
    {"include": ["guns.csv"]},
    {"include": ["guns.csv"], "guns": [{"gunId": 8}]},
    {"guns": {"file": "studio.csv", "rename": {"ID": "gunId", "Fan": "shotWaysAngleInterval"}}},
]


@pytest.fixture(autouse=True)
def tables(sortie):
    sortie.write("guns.csv", "gunId,shotWaysAngleInterval\n7,10\n")
    sortie.write("studio.csv", "ID,Fan\n7,10\n")


def fired(sortie, *args):
    return json.loads(sortie("sim", *args, "--summary").stdout)["fired"]


@pytest.mark.parametrize("way", WAYS)
def test_a_row_in_another_file_can_be_set(sortie, way):
    stage = sortie.write("stage.json", {**STAGE, **way})
    assert fired(sortie, stage) == 1
    assert fired(sortie, stage, "--set", "guns.7.shotWays=5") == 5
    refusal = sortie("sim", stage, "--set", "guns.7.shotWays=many", code=2).stderr
    assert refusal.startswith("--set:1:17: error[wrong-type]") and refusal.count("error[") == 1
    assert "bad-set" in sortie("sim", stage, "--set", "guns.9.shotWays=5", code=2).stderr


def test_a_spreadsheet_alone_can_be_set(sortie):
    assert fired(sortie, "guns.csv", "--ticks", 1, "--set", "guns.7.shotWays=4") == 4


def test_the_reference_itself_can_still_be_set(sortie):
    sortie.write("hard.csv", "gunId,shotWays,shotWaysAngleInterval\n7,3,10\n")
    stage = sortie.write("stage.json", {**STAGE, "guns": {"file": "guns.csv"}})
    assert fired(sortie, stage, "--set", "guns.file=hard.csv") == 3
    assert fired(sortie, stage, "--set", "guns=hard.csv") == 3


def test_a_row_with_a_name_answers_to_its_id_too(sortie):
    sortie.write("g.csv", "gunId,name\n7,bloom\n")
    for row in ("7", "bloom"):
        first, = sortie.rows("g.csv", "--ticks", 1, "--set", f"guns.{row}.bulletSpeedDefault=5")
        assert first["vy"] == 5
