"""A page of a minute of 2,000 bullets, and `preview --watch` on the fixture stage. Chromium has a
window of 1280 by 800, and draws without a GPU."""
import json
import shutil
import signal
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from bench_previews import GUN
from harness import PEERS, ROOT, SORTIE, Headline, Result, measure, node_environment

STRAIGHT = GUN | {"shotWays": 34, "shotWaysAngleInterval": 360 / 34, "ticks": 3600}
# Each bullet turns and slows at a speed of its own, so none is a line, or a copy of another.
CURVING = STRAIGHT | {"bulletSpeedDefault": 2, "bulletTurnSpeed": 1, "bulletFriction": 0.995,
                      "bulletLifetime": 206}


def in_chromium(*words: object) -> list[float]:
    done = measure(["node", PEERS / "page_timing.js", *words], repeat=1, env=node_environment())
    return sorted(json.loads(done.stdout))


def time_watch(scratch: Path) -> list[float]:
    stage = shutil.copy(ROOT / "fixtures/stages/citadel.json", scratch)
    page = scratch / "watched.html"
    with subprocess.Popen([SORTIE, "preview", stage, "-o", page, "--watch", "-q"]) as watch:
        try:
            while not page.exists() and watch.poll() is None:
                time.sleep(0.05)
            return in_chromium("watch", page, stage, '"bulletSpeedDefault": 2.4',
                               '"bulletSpeedDefault": 2.5')
        finally:
            watch.send_signal(signal.SIGINT)


def run(scratch: Path) -> Iterator[Result]:
    gun, page = scratch / "gun.json", scratch / "run.html"
    for name, fields in (("straight", STRAIGHT), ("curving", CURVING)):
        gun.write_text(json.dumps(fields))
        mean = json.loads(measure([SORTIE, "sim", gun, "--json"], repeat=1).stdout)["steps"] / 3600
        if mean < 2000:
            raise RuntimeError(f"the gun keeps only {mean} bullets in the air")
        done = measure([SORTIE, "preview", gun, "-o", page])
        yield Headline(f"A page of {name} bullets", page.stat().st_size / 1e6, "MB", at_most=3,
                       detail=f"{mean:,.0f} bullets on average")
        yield Result("Writing it, over real time", 60 / done.cpu_seconds, at_least=60,
                     detail=f"{done.cpu_seconds:.2f} s and {done.megabytes:.0f} MB of memory")

    jumps = in_chromium("scrub", page)
    yield Headline("Scrubbing to a tick, 19 times in 20", jumps[len(jumps) * 19 // 20] * 1e3, "ms",
                   at_most=16.7, detail=f"the median is {statistics.median(jumps) * 1e3:.1f} ms")
    saves = time_watch(scratch)
    yield Headline("From saving the stage to seeing it, at worst", saves[-1], "s", at_most=1,
                   detail=f"the median of {len(saves)} saves is {statistics.median(saves):.2f} s")
    refusal = measure([SORTIE, "preview", gun, "-o", page, "--ticks", 1_000_000], codes=[2])
    yield Result("Refusing a run that is too large", refusal.cpu_seconds, "s", at_most=1)
