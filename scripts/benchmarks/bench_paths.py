"""`navigate` beside Recast and Detour, and how its cost grows, all on one thread."""
import json
import math
import random
from collections.abc import Iterator
from pathlib import Path

from bench_crowds import compiled
from harness import SORTIE, Headline, Result, measure

Cell = tuple[int, int]

TILE = 16
WALK_TICKS = 600
CHASE_TICKS = 1200


def seconds(scratch: Path, scene: dict[str, object]) -> float:
    (scratch / "paths.json").write_text(json.dumps({"kind": "scene", **scene}))
    return measure([SORTIE, "sim", "paths.json", "--hash", "--threads", 1],
                   cwd=scratch).cpu_seconds


def rooms(side: int) -> set[Cell]:
    """Rooms of 16 cells, with a door in each wall and three pillars."""
    draw = random.Random(2)
    solid = {(x, y) for y in range(side) for x in range(side) if x % 16 == 0 or y % 16 == 0}
    for y in range(0, side, 16):
        for x in range(0, side, 16):
            east, south = draw.randrange(2, 13), draw.randrange(2, 13)
            solid -= {(x + east, y), (x + east + 1, y), (x, y + south), (x, y + south + 1)}
            solid |= {(x + draw.randrange(3, 14), y + draw.randrange(6, 14)) for _ in range(3)}
    return solid


def meadow(side: int) -> set[Cell]:
    """One cell in fifty is a rock."""
    draw = random.Random(2)
    return {(x, y) for y in range(side) for x in range(side) if draw.random() < 0.02}


def level(scratch: Path, side: int, solid: set[Cell]) -> dict[str, object]:
    """Writes the cells, with a fence round them."""
    (scratch / "level.txt").write_text("".join(
        "".join("#" if (x, y) in solid or {x, y} & {0, side - 1} else "." for x in range(side))
        + "\n" for y in range(side)))
    return {"file": "level.txt", "tile_size": TILE}


def middle(cell: Cell) -> list[float]:
    return [(each + 0.5) * TILE for each in cell]


def walker(name: str, start: object, target: object, **fields: object) -> dict[str, object]:
    return {"id": name, "radius": 6, "position": start, **fields,
            "components": [{"type": "navigate", "target": target}]}


def against_detour(scratch: Path, name: str, side: int, solid: set[Cell],
                   trips: list[tuple[Cell, Cell]]) -> Result:
    """Each process reads the level, makes its map, finds the ways and walks them."""
    ours = seconds(scratch, {
        "ticks": WALK_TICKS, "level": level(scratch, side, solid),
        "agents": [walker(f"w{i}", *map(middle, trip)) for i, trip in enumerate(trips)]})
    (scratch / "trips.txt").write_text("".join(
        "{} {} {} {}\n".format(*middle(start), *middle(goal)) for start, goal in trips))
    theirs = measure([scratch / "detour_walkers", "level.txt", "trips.txt", WALK_TICKS],
                     cwd=scratch)
    if int(theirs.stdout.split()[0]) < 0.99 * len(trips):
        raise RuntimeError(f"Detour found too few ways: {theirs.stdout}")
    return Headline(f"{name}, against Recast and Detour", theirs.cpu_seconds / ours, at_least=1,
                    detail=f"{ours:.3f} s against {theirs.cpu_seconds:.3f} s")


def own_goals(scratch: Path, name: str, reach: int) -> Result:
    draw, side = random.Random(3), 256
    solid = rooms(side)
    trips: list[tuple[Cell, Cell]] = []
    while len(trips) < 1000:
        x, y = draw.randrange(side), draw.randrange(side)
        trip = (x, y), (x + draw.randint(-reach, reach), y + draw.randint(-reach, reach))
        if all(cell not in solid and 0 < min(cell) and max(cell) < side - 1 for cell in trip):
            trips.append(trip)
    return against_detour(scratch, f"1,000 walkers with {name} goals", side, solid, trips)


def short_walk(scratch: Path) -> Result:
    """A rock is in the way, in the middle of the meadow."""
    trip = (252, 256), (260, 256)
    return against_detour(scratch, "One short walk on a meadow of 512 × 512 cells", 512,
                          (meadow(512) | {(256, 256)}) - set(trip), [trip])


def crossing(scratch: Path, count: int, kind: str) -> float:
    """One agent plans its way across a field of scattered obstacles or walls."""
    draw, side = random.Random(1), math.isqrt(count)
    places = [(120 * x + draw.uniform(0, 60), 120 * y + draw.uniform(0, 60))
              for x in range(side) for y in range(side)]
    things = [{"center": [x, y], "radius": 6} if kind == "obstacles" else
              [[x, y], [x + draw.uniform(-50, 50), y + draw.uniform(-50, 50)]] for x, y in places]
    return seconds(scratch, {"ticks": 1, kind: things,
                             "agents": [walker("a", [-80, -80], [120 * side + 20] * 2)]})


def chase(scratch: Path, count: int) -> float:
    corners = [(x, y) for y in range(0, 256, 16) for x in range(0, 256, 16)]
    hunters = [walker(f"h{i}-", middle((x + 8, y + 3)), "prey", count=count // 250,
                      scatter={"radius": 30}) for i, (x, y) in enumerate(corners[:250])]
    return seconds(scratch, {
        "ticks": CHASE_TICKS, "level": level(scratch, 256, rooms(256)),
        "agents": [walker("prey", [1080, 1080], [3900, 3900], move_speed=150), *hunters]})


def growth(name: str, small: float, large: float) -> Result:
    return Result(name, large / small, at_most=12, detail=f"{large:.3f} s against {small:.3f} s")


def run(scratch: Path) -> Iterator[Result]:
    compiled(scratch, "detour_walkers.cc", "-lRecast", "-lDetour")
    yield own_goals(scratch, "near", 10)
    yield own_goals(scratch, "far", 256)
    yield short_walk(scratch)
    for kind in ("obstacles", "walls"):
        yield growth(f"A way across 10,000 {kind}, over one across 1,000",
                     crossing(scratch, 1024, kind), crossing(scratch, 10_240, kind))
    ours = chase(scratch, 1000)
    yield Result("1,000 agents chase one through 256 × 256 cells, against real time",
                 CHASE_TICKS / 60 / ours, at_least=20, detail=f"{ours:.2f} s")
    yield growth("ten times as many, over that time", ours, chase(scratch, 10_000))
