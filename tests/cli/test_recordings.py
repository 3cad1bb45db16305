"""A trace as something to play, and the faults of motion."""
import json

import pytest

from driver import DATA
from scenes import agent, part, play, scene


def trace(ticks, **paths):
    """Each path is a function from a tick to a point, or to None while it is not there."""
    return "tick,id,x,y\n" + "".join(
        f"{tick},{name},{at.real},{at.imag}\n" for tick in ticks for name, path in paths.items()
        if (at := path(tick)) is not None)


def judge(sortie, rows, expectation, code, **recording):
    sortie.write("t.csv", rows)
    name = sortie.write("s.json", {"recording": {"file": "t.csv", **recording},
                                   "expect": [{"agent": "*", **expectation}]})
    return sortie("sim", name, "--hash", code=code).stderr


def test_a_trace_is_played_summarised_and_drawn(sortie):
    rows = trace(range(0, 61, 10), a=lambda t: 2 * t, b=lambda t: 5j if 20 <= t <= 40 else None)
    name = sortie.write("t.csv", rows)
    played = sortie.rows(name)
    assert [(row["x"], row["vx"]) for row in played if row["id"] == "a"][1:] == [
        (2 * tick, 120) for tick in range(1, 61)]
    assert [row["tick"] for row in played if row["id"] == "b"] == list(range(20, 41))
    summary = json.loads(sortie("sim", "-", "--summary", stdin=rows).stdout)
    assert summary["agents"][0]["path_length"] == 120
    sortie("preview", name, "-o", "t.gif")
    assert sortie.read("t.gif").startswith(b"GIF")


def test_a_simulated_agent_follows_a_recorded_one(sortie):
    sortie.write("t.csv", trace(range(61), hero=lambda t: 500 + t))
    found = play(sortie, agent("dog", part("chase", target="hero"), move_speed=60),
                 recording="t.csv")
    assert found["dog"][60].at == pytest.approx(60) and found["hero"][60].at == 560


@pytest.mark.parametrize("turns, code", [(15, 0), (16, 1)])
def test_steady_allows_a_quarter_of_a_seconds_ticks(sortie, turns, code):
    rows = trace(range(90), a=lambda t: min(t, turns + 1) % 2)
    assert ("shakes" in judge(sortie, rows, {"steady": True}, code)) == bool(code)


@pytest.mark.parametrize("ticks, target, code", [(119, 100, 0), (120, 100, 1), (200, 0.5, 0)])
def test_stuck_is_two_seconds_short_of_the_goal(sortie, ticks, target, code):
    rows = trace(range(201), a=lambda t: 0 if t <= ticks else 2j * t)
    judge(sortie, rows, {"never_stuck": True, "target": [target, 0]}, code)


@pytest.mark.parametrize("gap, code", [(19.1, 0), (18.9, 1)])
def test_an_overlap_is_over_a_twentieth_of_the_radii(sortie, gap, code):
    rows = trace(range(3), a=lambda t: 0, b=lambda t: gap)
    judge(sortie, rows, {"never_overlaps": True}, code, radius={"a": 12, "b": 8})


@pytest.mark.parametrize("rows, message", [
    ("tick,id,x,y\n0,a,1,2\n0,a,1,2\n", 't.csv:3: error[bad-trace]: tick 0 has two rows for "a"'),
    ("tick,id,x,y\n", "no rows"), ("tick,id,x\n0,a,1\n", '"y"')])
def test_a_bad_trace_is_named(sortie, rows, message):
    assert message in sortie("sim", sortie.write("t.csv", rows), code=2).stderr


@pytest.mark.parametrize("name, codes", [
    ("arrive-heading", []), ("wall-near-target", ["jitter"]), ("chase-rest", ["jitter"]),
    ("crowd-rest", ["jitter"]), ("pinch", ["stuck"]), ("row", ["jitter"]),
    ("last-waypoint", ["overshoot"])])
def test_a_run_finds_jitter_overshoot_and_being_stuck(sortie, name, codes):
    assert sortie.codes("--run", DATA / f"movement/{name}.json") == codes


def test_an_agent_at_rest_keeps_its_heading(sortie):
    rest = play(sortie, agent("a", part("arrive", target=[900, 520], weight=5), position=[500, 500],
                              max_speed=120, max_force=600), ticks=1200)["a"][1200]
    assert rest.rotation == pytest.approx(2.8624, abs=0.01)  # atan(20 / 400)


def test_an_agent_that_shakes_has_not_settled(sortie):
    name = sortie.write("s.json", scene(agent("player", position=[101, 0]),
                                        agent("a", part("chase"))))
    assert json.loads(sortie("sim", name, "--summary").stdout)["agents"][1]["settling_tick"] is None


def test_the_weight_that_the_overshoot_warning_names_stops_it(sortie):
    def walker(weight):
        return agent("a", part("follow_path", points=[[500, 0]], weight=weight), max_speed=120,
                     max_force=600)

    found, = sortie.diagnostics(sortie.write("s.json", scene(walker(1))))
    weight = float(found["hint"].split()[3])
    walks = [play(sortie, walker(each), ticks=900)["a"] for each in (1, weight)]
    furthest = [max(sample.at.real for sample in walk.values()) for walk in walks]
    assert furthest[0] > 520 and furthest[1] < 500.01
