"""Cases whose answer follows from geometry. The player's and a bullet's radii add up to 5."""
import json
import random

import pytest

from dodging import ask, placed, steps, touches, wall


def test_a_solid_wall(sortie):
    answer = ask(sortie, wall())
    # It is at y = 200 + 3 (t - 1), and covers the last row of the field once it is 4 short of it.
    assert (answer["answer"], answer["impossibleTick"]) == ("impossible", 83)
    assert answer["survivedTicks"] == 82
    assert not (sortie.folder / "w.csv").exists()


@pytest.mark.parametrize("gap, expected", [
    (12, "dodgeable"), (10.2, "dodgeable"), (9.5, "impossible"), (8, "impossible")])
def test_a_wall_with_one_gap(sortie, gap, expected):
    answer = ask(sortie, wall(gap))
    assert answer["answer"] == expected
    assert expected == "impossible" or 0 <= answer["clearance"] <= (gap - 10) / 2


@pytest.mark.parametrize("at, expected", [(130, "dodgeable"), (60, "impossible")])
def test_a_gap_must_be_within_reach(sortie, at, expected):
    # The wall has passed the whole field by tick 26, and the player can go 4 a tick.
    assert ask(sortie, wall(20, at, speed=10))["answer"] == expected


@pytest.mark.parametrize("speed", [60, 1000])
def test_fast_bullets_do_not_tunnel(sortie, speed):
    assert ask(sortie, wall(y=-20, speed=speed))["answer"] == "impossible"


def test_clearance_closes_a_gap(sortie):
    assert ask(sortie, wall(20), "--clearance", 4)["clearance"] >= 4
    assert ask(sortie, wall(20), "--clearance", 6)["answer"] == "impossible"


def test_a_safe_spot_is_under_the_gap(sortie):
    x, _ = ask(sortie, wall(20, y=-20))["safeSpot"]
    assert abs(x - 100.3) < 5


STREAM = {"kind": "gun", "aim": "shot", "shotTimeInterval": 2, "bulletSpeedDefault": 5,
          "shotWays": 3, "shotWaysAngleInterval": 1}


def test_an_aimed_stream_is_led_away(sortie):
    answer = ask(sortie, STREAM)
    assert (answer["answer"], answer["safeSpot"]) == ("dodgeable", None)


def test_a_closed_ring_is_impossible_aimed_or_not(sortie):
    ring = {"kind": "gun", "shotWays": 720, "shotWaysAngleInterval": 0.5, "bulletSpeedDefault": 8,
            "shotTimeInterval": 999}
    assert ask(sortie, ring)["answer"] == "impossible"
    assert ask(sortie, {**ring, "aim": "shot"}, effort=400)["answer"] == "impossible"


@pytest.mark.parametrize("first, expected", [("absolute", "impossible"), ("aim", "unknown")])
def test_draws_after_an_aimed_bullet_may_draw_prove_nothing(sortie, first, expected):
    text = f"""<bulletml><action label="top">
      <fire><direction type="{first}">0</direction>
        <bullet><action><wait>$rand</wait></action></bullet></fire>
      <wait>5</wait>
      <fire><direction type="absolute">$rand</direction><speed>8</speed><bullet/></fire>
      <repeat><times>720</times><action>
        <fire><direction type="sequence">0.5</direction><speed>8</speed><bullet/></fire>
      </action></repeat></action></bulletml>"""
    assert ask(sortie, text, effort=40)["answer"] == expected


def last_tick_alive(bullets, start, speeds, size, ticks):
    """Tries every sequence of moves."""
    flights = [(complex(x, y), speed * 1j ** (angle / 90)) for x, y, angle, speed in bullets]
    pending, seen, last = [(0, start)], set(), 0
    while pending and last < ticks:
        tick, here = pending.pop()
        last = max(last, tick)
        for there in steps(here, speeds, size):
            key = (tick, round(there[0], 7), round(there[1], 7))
            a, b = complex(*here), complex(*there)
            if key not in seen and not any(
                    touches(at + way * (tick - 1) - a if tick else at - b, at + way * tick - b)
                    for at, way in flights):
                seen.add(key)
                pending.append((tick + 1, there))
    return last


