"""How many shipped patterns `dodge` decides, and how fast against playing them."""
import json
import statistics
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from bench_bulletml import shipped_patterns
from harness import ROOT, SORTIE, Headline, Result, Run, measure

TICKS = 600
TICKS_A_SECOND = 60


def dodge(*args: object) -> Run:
    return measure([SORTIE, "dodge", *args, "--threads", 1], repeat=1, codes=(0, 1, 3))


def closed_rings(scratch: Path) -> Iterator[Path]:
    """Rings that cannot be dodged: from a corner, bullets of radius 4 are under 6 px apart at the
    far one, and sweep the whole field."""
    for speed in (1.5, 2, 3, 5):
        for ways in (160, 320):
            path = scratch / f"ring-{speed}-{ways}.json"
            path.write_text(json.dumps({
                "kind": "gun", "shotWays": ways, "shotWaysAngleInterval": 90 / (ways - 1),
                "shotAngle": -45, "bulletSpeedDefault": speed, "shotTimeInterval": 200}))
            yield path


def run(scratch: Path) -> Iterator[Result]:
    rings = [dodge(ring, "--origin", "0,0") for ring in closed_rings(scratch)]
    proved = [each for each in rings if each.stdout.startswith("impossible")]
    yield Result("Closed rings proved impossible", 100 * len(proved) / len(rings), "%", at_least=95,
                 detail=f"{len(proved)} of {len(rings)}; the slowest "
                        f"{max(each.seconds for each in rings):.2f} s")
    wall = scratch / "aimed-wall.json"
    wall.write_text(json.dumps({
        "kind": "gun", "aim": "shot", "shotWays": 360, "shotWaysAngleInterval": 1,
        "shotTimeInterval": 1, "bulletSpeedDefault": 6, "ticks": 200}))
    proof = measure([SORTIE, "dodge", wall, "--threads", 1], codes=(1,))
    yield Result("An aimed ring in every tick, proved impossible", proof.seconds, "s", at_most=5)
    runs = [dodge(pattern, "--ticks", TICKS, "--rank", rank)
            for pattern in shipped_patterns() for rank in (0.5, 1)]
    answers = Counter(each.stdout.split()[0] for each in runs)
    yield Headline("Shipped patterns that `dodge` decides",
                   100 * (1 - answers["unknown"] / len(runs)), "%", at_least=95,
                   detail=", ".join(f"{answers[word]} {word}"
                                    for word in ("dodgeable", "impossible", "unknown")))
    median = statistics.median(each.seconds for each in runs)
    yield Result("The median pattern, against real time", TICKS / TICKS_A_SECOND / median,
                 at_least=20, detail=f"{median * 1000:.1f} ms; the slowest "
                                     f"{max(each.seconds for each in runs):.2f} s")

    stage = dodge(ROOT / "fixtures/stages/citadel.json")
    yield Headline("`dodge` on the fixture stage", stage.seconds, "s", at_most=70)
    yield Result("Peak memory of any of these", max(each.megabytes for each in [*runs, stage]),
                 "MB", at_most=1000)
