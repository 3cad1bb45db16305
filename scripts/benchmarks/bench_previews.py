"""The speed and memory of pictures."""
import json
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, SORTIE, Headline, Result, measure

# About 2,000 live bullets, spread over the field.
GUN = {"kind": "gun", "shotWays": 33, "shotWaysAngleInterval": 360 / 33, "shotTimeInterval": 3,
       "shotAngularSpeed": 1.1, "bulletSpeedDefault": 1.4, "bulletSpeedRandomize": 0.2}


def run(scratch: Path) -> Iterator[Result]:
    gun = scratch / "gun.json"
    gun.write_text(json.dumps(GUN))
    peak = json.loads(measure([SORTIE, "sim", gun, "--summary"], repeat=1).stdout)["peak"]
    if peak < 2000:
        raise RuntimeError(f"the gun keeps only {peak} bullets in the air")

    def preview(name: str, ticks: int, *flags: str) -> tuple[float, float]:
        done = measure([SORTIE, "preview", gun, "-o", scratch / name, "--ticks", ticks,
                        "--threads", 1, *flags], repeat=2)
        return done.cpu_seconds, done.megabytes

    yield Headline("A picture of 2,000 bullets", preview("still.png", 600)[0], "s", at_most=0.1)
    _, short = preview("short.gif", 240)
    seconds, long = preview("long.gif", 2400)
    yield Result("Memory of a GIF ten times as long", long / short, at_most=1.1,
                 detail=f"{short:.1f} MB for 4 s, {long:.1f} MB for 40 s")
    yield Headline("A GIF of them, against real time", 40 / seconds, at_least=20,
                   detail=f"{seconds:.2f} s for 40 s")
    seconds = measure([SORTIE, "preview", gun, "-o", scratch / "a.gif", "--ticks", 2400]).seconds
    yield Result("The same on all cores", 40 / seconds, at_least=20,
                 detail=f"{seconds:.2f} s for 40 s")
    stage = scratch / "stage.gif"
    seconds = measure([SORTIE, "preview", ROOT / "fixtures/stages/citadel.json", "-o", stage],
                      repeat=1).seconds
    yield Headline("The fixture stage's GIF", stage.stat().st_size / 1e6, "MB", at_most=10,
                   detail=f"{seconds:.2f} s for 70 s, on all cores")
    for mode in ("trails", "heatmap"):
        seconds, _ = preview(f"{mode}.png", 3600, "--mode", mode)
        yield Result(f"{mode.capitalize()}, over real time", 60 / seconds,
                     detail=f"{seconds:.2f} s for 60 s")
