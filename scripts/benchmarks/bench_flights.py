"""A ring of bullets that turn as they slow, about 10,000 in the air, on one thread. libbulletml
plays the same pattern, and the bench checks that both move as many bullets."""
import json
from collections.abc import Iterator
from pathlib import Path

from bench_bulletml import build_libbulletml, require_same_work
from harness import SORTIE, Headline, Result, Run, measure

LANES, TICKS = 60, 3000
RING = {"kind": "gun", "shotWays": LANES, "shotWaysAngleInterval": 360 / LANES,
        "shotTimeInterval": 1, "bulletSpeedDefault": 2}
FLIGHT = {"bulletTurnSpeed": 0.2, "bulletAcceleration": -0.005, "bulletSpeedMin": 1}
# The same flight, as one value for a whole shot in each step, and as one for each bullet.
BY_AGE = {"bulletTurnSpeed": 0.2, "bulletSpeedDefault": "max(1, 2 - (age + 1) / 200)"}
BY_LANE = BY_AGE | {"bulletSpeedDefault": "max(1, 2 + lane / 1e6 - (age + 1) / 200)"}
PATTERN = f"""<bulletml><action label="top"><repeat><times>99999</times><action>
<repeat><times>{LANES}</times><action><fire><direction type="sequence">{360 / LANES}</direction>
<speed>2</speed><bullet><action>
  <changeDirection><direction type="sequence">0.2</direction><term>9999</term></changeDirection>
  <changeSpeed><speed>1</speed><term>200</term></changeSpeed>
</action></bullet></fire></action></repeat><wait>1</wait></action></repeat></action></bulletml>"""


def play(scratch: Path, gun: object, ticks: int) -> tuple[Run, dict[str, int]]:
    (scratch / "gun.json").write_text(json.dumps(gun))
    done = measure([SORTIE, "sim", scratch / "gun.json", "--ticks", ticks, "--summary"])
    return done, json.loads(done.stdout)


def run(scratch: Path) -> Iterator[Result]:
    plain, turning = (summary["steps"] / done.cpu_seconds for done, summary in
                      (play(scratch, gun, 5 * TICKS) for gun in (RING, RING | FLIGHT)))
    yield Result("Bullets that turn and slow, over plain ones", turning / plain, at_least=0.2,
                 detail=f"{turning / 1e6:.0f} and {plain / 1e6:.0f} M bullet-steps/s")

    (scratch / "ring.xml").write_text(PATTERN)
    batch = build_libbulletml()
    theirs = measure([batch, TICKS, scratch / "ring.xml"])
    ours, summary = play(scratch, RING | FLIGHT, TICKS)
    require_same_work(summary["steps"], int(theirs.stdout))
    yield Headline("10,000 bullets that turn, against libbulletml",
                   theirs.cpu_seconds / ours.cpu_seconds, at_least=20,
                   detail=f"{ours.cpu_seconds:.2f} s against {theirs.cpu_seconds:.2f} s")

    for name, fields in (("age", BY_AGE), ("age and lane", BY_LANE)):
        done, summary = play(scratch, RING | fields, 5 * TICKS)
        rate = summary["steps"] / done.cpu_seconds
        yield Result(f"A speed from {name}, over plain bullets", rate / plain, at_least=0.1,
                     detail=f"{rate / 1e6:.0f} and {plain / 1e6:.0f} M bullet-steps/s")
        ours, summary = play(scratch, RING | fields, TICKS)
        require_same_work(summary["steps"], int(theirs.stdout))
        yield Result(f"A speed from {name}, against libbulletml",
                     theirs.cpu_seconds / ours.cpu_seconds, at_least=20,
                     detail=f"{ours.cpu_seconds:.2f} s against {theirs.cpu_seconds:.2f} s")

    crowd = RING | FLIGHT | {"shotWays": 10_000, "shotWaysAngleInterval": 0.036}
    (small, few), (large, many) = (play(scratch, crowd, ticks) for ticks in (1, 60))
    yield Result("Memory for a bullet that turns and slows",
                 (large.megabytes - small.megabytes) * 1e6 / (many["peak"] - few["peak"]),
                 "bytes", at_most=160,
                 detail=f"peak resident memory, with {many['peak']:,} live")
