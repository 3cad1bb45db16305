"""`diff` against numdiff, and a suite against a shell loop of `sim` and `diff`."""
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import SORTIE, Result, measure

CASES = 1000


def write_trace(path: Path, ticks: int, nudge: float) -> Path:
    """About 55 kB a tick. A nudge changes most numbers a little, as another engine would."""
    scene = path.with_suffix(".json")
    scene.write_text(json.dumps({"kind": "scene", "ticks": ticks, "agents": [
        {"id": "ship", "count": 1000, "position": [nudge, nudge], "rotation": 30,
         "scatter": {"radius": 500, "speed": 40 + nudge / 100}}]}))
    subprocess.run([SORTIE, "sim", scene, "-o", path], check=True)
    return path


def diff_results(scratch: Path) -> Iterator[Result]:
    expected = write_trace(scratch / "expected.csv", 900, 0)
    for title, nudge in (("equal", 0.0), ("within a tolerance", 0.02)):
        actual = write_trace(scratch / "actual.csv", 900, nudge)
        ours = measure([SORTIE, "diff", expected, actual, "--abs", "0.5"])
        peer = measure(["numdiff", "-q", "-s", ",\\n", "-a", "0.5", expected, actual], repeat=1)
        yield Result(f"`diff` of {expected.stat().st_size / 1e6:.0f} MB traces, {title}, "
                     "against numdiff", peer.cpu_seconds / ours.cpu_seconds, at_least=25,
                     detail=f"{ours.cpu_seconds:.2f} s against {peer.cpu_seconds:.1f} s of CPU")

    expected = write_trace(scratch / "expected.csv", 9000, 0)
    actual = write_trace(scratch / "actual.csv", 9000, 0.02)
    ours = measure([SORTIE, "diff", expected, actual, "--plot", scratch / "plot.png"], repeat=1,
                   codes=[1])
    yield Result(f"`diff --plot` memory, {expected.stat().st_size / 1e6:.0f} MB traces that differ",
                 ours.megabytes, "MB", at_most=50, detail=f"{ours.cpu_seconds:.1f} s of CPU")


def suite_results(scratch: Path) -> Iterator[Result]:
    (scratch / "scenes").mkdir()
    for number in range(CASES):
        (scratch / f"scenes/{number}.json").write_text(json.dumps({
            "kind": "scene", "ticks": 120, "agents": [
                {"id": "leader", "components": [
                    {"type": "cruise", "speed": 60 + number / 10, "turn_rate": 30}]},
                {"id": "wing", "count": 4, "components": [
                    {"type": "formation", "leader": "leader", "formation_type": "triangle"}]}]}))
    (scratch / "sortie.suite.json").write_text(json.dumps(
        {"cases": [{"files": "scenes/*.json", "run": "sim", "args": ["--every", "10"]}]}))
    measure([SORTIE, "test", "--update"], cwd=scratch, repeat=1)
    loop = measure(["sh", "-ec", """for scene in scenes/*.json; do
        "$0" sim "$scene" --every 10 -o actual.csv
        "$0" diff "golden/${scene%.json}.csv" actual.csv
        done""", SORTIE], cwd=scratch, repeat=1)
    alone = measure([SORTIE, "test", "--jobs", "1"], cwd=scratch)
    together = measure([SORTIE, "test"], cwd=scratch)
    yield Result(f"A suite of {CASES:,} small cases on one thread, against a shell loop",
                 loop.cpu_seconds / alone.cpu_seconds, at_least=5,
                 detail=f"{alone.cpu_seconds:.2f} s against {loop.cpu_seconds:.1f} s of CPU")
    yield Result("The same on all cores", loop.seconds / together.seconds, at_least=5,
                 detail=f"{together.seconds:.2f} s against {loop.seconds:.1f} s")


def run(scratch: Path) -> Iterator[Result]:
    yield from suite_results(scratch)
    yield from diff_results(scratch)
