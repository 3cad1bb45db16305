"""Agents that are held up: by one that stands, by each other in a door, and for good."""
import pytest

from scenes import agent, event, part, play, scene

BY_A_WALL = [[[-50, 20], [500, 20]]]


def walker(name, start, goal, component="navigate", **fields):
    extra = {"stop_distance": 0} if component == "chase" else {}
    return agent(name, part(component, target=goal, **extra), position=start, radius=8,
                 **{"avoidance": True, **fields})


def line(*points):
    return [list(ends) for ends in zip(points, points[1:])]


def doors(*gaps, depth=0):
    """A room whose wall down x = 200 is open between each pair of ys."""
    ys = [-3000, *(y for gap in gaps for y in gap), 3000]
    walls = line([200, -3000], [-200, -3000], [-200, 3000], [200, 3000])
    for top, bottom in zip(ys[::2], ys[1::2]):
        walls.append([[200, top], [200, bottom]])
        if depth:
            walls += [[[200 + depth, top], [200 + depth, bottom]],
                      *([[200, y], [200 + depth, y]] for y in (top, bottom))]
    return walls


def all_arrive(sortie, *agents, walls, ticks=900, **fields):
    expect = [{"agent": "*", "never_overlaps": True}, {"agent": "*", "steady": True}]
    expect += [{"agent": each["id"], "from": ticks - 10,
                "distance_to": {"target": each["components"][0]["target"], "max": 1}}
               for each in agents if each.get("components")]
    return play(sortie, *agents, walls=walls, ticks=ticks, expect=expect, **fields)


@pytest.mark.parametrize("component", ["navigate", "chase"])
@pytest.mark.parametrize("mirror", [1, -1])
def test_it_passes_a_body_by_a_wall_on_the_open_side(sortie, mirror, component):
    walls = [[[x, y * mirror] for x, y in wall] for wall in BY_A_WALL]
    for y in (-2, 4, 10):
        found = all_arrive(sortie, agent("idle", position=[200, y * mirror], radius=8),
                           walker("a", [0, 10 * mirror], [400, 10 * mirror], component),
                           walls=walls, ticks=420)
        beside = min(found["a"].values(), key=lambda row: abs(row.at.real - 200))
        assert beside.at.imag * mirror < y


@pytest.mark.parametrize("width, depth", [(17, 0), (20, 0), (24, 0), (28, 0), (31, 0), (24, 100)])
def test_two_take_turns_in_a_door(sortie, width, depth):
    all_arrive(sortie, walker("l", [50, 0], [350 + depth, 0]),
               walker("r", [350 + depth, 0], [50, 0]),
               walls=doors((-width / 2, width / 2), depth=depth))


