"""Bullets with lives: each rule against separate arithmetic."""
import json
import math
import random

import pytest

from flights import Field, unit
from guns import births, play

PLAYER = 170 + 500j  # Off the field: past it, a bullet that homes could turn either way.
BASE = {"shotWays": 3, "shotWaysAngleInterval": 37, "shotAngle": 3, "shotTimeInterval": 17,
        "bulletSpeedDefault": 3.1}
SPARK = {"shotWays": 2, "shotWaysAngleInterval": 71, "shotTimeInterval": 13,
         "bulletSpeedDefault": 1.7}
FEATURES = {
    "layers": {"shotSpeedLayers": 3, "shotSpeedLayerStep": 0.4},
    "spin": {"shotAngularAcceleration": 0.03, "shotAngularSpeed": -1.3},
    "bursts": {"burstCount": 2, "shotBlazeCount": 3, "shotBlazeInterval": 2},
    "turn": {"bulletTurnSpeed": -1.7},
    "homing": {"bulletHomingSpeed": 0.9},
    "friction": {"bulletFriction": 0.97, "bulletSpeedMin": 0.8},
    "top speed": {"bulletAcceleration": 0.11, "bulletSpeedMax": 6},
    "gravity": {"bulletGravity": [0.013, -0.09]},
    "bounces": {"bulletBounces": 2, "bulletSpeedDefault": 9.3},
    "lifetime": {"bulletLifetime": 23},
    "child": {"bulletLifetime": 19, "childGun": {**SPARK, "bulletLifetime": 11,
                                                 "childGun": {**SPARK, "aim": "shot"}}},
    "trail": {"trailGun": {**SPARK, "aim": "burst", "shotBlazeCount": 2, "shotAngularSpeed": 2,
                           "burstCount": 2}},
    "laser": {"bulletLength": 90, "bulletWarnTicks": 5},
    "aim": {"aim": "burst"}}


def check_trace(sortie, gun, ticks=90):
    field = Field(gun)
    expected = []
    for tick in range(1, ticks + 1):
        field.step(PLAYER)
        expected += [(tick, str(each.number), each.at, unit(each.heading))
                     for each in field.bullets]
    rows = sortie.rows(sortie.write("g.json", {"kind": "gun", **gun}), "--ticks", ticks,
                       "--player", "170,500", "--precision", 9)
    assert [(row["tick"], row["id"]) for row in rows] == [each[:2] for each in expected] != []
    for row, (_, _, at, way) in zip(rows, expected):
        assert abs(complex(row["x"], row["y"]) - at) + abs(unit(row["rotation"]) - way) < 1e-6, row


@pytest.mark.parametrize("name", FEATURES)
def test_each_field_alone(sortie, name):
    check_trace(sortie, {**BASE, **FEATURES[name]})


@pytest.mark.parametrize("seed", range(25))
def test_fields_in_random_mixes(sortie, seed):
    draw = random.Random(seed)
    gun = {**BASE, "shotWays": draw.choice([1, 3, 11])}
    for name in draw.sample(sorted(FEATURES), 5):
        gun |= FEATURES[name]
    check_trace(sortie, gun, 70)


def test_a_corner_is_one_bounce(sortie):
    gun = {"kind": "gun", "shotAngle": 135, "bulletSpeedDefault": 7, "bulletBounces": 1,
           "burstCount": 1}
    last = sortie.rows(sortie.write("g.json", gun), "--origin", "10,10", "--ticks", 6)[-1]
    away = 5 * 7 / math.sqrt(2) - 10
    assert (last["x"], last["y"], last["rotation"]) == pytest.approx((away, away, 45), abs=1e-3)


def test_the_gun_moves_once_a_shot_and_children_draw_from_its_stream(sortie):
    def born(**fields):
        return births(play(sortie, "--ticks", 400, **fields))

    moved = born(shotWays=2, shotWaysAngleInterval=9, shotTimeInterval=4,
                 shotOffsetRandomize=[30, 5])
    assert all((a["x"], a["y"]) == (b["x"], b["y"]) for a in moved for b in moved if a["tick"]
               == b["tick"])
    for axis, middle, spread in (("x", 192, 30), ("y", 96, 5)):
        assert 0.9 * spread < max(abs(row[axis] - middle) for row in moved) <= spread
    scatter = {"shotAngularRandomize": 20, "shotTimeInterval": 50}
    own = born(**scatter)
    parents = born(shotTimeInterval=50, bulletLifetime=1, childGun=scatter)
    assert sorted(row["rotation"] for row in parents if int(row["id"]) % 2 == 0) == sorted(
        row["rotation"] for row in own)


def hits(sortie, gun, player, *flags):
    name = sortie.write("g.json", {"kind": "gun", "burstCount": 1, **gun})
    summary = json.loads(sortie("sim", name, "--summary", "--player", player, *flags).stdout)
    return summary["firstHitTick"]


