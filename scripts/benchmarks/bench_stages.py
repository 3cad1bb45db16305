"""Stepping bullets, the player's shots against enemies, and a whole stage."""
import json
import math
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, SORTIE, Headline, Result, measure, program

BULLET_STEPS = 300_000_000


def plain_bullets(scratch: Path, live: int) -> Iterator[Result]:
    """A turning ring from the middle of the field, so bullets are born, pass the player and leave
    on every tick. Firing and start-up count against us."""
    lifetime = 135
    lanes = math.ceil(live / lifetime)
    gun = scratch / "ring.json"
    gun.write_text(json.dumps({
        "kind": "gun", "shotWays": lanes, "shotWaysAngleInterval": 360 / lanes,
        "shotTimeInterval": 1, "shotAngularSpeed": 0.7, "bulletSpeedDefault": 2}))
    ticks = BULLET_STEPS // live
    ours = measure([SORTIE, "sim", gun, "--origin", "192,224", "--ticks", ticks, "--summary"])
    summary = json.loads(ours.stdout)
    if abs(summary["peak"] / live - 1) > 0.05 or summary["hits"] == 0:
        raise RuntimeError(f"not the load that was meant: {summary}")
    rate = summary["steps"] / ours.cpu_seconds
    bare = BULLET_STEPS / measure([program("bare_bullets"), live, ticks]).cpu_seconds
    yield Headline(f"{live:,} bullets, against a bare vector loop", rate / bare, at_least=0.25,
                   detail=f"{rate / 1e6:.0f} M and {bare / 1e6:.0f} M bullet-steps/s")


def shooting_gallery(scratch: Path, enemies: int) -> float:
    """Seconds a tick with as many shots as enemies, which stand at a fixed density."""
    side = math.isqrt(enemies)
    size = 40 * side
    stage = scratch / "gallery.json"
    ticks = 4_000_000 // enemies
    stage.write_text(json.dumps({
        "kind": "stage", "ticks": ticks, "allow": ["never-armed"],
        "field": {"width": size, "height": size},
        "player": {"x": size / 2, "y": size, "guns": [{"gunId": 1}]},
        "guns": [{"gunId": 1, "shotSimultaneousCount": side, "shotBulletPlaceInterval": 39.97,
                  "bulletSpeedDefault": 40, "shotTimeInterval": 1, "shotAngularRandomize": 0.1}],
        "enemies": [{"enemyId": 1, "durability": 1e9, "radius": 8}],
        "queue": [{"tick": 0, "type": "spawn", "entryId": n, "enemyId": 1,
                   "x": n % side * 40, "y": n // side * 40} for n in range(enemies)]}))
    run = measure([SORTIE, "sim", stage, "--summary"])
    loading = measure([SORTIE, "sim", stage, "--summary", "--ticks", 0])
    if json.loads(run.stdout)["peak"] < enemies / 2:
        raise RuntimeError("too few shots are in flight")
    return (run.cpu_seconds - loading.cpu_seconds) / ticks


def cost_of_events(scratch: Path) -> Result:
    """As a suite plays the fixture stage: to a trace, and to a trace with its events."""
    command = [SORTIE, "sim", ROOT / "fixtures/stages/citadel.json", "-o", scratch / "trace.csv"]
    plain = measure(command, repeat=9).cpu_seconds
    both = measure([*command, "--events", scratch / "events.csv"], repeat=9).cpu_seconds
    return Result("The fixture stage's trace with events, over the trace alone", both / plain,
                  at_most=1.1, detail=f"{both * 1e3:.1f} and {plain * 1e3:.1f} ms")


def run(scratch: Path) -> Iterator[Result]:
    yield from plain_bullets(scratch, 10_000)

    few, many = shooting_gallery(scratch, 1_024), shooting_gallery(scratch, 10_000)
    yield Result("Ten times the shots and the enemies (quadratic is 95)", many / few, at_most=20,
                 detail=f"{many * 1e6:.0f} us a tick; {few * 1e6:.0f} us")

    stage = measure([SORTIE, "sim", ROOT / "fixtures/stages/citadel.json", "--summary"], repeat=9)
    played = json.loads(stage.stdout)["ticks"] / 60
    yield Headline("`sim` of the fixture stage, against real time", played / stage.seconds,
                   at_least=1000, detail=f"{played:.0f} s in {stage.seconds * 1e3:.1f} ms")
    yield cost_of_events(scratch)
