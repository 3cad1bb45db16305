"""sortie against libbulletml. SORTIE_FULL=1 plays every rank and player, and more seeds."""
import csv
import itertools
import math
import os
import subprocess

import pytest

from bulletml_patterns import CORPUS, MARGIN, Generator, build_oracle, wandering_player
from driver import BUILD, FIXTURES

FULL = bool(os.environ.get("SORTIE_FULL"))
SETTINGS = list(itertools.product([0, 0.5, 1], [False, True]))


@pytest.fixture(scope="session")
def oracle(shared):
    if not CORPUS:
        pytest.skip("rrootage-data, noiz2sa-data and libbulletml-dev are not installed")
    return build_oracle(shared, BUILD)


def oracle_trace(sortie, oracle, pattern, ticks, rank, seed, player):
    sortie.write("player.txt", "".join(f"{x!r} {y!r}\n" for x, y in player))
    with open(sortie.folder / "expected.csv", "w") as trace:
        subprocess.run([oracle, pattern, str(ticks), str(rank), str(seed), "player.txt"],
                       cwd=sortie.folder, stdout=trace, check=True)


def assert_same_trace(sortie, oracle, pattern, ticks, rank, seed, moving):
    player = wandering_player(ticks) if moving else [(192, 400)]
    oracle_trace(sortie, oracle, pattern, ticks, rank, seed, player)
    sortie.write("player.csv", "tick,x,y\n" + "".join(
        f"{tick},{x},{y}\n" for tick, (x, y) in enumerate(player)))
    sortie("sim", pattern, "--ticks", ticks, "--rank", rank, "--seed", seed, "--margin", MARGIN,
           "--player-track", "player.csv", "--columns", "tick,id,x,y", "--precision", 6,
           "-o", "actual.csv")
    if sortie.read("actual.csv") != sortie.read("expected.csv"):
        sortie("diff", "expected.csv", "actual.csv", "--abs", 0.01)


def test_the_corpus_is_whole(oracle):
    assert len(CORPUS) == 159


@pytest.mark.parametrize("index", range(len(CORPUS)), ids=[path.stem for path in CORPUS])
def test_shipped_pattern(sortie, oracle, index):
    for rank, moving in SETTINGS if FULL else [SETTINGS[index % len(SETTINGS)]]:
        assert_same_trace(sortie, oracle, CORPUS[index], 600, rank, index, moving)


@pytest.mark.parametrize("seed", range(600 if FULL else 90))
def test_random_pattern(sortie, oracle, seed):
    generator = Generator(seed)
    rank, moving = SETTINGS[seed % len(SETTINGS)]
    for _ in range(5):  # A pattern may vanish before it fires, and that would show nothing.
        pattern = sortie.write("random.xml", generator.pattern())
        assert_same_trace(sortie, oracle, pattern, 150, rank, seed, moving)
        if sortie.read("expected.csv").count(b"\n") > 1:
            return
    pytest.fail("no pattern fired")


@pytest.mark.parametrize("pattern", sorted(FIXTURES.rglob("*.xml")), ids=lambda path: path.stem)
def test_fixture(sortie, oracle, pattern):
    assert_same_trace(sortie, oracle, pattern, 300, 0.5, 1, True)


def nearest_approach(trace, player):
    """How near a bullet's centre comes to the player's, when both move evenly between ticks."""
    nearest, last = math.inf, {}
    for row in trace.splitlines()[1:]:
        tick, bullet, x, y = row.split(b",")
        now = complex(float(x), float(y)) - complex(*player[int(tick)])
        before = last.get(bullet, now)
        last[bullet], way = now, now - before
        share = -(before * way.conjugate()).real / abs(way) ** 2 if abs(way) > 1e-9 else 0
        nearest = min(nearest, abs(before + way * min(max(share, 0), 1)))
    return nearest


@pytest.mark.parametrize("pattern", CORPUS[::1 if FULL else 8], ids=lambda path: path.stem)
def test_witness_is_unhit_in_libbulletml(sortie, oracle, pattern):
    sortie("dodge", pattern, "--rank", 1, "--margin", MARGIN, "--witness", "witness.csv")
    rows = sortie.read("witness.csv").decode().splitlines()[1:]
    player = [tuple(map(float, row.split(",")[1:])) for row in rows]
    oracle_trace(sortie, oracle, pattern, 600, 1, 0, player)
    assert nearest_approach(sortie.read("expected.csv"), player) > 2 + 3


FLIGHTS = [
    ({"bulletTurnSpeed": 1.5}, '<changeDirection><direction type="sequence">1.5</direction>'
                               "<term>999</term></changeDirection>"),
    ({"bulletAcceleration": -0.05, "bulletSpeedMin": 0.5},
     "<changeSpeed><speed>0.5</speed><term>30</term></changeSpeed>"),
    ({"bulletGravity": [0.01, 0.02]},
     '<accel><horizontal type="sequence">0.01</horizontal><vertical type="sequence">0.02</vertical>'
     "<term>999</term></accel>")]


@pytest.mark.parametrize("fields, action", FLIGHTS, ids=["turn", "brake", "gravity"])
def test_a_flight_is_libbulletmls(sortie, oracle, fields, action):
    """BulletML starts a change in the frame after it is asked for, so its gun is a step behind."""
    sortie.write("b.xml", '<bulletml><action label="top"><fire><direction type="absolute">180'
                          f"</direction><speed>2</speed><bullet><action>{action}</action></bullet>"
                          "</fire></action></bulletml>")
    oracle_trace(sortie, oracle, "b.xml", 60, 0.5, 0, [(192, 400)])
    theirs = list(csv.DictReader(sortie.read("expected.csv").decode().splitlines()))
    gun = {"kind": "gun", "burstCount": 1, "bulletSpeedDefault": 2, "bulletLifetime": 1,
           "childGun": {"bulletSpeedDefault": 2, **fields}}
    ours = sortie.rows(sortie.write("g.json", gun), "--ticks", 60)
    assert len(ours) == len(theirs) == 60
    for row, other in zip(ours, theirs):
        assert (row["x"], row["y"]) == pytest.approx((float(other["x"]), float(other["y"])),
                                                     abs=1e-3)
