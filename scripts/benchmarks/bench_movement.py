"""Many agents that find one moving target."""
import json
import random
from collections.abc import Iterator
from pathlib import Path

from harness import SORTIE, Result, measure

CHASE_TICKS = 1200
SIDE = 256
CELL = 16


def seconds(scratch: Path, name: str) -> float:
    return measure([SORTIE, "sim", name, "--hash", "--threads", 1], cwd=scratch, repeat=2).seconds


def chase(scratch: Path, count: int) -> float:
    """The level is rooms of 16 cells, with a door in each wall and three pillars."""
    draw = random.Random(2)
    rows = [["#" if x % 16 == 0 or y % 16 == 0 else "." for x in range(SIDE)] for y in range(SIDE)]
    corners = [(x, y) for y in range(0, SIDE, 16) for x in range(0, SIDE, 16)]
    for x, y in corners:
        east, south = draw.randrange(2, 13), draw.randrange(2, 13)
        for step in (0, 1):
            rows[y][x + east + step] = "." if y else "#"
            rows[y + south + step][x] = "." if x else "#"
        for _ in range(3):
            rows[y + draw.randrange(6, 14)][x + draw.randrange(3, 14)] = "#"
    (scratch / "rooms.txt").write_text("".join("".join(row) + "\n" for row in rows))
    hunters = [{"id": f"h{i}-", "count": count // 250, "radius": 6, "scatter": {"radius": 30},
                "position": [(x + 8) * CELL, (y + 3.5) * CELL],
                "components": [{"type": "navigate", "target": "prey"}]}
               for i, (x, y) in enumerate(corners[:250])]
    prey = {"id": "prey", "radius": 6, "position": [1080, 1080], "move_speed": 150,
            "components": [{"type": "navigate", "target": [3900, 3900]}]}
    (scratch / "chase.json").write_text(json.dumps({
        "ticks": CHASE_TICKS, "level": {"file": "rooms.txt", "tile_size": CELL},
        "agents": [prey, *hunters]}))
    return seconds(scratch, "chase.json")


def growth(small: float, large: float) -> Result:
    return Result("ten times as many, over that time", large / small, at_most=12,
                  detail=f"{large:.2f} s against {small:.2f} s")


def run(scratch: Path) -> Iterator[Result]:
    ours = chase(scratch, 1000)
    yield Result("1,000 agents chase one through 256 × 256 cells, against real time",
                 CHASE_TICKS / 60 / ours, at_least=20, detail=f"{ours:.2f} s")
    yield growth(ours, chase(scratch, 10_000))
