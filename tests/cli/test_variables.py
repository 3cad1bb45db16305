"""Variables, and the expressions that events and motions work out in play."""
import math

import pytest
from pytest import approx

from flights import unit
from guns import assert_one_mistake, births, by_number, play
from stages import event, spawn, stage

STILL = {"aim": "fixed", "bulletSpeedDefault": 0, "bulletLifetime": 1}


def speeds(rows):
    return [row["vx"] for row in births(rows)]


def path(sortie, file, ticks, entry="a"):
    rows = sortie.rows(file, "--ticks", ticks, "--precision", 9)
    return [complex(row["x"], row["y"]) for row in rows if row["id"] == entry]


def test_a_variable_lasts_from_shot_to_shot(sortie):
    rows = play(sortie, "--ticks", 8, aim="fixed", shotTimeInterval=1, bulletSpeedDefault="a",
                shotVariables="old = a; a = t ? a + b : 1; b = old;")
    assert speeds(rows) == [1, 1, 2, 3, 5, 8, 13, 21]


def test_a_draw_can_be_kept_for_a_burst(sortie):
    drawn = speeds(play(sortie, "--ticks", 9, aim="fixed", shotBlazeCount=3, shotTimeInterval=1,
                        shotVariables="v = shot ? v : rand(1, 2)", bulletSpeedDefault="v"))
    assert len(set(drawn)) == 3 and drawn == [each for each in drawn[::3] for _ in range(3)]


def test_guns_and_events_share_an_enemys_variables_through_loops(sortie):
    guns = [{"gunId": 1, "shotWays": 0, "burstCount": 1, "shotVariables": "v = v * 10"},
            {"gunId": 2, "aim": "fixed", "burstCount": 1, "bulletSpeedDefault": "v"}]
    file = stage(
        sortie, spawn("gone", variables="v = 7"), spawn("a", variables="v = 1"),
        spawn("j", x=0, y=0, parent="a"), event("arm", "j", 4, gunId=2),
        event("despawn", "gone", 1), event("phase", phaseId="p", untilTicks=99, loopTicks=2),
        event("arm", phaseId="p", gunId=1, variables="v = v + 1"),
        event("arm", tick=1, phaseId="p", gunId=2), guns=guns, field={"margin": 1e6})
    assert speeds(sortie.rows(file, "--ticks", 6, "--only", "a/*")) == [20, 210, 2110]
    assert speeds(sortie.rows(file, "--ticks", 6, "--only", "j/*")) == [1]


def test_a_bullet_hands_its_own_copy_down_through_guns_that_do_not_name_it(sortie):
    last = {"aim": "fixed", "bulletSpeedDefault": "v + w"}
    rows = play(sortie, "--ticks", 5, shotWays=3, shotTimeInterval=2, burstCount=2, **STILL,
                shotVariables="v = v + 100", bulletVariables="v = v + lane; w = v / 1000",
                childGun={**STILL, "childGun": last})
    assert [row["vx"] for row in by_number(rows) if row["vx"]] == approx(
        [v * 1.001 for v in (100, 101, 102, 200, 201, 202)])


def test_a_trail_gun_changes_the_variables_of_its_own_bullet(sortie):
    rows = play(sortie, "--ticks", 5, aim="fixed", shotWays=2, burstCount=1,
                bulletVariables="v = 1 + lane", bulletSpeedDefault="v + 0 * age",
                trailGun={"shotWays": 0, "shotTimeInterval": 1, "shotVariables": "v = 2 * v"})
    assert [row["vx"] for row in rows] == [1, 2, 1, 2, 2, 4, 4, 8, 8, 16]


def test_a_flight_keeps_its_variables_as_others_go(sortie):
    rows = play(sortie, "--ticks", 30, aim="fixed", shotWays=20, shotTimeInterval=7,
                bulletLifetime="1 + lane", bulletVariables="v = lane + t",
                bulletFlightVariables="v = v / 2 + age / 9", bulletSpeedDefault="v")
    for row in rows:
        burst, lane = divmod(int(row["id"]) - 1, 20)
        v = lane + 7 * burst
        for age in range(int(row["tick"]) - 1 - 7 * burst):
            v = v / 2 + age / 9
        assert row["vx"] == approx(v)


@pytest.mark.parametrize("until, y", [("bulletY > 200", 216), ("bulletDistance < 100", 316),
                                      ("bulletX == 192 ? 0.5 : 0", 106), (1, 106), ("t + 1", 106)])
def test_a_bullet_ends_with_the_move_before_which_its_condition_held(sortie, until, y):
    rows = play(sortie, "--ticks", 40, burstCount=1, bulletSpeedDefault=10, bulletUntil=until,
                childGun={"bulletSpeedDefault": "-vy / 4"})
    assert [(row["y"], row["vy"]) for row in by_number(rows)] == [(96, 10), (y, -2.5)]


def test_places_and_velocities_are_in_the_files_own_units(sortie):
    units = dict(yAxis="up", speedUnit="second", tickRate=2, player={"x": 3, "y": 4},
                 field={"width": 20, "height": 20, "pixelsPerUnit": 8, "margin": 1e6})
    for text, wanted in [("vx", 6), ("vy", -2), ("playerX", 3), ("playerY", 4), ("distance", 13),
                         ("atan2(playerY - y, playerX - x)", math.degrees(math.atan2(-12, -5)))]:
        file = stage(sortie, spawn("a", x=5, y=17, motion=[{"velocity": [6, -2]}]),
                     event("arm", gunId=1), **units,
                     guns=[{"gunId": 1, "aim": "fixed", "bulletSpeedDefault": text}])
        first, second = [row for row in sortie.rows(file, "--ticks", 2, "--precision", 9)
                         if row["id"] == "a/1/1"]
        assert 2 * (second["x"] - first["x"]) == approx(wanted), text


