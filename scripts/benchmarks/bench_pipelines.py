"""`diff` against awk, and a suite against a shell loop of `sim` and `diff`."""
import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import PEERS, SORTIE, Headline, Result, measure

CASES = 300


def write_trace(path: Path, ticks: int, nudge: float) -> Path:
    """About 55 kB a tick. A nudge changes most numbers a little, as another engine would."""
    scene = path.with_suffix(".json")
    scene.write_text(json.dumps({"kind": "scene", "ticks": ticks, "agents": [
        {"id": "ship", "count": 1000, "position": [nudge, nudge], "rotation": 30,
         "scatter": {"radius": 500, "speed": 40 + nudge / 100}}]}))
    subprocess.run([SORTIE, "sim", scene, "-o", path], check=True)
    return path


def diff_results(scratch: Path) -> Iterator[Result]:
    expected = write_trace(scratch / "expected.csv", 270, 0)
    near = write_trace(scratch / "near.csv", 270, 0.02)
    awk = ["mawk", "-F,", "-v", f"other={near}", "-v", "tolerance=0.5", "-f", PEERS / "within.awk"]
    ours = measure([SORTIE, "diff", expected, near, "--abs", "0.5"]).cpu_seconds
    theirs = measure([*awk, expected]).cpu_seconds
    yield Headline(f"`diff` of {expected.stat().st_size / 1e6:.0f} MB traces, against awk",
                   theirs / ours, at_least=1, detail=f"{ours:.2f} s against {theirs:.2f} s")

    expected = write_trace(scratch / "expected.csv", 3600, 0)
    actual = write_trace(scratch / "actual.csv", 3600, 0.02)
    plot = measure([SORTIE, "diff", expected, actual, "--plot", scratch / "plot.png"], repeat=1,
                   codes=[1])
    yield Result(f"`diff --plot` memory, {expected.stat().st_size / 1e6:.0f} MB traces that differ",
                 plot.megabytes, "MB", at_most=50, detail=f"{plot.cpu_seconds:.1f} s of CPU")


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
    # Equal bytes settle a case, so the loop needs one sortie and one cmp for each.
    loop = '''for scene; do
        "$0" sim "$scene" --every 10 | cmp - "golden/${scene%.json}.csv"
        done'''
    scenes = [f"scenes/{number}.json" for number in range(CASES)]
    (scratch / "list").write_text("\n".join(scenes))
    parallel = measure(["xargs", "-a", "list", "-n", 10, "-P", len(os.sched_getaffinity(0)),
                        "sh", "-ec", loop, SORTIE], cwd=scratch, repeat=1)
    together = measure([SORTIE, "test"], cwd=scratch)
    yield Headline(f"`test` of {CASES} small cases on all cores, against `xargs -P`",
                   parallel.seconds / together.seconds, at_least=5,
                   detail=f"{together.seconds:.2f} s against {parallel.seconds:.1f} s")


def run(scratch: Path) -> Iterator[Result]:
    yield from suite_results(scratch)
    yield from diff_results(scratch)
