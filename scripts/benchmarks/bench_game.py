"""The add-on inside Godot 4, beside typed GDScript of the same logic."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from bench_scenes import flock
from harness import BUILD, ROOT, Headline, Result, gdscript

FRAME = 1 / 60


def write_ring(scratch: Path) -> None:
    """game_bullets.gd has the same figures."""
    (scratch / "ring.json").write_text(json.dumps({
        "kind": "stage", "field": {"width": 800, "height": 800, "margin": 0},
        "bullets": [{"bulletId": 1, "radius": 3}], "enemies": [{"enemyId": 1}],
        "guns": [{"gunId": 1, "bulletId": 1, "shotWays": 250, "shotWaysAngleInterval": 1.44,
                  "shotTimeInterval": 1, "bulletSpeedDefault": 2.2}],
        "queue": [{"tick": 0, "type": "spawn", "entryId": "ring", "enemyId": 1, "x": 400, "y": 400},
                  {"tick": 0, "type": "arm", "entryId": "ring", "gunId": 1}]}))


def write_hour(scratch: Path) -> None:
    """A raider crosses the field with two of the fixture boss's guns, and a BulletML pattern."""
    shutil.copytree(ROOT / "fixtures", scratch / "fixtures")
    (scratch / "hour.json").write_text(json.dumps({
        "kind": "stage", "difficulties": ["easy", "normal", "hard"],
        "include": [f"fixtures/stages/oracle/{name}.csv"
                    for name in ("bullets", "guns", "enemies")],
        "guns": [{"gunId": 50, "bulletId": 1, "bulletml": "fixtures/bulletml/fireworks.xml"}],
        "player": {"guns": [{"gunId": 90}]},
        "queue": [{"tick": 0, "type": "spawn", "entryId": "raider", "enemyId": 2, "x": 192, "y": 0,
                   "motion": [{"velocity": [0, 2]}]},
                  *({"tick": 0, "type": "arm", "entryId": "raider", "gunId": gun}
                    for gun in (1, 2, 50))]}))


def frames(what: str, times: list[float], target: int) -> Iterator[Result]:
    ours, hashed, theirs = times
    yield Result(f"{what}, as a share of a 60 Hz frame", 100 * ours / FRAME, "%", at_most=25,
                 detail=f"{ours * 1e3:.2f} ms")
    yield Headline(f"{what}, against GDScript", theirs / ours, at_least=target,
                   detail=f"{ours * 1e3:.2f} ms against {theirs * 1e3:.1f} ms")
    yield Headline("The same, while it also keeps the hash", theirs / hashed,
                   detail=f"{hashed * 1e3:.2f} ms")


def run(scratch: Path) -> Iterator[Result]:
    shutil.copytree(BUILD / "addons", scratch / "addons")
    (scratch / "project.godot").write_text("config_version=5\n")
    (scratch / ".godot").mkdir()
    (scratch / ".godot/extension_list.cfg").write_text("res://addons/sortie/sortie.gdextension\n")

    flock(scratch, 5000, 120).rename(scratch / "flock.json")
    *times, apart = gdscript("game_flock", scratch, {})
    if apart > 1e-3:
        raise RuntimeError(f"the two flocks are {apart} px apart")
    yield from frames("A flock of 5,000", times, 30)

    write_ring(scratch)
    # Without a renderer, Godot would not copy what either side hands it.
    *times, step, query, ours, theirs = gdscript("game_bullets", scratch, {}, draws=True)
    if ours < 50_000 or abs(ours - theirs) > 10:
        raise RuntimeError(f"there are {ours} bullets, and {theirs} in GDScript")
    yield from frames(f"{ours:,.0f} bullets", times, 20)
    yield Result("Finding those that swept a circle, over the time of a step", query / step,
                 at_most=1, detail=f"{query * 1e6:.0f} µs against {step * 1e6:.0f} µs")

    write_hour(scratch)
    early, late, hits = gdscript("game_hour", scratch, {}, 4000)
    yield Result("Memory after an hour's play, over that after five minutes", late / early,
                 at_most=1.01, detail=f"{late:.1f} MB and {early:.1f} MB; {hits:,.0f} hits")
    for name, library in (("libsortie.so", BUILD / "libsortie.so"),
                          ("The add-on's library", next(scratch.glob("addons/sortie/bin/*.so")))):
        yield Result(name, library.stat().st_size / 1e6, "MB", at_most=4)
