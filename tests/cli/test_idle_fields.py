"""A field of a gun or a spawn is called idle when, and only when, no difficulty uses it."""
import pytest

LEVELS = {"difficulties": ["easy", "hard"]}
PARENT = {"gunId": 1, "bulletLifetime": 30}


def stage(*guns, arms=(1,), **spawn):
    return {"kind": "stage", "ticks": 60, "guns": guns, "enemies": [{"enemyId": 1}], "queue": [
        {"tick": 0, "type": "spawn", "entryId": "a", "enemyId": 1, "x": 50, "y": 50, **spawn},
        *({"tick": 1, "type": "arm", "entryId": "a", "gunId": gun} for gun in arms)]}


def gun(**fields):
    return {"kind": "gun", **fields}


@pytest.mark.parametrize("content, idle", [
    (gun(**LEVELS, shotWaysAngleInterval=10, **{"shotWays@hard": 5}), []),
    (gun(**LEVELS, childGun={}, **{"bulletLifetime@hard": 5}), []),
    (gun(**LEVELS, shotWaysAngleInterval=10), ["shotWaysAngleInterval"]),
    (gun(**LEVELS, **{"shotWaysAngleInterval@hard": 10}), ["shotWaysAngleInterval@hard"]),
    (gun(bulletLifetime=30, childGun={"shotBlazeCount": 5}), ["shotBlazeCount"]),
    (gun(bulletLifetime=30, childGun={"shotAngularSpeed": 5}), ["shotAngularSpeed"]),
    (gun(bulletLifetime=30, trailGun={"shotBlazeCount": 5}), []),
    (stage({**PARENT, "childGun": 2}, {"gunId": 2, "shotBlazeCount": 5}), ["shotBlazeCount"]),
    (stage({**PARENT, "childGun": 2}, {"gunId": 2, "shotBlazeCount": 5}, arms=(1, 2)), []),
    (stage(PARENT, move_speed=300, solid=True), ["move_speed", "solid"]),
    (stage(PARENT, move_speed=0, solid=False, groups=[]), []),
    (stage(PARENT, max_speed=300, components=[{"type": "seek", "target": "player"}]), [])])
def test_idle_fields(sortie, content, idle):
    found = sortie.diagnostics(sortie.write("in.json", content))
    assert [(each["code"], each["message"].split()[0]) for each in found] == [
        ("no-effect", name) for name in idle]


def test_a_field_that_another_difficulty_uses_is_not_idle(sortie):
    sortie.write("g.csv", "gunId,shotWaysAngleInterval,shotWays@hard\n1,10,5\n")
    assert sortie.codes("g.csv") == []
    assert sortie("sim", "g.csv", "--hash").stderr == ""
