"""Expressions come to what separate arithmetic says, whenever they are worked out."""
import math
import random

import pytest
from pytest import approx

from flights import Field, unit
from guns import assert_one_mistake, births, by_number, play
from stages import spawn, stage


def curve(x, *points):
    xs, ys = points[::2], points[1::2]
    for left, right, low, high in zip(xs, xs[1:], ys, ys[1:]):
        if left <= x < right:
            return low + (high - low) * (x - left) / (right - left)
    return ys[0] if x < xs[0] else ys[-1]


# Each form's text, and its meaning. What jumps gets whole numbers, which no rounding can tip over.
FORMS = [
    ("({} + {} * {})", lambda a, b, c: a + b * c), ("({} - {} - -{})", lambda a, b, c: a - b + c),
    ("({} / (2 + abs({})))", lambda a, b: a / (2 + abs(b))),
    ("sin(77 * {})", lambda a: math.sin(math.radians(77 * a))),
    ("cos(-90 * {})", lambda a: math.cos(math.radians(90 * a))),
    ("sqrt(1 + abs({}))", lambda a: math.sqrt(1 + abs(a))),
    ("pow(1.5, clamp({}, -3, 3))", lambda a: 1.5 ** max(-3, min(3, a))),
    ("(atan2({}, 1 + abs({})) / 50)", lambda a, b: math.degrees(math.atan2(a, 1 + abs(b))) / 50),
    ("min({}, {})", min), ("max({}, {})", max),
    ("lerp({}, {}, {})", lambda a, b, c: a + (b - a) * c),
    ("curve({}, -1, {}, 0.5, 2, 4, {})", lambda a, b, c: curve(a, -1, b, 0.5, 2, 4, c))]
