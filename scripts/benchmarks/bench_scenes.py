"""Flocks against Yuka, formations and flanking against Godot, the trace writer, and memory."""
import json
import math
from collections.abc import Iterator
from pathlib import Path

from harness import PEERS, SHARED, SORTIE, Result, Run, measure, node_environment, program


def side_for(agents: int) -> float:
    """The side of a square in which each has ten others within 10."""
    return math.sqrt(agents * math.pi * 10)


def flock(scratch: Path, agents: int, ticks: int) -> Path:
    side = side_for(agents)
    path = scratch / f"flock-{agents}-{ticks}.json"
    path.write_text(json.dumps({
        "kind": "scene", "ticks": ticks, "bounds": {"size": [side, side], "mode": "wrap"},
        "agents": [{"id": "bird", "count": agents, "position": [side / 2, side / 2],
                    "scatter": {"size": [side, side], "speed": 5},
                    "components": [{"type": name, "radius": 10, "weight": weight} for name, weight
                                   in (("separation", 10), ("alignment", 2), ("cohesion", 1))]}]}))
    return path


def sim(scene: Path, *flags: object, threads: int = 1, repeat: int = 3) -> Run:
    """The whole process, which writes only one agent's first and last rows."""
    first = json.loads(scene.read_text())["agents"][0]
    only = first["id"] + ("0" if "count" in first else "")
    return measure([SORTIE, "sim", scene, "--threads", threads, "--every", 10_000_000,
                    "--only", only, *flags], repeat=repeat)


def rate(steps: int, seconds: float) -> str:
    return f"{steps / seconds / 1e6:.3g} M"


def flocks(scratch: Path) -> Iterator[Result]:
    small, large = flock(scratch, 10_000, 300), flock(scratch, 100_000, 300)
    ours = sim(small, repeat=5).cpu_seconds
    yuka = float(measure(["node", PEERS / "yuka_flock.js", 10_000, side_for(10_000), 15],
                         env=node_environment(), repeat=1).stdout) * 300 / 15
    yield Result("Flock of 10,000, against Yuka", yuka / ours, at_least=100,
                 detail=f"{rate(3_000_000, ours)} and {rate(3_000_000, yuka)} agent-steps/s")

    on_target = program("on_target")
    targets = measure([on_target], repeat=1).stdout.split()
    widest, scalar = (measure([on_target, target, "step", small]).cpu_seconds
                      for target in (targets[0], targets[-1]))
    yield Result("The same, against our scalar target", scalar / widest, at_least=1.5,
                 detail=f"{targets[0]} {widest:.2f} s, {targets[-1]} {scalar:.2f} s")

    one, two = sim(large), sim(large, threads=2)
    yield Result("Cost of an agent at 100,000, over that at 10,000", one.cpu_seconds / 10 / ours,
                 at_most=1.5, detail=f"{rate(30_000_000, one.cpu_seconds)} agent-steps/s")
    yield Result("Two threads at 100,000", one.seconds / two.seconds, at_least=1.6,
                 detail=f"{one.seconds:.2f} s and {two.seconds:.2f} s")


def against_godot(scratch: Path) -> Iterator[Result]:
    shapes = ("horizontal_line", "triangle", "column")
    followers: list[object] = []
    for squad in range(100):
        followers.append({"id": f"leader{squad}", "position": [squad * 50, 0],
                          "components": [{"type": "cruise", "speed": 120, "turn_rate": 30}]})
        followers += [{"id": f"ally{squad}_{index}", "position": [squad * 50, 40], "components": [
            {"type": "formation", "leader": f"leader{squad}", "formation_index": index,
             "formation_type": shapes[squad % 3]}]} for index in range(9)]
    flankers = [{"id": "player", "velocity": [25, 10]}, *(
        {"id": f"enemy{i}", "position": [200 + i % 40 * 15, i // 40 * 30 - 400], "components": [
            {"type": "flank", "target": "player",
             "flank_side": ("clockwise", "counter_clockwise")[i % 2]}]} for i in range(999))]

    # Each side's start-up is timed too, as a run of no ticks, and taken off.
    for name, agents in (("Formations", followers), ("Flanking", flankers)):
        def scene(ticks: int) -> Path:
            path = scratch / f"{name}-{ticks}.json"
            path.write_text(json.dumps({"kind": "scene", "ticks": ticks, "agents": agents}))
            return path

        def godot(ticks: int) -> float:
            return measure(["godot3-server", "--fixed-fps", 60, "-s",
                            SHARED / "oracles/godot_trace.gd"], cwd=scratch, repeat=2,
                           env={"SCENE": str(scene(ticks))}).cpu_seconds

        theirs = (godot(600) - godot(0)) / 600
        ours = (sim(scene(30_000)).cpu_seconds - sim(scene(0)).cpu_seconds) / 30_000
        yield Result(f"{name}, 1,000 agents, against GDScript", theirs / ours, at_least=100,
                     detail=f"{rate(1000, ours)} and {rate(1000, theirs)} agent-steps/s")


def run(scratch: Path) -> Iterator[Result]:
    yield from flocks(scratch)
    if SHARED.is_dir():
        yield from against_godot(scratch)

    ours, plain, size, _ = map(float, measure(
        [program("trace_cost"), flock(scratch, 10_000, 100)], repeat=1).stdout.split())
    yield Result("Writing a trace, against a plain fmt loop", plain / ours, at_least=4,
                 detail=f"{size / ours / 1e6:.0f} and {size / plain / 1e6:.0f} MB/s")

    million = measure([SORTIE, "sim", flock(scratch, 1_000_000, 3), "--summary", "-o", "/dev/null"],
                      repeat=1)
    yield Result("Memory for a million agents, with trace and summary", million.megabytes, "MB",
                 at_most=400)
    short, long = (measure([SORTIE, "sim", flock(scratch, 1000, ticks), "-o", "/dev/null"],
                           repeat=1).megabytes for ticks in (50, 5000))
    yield Result("Memory at 5,000 ticks, over that at 50", long / short, at_most=1.05,
                 detail=f"{long:.1f} and {short:.1f} MB")
