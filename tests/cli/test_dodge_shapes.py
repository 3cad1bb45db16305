"""`dodge` against a search of every path, among lasers, bounces, children and orbits."""
import csv
import random

import numpy
import pytest

from flights import Field, unit

SIDE, SPEED, TICKS, REACH = 24, 2, 8, 2 + 3
MOVES = numpy.array([0] + [SPEED * unit(45 * way) for way in range(8)])
MOMENTS = numpy.linspace(0, 1, 41)


def least_distances(bullets, starts, ends):
    """From each move to the nearest harmful bullet, sampled through the step."""
    least = numpy.full(len(starts), numpy.inf)
    for bullet in bullets:
        warning = bullet.gun.get("bulletWarnTicks", 0)
        if bullet.age < warning:
            continue
        was, faced = bullet.before or (bullet.at, bullet.heading)
        for moment in MOMENTS if bullet.age > warning else [1]:
            if bullet.gun.get("bulletBounces"):  # Straight on, and folded back at the edges.
                at = was + unit(faced) * bullet.speed * moment
                if not abs(was + unit(faced) * bullet.speed - bullet.at) < 1e-9:
                    at = complex(*(SIDE - abs(SIDE - abs(part)) for part in (at.real, at.imag)))
                way = 1
            else:
                at = was + (bullet.at - was) * moment
                way = unit(faced + (bullet.heading - faced) * moment)
            seen = (starts + (ends - starts) * moment - at) / way
            along = seen.real.clip(0, bullet.gun.get("bulletLength", 0))
            least = numpy.minimum(least, abs(seen - along))
        path = bullet.path[-1 - bullet.gun.get("bulletTailTicks", 0):]
        for older, newer in zip(path, path[1:]):
            seen = (starts[:, None] + (ends - starts)[:, None] * MOMENTS - older) / (newer - older)
            apart = abs(seen - seen.real.clip(0, 1)).min(axis=1) * abs(newer - older)
            least = numpy.minimum(least, apart)
    return least


def random_gun(draw):
    gun = {"shotWays": draw.randint(1, 4), "shotWaysAngleInterval": draw.uniform(20, 100),
           "shotAngle": draw.uniform(-40, 40), "shotTimeInterval": draw.randint(3, 9),
           "bulletSpeedDefault": draw.uniform(2, 6)}
    return gun | draw.choice([
        {"bulletLength": draw.uniform(10, 40), "bulletTurnSpeed": draw.uniform(-25, 25),
         "bulletWarnTicks": draw.randint(0, 4), "bulletSpeedDefault": draw.uniform(0, 1)},
        {"bulletBounces": 9},
        {"bulletLifetime": 2, "bulletGravity": [0, 0.4],
         "childGun": {**gun, "bulletTurnSpeed": 9}}])


def can_survive(steps, start):
    places = numpy.array([start])
    for bullets in steps:
        starts = places.repeat(len(MOVES))
        ends = (places[:, None] + MOVES).ravel()
        ends = ends.real.clip(0, SIDE) + 1j * ends.imag.clip(0, SIDE)
        # Sampling can only overstate a distance, and by less than this.
        places = numpy.unique(ends[least_distances(bullets, starts, ends) > REACH + 0.02].round(6))
    return len(places) > 0


def curving_gun(draw):
    gun = {"shotWays": draw.choice([2, 9, 12]), "shotWaysAngleInterval": draw.uniform(14, 28),
           "shotAngle": draw.uniform(-20, 20), "shotTimeInterval": 9,
           "bulletSpeedDefault": draw.uniform(3.5, 6)}
    return gun | draw.choice([
        {"bulletOrbitSpeed": draw.uniform(-25, 25)},
        {"bulletTailTicks": draw.randint(1, 5), "bulletTurnSpeed": draw.uniform(-20, 20)},
        # Its one shot comes after the first move, so that move alone decides the bearing.
        {"aim": "fixed", "shotAngle": "bearing", "burstCount": 1}])


def steps_along(gun, path):
    field = Field(gun, 12 + 2j, (SIDE, SIDE))
    return [[type(each)(**vars(each)) for each in field.step(player)] for player in path]


@pytest.mark.parametrize("any_gun, seeds, effort", [(random_gun, 45, 1000), (curving_gun, 36, 2)])
def test_every_answer_is_true(sortie, any_gun, seeds, effort):
    answers = []
    for seed in range(seeds):
        gun, start = any_gun(random.Random(seed)), 11 + 15j
        answers.append(sortie(
            "dodge", sortie.write("g.json", {"kind": "gun", **gun}), "--field", f"{SIDE}x{SIDE}",
            "--origin", "12,2", "--player", "11,15", "--ticks", TICKS, "--speed", SPEED,
            "--focus-speed", SPEED, "--witness", "w.csv", "--effort", effort, code=None).returncode)
        if answers[-1] == 0:
            rows = csv.DictReader(sortie.read("w.csv").decode().splitlines())
            path = numpy.array([complex(float(row["x"]), float(row["y"])) for row in rows])
            for tick, bullets in enumerate(steps_along(gun, path[1:])):
                assert least_distances(bullets, path[tick:tick + 1],
                                       path[tick + 1:tick + 2]) > REACH, seed
        elif answers[-1] == 1 and "aim" in gun:
            for first in start + MOVES:
                assert not can_survive(steps_along(gun, [first] * TICKS)[1:], first), seed
        elif answers[-1] == 1:
            assert not can_survive(steps_along(gun, [start] * TICKS), start), seed
    assert answers.count(0) >= 8 and answers.count(1) >= 8 and set(answers) <= {0, 1, 3}, answers
