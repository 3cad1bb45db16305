"""Writing a field's default, as the schema states it, changes nothing."""
import copy
import json

import pytest

from driver import ROOT

GUN, STAGE = (json.loads((ROOT / f"schemas/{kind}.schema.json").read_text())
              for kind in ("gun", "stage"))
PARTS = STAGE["definitions"]

# Each default shows in the run: the guns hit, the enemies are shot, and the parts have work to do.
BASE = {
    "kind": "stage",
    "field": {},
    "player": {"guns": [{"gunId": 1}]},
    "bullets": [{"bulletId": 1}],
    "guns": [{"gunId": 1},
             {"gunId": 2, "bulletId": 1, "shotWays": 9, "shotSimultaneousCount": 2,
              "shotBlazeCount": 3, "shotAngularSpeed": 0.1},
             {"gunId": 3, "bulletml": "rank.xml"}],
    "enemies": [{"enemyId": 1}],
    "queue": [
        {"tick": 0, "type": "spawn", "entryId": 1, "enemyId": 1},
        {"tick": 0, "type": "arm", "entryId": 1, "gunId": 2},
        {"tick": 0, "type": "spawn", "entryId": 2, "enemyId": 1, "parent": 1},
        {"tick": 0, "type": "arm", "entryId": 2, "gunId": 3, "xOffset": 5},
        {"tick": 0, "type": "spawn", "entryId": 3, "enemyId": 1, "x": 192, "y": 99, "motion": [
            {"type": "linear"}, {"type": "linear", "velocity": [0, 0.1]},
            {"type": "circular", "radius": 3}, {"type": "circular", "angularSpeed": 3},
            {"type": "circular", "radius": 3, "angularSpeed": 3},
            {"type": "spring", "anchor": [192, 50]}, {"type": "spring", "stiffness": 0.01},
            {"type": "attracted"}, {"type": "attracted", "acceleration": 0.001}]},
        {"tick": 0, "type": "arm", "entryId": 3, "gunId": 2}],
}


def objects(stage):
    yield stage, STAGE
    yield stage["field"], PARTS["field"]
    yield stage["player"], PARTS["player"]
    yield stage["player"]["guns"][0], PARTS["playerGun"]
    yield stage["bullets"][0], PARTS["bullet"]
    yield stage["enemies"][0], PARTS["enemy"]
    yield from ((gun, GUN) for gun in stage["guns"])
    for event in stage["queue"]:
        yield event, PARTS[event["type"] + "Event"]
        yield from ((part, PARTS[part["type"] + "Part"]) for part in event.get("motion", []))


@pytest.mark.parametrize("twins", [("bulletAcceralation", "shotAngluarReverse"),
                                   ("bulletAcceleration", "shotAngularReverse")])
def test_the_loaders_defaults_are_the_schemas(sortie, twins):
    sortie.write(
        "rank.xml", '<bulletml><action label="top"><fire><speed>$rank</speed><bullet/></fire>'
        "</action></bulletml>")
    full = copy.deepcopy(BASE)
    for value, schema in list(objects(full)):
        for name, field in schema["properties"].items():
            if "default" in field and name not in twins:
                value.setdefault(name, field["default"])
    assert len(json.dumps(full)) > 3 * len(json.dumps(BASE))

    def outputs(stage):
        name = sortie.write("stage.json", stage)
        sortie("preview", name, "-o", "picture.png")
        return [sortie("sim", name, flag).stdout
                for flag in ("--hash", "--summary")], sortie.read("picture.png")

    assert outputs(full) == outputs(BASE)
    assert json.loads(outputs(BASE)[0][1])["destroyed"] == 1