JUMPS = [
    ("({} < {})", lambda a, b: a < b), ("({} <= {})", lambda a, b: a <= b),
    ("({} > {})", lambda a, b: a > b), ("({} >= {})", lambda a, b: a >= b),
    ("({} == {})", lambda a, b: a == b), ("({} != {} + 1)", lambda a, b: a != b + 1),
    ("(({} - {}) % 3)", lambda a, b: math.fmod(a - b, 3)),
    ("floor(({} - {}) / 4)", lambda a, b: (a - b) // 4),
    ("({0} ? {1} / {0} : {1} > 1 ? 7 : 8)", lambda a, b: b / a if a else 7 if b > 1 else 8)]


def any_expression(draw, names, depth=3):
    """Its text, and a function of a dict of the names."""
    if depth < 0:
        leaf = draw.choice([*names, *names, draw.randint(0, 5)])
        return str(leaf), lambda values: values.get(leaf, leaf)
    form, meaning = draw.choice(FORMS if depth > 0 else JUMPS)
    parts = [any_expression(draw, names, draw.randint(-1, depth - 1))
             for _ in range(form.count("{}") or 2)]
    return (form.format(*(text for text, _ in parts)),
            lambda values: meaning(*(part(values) for _, part in parts)))


@pytest.mark.parametrize("names", [
    ["difficulty", "shotWays", "damage"], ["t", "burst", "shot"],
    ["lane", "index", "layer", "shot"], ["age", "lane", "t", "shotOffsetRadius"]],
    ids=["load", "shot", "bullet", "flight"])
def test_random_expressions_match_arithmetic(sortie, names):
    draw = random.Random(names[0])
    speeds = [any_expression(draw, names) for _ in range(40)]
    guns = [{"gunId": number, "aim": "fixed", "shotWays": 5, "shotSimultaneousCount": 2,
             "shotSpeedLayers": 2, "shotBlazeCount": 2, "shotTimeInterval": 2, "burstCount": 2,
             "shotOffsetRadius": "layer + burst", "bulletSpeedDefault": f"({text})"}
            for number, (text, _) in enumerate(speeds)]
    arms = [{"tick": 0, "type": "arm", "entryId": "a", "gunId": gun["gunId"]} for gun in guns]
    file = stage(sortie, spawn("a"), *arms, guns=guns, difficulties=["a", "b", "c"],
                 field={"margin": 1e8})
    rows = sortie.rows(file, "--ticks", 7, "--difficulty", "c", "--precision", 9, "--only", "a/*")
    assert len(rows) == 40 * 20 * (7 + 6 + 4 + 3)
    for row in rows:
        gun, number = (int(part) - 1 for part in row["id"].split("/")[1:])
        burst, shot = divmod(number // 20, 2)
        t = 3 * burst + shot
        values = dict(difficulty=2, shotWays=5, damage=1, t=t, burst=burst, shot=shot,
                      lane=number % 20 // 4, index=number % 4 // 2, layer=number % 2,
                      age=max(row["tick"] - t - 2, 0), shotOffsetRadius=number % 2 + burst)
        text, meaning = speeds[gun]
        assert row["vx"] == approx(meaning(values), abs=1e-8, rel=1e-9), (text, values)


def test_a_formula_that_is_constant_plays_as_its_number(sortie):
    plain = dict(
        shotBlazeCount=3, shotBlazeInterval=2, shotTimeInterval=7, shotWays=3,
        shotWaysAngleInterval=70, shotSimultaneousCount=2, shotBulletAngleInterval=9,
        shotBulletPlaceInterval=4, shotOffsetRadius=6, shotAngle=20, shotAngularRandomize=9,
        shotSpeedLayers=2, shotSpeedLayerStep=0.5, shotSpeedStep=0.25, bulletSpeedDefault=5,
        bulletSpeedRandomize=1, bulletAngle=3, bulletAcceleration=0.1, bulletFriction=0.99,
        bulletSpeedMin=4.5, bulletSpeedMax=7, bulletTurnSpeed=1, bulletHomingSpeed=0.5,
        bulletOrbitSpeed=0.5, bulletBounces=1, bulletLifetime=45, bulletWarnTicks=3)
    shot = {"shotBlazeCount", "shotBlazeInterval", "shotTimeInterval", "shotWays",
            "shotSimultaneousCount", "shotSpeedLayers", "shotAngularRandomize"}
    # The same in a stage's own units, and turned into pixels when the row plays alone.
    for flags in (["--only", "a/*"], ["--gun", 1]):
        def rows(fields):
            file = stage(sortie, spawn("a"), {"tick": 0, "type": "arm", "entryId": "a", "gunId": 1},
                         guns=[{"gunId": 1, **fields}], yAxis="up", speedUnit="second", tickRate=2,
                         field={"width": 150, "height": 200, "pixelsPerUnit": 2})
            return [row[name] for row in sortie.rows(file, "--ticks", 60, "--precision", 9, *flags)
                    for name in ("x", "y", "rotation")]
        wanted = rows({**plain, "bulletGravity": [0.01, 0.02]})
        for name in ("t", "lane"):
            varied = {key: f"{value} + 0 * {'t' if key in shot else name}"
                      for key, value in plain.items()}
            found = rows({**varied, "bulletGravity": ["0.01 + 0 * age", f"0.02 + 0 * {name}"]})
            assert len(found) == len(wanted) > 9000
            assert max(abs(a - b) for a, b in zip(found, wanted)) < 1e-6


def test_counts_and_intervals_vary_and_are_rounded(sortie):
    rows = births(play(sortie, "--ticks", 12, shotWays="burst * 0.5", shotWaysAngleInterval=9,
                       shotTimeInterval="1.4 + burst"))
    assert sorted(row["tick"] for row in rows) == [2, 4, 7, 7, 11, 11]


def test_a_shot_knows_its_place_its_facing_and_the_bearing(sortie):
    for text, wanted in [("bearing", 45), ("x", 10), ("y", 20), ("facing", 90)]:
        row, = play(sortie, "--ticks", 1, "--origin", "10,20", "--player", "40,50",
                    bulletSpeedDefault=text)
        assert row["vy"] == approx(wanted)


def test_rand_is_drawn_once_a_shot_or_once_a_bullet(sortie):
    gun = dict(aim="fixed", shotWays=50, shotTimeInterval=1, shotAngle="rand(10, 20)",
               bulletSpeedDefault="rand(1, 2) + 0 * age")
    rows = play(sortie, "--ticks", 4, **gun)
    assert len({row["rotation"] for row in rows}) == 4
    assert all(10 <= row["rotation"] <= 20 for row in rows)
    speeds = {(row["id"], round(math.hypot(row["vx"], row["vy"]), 6)) for row in rows}
    values = sorted({speed for _, speed in speeds})
    assert len(speeds) == 200 and len(values) > 195
    assert 1 <= values[0] < 1.05 and 1.95 < values[-1] <= 2
    assert rows != play(sortie, "--ticks", 4, "--seed", 1, **gun)


def test_bullets_end_each_at_its_own_time_and_the_gone_raise_no_error(sortie):
    rows = play(sortie, "--ticks", 30, shotWays=12, burstCount=1, bulletLifetime="2 + lane",
                bulletSpeedDefault="1 / (bulletLifetime - age)", childGun={"bulletSpeedDefault": 0})
    assert [row["tick"] for row in by_number(rows)[12:]] == list(range(3, 15))
    for row in rows:
        if (number := int(row["id"])) <= 12:
            assert row["vy"] == approx(1 / (number + 1 - max(row["tick"] - 2, 0)))


@pytest.mark.parametrize("fields, code, marked, words", [
    ({"shotAngle": "baering"}, "wrong-type", '"baering', "must be a number"),
    ({"shotAngle": "1 + * 2"}, "bad-expression", "* 2", "expected a number"),
    ({"shotAngle": "1 + lanes"}, "bad-expression", "lanes", "no number called"),
    ({"shotAngle": "1 + tan(2)"}, "bad-expression", "tan", "no function"),
    ({"shotAngle": "1 + min(2)"}, "bad-expression", "min", "takes 2 numbers, not 1"),
    ({"shotAngle": "1 < t < 2"}, "bad-expression", "< 2", "chained"),
    ({"shotAngle": "t ? 1"}, "bad-expression", '1"', "or :"),
    ({"shotAngle": "(" * 200}, "limit", "(", "nested"),
    ({"shotWays": "1 + lane"}, "bad-expression", "lane", "once a shot"),
    ({"damage": "1 + rand(1, 2)"}, "bad-expression", "rand", "at load"),
    ({"shotAngle": "bulletTurnSpeed", "bulletTurnSpeed": "age"}, "bad-expression",
     "bulletTurnSpeed", "once a bullet"),
    ({"shotAngle": "bulletAngle", "bulletAngle": "1 + shotAngle"}, "bad-expression", "shotAngle",
     "depends on itself"),
    ({"shotAngle": "t / 0"}, "division-by-zero", "/", "by zero"),
    ({"shotAngle": "t / difficulty"}, "division-by-zero", '"t /', "by zero"),
    ({"shotAngle": "sqrt(0 - 1)"}, "division-by-zero", '"sqrt', "root of a negative"),
    ({"shotWays": "1 - 4"}, "out-of-range", '"1 -', "at least 0, but this comes to -3"),
    ({"trailGun": {"shotTimeInterval": "t"}}, "conflicting-fields", "{", "cannot vary")])
def test_a_mistake_is_shown_at_its_column(sortie, fields, code, marked, words):
    assert_one_mistake(sortie, fields, code, marked, words)


@pytest.mark.parametrize("column, cell, flags, words", [
    ("bulletSpeedDefault", "1 / (5 - age)", [], "divides by zero, at tick 7"),
    ("bulletLifetime", "40 - t", [], "at least 0, but this comes to -20 at tick 61"),
    ("bulletTurnSpeed", "+".join(["age"] * 400), ["--max-work", 9000], "expressions take the run")])
def test_a_fault_in_play_names_the_cell_and_the_tick(sortie, column, cell, flags, words):
    sortie.write("g.csv", f"gunId,{column}\n1,{cell}\n")
    error = sortie("sim", "g.csv", "--gun", 1, "--summary", *flags, code=2).stderr
    assert "g.csv:2:3" in error and words in error


def test_a_cell_that_reads_as_a_number_is_one(sortie):
    sortie.write("g.csv", "gunId;shotWays;bulletSpeedDefault;bulletGravity.x;bulletGravity.y\n"
                          "1;1 + 1;1,5;t + 1;\n")
    rows = sortie.rows("g.csv", "--gun", 1, "--ticks", 2)
    assert [(row["vx"], row["vy"]) for row in rows] == [(0, 1.5)] * 2 + [(1, 1.5)] * 2


@pytest.mark.parametrize("fields", [
    {"bulletOrbitSpeed": 2, "bulletTurnSpeed": -1, "bulletGravity": [0.01, 0]},
    {"bulletTailTicks": 20, "bulletTurnSpeed": 0.4, "aim": "fixed"}])
def test_orbits_and_tails_fly_and_leave_by_the_rules(sortie, fields):
    gun = {"shotWays": 5, "shotWaysAngleInterval": 70, "shotTimeInterval": 9,
           "bulletSpeedDefault": 4, **fields}
    field, wanted = Field(gun), []
    for _ in range(150):
        field.step(0)
        wanted += [(each.number, each.at, unit(each.heading)) for each in field.bullets]
    rows = play(sortie, "--ticks", 150, **gun)
    assert [int(row["id"]) for row in rows] == [number for number, _, _ in wanted]
    for row, (_, at, way) in zip(rows, wanted):
        assert abs(complex(row["x"], row["y"]) - at) + abs(unit(row["rotation"]) - way) < 1e-6


def test_moons_go_round_their_planet_and_go_with_it(sortie):
    rows = play(sortie, "--ticks", 60, shotTimeInterval=25, bulletLifetime=20, bulletTurnSpeed=3,
                trailGun={"aim": "fixed", "burstCount": 1, "bulletSpeedDefault": 0,
                          "shotOffsetRadius": 9, "bulletAttached": True, "bulletOrbitSpeed": 10})
    at = {(row["tick"], int(row["id"])): complex(row["x"], row["y"]) for row in rows}
    moons = [(tick, number) for tick, number in at if number % 2 == 0]
    assert [tick for tick, _ in moons] == [*range(2, 21), *range(27, 46), *range(52, 61)]
    for tick, number in moons:
        assert at[tick, number] - at[tick, number - 1] == approx(9 * unit(10 * (tick % 25 - 2)))


def test_an_attached_orbit_goes_round_where_its_gun_is_now(sortie):
    gun = {"gunId": 1, "aim": "fixed", "burstCount": 1, "bulletSpeedDefault": 0,
           "shotOffsetRadius": 9, "bulletAttached": True, "bulletOrbitSpeed": 10}
    file = stage(sortie, spawn("a", motion=[{"velocity": [1, 0]}]),
                 {"tick": 0, "type": "arm", "entryId": "a", "gunId": 1}, guns=[gun])
    last = sortie.rows(file, "--ticks", 10)[-1]
    assert (last["x"], last["y"]) == (110, 109)


@pytest.mark.parametrize("tail, hit", [(0, False), (9, False), (11, True)])
def test_a_tail_hits_a_player_who_crosses_behind_the_bullet(sortie, tail, hit):
    # The bullet is at y = 96 + 10 * (tick - 1). In the step to tick 22 the player jumps across
    # y = 196, where the bullet was ten moves before that step.
    sortie.write("track.csv", "tick,x,y\n0,150,196\n21,150,196\n22,240,196\n")
    sortie.write("g.json", {"kind": "gun", "burstCount": 1, "bulletSpeedDefault": 10,
                            "bulletTailTicks": tail})
    summary = sortie("sim", "g.json", "--player-track", "track.csv", "--summary").stdout
    assert f'"hits": {int(hit)}' in summary


def test_only_the_named_edges_bounce(sortie):
    rows = play(sortie, "--ticks", 25, aim="fixed", shotWays=4, shotWaysAngleInterval=90,
                shotAngle=135, burstCount=1, bulletSpeedDefault=10, bulletBounces=1,
                bulletBounceEdges=["left", "bottom"])
    assert [(row["id"], row["vx"]) for row in rows if row["tick"] == 25] == [("2", 0), ("3", 10)]
