"""`explore` on the fixture game: its time, its suite, and its reach beside unguided input."""
import random
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, SORTIE, Result, godot4, measure

EFFORT = 60  # Thousands of ticks, for the comparison.
RANDOM_TICKS = 2400
START_COST = 1500  # As `explore` counts a start of the engine.


def random_input(seed: int) -> str:
    """Holds one arrow key after another, and clicks anywhere."""
    draw = random.Random(seed)
    rows = ["tick,action,strength,x,y"]
    for tick in range(0, RANDOM_TICKS, 30):
        key = draw.choice(["ui_left", "ui_right", "ui_up", "ui_down"])
        rows += [f"{tick},{key},1,,",
                 f"{tick},mouse:left,1,{draw.randrange(480)},{draw.randrange(320)}",
                 f"{tick + 2},mouse:left,0,,", f"{tick + 29},{key},0,,"]
    return "\n".join(rows) + "\n"


def lines_at_random(game: Path, env: dict[str, str]) -> int:
    lines: set[tuple[str, str]] = set()
    for seed in range(EFFORT * 1000 // (RANDOM_TICKS + START_COST)):
        (game.parent / "random.csv").write_text(random_input(seed))
        report = game.parent / f"{seed}.lcov"
        measure([SORTIE, "record", game, "--input", game.parent / "random.csv", "--ticks",
                 RANDOM_TICKS, "--hash", "--coverage", report], repeat=1, env=env, codes=(0, 2))
        for script in report.read_text().split("SF:")[1:] if report.exists() else []:
            lines |= {(script.split()[0], line) for line in re.findall(r"DA:(\d+),1", script)}
    return len(lines)


def run(scratch: Path) -> Iterator[Result]:
    game = scratch / "quest"
    shutil.copytree(ROOT / "fixtures/quest", game)
    env = {"SORTIE_GODOT": godot4()}
    guided = measure([SORTIE, "explore", game, "-o", scratch / "short", "--effort", EFFORT],
                     repeat=1, env=env)
    ours, theirs = int(guided.stdout.split("coverage: ")[1].split()[0]), lines_at_random(game, env)
    yield Result("Lines that ran, against random input at the same effort", ours / max(theirs, 1),
                 at_least=1, detail=f"{ours} and {theirs} lines")

    whole = measure([SORTIE, "explore", game, "-o", scratch / "checks"], repeat=1, env=env)
    yield Result("The default effort", whole.seconds, "s", at_most=150,
                 detail=f"{whole.cpu_seconds / whole.seconds:.1f} cores busy")
    suite = measure([SORTIE, "test", scratch / "checks/sortie.suite.json"], env=env)
    yield Result("Its suite", suite.seconds, "s", at_most=15)
    size = sum(path.stat().st_size for path in (scratch / "checks").rglob("*") if path.is_file())
    yield Result("Its folder", size / 1e6, "MB", at_most=2)
