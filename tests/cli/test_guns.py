"""A gun's bullets are where arithmetic puts them."""
import json
import math
import random

import pytest
from pytest import approx

from driver import FIXTURES
from guns import births, play

GUNS = sorted((FIXTURES / "guns").glob("*.json"))


def column(rows, name):
    return [row[name] for row in rows]


def test_the_default_gun_drops_a_bullet_every_thirty_ticks(sortie):
    trace = sortie("sim", sortie.write("gun.json", {"kind": "gun"}), "--ticks",
                   31).stdout.splitlines()
    assert trace[:3] == [
        "tick,id,x,y,vx,vy,rotation", "1,1,192.0000,96.0000,0.0000,2.0000,90.0000",
        "2,1,192.0000,98.0000,0.0000,2.0000,90.0000"
    ]
    assert trace[-2:] == [
        "31,1,192.0000,156.0000,0.0000,2.0000,90.0000",
        "31,2,192.0000,96.0000,0.0000,2.0000,90.0000"
    ]


def test_a_bullet_stays_on_the_margin_and_goes_beyond_it(sortie):
    # 96 + 2 * 192 = 448 + 32.
    last = play(sortie, "--only", 1)[-1]
    assert (last["tick"], last["y"]) == (193, 480)
    assert play(sortie, "--only", 1, "--margin", 0, "--field", "384x100")[-1]["y"] == 100


def test_a_bullet_born_beyond_the_margin_is_counted_and_not_listed(sortie):
    rows = play(sortie, "--ticks", 1, shotWays=2, shotWaysAngleInterval=180, shotAngle=-90,
                shotOffsetRadius=200)
    assert [(row["id"], row["y"]) for row in rows] == [("2", 296)]


def test_lanes_then_bullets_are_numbered_and_placed(sortie):
    rows = play(sortie, "--ticks", 1, shotWays=2, shotWaysAngleInterval=180, shotOffsetRadius=10,
                shotSimultaneousCount=2, shotBulletPlaceInterval=6, shotBulletAngleInterval=60)
    assert [(row["id"], row["x"], row["y"], row["rotation"])
            for row in rows] == [("1", 202, 93, -30), ("2", 202, 99, 30), ("3", 182, 99, 150),
                                 ("4", 182, 93, -150)]


def test_bursts_keep_time_and_speed_up(sortie):
    born = births(
        play(sortie, "--ticks", 40, shotBlazeCount=3, shotBlazeInterval=4, shotTimeInterval=10,
             shotSpeedStep=0.5))
    assert column(born, "tick") == [1, 5, 9, 19, 23, 27, 37]
    assert column(born, "vy") == [2, 2.5, 3, 2, 2.5, 3, 2]


def test_the_largest_int_is_an_interval_that_never_ends(sortie):
    rows = play(sortie, shotBlazeCount=2**31 - 1, shotBlazeInterval=2**31 - 1,
                shotTimeInterval=2**31 - 1)
    assert column(births(rows), "tick") == [1]


def test_an_interval_of_zero_counts_as_one(sortie):
    rows = play(sortie, "--ticks", 4, shotBlazeCount=2, shotBlazeInterval=0, shotTimeInterval=0)
    assert column(births(rows), "tick") == [1, 2, 3, 4]


@pytest.mark.parametrize("spelling", ["bulletAcceralation", "bulletAcceleration"])
def test_acceleration_comes_before_the_move_and_can_turn_a_bullet_back(sortie, spelling):
    rows = play(sortie, "--ticks", 6, **{spelling: -1})
    assert column(rows, "y") == [96, 97, 97, 96, 94, 91]
    assert column(rows, "vy") == [2, 1, 0, -1, -2, -3]


