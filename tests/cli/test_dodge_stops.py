"""Aimed lasers, and when `dodge` stops. The player's and a bullet's radii add up to 5."""
import json
import random

import pytest

from dodging import ask, placed, wall
from driver import FIXTURES

LASER = {"aim": "shot", "bulletLength": 600, "bulletSpeedDefault": 0, "bulletLifetime": 20,
         "shotTimeInterval": 999}


def armed_at(tick, gun, **spawn):
    """A small field, all of which the player can reach by tick 30. The gun fires at `tick` + 1."""
    return {"kind": "stage", "ticks": tick + 20, "field": {"width": 80, "height": 80},
            "player": {"x": 40, "y": 70}, "enemies": [{"enemyId": 1}],
            "guns": [{"gunId": 1, **gun}],
            "queue": [{"tick": 0, "type": "spawn", "entryId": "e", "enemyId": 1, "x": 40, "y": 10,
                       **spawn},
                      {"tick": tick, "type": "arm", "entryId": "e", "gunId": 1}]}


@pytest.mark.parametrize("tick", [0, 40])
@pytest.mark.parametrize("more", [
    {}, {"bulletTurnSpeed": 2}, {"bulletHomingSpeed": 1}, {"bulletAttached": True},
    {"bulletSpeedDefault": 3}, {"shotWays": 3, "shotWaysAngleInterval": 20}], ids=str)
def test_an_aimed_laser_with_no_warning_hits_as_it_is_fired(sortie, tick, more):
    answer = ask(sortie, armed_at(tick, {**LASER, **more}))
    assert (answer["answer"], answer["impossibleTick"]) == ("impossible", tick + 1)


def test_an_aimed_laser_from_a_gun_file_hits_as_it_is_fired(sortie):
    gun = sortie.write("gun.json", {"kind": "gun", "ticks": 10, **LASER, "bulletLifetime": 2})
    result = sortie("dodge", gun, "--plot", "p.png", code=1)
    assert result.stdout.startswith("impossible by tick 1:") and "effort" not in result.stderr


@pytest.mark.parametrize("more", [{}, {"bulletAttached": True}], ids=str)
@pytest.mark.parametrize("warning, expected", [(1, "impossible"), (2, "dodgeable")])
def test_a_warning_must_leave_time_to_move_five_pixels(sortie, more, warning, expected):
    stage = armed_at(40, {**LASER, **more, "bulletWarnTicks": warning})
    stage["queue"][0]["y"] = -20
    assert ask(sortie, stage, speeds=(3, 1))["answer"] == expected


def test_a_short_laser_is_outranged(sortie):
    # The far corners are 80.6 from the gun, and the beam harms up to 75.
    assert ask(sortie, armed_at(40, {**LASER, "bulletLength": 70}))["answer"] == "dodgeable"


def test_no_proof_contradicts_a_path_with_more_room(sortie):
    # A weak search leaves the field to the proofs. A strong one then looks for a counterexample.
    answers = []
    for seed in range(16):
        draw = random.Random(seed)
        gun = {**LASER, "bulletLength": draw.uniform(50, 110),
               "shotOffsetRadius": draw.choice([0, 9]),
               "bulletWarnTicks": draw.randint(0, 3), "bulletTurnSpeed": draw.choice([0, 3]),
               "bulletAttached": draw.random() < 0.5, "bulletLifetime": draw.randint(3, 9)}
        stage = armed_at(30, gun, motion=[{"type": "linear", "velocity": [draw.uniform(-1, 1), 0]}])
        wide, narrow = (ask(sortie, stage, "--clearance", room, effort=30)["answer"]
                        for room in (1, 0))
        assert (wide, narrow) != ("dodgeable", "impossible"), seed
        answers.append(narrow)
    assert min(answers.count("impossible"), answers.count("dodgeable")) >= 2


def sniper(wait):
    return f"""<bulletml><action label="top"><wait>{wait}</wait>
      <fire><direction type="aim">0</direction><speed>700</speed><bullet/></fire>
      </action></bulletml>"""


def test_every_opening_is_played_for_bullets_that_no_other_proof_takes(sortie):
    # The shot crosses the field in one tick, in which the player moves 4 of the 5 that it needs.
    answer = ask(sortie, sniper(1), "--ticks", 20)
    assert answer["answer"] == "impossible"
    assert answer["impossibleTick"] == answer["survivedTicks"] + 1 <= 4


def test_it_stops_and_advises_no_effort_once_every_proof_has_failed(sortie):
    result = sortie("dodge", sortie.write("late.xml", sniper(30)), "--ticks", 40, "--origin",
                    "192,-20", "--effort", 10**9, code=3)
    assert "more effort cannot" in result.stderr and "--effort" not in result.stderr


def test_effort_is_advised_while_a_proof_is_unfinished(sortie):
    name = sortie.write("wall.json", wall())
    assert "a larger --effort" in sortie("dodge", name, "--effort", 1, code=3).stderr
    sortie("dodge", name, code=1)


def test_a_way_that_parts_long_before_the_hit_is_found(sortie):
    # A cup comes down over the start. Its sides shut the player in 600 ticks before its lid lands.
    lid = [(x, 96, 90, 0.5) for x in range(144, 241, 6)]
    sides = [(x, y, 90, 0.5) for x in (144, 240) for y in range(102, 430, 6)]
    assert ask(sortie, {**placed(lid + sides), "ticks": 900})["answer"] == "dodgeable"


def test_the_fixture_stage_stops_with_the_best_clearance(sortie):
    flags = ["dodge", FIXTURES / "stages/citadel.json", "--clearance"]
    result = sortie(*flags, 12, "--json", code=3)
    assert "more effort cannot" in result.stderr
    best = json.loads(result.stdout)["bestClearance"]
    assert 6 <= best < 12
    assert sortie(*flags, best).stdout.startswith("dodgeable")
