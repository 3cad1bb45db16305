"""Events that repeat, loop and wait, and moves to a point."""
import json

import pytest
from pytest import approx

import stages
from stages import arm, event, spawn

GUNS = [{"gunId": 1, "burstCount": 1, "bulletLifetime": 1}]


def stage(sortie, *queue, guns=GUNS, **fields):
    return stages.stage(sortie, *queue, ticks=100, guns=guns, **fields)


def loop(ticks, **fields):
    return event("phase", phaseId="p", **{"untilTicks": 70, "loopTicks": ticks, **fields})


def shots(sortie, file, *flags):
    return sortie.rows(file, "--only", "*/*", *flags)


def path(sortie, file, *flags, entry="a"):
    return {row["tick"]: (row["x"], row["y"]) for row in sortie.rows(file, "--only", entry, *flags)}


def test_an_event_repeats_and_knows_which_repeat_it_is(sortie):
    file = stage(sortie, spawn(), arm(tick="5 + n * n", repeat="2 + 1", every=10, xOffset="7 * n"))
    assert [(row["tick"], row["x"]) for row in shots(sortie, file)] == [
        (6, 100), (17, 107), (30, 114)]


def test_a_wave_has_n_in_its_spawn_its_motion_and_its_orders(sortie):
    file = stage(sortie, spawn(repeat=3, every=2, xStep="2 * 5", x="50 + n * n", y="x",
                               motion=[{"velocity": ["n", 0]}]), arm(tick=0, yOffset="n"))
    assert [(row["tick"], row["x"], row["y"]) for row in shots(sortie, file)] == [
        (1, 50, 50), (3, 62, 62), (5, 76, 76)]


def test_a_phase_loops_until_it_ends_and_takes_its_guns_off_each_time(sortie):
    guns = [{"gunId": 1, "shotTimeInterval": 8, "bulletLifetime": 1, "shotAngle": "rand(0, 90)"}]
    rows = shots(sortie, stage(sortie, spawn(), loop(30), arm(tick=10, phaseId="p"), guns=guns))
    assert [row["tick"] for row in rows] == [11, 19, 27, 41, 49, 57]
    assert len({row["id"] for row in rows}) == len({row["rotation"] for row in rows}) == 6


def test_a_loop_brings_back_only_an_enemy_that_has_gone(sortie):
    file = stage(sortie, spawn(), loop(30), spawn("b", 5, phaseId="p"), spawn("c", phaseId="p"),
                 event("despawn", "b", 7, phaseId="p"))
    assert list(path(sortie, file, entry="b")) == [6, 7, 36, 37, 66, 67]
    assert len(sortie.rows(file, "--only", "c")) == 100


def test_loops_count_as_work(sortie):
    file = stage(sortie, spawn(), loop(1), event("trigger", phaseId="p", angle=1, repeat=500))
    assert "the events of loops" in sortie("sim", file, "--max-work", 9000, code=2).stderr


@pytest.mark.parametrize("rows, code", [
    ([arm(tick=30, phaseId="p")], "late-event"), ([arm(tick=0, every=3)], "no-effect"),
    ([arm(tick="rand(1, 2)")], "bad-expression"), ([arm(tick=0, repeat="n + 1")], "bad-expression"),
    ([arm(tick=0, repeat=99, xOffset="1 / n")], "division-by-zero"),
    ([spawn("b", x="rand(1, 2)", y="x")], "bad-expression"),
    ([spawn("b", phaseId="p"), event("phase", "b", 0, phaseId="q", untilTicks=5)],
     "conflicting-fields")])
def test_mistakes_are_found(sortie, rows, code):
    file = stage(sortie, spawn(), loop(30), *rows)
    assert sortie.codes(file, "--allow", "never-armed", "--allow", "unused-row") == [code]


@pytest.mark.parametrize("until, held", [(50, 19), (7, 7)])
def test_a_wait_holds_the_queue_and_its_verses(sortie, until, held):
    # After 29 steps, b has wholly left the field.
    file = stage(sortie, spawn(), spawn("b", y=275, motion=[{"velocity": [0, -10]}]),
                 event("wait", "b", 10, untilTicks=until), arm(tick=10), arm(tick=20),
                 {"tick": 20, "type": "verse", "verseId": "v"},
                 enemies=[{"enemyId": 1, "radius": 9}])
    assert [row["tick"] for row in shots(sortie, file)] == [11 + held, 21 + held]
    verse, = json.loads(sortie("sim", file, "--summary").stdout)["verses"]
    assert (verse["tick"], verse["fired"]) == (20 + held, 1)
    assert json.loads(sortie("dodge", file, "--json").stdout)["ticks"] == 100 + held


@pytest.mark.parametrize("has_verse_events", [True, False])
def test_a_wait_belongs_to_the_verse_that_is_listed_before_it(sortie, has_verse_events):
    def opening(verse):
        if not has_verse_events:
            return [spawn(verse, 10, verseId=verse)]
        return [{"tick": 10, "type": "verse", "verseId": verse}, spawn(verse, 10)]

    file = stage(sortie, *opening("a"), arm("a", 10), event("wait", "a", 10, untilTicks=40),
                 *opening("b"))
    verses = json.loads(sortie("sim", file, "--summary").stdout)["verses"]
    assert [(each["tick"], each["ticks"], each["fired"]) for each in verses] == [
        (10, 40, 1), (50, 50, 0)]


def test_a_wait_in_a_loop_holds_only_its_phase(sortie):
    file = stage(sortie, spawn(), loop(20), event("wait", tick=5, untilTicks=9, phaseId="p"),
                 arm(tick=6, phaseId="p"), arm(tick=12))
    assert [row["tick"] for row in shots(sortie, file)] == [13, 16, 45]


def test_to_goes_to_its_point_and_rests(sortie):
    at = path(sortie, stage(sortie, spawn(motion=[
        {"type": "to", "x": 200, "y": 50, "ticks": 10, "ease": "in"}])))
    for tick in range(1, 20):
        share = min(tick / 10, 1) ** 2
        assert at[tick] == approx((100 + 100 * share, 100 - 50 * share))


def test_a_curve_is_a_spline_through_its_points(sortie):
    points = [100 + 100j, 200 + 100j, 200 + 300j, 50 + 200j]
    at = path(sortie, stage(sortie, spawn(motion=[
        {"type": "curve", "points": [[p.real, p.imag] for p in points[1:]], "ticks": 30}])))
    padded = [points[0], *points, points[-1], points[-1]]
    for tick in range(1, 40):
        leg, s = min(tick, 30) // 10, min(tick, 30) % 10 / 10
        a, b, c, d = padded[leg:leg + 4]
        wanted = (2 * b + (c - a) * s + (2 * a - 5 * b + 4 * c - d) * s ** 2
                  + (3 * b - a - 3 * c + d) * s ** 3) / 2
        assert complex(*at[tick]) == approx(wanted, abs=1e-3)


def test_rand_wanders_afresh_in_each_loop_and_on_each_seed(sortie):
    file = stage(sortie, spawn(x="rand(10, 20)"), loop(10), event("motion", phaseId="p", motion=[
        {"type": "to", "x": "rand(200, 300)", "y": 100, "ticks": 5}]))
    stops = [path(sortie, file, "--seed", seed)[tick][0]
             for seed in (0, 1) for tick in (5, 15, 25)]
    assert len(set(stops)) == 6 and all(200 <= x <= 300 for x in stops)
    assert 48 <= path(sortie, file)[1][0] <= 76