@pytest.mark.parametrize("eases, reverse, turns", [
    ([0, "linear"], False, [0, 10, 20, 30, 40, 50]),
    ([1, "EaseIn", "in"], False, [0, 2.5, 10, 22.5, 40, 42.5]),
    ([2, "ease_out", "OUT"], True, [0, 17.5, 30, 37.5, 40, 22.5]),
    ([3, "easeInOut", "in_out", "smoothstep"], True, [0, 6.25, 20, 33.75, 40, 33.75]),
])
def test_sweeps(sortie, eases, reverse, turns):
    for ease in eases:
        rows = play(sortie, "--ticks", 6, shotTimeInterval=1, sweepTicks=4, shotAngularSpeed=10,
                    shotAngularEaseType=ease, shotAngluarReverse=reverse)
        assert column(births(rows), "rotation") == [90 + turn for turn in turns]


def test_a_sweep_does_not_drift_in_ten_minutes(sortie):
    rows = play(sortie, "--ticks", 36001, "--every", 36001, shotTimeInterval=1,
                shotAngularSpeed=0.7)
    assert rows[-1]["rotation"] == approx(90, abs=1e-8)  # 0.7 * 36,000 is 70 turns.


@pytest.mark.parametrize("aim, bearings", [("shot", [0, 90, 180, -90]),
                                           ("burst", [0, 0, 180, 180])])
def test_aim_follows_the_player_after_its_move(sortie, aim, bearings):
    sortie.write("track.csv", "tick,x,y\n0,0,0\n1,292,96\n2,192,196\n3,92,96\n4,192,0\n")
    rows = play(sortie, "--ticks", 4, "--player-track", "track.csv", aim=aim, shotBlazeCount=2,
                shotTimeInterval=1)
    assert column(births(rows), "rotation") == bearings


def test_draws_come_from_pcg32(sortie):
    # Seed 42 gives 492690617 and then 1919685028: the shot's angle, then its bullet's speed.
    row, = play(sortie, "--ticks", 1, "--seed", 42, shotAngularRandomize=10, bulletSpeedRandomize=1)
    assert row["rotation"] == approx(90 + 10 * (2 * 492690617 / (2**32 - 1) - 1), abs=1e-5)
    assert math.hypot(row["vx"], row["vy"]) == approx(2 + (2 * 1919685028 / (2**32 - 1) - 1),
                                                      abs=1e-6)


def closed_form(gun, tick):
    """Every live bullet at `tick`, by formula and not by stepping. The field has no edge."""

    def unit(degrees):
        return complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))

    cycle = (gun["shotBlazeCount"] - 1) * gun["shotBlazeInterval"] + gun["shotTimeInterval"]
    period = gun["sweepTicks"] or cycle
    for burst in range(tick):
        for k in range(gun["shotBlazeCount"]):
            t = burst * cycle + k * gun["shotBlazeInterval"]
            if t >= tick:
                return
            n, u = t // period, t % period / period
            eased = [u, u * u, 1 - (1 - u)**2, 3 * u * u - 2 * u**3][gun["shotAngularEaseType"]]
            share = (1 - eased if n % 2 else eased) if gun["shotAngularReverse"] else n + eased
            middle = 90 + gun["shotAngle"] + gun["shotAngularSpeed"] * period * share
            moves = tick - t - 1
            flown = (moves * (gun["bulletSpeedDefault"] + k * gun["shotSpeedStep"]) +
                     gun["bulletAcceleration"] * moves * (moves + 1) / 2)
            for w in range(gun["shotWays"]):
                lane = middle + (w - (gun["shotWays"] - 1) / 2) * gun["shotWaysAngleInterval"]
                for s in range(gun["shotSimultaneousCount"]):
                    c = s - (gun["shotSimultaneousCount"] - 1) / 2
                    yield (192 + 96j + unit(lane) * gun["shotOffsetRadius"] +
                           unit(lane + 90) * c * gun["shotBulletPlaceInterval"] +
                           unit(lane + c * gun["shotBulletAngleInterval"]) * flown)


