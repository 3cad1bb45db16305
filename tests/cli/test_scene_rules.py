"""Each rule of a scene: a file that breaks it, and the nearest one that does not."""
import pytest

from driver import FIXTURES
from scenes import agent, event, part, scene


def one(component, *more, **fields):
    """A scene in which "a" has the component."""
    world = {key: fields.pop(key) for key in ("events", "expect", "walls") if key in fields}
    return scene(agent("boss", position=[300, 0], groups=["g"]),
                 agent("a", component, *more, **fields), **world)


def follow(leader="boss", **fields):
    return part("formation", leader=leader, **fields)


def flank(**fields):
    return part("flank", **{"target": "boss", "flank_side": "clockwise", **fields})


def expecting(**fields):
    return one(flank(), expect=[{"agent": "a", **fields}])


def ring(*events):
    return scene(agent("a", follow("b")), agent("b", follow("a", enabled=False)), events=events)


SEEK = part("seek", target="boss")
CASES = [
    ("unknown-leader", lambda x: one(follow(x)), "bos", "boss"),
    ("unknown-leader", lambda x: one(follow(), events=[event(1, "a", leader=x)]), "x", "boss"),
    ("unknown-target", lambda x: one(part("seek", target=x), count=12), "a12", "a11"),
    ("unknown-target", lambda x: one(part("seek", target=x), count=12), "a01", "a10"),
    ("unknown-target", lambda x: one({**SEEK, "when": {"distance_to": x, "below": 1}}),
     "x", "boss"),
    ("unknown-group", lambda x: one(part("cohesion", group=x)), "h", "g"),
    ("unknown-subject", lambda x: one(SEEK, events=[event(1, x, mass=2)]), "z*", "a*"),
    ("unknown-subject", lambda x: one(SEEK, events=[event(1, "a", **{x: 2})]), "spacing", "weight"),
    ("unknown-subject", lambda x: one(SEEK, events=[event(1, "a") | {"component": x}]),
     "flee", "seek"),
    ("unknown-subject", lambda x: one(SEEK, events=[
        {"tick": 5, "agent": "a", "remove": True}, event(x, "a", mass=2)]), 5, 4),
    ("unknown-value", lambda x: one({**SEEK, "when": {"value": x, "below": 1}}, values={"hp": 1}),
     "mp", "hp"),
    ("unknown-value", lambda x: one(SEEK, values={"hp": 1}, events=[event(1, "a", **{x: 2})]),
     "values.mp", "values.hp"),
    ("duplicate-id", lambda x: scene(agent("a"), agent(x)), "a", "A"),
    ("duplicate-id", lambda x: scene(agent("a", count=x), agent("a3")), 4, 3),
    ("duplicate-id", lambda x: scene(agent("a", count=x), agent("a1", count=2)), 11, 10),
    ("leader-cycle", lambda x: one(follow(x)), "a", "boss"),
    ("leader-cycle", lambda x: ring(event(9, "b", enabled=True), event(x, "a", enabled=False)),
     10, 9),
    ("min-above-max", lambda x: expecting(speed={"min": x, "max": 2}), 3, 2),
    ("min-above-max", lambda x: expecting(speed={"max": 2}, to=2, **{"from": x}), 3, 2),
    ("min-above-max", lambda x: one(flank(max_engage_distance=x)), 47, 48),
    ("min-above-max", lambda x: scene(bounds={"size": [x, 1]}), 0, 1),
    ("key-combination", lambda x: expecting(**x), {}, {"in_slot": 1}),
    ("key-combination", lambda x: expecting(in_slot=1, **x), {"speed": {"max": 1}}, {}),
    ("key-combination", lambda x: one(SEEK, events=[{"tick": 1, "agent": "a", **x}]),
     {}, {"remove": True}),
    ("missing-slot", lambda x: one(follow(formation_type="custom", slots=[[1, 1]]), count=x), 2, 1),
    ("missing-file", lambda x: one({**SEEK, **x}), {"from": "none.tscn#Seek"}, {}),
    ("empty-expectation", lambda x: expecting(agent=x, in_slot=1), "z*", "a*"),
    ("empty-expectation", lambda x: expecting(in_slot=1, **{"from": x}), 601, 600),
    ("no-effect", lambda x: expecting(in_slot=1, to=x), 601, 600),
    ("empty-expectation", lambda x: expecting(agent=x, min_separation=1), "a", "*"),
    ("out-of-range", lambda x: one(SEEK, mass=x), 0, 0.1),
    ("limit", lambda x: scene(agent("a", count=999_999), agent("b", count=x)), 2, 1),
    ("no-leader", lambda x: one(part("formation"), events=x), [], [event(1, "a", leader="boss")]),
    ("no-target", lambda x: scene(agent(x), agent("a", part("chase"))), "boss", "hero"),
    ("shared-slot", lambda x: scene(agent("boss"), agent("a", follow(), count=3),
                                    agent("b", follow(formation_index=x))), 2, 3),
    ("slot-beyond-snap", lambda x: one(follow(formation_type="column", formation_index=x)), 11, 10),
    ("slot-beyond-snap", lambda x: one(follow(), count=x), 22, 21),
    ("slot-beyond-snap", lambda x: one(follow(formation_type="triangle", formation_index=x)),
     55, 50),
    ("overridden", lambda x: one(follow(), SEEK, events=x), [],
     [{"tick": 1, "agent": "boss", "remove": True}]),
    ("overridden", lambda x: one(SEEK, part("cruise", enabled=x)), True, False),
    ("flank-jitter", lambda x: one(flank(flank_side="auto", auto_side_hold=x)), 1, 30),
    ("flank-starts-inside", lambda x: one(flank(), position=[x, 0]), 253, 252),
    ("flank-frozen-lock", lambda x: one(flank(target_lock_smoothness=x)), 0, 0.01),
    ("flank-orbit", lambda x: expecting(distance_to={"target": "boss", "max": x}), 165, 169),
    ("arrive-jitter", lambda x: one(part("arrive", target="boss", weight=x)), 120, 119),
    ("unlimited-radius", lambda x: one(part("separation"), count=x), 1000, 20),
    ("unreached-event", lambda x: one(SEEK, events=[event(x, "a", mass=2)]), 600, 599),
]