def teams():
    ends = [([60 - 24 * (i // 5), 24 * (i % 5) - 48], [340 + 24 * (i // 5), 24 * (i % 5) - 48])
            for i in range(10)]
    return [walker(f"{side}{i}", *trip[::step]) for i, trip in enumerate(ends)
            for side, step in (("l", 1), ("r", -1))]


def test_two_teams_change_sides_through_one_door(sortie):
    all_arrive(sortie, *teams(), walls=doors((-12, 12)), ticks=2400)


def test_the_order_of_the_file_does_not_say_who_goes_first(sortie):
    first, second = (sortie("sim", sortie.write("s.json", scene(
        *agents, walls=doors((-12, 12)), ticks=600)), "--hash").stdout
        for agents in (teams(), teams()[::-1]))
    assert first == second


def test_one_that_is_cornered_goes_first(sortie):
    dead_end = line([200, -10], [400, -10], [400, 10], [200, 10])
    for inner, outer in ("ab", "ba"):
        all_arrive(sortie, walker(inner, [390, 0], [0, 0]), walker(outer, [180, 0], [390, 0]),
                   walls=doors((-10, 10)) + dead_end)


def test_two_that_are_both_cornered_stand_still(sortie):
    name = sortie.write("s.json", scene(
        walker("a", [10, 0], [290, 0]), walker("b", [290, 0], [10, 0]), ticks=900,
        walls=line([0, -10], [300, -10], [300, 10], [0, 10], [0, -10])))
    assert set(sortie.codes("--run", name)) == {"stuck"}


def test_a_follower_passes_a_body_by_a_wall(sortie):
    follower = agent("a", part("formation", leader="boss", follow_distance=40, avoid_walls=True,
                               move_speed=1, max_distance_before_snap=9000),
                     position=[0, 10], radius=8, avoidance=True)
    play(sortie, agent("boss", position=[440, 10]), agent("idle", position=[200, 4], radius=8),
         follower, walls=BY_A_WALL, ticks=900, expect=[{"agent": "a", "in_slot": 1, "from": 890}])


def test_one_that_is_put_elsewhere_forgets_its_way_round(sortie):
    found = all_arrive(sortie, agent("idle", position=[200, 0], radius=10),
                       walker("a", [0, 0], [400, 0]), walls=doors((-14, 14), (586, 614)),
                       events=[event(300, "a", position=[400, 100])])
    assert found["a"][360].at == pytest.approx(400, abs=0.01)


@pytest.mark.parametrize("plugs", [[0], [0, 600]])
def test_it_tries_the_other_door(sortie, plugs):
    found = all_arrive(sortie, *(agent(f"idle{y}", position=[200, y], radius=10) for y in plugs),
                       walker("a", [0, 0], [400, 0]), ticks=1500,
                       walls=doors((-820, -780), (-14, 14), (586, 614)))
    beside = min(found["a"].values(), key=lambda row: abs(row.at.real - 200))
    assert beside.at.imag == pytest.approx(594 if plugs == [0] else -788, abs=1)


def test_one_whose_goal_is_in_the_door_steps_aside_and_comes_back(sortie):
    all_arrive(sortie, walker("guard", [220, 0], [220, 0]), walker("a", [0, 0], [400, 0]),
               walls=doors((-10, 10), depth=40))


def test_it_waits_calmly_until_the_door_is_free(sortie):
    found = all_arrive(sortie, agent("idle", position=[200, 0], radius=10),
                       walker("a", [0, 0], [400, 0]), walls=doors((-14, 14)),
                       events=[{"tick": 600, "agent": "idle", "remove": True}])
    assert found["a"][300].at == found["a"][600].at


def test_being_held_up_does_not_lead_a_chase_round_a_wall(sortie):
    found = play(sortie, agent("idle", position=[190, 18], radius=8),
                 walker("a", [0, 0], [400, 0], "chase"), walls=doors((40, 80)), ticks=600)
    assert found["a"][600].at.real < 200


def test_a_crowd_in_which_nobody_is_held_up_keeps_its_bits(sortie):
    """The hash is the one that 0.2.0 gives, which has no rules for jams."""
    crowd = [agent(f"a{i}", part("chase", target=[900 * (i % 3 - 1), 900 * (i % 7 - 3) + 1]),
                   position=[50 * (i % 12), 50 * (i // 12)], radius=5 + i % 4, solid=i % 5 == 0,
                   avoidance={"max_neighbours": (3, 10, 40, 90)[i % 4]}) for i in range(144)]
    name = sortie.write("s.json", scene(*crowd, ticks=120))
    assert sortie("sim", name, "--hash").stdout.strip() == "635c4d07d578d3f4"


PLUG = agent("idle", position=[200, 0], radius=10, solid=True)


@pytest.mark.parametrize("agents, walls, hint", [
    ([PLUG, walker("a", [0, 0], [400, 0])], doors((-14, 14)),
     '"idle" is in the way, and leaves no gap 16 px wide'),
    ([PLUG, walker("a", [0, 0], [400, 0], avoidance=False, solid=True)], doors((-14, 14)),
     "give it `avoidance` to get past"),
    ([walker("a", [0, 0], [400, 0], "chase")], doors((40, 80)), "`navigate` finds the way"),
    ([agent("a", part("navigate", target=[400, 0]), part("retreat", target=[400, 0]), radius=8,
            avoidance=True)], BY_A_WALL, "let one component steer it"),
    ([agent("a", part("arrive", target=[300, 0], weight=5),
            part("separation", radius=24, weight=2000), count=3, scatter={"radius": 80},
            radius=8, max_speed=120, max_force=600)], [],
     "give the agents `avoidance`, in place"),
    ([agent("a", part("chase", target=[101, 0]), radius=8, avoidance=True)], [],
     "give chase a `stop_distance`")])
def test_a_hint_offers_only_what_the_agent_lacks(sortie, agents, walls, hint):
    name = sortie.write("s.json", scene(*agents, walls=walls, ticks=900))
    done = sortie("validate", "--run", name)
    assert hint in done.stdout + done.stderr