@pytest.mark.parametrize("seed", range(20))
def test_random_guns_match_the_closed_form(sortie, seed):
    draw = random.Random(seed)
    gun = {
        name: draw.randint(1, 5)
        for name in ("shotBlazeCount", "shotBlazeInterval", "shotTimeInterval", "shotWays",
                     "shotSimultaneousCount")
    }
    gun |= {
        name: draw.uniform(-50, 50)
        for name in ("shotAngle", "shotAngularSpeed", "shotWaysAngleInterval",
                     "shotBulletAngleInterval", "shotOffsetRadius", "shotBulletPlaceInterval")
    }
    gun |= {
        name: draw.uniform(-1, 1)
        for name in ("bulletSpeedDefault", "shotSpeedStep", "bulletAcceleration")
    }
    gun |= {
        "sweepTicks": draw.choice([0, 7, 30]), "shotAngularEaseType": seed % 4,
        "shotAngularReverse": seed % 3 == 0
    }
    rows = play(sortie, "--ticks", 90, "--every", 90, "--margin", 1e6, **gun)
    assert [complex(row["x"], row["y"]) for row in rows] == approx(list(closed_form(gun, 90)),
                                                                   abs=1e-6)


@pytest.mark.parametrize(
    "flags, fields, hits, first",
    [
        # 96 + 2 * 150 = 396 is the first place within 3 + 2 of the player.
        ([], {}, 2, 151),
        (["--player", "197,400"], {}, 2, 153),
        (["--player", "197.01,400"], {}, 0, None),
        (["--player", "200,400", "--player-radius", 5], {}, 2, 153),
        # From 96 to 1096 in one step.
        ([], {"bulletSpeedDefault": 1000}, 7, 2),
        (["--player", "192,96"], {"shotTimeInterval": 500}, 1, 1),
    ])
def test_each_bullet_that_touches_is_one_hit(sortie, flags, fields, hits, first):
    gun = sortie.write("gun.json", {"kind": "gun", "damage": 3, **fields})
    summary = json.loads(sortie("sim", gun, "--summary", "--ticks", 200, *flags).stdout)
    assert (summary["hits"], summary["firstHitTick"], summary["damage"]) == (hits, first, 3 * hits)


def test_a_player_that_jumps_across_a_bullet_is_hit(sortie):
    sortie.write("track.csv", "tick,x,y\n0,0,96\n5,0,96\n6,384,96\n")
    gun = sortie.write("gun.json", {"kind": "gun", "bulletSpeedDefault": 0.001})
    summary = json.loads(
        sortie("sim", gun, "--summary", "--ticks", 9, "--player-track", "track.csv").stdout)
    assert (summary["hits"], summary["firstHitTick"]) == (1, 6)


def test_the_summary_counts_what_the_trace_lists(sortie):
    rows = play(sortie, shotWays=3, shotWaysAngleInterval=40)
    summary = json.loads(sortie("sim", "gun.json", "--summary").stdout)
    live = [column(rows, "tick").count(tick) for tick in range(601)]
    assert (summary["steps"], summary["fired"]) == (len(rows), 60)
    assert (summary["peak"], summary["peakTick"]) == (max(live), live.index(max(live)))


def test_a_dump_of_the_struct_is_a_gun_and_its_running_state_is_ignored(sortie):
    state = dict(colliderKind=1, owner=2, direction=45.0, bulletSpeed=9.0, counter=3, magazine=4,
                 isEaseReversing=True, isTriggered=False, isNoInterval=True, bulletId=12)
    sortie.write("dump.json", {"shotWays": 1.0, **state})
    assert sortie.rows("dump.json", "--precision", 9) == play(sortie)