def test_a_formula_part_is_worked_out_in_every_step(sortie):
    velocity = ["0.9 * vx + k * (playerX - enemyX)", "0.9 * vy + sin(9 * age)"]
    file = stage(sortie, spawn("a", variables="k = 0.01",
                               motion=[{"type": "formula", "velocity": velocity}]))
    at, v = 100 + 100j, 0
    for age, found in enumerate(path(sortie, file, 40)):
        v = 0.9 * v + 0.01 * (192 - at.real) + 1j * unit(9 * age).imag
        at += v
        assert found == approx(at)


@pytest.mark.parametrize("part", [
    {"type": "to", "x": "enemyX + 30 * cos(a)", "y": "enemyY + 30 * sin(a)", "ticks": 1},
    {"type": "spring", "anchor": ["enemyX + 30 * cos(a)", "enemyY + 30 * sin(a)"],
     "stiffness": 1, "damping": 1}])
def test_an_enemy_can_wander_a_set_distance(sortie, part):
    file = stage(sortie, spawn("a", x=192, y=224),
                 event("motion", tick=1, repeat=5, every=2, variables="a = rand(0, 360)",
                       motion=[part]))
    stops = path(sortie, file, 11)[::2]
    moves = [b - a for a, b in zip(stops, stops[1:])]
    assert [abs(move) for move in moves] == approx([30] * 5) and len(set(moves)) == 5


def test_a_motion_event_gives_components_and_takes_them_away(sortie):
    chase = {"components": [{"type": "chase", "target": "player"}], "move_speed": 120}
    follower = spawn("f", components=[{"type": "formation", "leader": "a"}])
    alone = path(sortie, stage(sortie, spawn("a", **chase)), 10)
    file = stage(sortie, spawn("a"), follower,
                 event("motion", tick=5, **chase, repeat=2, every=100), event("motion", tick=15))
    found = path(sortie, file, 110)
    assert found[:100] == [100 + 100j] * 5 + alone + alone[-1:] * 85
    assert abs(found[-1] - found[100]) == approx(abs(alone[4] - (100 + 100j)), abs=1e-3)
    still = path(sortie, stage(sortie, spawn("a"), follower), 100, "f")
    moved = path(sortie, stage(sortie, spawn("a"), follower, event("motion", tick=5, **chase),
                               event("motion", tick=15)), 100, "f")
    assert moved[-1] - still[-1] == approx(alone[-1] - (100 + 100j), abs=0.1)


WALL = {"gunId": 2, "aim": "fixed", "burstCount": 1, "shotAngle": 90, "shotSimultaneousCount": 20,
        "shotBulletPlaceInterval": 4, "bulletSpeedDefault": 6, "shotWays": "right > 20"}
WATCHER = {"gunId": 1, "shotWays": 0, "shotTimeInterval": 1}


@pytest.mark.parametrize("watcher, given, is_certain", [
    ({"shotVariables": "right = 30"}, "", True), ({"shotVariables": "right = playerX"}, "", False),
    ({"shotVariables": "right = 30 - 9 * (distance - 60)"}, "", False),
    ({"shotVariables": "right = 30 + 2 * (90 - facing)", "aim": "shot"}, "", False),
    ({"shotVariables": "right = right"}, "right = playerX", False)])
def test_dodge_proves_nothing_from_a_variable_that_the_player_can_change(sortie, watcher, given,
                                                                         is_certain):
    # The wall cannot be passed, but it never comes if the player has gone left.
    file = stage(sortie, spawn("a", x=30, y=10), event("arm", gunId=1),
                 event("arm", tick=8, gunId=2, variables=given), guns=[WATCHER | watcher, WALL],
                 ticks=25, field={"width": 60, "height": 80}, player={"x": 30, "y": 70})
    assert (sortie("dodge", file, "--effort", 5, code=None).returncode == 1) == is_certain


@pytest.mark.parametrize("fields, code, marked, words", [
    ({"shotVariables": "a = 1; a + 1"}, "bad-expression", "a + 1", "expected a name"),
    ({"shotVariables": "a == 1"}, "bad-expression", "a ==", "expected a name"),
    ({"shotVariables": "a = a; b = "}, "bad-expression", "b =", "expected a name"),
    ({"shotVariables": "a = a; lane = 1"}, "bad-expression", "lane", "has a meaning already"),
    ({"shotVariables": "a = a + * 1"}, "bad-expression", "* 1", "expected a number"),
    ({"shotVariables": "a = a + lane"}, "bad-expression", "lane", "once a shot"),
    ({"shotVariables": "a = shotWays", "shotWays": "a"}, "bad-expression", "shotWays",
     "before the fields"),
    ({"shotVariables": "spin = 1", "shotAngle": "1 + spun"}, "bad-expression", "spun", "no number"),
    ({"shotVariables": "a = a; b = 1"}, "no-effect", "b =", "nothing reads"),
    ({"shotVariables": "a = a", "damage": "1 + a"}, "bad-expression", 'a"', "at load"),
    ({"shotVariables": ";".join(f"v{n}=1" for n in range(65))}, "limit", "v64", "64 names")])
def test_a_mistake_is_shown_at_its_column(sortie, fields, code, marked, words):
    assert_one_mistake(sortie, fields, code, marked, words)


def test_a_variable_that_runs_away_names_its_assignment_and_the_tick(sortie):
    sortie.write("g.csv", "gunId,shotTimeInterval,shotVariables\n1,1,b = 1; a = a * 1000 + b\n")
    error = sortie("sim", "g.csv", "--gun", 1, "--summary", code=2).stderr
    assert "g.csv:2:12" in error and '"a" must be at most' in error and "tick 6" in error
