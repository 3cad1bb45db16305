"""Forces and intents: their formulas by arithmetic, and their outcomes in the awkward cases."""
import cmath
import itertools

import pytest
from pytest import approx

from scenes import agent, event, part, play

SLOW = {"max_speed": 10, "max_force": 30}
FAST = {"max_speed": 120, "max_force": 600}


def unit(vector):
    return vector / abs(vector)


def first_force(sortie, component, *others, velocity=3 + 4j, **world):
    """With mass 1 and a tick of a hundredth of a second, and no cap in reach."""
    own = agent("a", component, velocity=[velocity.real, velocity.imag], max_speed=10,
                max_force=1e6)
    path = play(sortie, own, *others, ticks=1, tick_rate=100, **world)["a"]
    return (path[1].velocity - velocity) * 100


# It coasts to (20, 0) before anyone is steered.
TARGET = agent("t", position=[20, -0.3], velocity=[0, 30])
AHEAD = 20 + 30j * 20 / (10 + 30)
CROWD = (agent("b", position=[2, -0.05], velocity=[0, 5], groups=["g"]),
         agent("c", position=[0, -4], rotation=180, groups=["g"]),
         agent("far", position=[50, 0], groups=["g"]), agent("stranger", position=[1, 1]))


@pytest.mark.parametrize("component, force", [
    (part("seek", target="t"), 10 - (3 + 4j)),
    (part("seek", target="(0, -7)", weight=2), 2 * (-10j - (3 + 4j))),
    (part("flee", target="t"), -10 - (3 + 4j)),
    (part("flee", target="t", radius=19), 0),
    (part("arrive", target=[0, 1.8]), 2j - (3 + 4j)),
    (part("arrive", target={"x": 90, "y": 0}), 10 - (3 + 4j)),
    (part("pursuit", target="t"), unit(AHEAD) * 10 - (3 + 4j)),
    (part("evade", target="t"), -unit(AHEAD) * 10 - (3 + 4j)),
    (part("evade", target="t", radius=19), 0),
    (part("wander", jitter=0), 10 - (3 + 4j)),
    (part("separation", group="g", radius=10), -1 / 2 + 1j / 4),
    (part("alignment", group="g", radius=10), (1j - 1) / 2 - (0.6 + 0.8j)),
    (part("cohesion", group="g", radius=10), unit(unit(1 - 2j) * 10 - (3 + 4j))),
    (part("cohesion", group="g", radius=1), 0),
    (part("alignment", group="g", radius=1), 0),
])
def test_a_force_is_its_formula(sortie, component, force):
    assert first_force(sortie, component, TARGET, *CROWD) == approx(force, abs=1e-3)


def test_pursuit_of_one_who_comes_head_on_is_seek(sortie):
    coming = agent("t", position=[20.3, 5], velocity=[-30, 0])
    assert first_force(sortie, part("pursuit", target="t"), coming, velocity=5 + 0j) == approx(
        unit(20 + 5j) * 10 - 5, abs=1e-3)


def test_a_feeler_pushes_by_its_overshoot(sortie):
    assert first_force(sortie, part("wall_avoidance", feeler_length=10), velocity=5 + 0j,
                       walls=[[[7, -9], [7, 9]]]) == approx(-3, abs=1e-3)


def test_the_rigid_body_caps_divides_and_rubs_in_that_order(sortie):
    path = play(sortie, agent("a", part("seek", target=[0, 1e3], weight=99), mass=2, friction=6,
                              **SLOW), ticks=60)["a"]
    assert path[1].velocity == approx(30 / 2 / 60 * 0.9j, abs=1e-5)
    assert path[1].at == approx(path[1].velocity / 60, abs=1e-5)
    assert path[1].rotation == 90


def test_priority_spends_the_force_in_order(sortie):
    parts = part("seek", target=[9, 0], weight=2), part("seek", target=[0, 9], weight=5)
    paths = play(sortie, agent("sum", *parts, **SLOW),
                 agent("first", *parts, combine="priority", **SLOW), ticks=1)
    assert paths["sum"][1].velocity * 60 == approx(unit(20 + 50j) * 30, abs=1e-3)
    assert paths["first"][1].velocity * 60 == approx(20 + 10j, abs=1e-3)