def test_small_cases_agree_with_an_exhaustive_search(sortie):
    answers = []
    for seed in range(50):
        draw = random.Random(seed)
        size, ticks = (draw.uniform(10, 22), draw.uniform(10, 22)), 4
        speeds = draw.choice([(4, 2), (3.3, 1.7), (2.5, 2.5), (7, 0)])
        start = (draw.uniform(0, size[0]), draw.uniform(0, size[1]))
        bullets = []
        for _ in range(draw.randint(3, 9)):
            angle, speed = draw.uniform(0, 360), draw.uniform(2, 14)
            at = (complex(draw.uniform(0, size[0]), draw.uniform(0, size[1]))
                  - speed * draw.uniform(1, 3) * 1j ** (angle / 90))
            bullets.append((at.real, at.imag, angle, speed))
        stage = {**placed(bullets), "ticks": ticks, "player": {"x": start[0], "y": start[1]},
                 "field": {"width": size[0], "height": size[1], "margin": 100}}
        answer = ask(sortie, stage, speeds=speeds, effort=8)
        alive = last_tick_alive(bullets, start, speeds, size, ticks)
        assert answer["survivedTicks"] <= alive, seed
        assert answer["answer"] != "impossible" or answer["impossibleTick"] > alive, seed
        answers.append(answer["answer"])
    assert min(answers.count("impossible"), answers.count("dodgeable")) >= 10
    assert answers.count("unknown") <= 2


@pytest.mark.parametrize("content", [wall(10.2), wall(speed=20), STREAM],
                         ids=["gap", "shut", "aimed"])
def test_threads_change_nothing(sortie, content):
    sortie.write("w.csv", "")
    results = [(ask(sortie, content, "--threads", n), sortie.read("w.csv")) for n in (1, 2, 7)]
    assert results[0] == results[1] == results[2]


def test_awkward_starts(sortie):
    gun = sortie.write("gun.json", {"kind": "gun"})
    assert "outside the field" in sortie("dodge", gun, "--player", "500,0", code=2).stderr
    assert sortie("dodge", gun, "--player", "192,96", code=1).stdout.startswith(
        "impossible by tick 1:")
    # The first bullet is at y = 96 + 2 (t - 1), and touches once that is 395 or more.
    assert sortie("dodge", gun, "--speed", 0, code=1).stdout.startswith("impossible by tick 151:")
    assert sortie("dodge", gun, "--speed", 0, "--player", "9,9").stdout.startswith("dodgeable")
    assert sortie("dodge", gun, "--ticks", 0).stdout.startswith("dodgeable")


def test_seeds_that_fail_are_named(sortie):
    gun = sortie.write("gun.json", {"kind": "gun", "shotAngularRandomize": 9})
    hit = [seed for seed in range(3, 13)
           if json.loads(sortie("sim", gun, "--seed", seed, "--summary").stdout)["hits"]]
    assert 0 < len(hit) < 10
    flags = ["dodge", gun, "--speed", 0, "--seeds", "3..7,8,9..12"]
    assert json.loads(sortie(*flags, "--json", code=1).stdout)["failedSeeds"] == hit
    lines = sortie(*flags, code=1).stdout.splitlines()
    assert [line.split(":")[0] for line in lines] == [
        f"impossible with {len(hit)} of 10 seeds", *(f"seed {seed}" for seed in hit)]


@pytest.mark.parametrize("flags", [["--seeds", "5..1"], ["--seeds", "x"], ["--speed", "-1"],
                                   ["--seeds", "1..2", "--witness", "w.csv"], ["--plot", "p.gif"]])
def test_bad_flags(sortie, flags):
    sortie("dodge", sortie.write("gun.json", {"kind": "gun"}), *flags, code=2)


@pytest.mark.parametrize("seed, code", [(2**53 - 1, 0), (2**53, 2)])
def test_seeds_takes_only_what_seed_can_play_again(sortie, seed, code):
    gun = sortie.write("gun.json", {"kind": "gun"})
    for flag in ("--seeds", "--seed"):
        sortie("dodge", gun, "--ticks", 5, flag, seed, code=code)


@pytest.mark.parametrize("gap, code", [(20, 0), (6, 1)])
def test_a_plot_is_drawn_for_either_answer(sortie, gap, code):
    sortie("dodge", sortie.write("wall.json", wall(gap)), "--plot", "p.png", code=code)
    assert sortie.read("p.png").startswith(b"\x89PNG")
