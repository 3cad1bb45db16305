"""An agent's states and transitions."""
import csv
import io

import pytest

from scenes import agent, event, part, scene


def states(sortie, *agents, **fields):
    """The tick at which "a" is first seen in each state that it enters."""
    trace = sortie("sim", sortie.write("s.json", scene(*agents, **{"ticks": 300, **fields})),
                   "--only", "a", "--columns", "tick,state").stdout
    rows = list(csv.reader(io.StringIO(trace)))[1:]
    return [(int(tick), state) for (tick, state), before in zip(rows, [[0, None]] + rows)
            if state != before[1]]


def machine(*transitions, **fields):
    return agent("a", state="idle", transitions=list(transitions), **fields)


def test_one_transition_a_tick_and_the_first_that_fits(sortie):
    assert states(sortie, machine(
        {"from": "idle", "to": "one", "when": {"after": 1}},
        {"from": "idle", "to": "never", "when": {"after": 1}},
        {"from": ["one", "never"], "to": "two"})) == [(0, "idle"), (61, "one"), (62, "two")]


def test_from_any_does_not_start_its_own_state_again(sortie):
    assert states(sortie, machine({"to": "hurt", "when": {"value": "hp", "below": 1}},
                                  {"from": "hurt", "to": "dead", "when": {"after": 0.5}},
                                  values={"hp": 0}), ticks=31) == [
        (0, "idle"), (1, "hurt"), (31, "dead")]


@pytest.mark.parametrize("sight, scenery, tick", [
    ({}, {}, 1),
    ({"range": 125}, {}, 126),  # 100, 75, 125
    ({"angle": 90}, {}, 101),
    ({}, {"walls": [[[50, -200], [50, 10.2]]]}, 222),
    ({}, {"obstacles": [{"center": [30, -40], "radius": 40}]}, 201)])
def test_sees(sortie, sight, scenery, tick):
    passer = agent("p", position=[100, -200], velocity=[0, 60])
    found = states(sortie, passer, machine({"to": "alert", "when": {"sees": "p", **sight}}),
                   **scenery)
    assert found == [(0, "idle"), (tick, "alert")]


def test_an_event_sets_it_and_components_and_expectations_read_it(sortie):
    walker = agent("a", part("cruise", speed=60, when={"not": {"state": "idle"}}),
                   part("cruise", speed=0, when={"state": "walk"}), state="idle")
    expect = [{"agent": "a", "state": "idle", "to": 10},
              {"agent": "a", "state": "walk", "from": 11}]
    name = sortie.write("s.json", scene(walker, ticks=20, events=[event(10, "a", state="walk")],
                                        expect=expect))
    assert sortie.rows(name)[-1]["x"] == 10
    assert 'at tick 11, "a" is in the state "walk": expected "idle"' in sortie(
        "sim", name, "--set", "expect[0].to=11", code=1).stderr


@pytest.mark.parametrize("change, code, message", [
    ({"expect": [{"agent": "a", "state": "hnut"}]}, "unknown-state",
     'no agent has the state "hnut"'),
    ({"events": [event(1, "a", state="hnut")]}, "unknown-state", '"a" has no state "hnut"'),
    ({"components": [part("cruise", when={"state": "hnut"})]}, "unknown-state", '"hnut"'),
    ({"transitions": [{"to": "hnut"}, {"from": "hunt", "to": "idle"}]}, "unreached-state",
     'nothing leads "a" to the state "hunt"')])
def test_a_misspelt_state_is_named(sortie, change, code, message):
    body = machine({"to": "hunt"})
    whole = scene(body)
    (whole if {"expect", "events"} & change.keys() else body).update(change)
    found, = sortie.diagnostics(sortie.write("s.json", whole))
    assert found["code"] == code and message in found["message"] and "did you mean" in found["hint"]


def test_a_stages_enemies_have_states_and_keep_apart(sortie):
    def enemy(name, x):
        return {"tick": 0, "type": "spawn", "entryId": name, "enemyId": 1, "x": x, "y": 100,
                "avoidance": True, "state": "wait",
                "transitions": [{"to": "go", "when": {"after": 0.5}}],
                "components": [part("navigate", target=[384 - x, 100], when={"state": "go"})]}

    name = sortie.write("s.json", {"kind": "stage", "ticks": 240,
                                   "enemies": [{"enemyId": 1, "radius": 12}],
                                   "queue": [enemy("l", 92), enemy("r", 292)]})
    rows = sortie.rows(name, "--only", "l,r")
    pairs = [(complex(a["x"], a["y"]), complex(b["x"], b["y"]))
             for a, b in zip(rows[::2], rows[1::2])]
    assert pairs[25] == pairs[0] and pairs[-1] == pairs[0][::-1]
    assert min(abs(a - b) for a, b in pairs) > 23.9


def test_a_picture_of_some_agents_keeps_the_colours_of_their_states(sortie):
    name = sortie.write("s.json", scene(machine({"to": "alert"}), ticks=5))
    sortie("preview", name, "-o", "all.png")
    sortie("preview", name, "--only", "a", "-o", "only.png")
    assert sortie.read("only.png") == sortie.read("all.png")