@pytest.mark.parametrize("weight, overshoots", [(1, True), (4.5, False)])
def test_arrive_overshoots_only_below_its_critical_weight(sortie, weight, overshoots):
    path = play(sortie, agent("a", part("arrive", target=[200, 0], weight=weight), **FAST),
                ticks=1200)["a"]
    assert (max(each.at.real for each in path.values()) > 200.01) == overshoots
    assert path[1200].at == approx(200, abs=0.05)


@pytest.mark.parametrize("radius", [{"radius": 30}, {}])
def test_a_group_listed_twice_counts_once(sortie, radius):
    twice = agent("b", position=[2, 0], groups=["g", "g"])
    assert first_force(sortie, part("separation", group="g", **radius), twice) == approx(
        -0.5, abs=1e-3)


@pytest.mark.parametrize("radius", [{"radius": 30}, {}])
def test_coincident_agents_part(sortie, radius):
    paths = play(sortie, agent("a", part("separation", weight=2000, **radius), count=5, friction=2,
                               **FAST), ticks=120)
    assert all(abs(a[120].at - b[120].at) > 20
               for a, b in itertools.combinations(paths.values(), 2))


@pytest.mark.parametrize(
    "kind", ["seek", "flee", "arrive", "pursuit", "evade", "flank", "chase", "retreat"])
def test_a_target_on_top_gives_rest_and_then_lets_go(sortie, kind):
    path = play(sortie, agent("t"), agent("a", part(kind, target="t"), rotation=30), ticks=30,
                events=[event(10, "t", position=[100, 0])])["a"]
    assert path[10] == approx((0, 0, 30), abs=1e-4)
    assert abs(path[30].at) > 0.5


@pytest.mark.parametrize("line", [1, 1j, unit(1 + 1j), unit(3 + 1j)])
def test_two_head_on_go_round_each_other(sortie, line):
    ends = [[end.real, end.imag] for end in (500 + 300j - 200 * line, 500 + 300j + 200 * line)]
    walkers = [agent(name, part("arrive", target=goal, weight=5),
                     part("separation", radius=80, weight=20000), position=start, **FAST)
               for name, (start, goal) in (("a", ends), ("b", ends[::-1]))]
    paths = play(sortie, *walkers, ticks=900, expect=[{"agent": "*", "min_separation": 10}])
    assert paths["a"][900].at == approx(complex(*ends[1]), abs=1)
    assert paths["b"][900].at == approx(complex(*ends[0]), abs=1)


@pytest.mark.parametrize("scale, body", [(1, SLOW), (12, FAST), (12, {**FAST, "radius": 10})])
@pytest.mark.parametrize("aside", [0, 1, -2.5])
def test_an_obstacle_ahead_is_passed_untouched(sortie, scale, body, aside):
    center = complex(20, aside) * scale
    path = play(sortie, agent("a", part("arrive", target=[45 * scale, 0]),
                              part("obstacle_avoidance"), collide=False, **body), ticks=1200,
                obstacles=[{"center": [center.real, center.imag], "radius": 3 * scale}])["a"]
    assert min(abs(each.at - center) for each in path.values()) > 3 * scale + body.get("radius", 0)
    assert path[1200].at == approx(45 * scale, abs=0.2 * scale)


CORNER = [[[200, 0], [0, -200]], {"from": [200, 0], "to": [0, 200]}]


def test_feelers_turn_an_agent_out_of_a_concave_corner(sortie):
    path = play(sortie, agent("a", part("wall_avoidance", weight=20), part("wander", jitter=0),
                              velocity=[100, 0], **FAST),
                ticks=900, walls=CORNER,
                expect=[{"agent": "a", "never_crosses_walls": True}])["a"]
    assert path[900].at.real < 0


def test_a_slider_rests_in_a_concave_corner_and_can_leave_it(sortie):
    path = play(sortie, agent("a", part("chase", target=[900, 0]), position=[0, 50], radius=10),
                ticks=360, walls=CORNER, events=[event(300, "a", target=[-900, 0])])["a"]
    assert path[300].at == approx(200 - 10 * 2 ** 0.5, abs=0.01)
    assert abs(path[300].velocity) < 0.01
    assert path[360].at == approx(path[300].at - 120, abs=0.01)


def test_sliding_keeps_the_motion_along_the_wall(sortie):
    paths = play(sortie, agent("a", velocity=[60, 60], radius=5), agent("point", velocity=[60, 60]),
                 agent("ghost", velocity=[60, 60], radius=5, collide=False),
                 agent("bullet", velocity=[0, 1e6], radius=1),
                 ticks=60, walls=[[[-99, 20], [99, 20]]])
    assert paths["a"][60][:2] == approx((60 + 15j, 60), abs=1e-2)
    assert paths["point"][60].at == paths["ghost"][60].at == approx(60 + 60j, abs=1e-2)
    assert paths["bullet"][60].at == approx(19j)


