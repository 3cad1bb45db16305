"""`navigate`, `stop_distance` and `avoid_walls`."""
import json
import math

import pytest

from driver import DATA
from scenes import agent, event, part, play, scene

WALL = [[[100, -50], [100, 80]]]
BOX = [[[200, -40], [280, -40]], [[280, -40], [280, 40]], [[280, 40], [200, 40]],
       [[200, 40], [200, -40]]]


def walker(target, stop=None, **fields):
    extra = {} if stop is None else {"stop_distance": stop}
    return agent("a", part("navigate", target=target, **extra), **{"radius": 8, **fields})


def length_of(path):
    points = [sample.at for sample in path.values()]
    return sum(abs(b - a) for a, b in zip(points, points[1:]))


def test_the_way_round_a_wall_is_two_tangents_and_an_arc(sortie):
    path = play(sortie, walker([200, 0]), walls=WALL, ticks=200)["a"]
    reach = math.hypot(100, 50)
    exact = 2 * (math.sqrt(reach**2 - 64) + 8 * (math.atan2(50, 100) + math.asin(8 / reach)))
    assert exact - 0.1 < length_of(path) < exact * 1.002
    assert path[200].at == 200 and path[200].velocity == 0


@pytest.mark.parametrize("width, passes", [(16, True), (16.1, True), (15.9, False)])
def test_a_door_is_used_if_it_is_wide_enough(sortie, width, passes):
    walls = [[[100, -300], [100, 30]], [[100, 30 + width], [100, 300]]]
    path = play(sortie, walker([200, 0]), walls=walls, ticks=500)["a"]
    assert path[500].at == 200 and (length_of(path) < 230) == passes


@pytest.mark.parametrize("fields", [{}, {"acceleration": 300}, {"smoothing": 4},
                                    {"intent_delay": 1}, {"move_speed": 3000}, {"radius": 0}])
def test_it_stops_with_no_overshoot(sortie, fields):
    path = play(sortie, walker([400, 0], stop=30, **fields), walls=WALL, ticks=600)["a"]
    assert min(abs(sample.at - 400) for sample in path.values()) > 29.9
    assert abs(path[600].at - 400) == pytest.approx(30, abs=0.01)


def test_with_no_way_it_goes_as_near_as_it_can_and_is_warned_of(sortie):
    assert play(sortie, walker([270, 10]), walls=BOX, ticks=400)["a"][400].at == 288 + 10j
    found, = sortie.diagnostics("--run", "s.json")
    assert found["code"] == "unreachable" and '"a" has no way to (270, 10)' in found["message"]
    inside = play(sortie, walker([400, 90], position=[210, 0]), walls=BOX, ticks=200)["a"]
    assert inside[200].at == pytest.approx(272 + 32j, abs=0.01)


def test_it_follows_a_target_that_moves_behind_walls(sortie):
    route = [[150, 0], [150, -90], [330, -90], [330, 0]]
    prey = agent("prey", part("path", points=route, speed=90))
    expect = [{"agent": "a", "never_crosses_walls": True}, {"agent": "a", "steady": True}]
    found = play(sortie, prey, walker("prey"), walls=WALL + BOX, ticks=400, expect=expect)
    assert found["a"][400].at == 330


def test_an_event_may_move_it_and_change_its_target_and_radius(sortie):
    events = [event(30, "a", radius=20), event(60, "a", position=[240, -100]),
              event(70, "a", target=[240, 100])]
    found = play(sortie, walker([400, 0]), walls=WALL + BOX, events=events)
    assert found["a"][600].at == 240 + 100j


def test_a_target_or_a_start_in_an_obstacle_is_named(sortie):
    rocks = [{"center": [100, 0], "radius": 20}]
    for body, message in [(walker([105, 0]), "the target (105, 0) is inside an obstacle"),
                          (walker([0, 0], position=[105, 0]), '"a" starts inside an obstacle')]:
        found, = sortie.diagnostics(sortie.write("s.json", scene(body, obstacles=rocks)))
        assert found["message"] == message


def test_searches_count_as_work(sortie):
    rocks = [{"center": [60 * (i % 20) + 50, 60 * (i // 20)], "radius": 9} for i in range(400)]
    name = sortie.write("s.json", scene(walker([1300, 500]), obstacles=rocks, ticks=5))
    assert "path searches" in sortie("sim", name, "--max-work", 10_000, code=2).stderr


def test_chase_cuts_its_last_step_short(sortie):
    path = play(sortie, agent("a", part("chase", target=[101, 0], stop_distance=10)), ticks=50)["a"]
    assert [path[tick].at for tick in (45, 46, 50)] == pytest.approx([90, 91, 91])


def mend(name, fault):
    """Gives a faulty scene the addition that cures it, and returns where its agents must end."""
    first, last = fault["agents"][0], fault["agents"][-1]
    if name in ("wall-near-target", "pinch"):
        target = first["components"][-1]["target"]
        fault["agents"] = [walker(target)]
        return {"a": (complex(*target), 0.01)}
    if name == "chase-rest":
        last["components"][0]["stop_distance"] = 0
        return {"a": (101, 0.01)}
    if name == "followers":
        first["components"] = [part("path", points=[[500, 0]], speed=80)]
        last["components"][0]["avoid_walls"] = True
        fault.update(ticks=600, expect=[{"agent": "*", "never_crosses_walls": True}])
        return {"f0": (468, 0.1), "f1": (468 + 48j, 0.1), "f2": (468 - 48j, 0.1)}
    for each in fault["agents"]:
        each["radius"] = 8
        if "components" in each:
            each.update(avoidance=True, components=each["components"][:1])
    fault["expect"] = [{"agent": "*", "min_separation": 15.2 if name == "crowd-rest" else 15.999}]
    return {"crowd-rest": {f"a{i}": (300, 30) for i in range(3)}, "row": {"a": (400, 0.01)},
            "head-on": {"a": (400, 0.01), "b": (0, 0.01)}}[name]


@pytest.mark.parametrize("name", ["wall-near-target", "chase-rest", "crowd-rest", "pinch", "row",
                                  "head-on", "followers"])
def test_navigation_and_avoidance_cure_the_faults_of_plain_steering(sortie, name):
    fault = json.loads((DATA / f"movement/{name}.json").read_text())
    ends = mend(name, fault)
    found = play(sortie, *fault.pop("agents"), **fault)
    assert sortie.codes("--run", "s.json") == []
    for who, (goal, within) in ends.items():
        last = found[who][fault["ticks"]]
        assert abs(last.at - goal) <= within and abs(last.velocity) < 0.1