def test_a_laser_hits_along_its_length_once_its_warning_is_over(sortie):
    laser = {"bulletSpeedDefault": 0, "bulletLength": 200, "bulletWarnTicks": 30,
             "bulletLifetime": 60}
    radius = 2 + 3  # The player's, and the built-in bullet's.
    assert hits(sortie, laser, f"{192 + radius - 0.1},200") == 31
    assert hits(sortie, laser, f"{192 + radius + 0.1},200") is None
    assert hits(sortie, laser, f"192,{296 + radius - 0.1}") == 31
    assert hits(sortie, laser, f"192,{296 + radius + 0.1}") is None


def test_a_turning_laser_hits_what_it_passes_between_two_ticks(sortie):
    laser = {"bulletSpeedDefault": 0, "bulletLength": 200, "bulletTurnSpeed": 40,
             "bulletLifetime": 2}
    for distance, tick in ((204, 2), (206, None)):
        place = 192 + 96j + unit(110) * distance
        assert hits(sortie, laser, f"{place.real},{place.imag}") == tick


def test_a_bullet_hits_on_its_way_into_a_bounce(sortie):
    gun = {"shotAngle": 45, "bulletSpeedDefault": 200, "bulletBounces": 1, "bulletLifetime": 1}
    for player, tick in (("30,120", 2), ("30,180", 2), ("30,150", None)):
        assert hits(sortie, gun, player, "--origin", "60,90") == tick


def test_a_cycle_of_guns_goes_on(sortie):
    gun = {"kind": "gun", "gunId": 1, "childGun": 1, "bulletLifetime": 10, "shotAngle": 90,
           "burstCount": 1}
    rows = sortie.rows(sortie.write("g.json", gun), "--ticks", 41)
    assert (rows[-1]["id"], rows[-1]["x"], rows[-1]["y"]) == ("5", 192, 96)


@pytest.mark.parametrize("more, is_foreseen", [({}, True), ({"bulletFriction": 1.0001}, False)])
def test_a_runaway_chain_names_its_guns(sortie, more, is_foreseen):
    """Tenfold in two ticks is a million at tick 11. Nothing bounds a speed that grows."""
    splits = {"shotWays": 10, "shotWaysAngleInterval": 7, "bulletLifetime": 2, "burstCount": 1,
              "bulletSpeedDefault": 0.1, "childGun": 2}
    table = {"kind": "table", "guns": [{"gunId": 1, **splits}, {"gunId": 2, **splits, **more}]}
    name = sortie.write("t.json", table)
    error = sortie("sim", name, "--gun", 1, "--hash", code=2).stderr
    assert "gun 1 leads to gun 2" in error
    # A run stops at one shot of ten, and a refusal counts a whole generation.
    assert ("it fires 10 more" in error) != is_foreseen


@pytest.mark.parametrize("fields, code", [
    ({"childGun": {}}, "no-effect"), ({"childGun": 7, "bulletLifetime": 9}, "unknown-gun"),
    ({"bulletSpeedMin": 3, "bulletSpeedMax": 1}, "min-above-max"),
    ({"shotSpeedLayers": 2}, "coincident-lanes"), ({"shotSpeedLayerStep": 1}, "no-effect"),
    ({"bulletFriction": 0.9}, "bullets-never-leave"), ({"bulletAttached": True}, "no-effect"),
    ({"bulletWarnTicks": 9, "bulletLifetime": 5}, "no-effect"),
    ({"trailGun": {"shotWays": "many"}}, "wrong-type"),
    ({"shotWays@hard": 2}, "unknown-difficulty")])
def test_a_likely_mistake(sortie, fields, code):
    assert sortie.codes(sortie.write("g.json", {"kind": "gun", **fields})) == [code]


def test_a_gun_of_a_stage_in_unitys_space_plays_alone_as_in_pixels(sortie):
    pixels = {"bulletSpeedDefault": 2, "bulletTurnSpeed": 1, "bulletGravity": [0.01, 0.02],
              "bulletSpeedMax": 3, "bulletAcceleration": 0.1}
    units = {"gunId": 1, "bulletSpeedDefault": 1.2, "bulletTurnSpeed": -60, "bulletSpeedMax": 1.8,
             "bulletGravity": [0.36, -0.72], "bulletAcceleration": 3.6}
    sortie.write("s.json", {"kind": "stage", "speedUnit": "second", "yAxis": "up", "guns": [units],
                            "field": {"pixelsPerUnit": 100}, "queue": []})
    sortie("sim", sortie.write("g.json", {"kind": "gun", **pixels}), "-o", "pixels.csv")
    sortie("sim", "s.json", "--gun", 1, "-o", "units.csv")
    sortie("diff", "pixels.csv", "units.csv", "--abs", 0.001)
