"""The static program: how fast it starts, and that it is no slower than the shared build."""
import subprocess
from collections.abc import Iterator
from pathlib import Path

from bench_bulletml import ORACLE, SIM_FLAGS, build_libbulletml, shipped_patterns
from harness import BUILD, ROOT, SORTIE, Result, measure

STATIC = BUILD / "linux/sortie"
FIXTURES = ROOT / "fixtures"


def run(scratch: Path) -> Iterator[Result]:
    subprocess.run(["bash", "-ec", "source scripts/setup.sh; configure_port linux; compile sortie"],
                   cwd=ROOT, check=True)
    oracle = build_libbulletml("bulletml_peer", ORACLE)
    theirs = ours = 0.0
    for path in shipped_patterns():
        theirs += measure([oracle, path, 600, 1, 0, "--quiet"]).seconds
        ours += measure([STATIC, "sim", path, *SIM_FLAGS]).seconds
    yield Result("A process for each shipped pattern, against libbulletml's", theirs / ours,
                 at_least=1, detail=f"{ours:.2f} s against {theirs:.2f} s")

    stage, trace = FIXTURES / "stages/citadel.json", scratch / "trace.csv"
    one = ["--threads", 1]
    jobs: dict[str, list[object]] = {
        "A flock": ["sim", FIXTURES / "scenes/flock.json", "--ticks", 10000, "--hash", *one],
        "A stage's trace": ["sim", stage, "-o", trace, *one],
        "`diff`": ["diff", trace, trace],
        "A GIF": ["preview", stage, "--to", 900, "-o", scratch / "a.gif", *one],
        "`playtest`": ["playtest", stage, *one],
        "`validate`": ["validate", "--run", FIXTURES / "stages", FIXTURES / "guns"],
        "A level's picture": ["tiles", "render", FIXTURES / "levels/island.tmx", "--scale", 4, "-o",
                              scratch / "a.png"]}
    for name, words in jobs.items():
        # In turns, so that a change in the machine's load falls on both.
        turns = [[measure([each, *words], repeat=1).cpu_seconds for each in (SORTIE, STATIC)]
                 for _ in range(11)]
        shared, static = (min(times) for times in zip(*turns))
        yield Result(f"{name}, against the shared build", shared / static, at_least=1,
                     detail=f"{static:.3f} s against {shared:.3f} s")