@pytest.mark.parametrize("code, wrong, right", [
    ("both-spellings", {"bulletAcceralation": 1, "bulletAcceleration": 1},
     {"bulletAcceralation": 1}),
    ("both-spellings", {"shotAngluarReverse": True, "shotAngularReverse": True}, {}),
    ("out-of-range", {"shotWays": -1}, {"shotWays": 1}),
    ("out-of-range", {"shotBlazeInterval": -1}, {"shotBlazeInterval": 0}),
    ("fires-nothing", {"shotWays": 0}, {}),
    ("fires-nothing", {"shotBlazeCount": 0, "shotSimultaneousCount": 0}, {}),
    ("coincident-lanes", {"shotWays": 3}, {"shotWays": 3, "bulletSpeedRandomize": 1}),
    ("coincident-lanes", {"shotWays": 13, "shotWaysAngleInterval": 30},
     {"shotWays": 12, "shotWaysAngleInterval": 30}),
    ("coincident-lanes", {"shotWays": 8, "shotWaysAngleInterval": -51.4286},
     {"shotWays": 8, "shotWaysAngleInterval": 52}),
    ("coincident-lanes", {"shotSimultaneousCount": 2},
     {"shotSimultaneousCount": 2, "shotBulletPlaceInterval": 4}),
    ("coincident-lanes", {"shotSimultaneousCount": 5, "shotBulletAngleInterval": 90},
     {"shotSimultaneousCount": 4, "shotBulletAngleInterval": 90}),
    ("no-effect", {"bulletSpeed": 8}, {"bulletSpeedDefault": 8}),
    ("no-effect", {"direction": 45}, {"shotAngle": 45}),
    ("no-effect", {"shotAngularReverse": True}, {}),
    ("bullets-never-leave", {"bulletSpeedDefault": 0},
     {"bulletSpeedDefault": 0, "bulletAcceleration": 1}),
    ("hidden-ease", {"shotAngularEaseType": 1, "shotAngularSpeed": 1},
     {"shotAngularEaseType": 1, "shotAngularSpeed": 1, "sweepTicks": 60}),
    ("hidden-ease", {"shotAngularEaseType": 1, "shotBlazeCount": 2},
     {"shotAngularEaseType": 1, "shotBlazeCount": 2, "shotAngularSpeed": 1}),
    ("limit", {"shotWays": 1001, "shotSimultaneousCount": 1000},
     {"shotWays": 1000, "shotSimultaneousCount": 1000, "bulletSpeedRandomize": 1}),
])
def test_rules(sortie, code, wrong, right):
    assert sortie.codes(sortie.write("gun.json", {"kind": "gun", **wrong})) == [code]
    assert sortie.codes(sortie.write("gun.json", {"kind": "gun", **right})) == []


def test_a_gun_that_must_overfill_the_field_is_refused_before_it_plays(sortie):
    gun = sortie.write(
        "gun.json",
        {"kind": "gun", "shotWays": 100000, "shotWaysAngleInterval": 0.001, "shotTimeInterval": 1})
    result = sortie("sim", gun, code=2)
    assert result.stdout == "" and "1,000,000 live bullets" in result.stderr
    assert json.loads(sortie("sim", gun, "--ticks", 10, "--summary").stdout)["peak"] == 1000000


@pytest.mark.parametrize("flags, words", [
    (["--rank", 1], "BulletML"),
    (["--gun", 4], "gunId 4"),
    (["--player", "1,1", "--player-track", "track.csv"], "together"),
    (["--player-track", "track.csv"], "track.csv"),
])
def test_flags_that_cannot_be_honoured(sortie, flags, words):
    assert words in sortie("sim", sortie.write("gun.json", {"kind": "gun"}), *flags, code=2).stderr


def test_the_fixtures_use_every_field_that_shapes_a_pattern(sortie):
    fields = json.loads(sortie("schema", "gun").stdout)["properties"]
    wanted = {
        name for name, field in fields.items()
        if "default" in field and name not in ("bulletId", "rank")
    }
    guns = [json.loads(path.read_text()) for path in GUNS]
    guns += [gun[key] for gun in guns for key in ("childGun", "trailGun")
             if isinstance(gun.get(key), dict)]
    assert wanted <= {name for gun in guns for name in gun}
