"""Aimed guns and verses. The player's and a bullet's radii add up to 5."""
import cmath
import json
import math
import random

from dodging import ask, placed, steps, touches, wall


def aimed_stage(guns, ticks, start, size):
    """Each gun is (x, y, ways, degrees between, speed, acceleration, interval, aims)."""
    rows, queue = [], []
    for n, (x, y, ways, between, speed, acceleration, interval, aims) in enumerate(guns):
        rows.append({"gunId": n + 1, "shotWays": ways, "shotWaysAngleInterval": between,
                     "bulletSpeedDefault": speed, "bulletAcceleration": acceleration,
                     "shotTimeInterval": interval, "aim": "shot" if aims else "none"})
        queue += [{"tick": 0, "type": "spawn", "entryId": f"e{n}", "enemyId": 1, "x": x, "y": y,
                   "angle": 90},
                  {"tick": 0, "type": "arm", "entryId": f"e{n}", "gunId": n + 1}]
    return {"kind": "stage", "ticks": ticks, "enemies": [{"enemyId": 1}], "guns": rows,
            "queue": queue, "player": {"x": start[0], "y": start[1]},
            "field": {"width": size[0], "height": size[1], "margin": 200}}


def last_tick_alive(guns, ticks, start, size, speeds):
    """Tries every sequence of moves, each with the bullets that it draws."""
    def play(tick, here, bullets):
        last = tick
        moved = [(at + way + push, way + push, push) for at, way, push in bullets]
        for there in {(round(x, 9), round(y, 9)) for x, y in steps(here, speeds, size)}:
            if last == ticks:
                break
            a, b = complex(*here), complex(*there)
            if any(touches(at - way - a, at - b) for at, way, _ in moved):
                continue
            fired = []
            for x, y, ways, between, speed, push, interval, aims in guns:
                facing = cmath.phase(b - complex(x, y)) if aims else math.pi / 2
                for lane in range(ways if tick % interval == 0 else 0):
                    way = cmath.rect(1, facing + math.radians(between * (lane - (ways - 1) / 2)))
                    fired.append((complex(x, y), way * speed, way * push))
            if not any(abs(at - b) <= 5 for at, _, _ in fired):
                last = max(last, play(tick + 1, there, moved + fired))
        return last
    return play(0, start, [])


def test_small_aimed_cases_agree_with_an_exhaustive_search(sortie):
    answers = []
    for seed in range(32):
        draw = random.Random(seed)
        size, ticks = (draw.uniform(16, 40), draw.uniform(16, 40)), 4
        speeds = draw.choice([(4, 4), (3.3, 0), (2.5, 2.5), (2, 0)])
        start = (draw.uniform(0, size[0]), draw.uniform(0, size[1]))
        guns = []
        for n in range(draw.randint(1, 3)):
            at = complex(*start) + cmath.rect(draw.uniform(14, 36), draw.uniform(0, 7))
            ways = draw.randint(1, 8)
            guns.append((at.real, at.imag, ways, draw.choice([360 / ways, draw.uniform(10, 35)]),
                         draw.uniform(6, 18), draw.choice([0, draw.uniform(-1, 2)]),
                         draw.choice([1, 2, 9]), n == 0 or draw.random() < 0.7))
        answer = ask(sortie, aimed_stage(guns, ticks, start, size), speeds=speeds, effort=20)
        alive = last_tick_alive(guns, ticks, start, size, speeds)
        assert answer["survivedTicks"] <= alive, seed
        assert answer["answer"] != "impossible" or answer["impossibleTick"] > alive, seed
        answers.append(answer["answer"])
    assert min(answers.count("impossible"), answers.count("dodgeable")) >= 9
    assert answers.count("unknown") <= 3


def test_a_shot_too_fast_to_step_out_of(sortie):
    # It arrives within one tick, in which the player moves 4 of the 5 pixels that it would take.
    sniper = {"kind": "gun", "aim": "shot", "bulletSpeedDefault": 400, "shotTimeInterval": 30}
    assert ask(sortie, sniper)["impossibleTick"] == 2
    assert ask(sortie, sniper, speeds=(8, 2))["answer"] == "dodgeable"


def test_an_aimed_ring_that_comes_when_the_player_could_be_anywhere(sortie):
    # Its bullets are 0.5 degrees apart: under 4 pixels, at the farthest corner.
    stage = aimed_stage([(50, 20, 720, 0.5, 6, 0, 999, True)], 120, (50, 90), (100, 100))
    stage["queue"][1]["tick"] = 60
    assert 60 < ask(sortie, stage)["impossibleTick"] < 80


def test_bullets_that_a_phase_clears_trap_nobody(sortie):
    stage = aimed_stage([(192, 96, 720, 0.5, 6, 0, 999, True)], 120, (192, 400), (384, 448))
    stage["queue"][1]["phaseId"] = "p"
    stage["queue"].append({"type": "phase", "tick": 0, "entryId": "e0", "phaseId": "p",
                           "untilTicks": 54, "clearBullets": True})
    assert ask(sortie, stage)["answer"] == "dodgeable"


def test_it_stops_where_no_effort_could_prove_anything(sortie):
    ring = {"kind": "gun", "shotWays": 90, "shotWaysAngleInterval": 4, "bulletSpeedDefault": 8,
            "bulletHomingSpeed": 0.01, "shotTimeInterval": 999, "ticks": 40}
    result = sortie("dodge", sortie.write("ring.json", ring), "--field", "80x80", "--origin",
                    "40,10", "--player", "40,70", "--effort", 10**9, code=3)
    assert "more effort cannot prove it impossible" in result.stderr


def test_a_verse_is_judged_alone(sortie):
    stage = wall()
    stage["queue"] += [{"tick": tick, "type": "verse", "verseId": name}
                       for tick, name in [(0, "before"), (10, "wall"), (120, "after")]]
    name = sortie.write("stage.json", stage)
    assert sortie("dodge", name, "--verse", "before").stdout.startswith("dodgeable for 10 ticks")
    assert sortie("dodge", name, "--verse", "wall", code=1).stdout.startswith("impossible")
    assert sortie("dodge", name, "--verse", "after").stdout.startswith(
        "dodgeable for ticks 121 to 200")
    assert "has no verse" in sortie("dodge", name, "--verse", "wal", code=2).stderr


def test_the_least_effort_ends_a_dense_stage_early(sortie):
    stage = {**placed([(192, 96, 90, 0.01)]), "ticks": 10**6}
    stage["guns"][0].update(shotWays=100, shotTimeInterval=20)
    name = sortie.write("stage.json", stage)
    answer = json.loads(sortie("dodge", name, "--effort", 1, "--json", code=3).stdout)
    assert answer["answer"] == "unknown"
