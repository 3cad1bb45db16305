"""Small inputs whose results follow from arithmetic, for the tests of suites and builds."""


def coaster(speed=60, id="a", **fields):
    """A scene whose one agent is at x = tick * speed / 60."""
    return {"kind": "scene", "ticks": 4, "agents": [{"id": id, "velocity": [speed, 0]}], **fields}


def gun(**fields):
    return {"kind": "gun", "ticks": 20, "shotWays": 3, "shotWaysAngleInterval": 20, **fields}


def stage(guns):
    """A stage that takes gun 1 from the file `guns`."""
    return {"kind": "stage", "ticks": 40, "include": [guns],
            "enemies": [{"enemyId": 1, "componentIds": [1]}],
            "queue": [
                {"tick": 0, "type": "spawn", "entryId": "e", "enemyId": 1, "x": 192, "y": 96},
                {"tick": 1, "type": "arm", "entryId": "e", "gunId": 1}]}


def gun_table(speed=2):
    return [{"gunId": 1, "bulletSpeedDefault": speed}]


def level(*places):
    """A level with solid cells and no visual layer."""
    return {"physical": {"cells": [{"pos": place, "source_id": 0, "atlas_coords": [0, 0]}
                                   for place in places]}}


def tileset(layout="five"):
    return {"kind": "tileset", "terrains": [{"layout": layout}]}


def write_suite(sortie, *cases, name="sortie.suite.json", **fields):
    return sortie.write(name, {"kind": "suite", "cases": list(cases), **fields})
