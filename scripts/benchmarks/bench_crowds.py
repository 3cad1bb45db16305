"""Avoidance beside Godot 4 and DetourCrowd, and a flock beside plain C++, all on one thread."""
import json
import math
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

from bench_scenes import flock, side_for, sim
from harness import PEERS, ROOT, SORTIE, Headline, Result, gdscript, measure

CROWD_TICKS = 300
FLOCK_TICKS = 600


def compiled(scratch: Path, source: str, *flags: object) -> Path:
    """Builds a peer for this CPU, free of the flags that keep our own bits the same everywhere."""
    peer = scratch / Path(source).stem
    subprocess.run(["g++", "-std=c++20", "-O3", "-march=native", "-ffast-math", PEERS / source,
                    "-o", peer, *map(str, flags)], check=True)
    return peer


def crowd(scratch: Path, count: int) -> float:
    """Agents stand 40 px apart, and each makes for a point 800 px off in a direction of its own."""
    draw = random.Random(1)
    columns = math.isqrt(count)
    trips = []
    for i in range(count):
        x, y, angle = 40 * (i % columns), 40 * (i // columns), draw.uniform(0, math.tau)
        trips.append((x, y, x + 800 * math.cos(angle), y + 800 * math.sin(angle)))
    (scratch / "trips.txt").write_text("".join(" ".join(map(str, trip)) + "\n" for trip in trips))
    (scratch / "crowd.json").write_text(json.dumps({"ticks": CROWD_TICKS, "agents": [
        {"id": f"a{i}", "position": trip[:2], "radius": 8, "avoidance": True,
         "components": [{"type": "chase", "target": trip[2:]}]} for i, trip in enumerate(trips)]}))
    return measure([SORTIE, "sim", "crowd.json", "--hash", "--threads", 1], cwd=scratch,
                   repeat=2).cpu_seconds


def avoidance(scratch: Path) -> Iterator[Result]:
    (scratch / "project.godot").write_text(
        "[navigation]\navoidance/thread_model/avoidance_use_multiple_threads=false\n")
    ours = crowd(scratch, 5000)
    theirs = min(gdscript("avoidance", scratch, {}, CROWD_TICKS + 9)[0] for _ in range(2))
    yield Headline("5,000 agents that avoid, against Godot's RVO2", theirs / ours,
                   at_least=4, detail=f"{ours:.2f} s against {theirs:.2f} s")

    peer = compiled(scratch, "detour_crowd.cc", "-lDetourCrowd", "-lDetour")
    theirs, progress = map(float, measure([peer, scratch / "trips.txt", CROWD_TICKS],
                                          repeat=1).stdout.split())
    if progress < 100:
        raise RuntimeError(f"DetourCrowd's agents came only {progress} px nearer to their goals")
    yield Headline("The same, against DetourCrowd", theirs / ours, at_least=1,
                   detail=f"{ours:.2f} s against {theirs:.2f} s")

    large = crowd(scratch, 50_000)
    yield Result("ten times as many, over that time", large / ours, at_most=12,
                 detail=f"{large:.2f} s against {ours:.2f} s")


def flocking(scratch: Path) -> Iterator[Result]:
    scene, birds = flock(scratch, 10_000, FLOCK_TICKS), scratch / "birds.txt"
    rows = measure([SORTIE, "sim", scene, "--ticks", 10, "--every", 10, "--precision", 9,
                    "--columns", "x,y,vx,vy"], repeat=1).stdout.replace(",", " ").splitlines()[1:]
    birds.write_text("\n".join(rows[:10_000]))
    peer = compiled(scratch, "plain_flock.cc", "-I", ROOT / "lib/include")

    def play(ticks: int) -> list[float]:
        done = measure([peer, birds, side_for(10_000), ticks], repeat=1)
        return [float(word) for word in done.stdout.split()]

    if math.dist(play(10)[1:], [float(cell) for cell in rows[10_000].split()[:2]]) > 0.002:
        raise RuntimeError("plain_flock.cc and sortie move the first bird differently")
    ours, theirs = sim(scene).cpu_seconds, min(play(FLOCK_TICKS)[0] for _ in range(3))
    yield Headline("Flock of 10,000, against plain C++", theirs / ours,
                   detail=f"{ours:.2f} s against {theirs:.2f} s")


def run(scratch: Path) -> Iterator[Result]:
    yield from avoidance(scratch)
    yield from flocking(scratch)