def test_a_waypoint_overshot_at_speed_is_not_circled(sortie):
    route = part("follow_path", points=[[100, 0], [100, 60], [400, 60]], waypoint_radius=0.01,
                 weight=5)
    path = play(sortie, agent("a", route, velocity=[300, 90], max_speed=300, max_force=500),
                ticks=900)["a"]
    assert path[900].at == approx(400 + 60j, abs=0.1)


def test_a_looped_route_is_walked_again(sortie):
    route = part("follow_path", points=[[200, 0], [200, 200], [0, 0]], loop=True, weight=5)
    path = play(sortie, agent("a", route, **FAST), ticks=1500)["a"]
    near = [abs(each.at - (200 + 200j)) < 15 for each in path.values()]
    assert sum(is_near for is_near, _ in itertools.groupby(near)) >= 3


def test_intents_blend_by_weight_at_move_speed(sortie):
    path = play(sortie, agent("Hero", position=[50, 0]), agent(
        "a", part("chase", weight=3), part("retreat", target=[0, 9], weight=4), move_speed=10),
        ticks=1)["a"]
    assert path[1].velocity == approx(6 - 8j)


def flanker(name, *more, position=(-400, 0), **fields):
    return agent(name, part("flank", **{"flank_side": "clockwise", **fields}), *more,
                 position=position)


def test_the_default_orbit_and_a_lonely_separation(sortie):
    paths = play(sortie, agent("player"), flanker("plain"),
                 flanker("shy", part("separation", group="g", radius=30)),
                 agent("far", position=[9e3, 0], groups=["g"]), ticks=1500)
    assert abs(paths["plain"][1500].at) == approx(168.2, abs=0.05)
    assert paths["shy"] == paths["plain"]


def test_forces_beside_intents_drive_a_second_velocity(sortie):
    path = play(sortie, agent("a", part("chase", target=[1e6, 0]), part("seek", target=[0, 1e6]),
                              max_force=1e3), ticks=1)["a"]
    assert path[1].velocity == approx(120 + 120j / 60 * (1 - 8 / 60), abs=1e-3)


@pytest.mark.parametrize("fields, speed", [({}, 120), ({"move_speed": 40}, 40),
                                           ({"move_speed": 40, "max_speed": 10}, 10)])
def test_untuned_forces_follow_move_speed(sortie, fields, speed):
    path = play(sortie, agent("a", part("seek", target=[1e6, 0], weight=50), **fields), ticks=60)
    assert path["a"][1].velocity == approx(3 * speed / 60, abs=1e-3)
    assert path["a"][60].velocity == approx(speed, abs=1e-3)
    assert sortie.codes("s.json") == ["no-effect"] * (len(fields) == 2)


def test_intent_delay_acts_a_tick_late(sortie):
    paths = play(sortie, agent("player"), flanker("now"), flanker("late") | {"intent_delay": 1},
                 ticks=2)
    assert paths["late"][1].velocity == 0
    assert paths["late"][2].velocity == paths["now"][1].velocity


def test_attack_range_raises_the_side_share(sortie):
    path = play(sortie, agent("player"), flanker("a", position=[-60, 0], attack_range=120),
                ticks=1)["a"]
    assert path[1].velocity == approx(unit(-0.3 - 0.7j * 1.1) * 120, abs=1e-3)


def test_auto_side_hold_keeps_a_side(sortie):
    path = play(sortie, agent("player"),
                flanker("a", position=[-168, 0], flank_side="auto", auto_side_hold=25),
                ticks=600)["a"]
    sides = {tick: cmath.phase(path[tick].at / path[tick - 1].at) > 0 for tick in range(1, 601)}
    flips = [tick for tick in range(2, 601) if sides[tick] != sides[tick - 1]]
    assert len(flips) > 4 and all(tick % 25 == 1 for tick in flips)


def test_each_agent_draws_from_its_own_stream(sortie):
    roamer = agent("a", part("wander"))
    alone = play(sortie, roamer, ticks=60)["a"]
    both = play(sortie, agent("b", part("wander")), roamer, ticks=60)
    assert both["a"] == alone != both["b"]
    assert play(sortie, roamer, ticks=60, seed=1)["a"] != alone