@pytest.mark.parametrize("code, make, bad, good", CASES, ids=[case[0] for case in CASES])
def test_a_rule_fires_once_and_only_when_broken(sortie, code, make, bad, good):
    assert sortie.codes(sortie.write("bad.json", make(bad))) == [code]
    assert sortie.codes(sortie.write("good.json", make(good))) == []


def test_separate_mistakes_are_all_reported(sortie):
    assert sortie.codes(sortie.write("s.json", scene(
        agent("a", follow("nobody"), mass=0), agent("b", part("cohesion", group="x", radius="far")),
        agent("c", follow("c"))))) == [
            "out-of-range", "unknown-leader", "unknown-group", "wrong-type", "leader-cycle"]


@pytest.mark.parametrize("broken, words", [
    (ring(event(9, "b", enabled=True)), 'from tick 9: "a" follows "b" follows "a"'),
    (one(part("seek", target="nobody")), 'no agent has the id "nobody"'),
    (one(SEEK, mass=0), 'agent "a"'),
    (one({**SEEK, "weight": 1e30}), 'agent "a" ran away to infinity or NaN at tick 1'),
    (scene(agent("a", velocity=[1e30, 0]), tick_rate=0.001, ticks=20000), 'agent "a" ran away'),
    (one(part("separation"), count=100_000), "pair tests"),
    (one(part("separation", radius=5), count=400_000), "pair tests"),
])
def test_a_run_that_cannot_go_on_says_why_and_writes_nothing(sortie, broken, words):
    assert words in sortie("sim", sortie.write("s.json", broken), "-o", "t.csv", "--every", 9999,
                           "--only", "boss,a*", code=2).stderr
    assert not (sortie.folder / "t.csv").exists()


def test_events_times_agents_are_limited(sortie):
    crowd = scene(*(agent(f"a{i}") for i in range(1000)), events=[event(1, "*", mass=2)] * 251)
    assert sortie.codes(sortie.write("s.json", crowd)) == ["limit"]


def test_max_work_bounds_pair_tests(sortie):
    name = sortie.write("s.json", scene(agent("a", part("separation"), count=10), ticks=10))
    sortie("sim", name, "--max-work", 1000)
    assert "--max-work" in sortie("sim", name, "--max-work", 999, code=2).stderr


@pytest.mark.parametrize("flag", [("--rank", 1), ("--field", "9x9"), ("--player", "1,1"),
                                  ("--margin", 1), ("--origin", "1,1"), ("--gun", 1),
                                  ("--hold-fire",)])
def test_a_guns_flag_is_refused(sortie, flag):
    assert flag[0] in sortie("sim", FIXTURES / "starters/scene.json", *flag, code=2).stderr
