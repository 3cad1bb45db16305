"""`explore` on the fixture game: its time, and that of its suite."""
import shutil
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, SORTIE, Headline, Result, godot4, measure


def run(scratch: Path) -> Iterator[Result]:
    game = scratch / "quest"
    shutil.copytree(ROOT / "fixtures/quest", game)
    env = {"SORTIE_GODOT": godot4()}
    whole = measure([SORTIE, "explore", game, "-o", scratch / "checks"], repeat=1, env=env)
    yield Headline("`explore` on the fixture game", whole.seconds, "s", at_most=150,
                   detail=f"{whole.cpu_seconds / whole.seconds:.1f} cores busy")
    suite = measure([SORTIE, "test", scratch / "checks/sortie.suite.json"], env=env)
    yield Headline("The suite that it leaves", suite.seconds, "s", at_most=15)
