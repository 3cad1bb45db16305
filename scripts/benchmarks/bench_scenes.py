"""Large flocks, formations and flanking against Godot, and memory."""
import json
import math
from collections.abc import Iterator
from pathlib import Path

from harness import SORTIE, Headline, Result, Run, gdscript, measure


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
    ticks = 150
    small, large = flock(scratch, 10_000, ticks), flock(scratch, 100_000, ticks)
    ours = sim(small, repeat=5).cpu_seconds / ticks
    one, two = sim(large, repeat=2), sim(large, threads=2, repeat=2)
    yield Result("Cost of an agent at 100,000, over that at 10,000",
                 one.cpu_seconds / ticks / 10 / ours, at_most=1.5,
                 detail=f"{rate(100_000 * ticks, one.cpu_seconds)} agent-steps/s")
    yield Result("Two threads at 100,000", one.seconds / two.seconds, at_least=1.6,
                 detail=f"{one.seconds:.2f} s and {two.seconds:.2f} s")


def formations() -> list[object]:
    shapes = ("horizontal_line", "triangle", "column")
    agents: list[object] = []
    for squad in range(100):
        agents.append({"id": f"leader{squad}", "position": [squad * 50, 0],
                       "components": [{"type": "cruise", "speed": 120, "turn_rate": 30}]})
        agents += [{"id": f"ally{squad}_{index}", "position": [squad * 50, 40], "components": [
            {"type": "formation", "leader": f"leader{squad}", "formation_index": index,
             "formation_type": shapes[squad % 3]}]} for index in range(9)]
    return agents


def flankers() -> list[object]:
    """Each blends a weighted flank with a chase, or with a retreat when it is near."""
    others = ({"type": "chase", "weight": 0.3}, {"type": "chase", "weight": 0.1},
              {"type": "retreat", "weight": 2, "when": {"distance_to": "player", "below": 100}})
    player = {"id": "player", "position": [0, 0],
              "components": [{"type": "cruise", "speed": 30, "turn_rate": 5}]}
    return [player, *(
        {"id": f"enemy{i}", "position": [200 + i % 40 * 15, i // 40 * 30 - 400], "components": [
            {"type": "flank", "weight": 0.8 + i % 5 * 0.3,
             "flank_side": ("clockwise", "counter_clockwise")[i % 2]},
            others[i % 3]]}
        for i in range(999))]


def step_seconds(scene: Path) -> float:
    """Start-up and loading are timed as a run of no ticks, and taken off."""
    return (sim(scene, "--ticks", 15_000, repeat=5).cpu_seconds
            - sim(scene, "--ticks", 0).cpu_seconds) / 15_000


def against_godot(scratch: Path) -> Iterator[Result]:
    scene = scratch / "squads.json"
    for name, agents in (("Formations", formations()), ("Flanking", flankers())):
        scene.write_text(json.dumps({"kind": "scene", "ticks": 400, "agents": agents}))
        theirs, *their_end = gdscript("squads", scratch, {"SCENE": str(scene)})
        last_row = measure([SORTIE, "sim", scene, "--every", 400, "--columns", "x,y"],
                           repeat=1).stdout.split()[-1]
        if math.dist(their_end, [float(cell) for cell in last_row.split(",")]) > 0.1:
            raise RuntimeError(f"{name}: squads.gd ends at {their_end}, and sortie at {last_row}")
        ours = step_seconds(scene)
        yield Headline(f"{name}, 1,000 agents, against GDScript", theirs / ours, at_least=100,
                       detail=f"{rate(1000, ours)} and {rate(1000, theirs)} agent-steps/s")


def run(scratch: Path) -> Iterator[Result]:
    yield from flocks(scratch)
    yield from against_godot(scratch)

    million = measure([SORTIE, "sim", flock(scratch, 1_000_000, 3), "--summary", "-o", "/dev/null"],
                      repeat=1)
    yield Headline("Memory for a million agents", million.megabytes, "MB",
                   at_most=400)
    short, long = (measure([SORTIE, "sim", flock(scratch, 1000, ticks), "-o", "/dev/null"],
                           repeat=1).megabytes for ticks in (50, 5000))
    yield Result("Memory at 5,000 ticks, over that at 50", long / short, at_most=1.05,
                 detail=f"{long:.1f} and {short:.1f} MB")
