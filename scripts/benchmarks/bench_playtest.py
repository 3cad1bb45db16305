"""How well `playtest` ranks shipped patterns, and how fast its bot plays."""
import json
import statistics
from collections.abc import Iterator
from pathlib import Path

from bench_bulletml import shipped_patterns
from harness import ROOT, SORTIE, Headline, Result, measure

TICKS = 600
TICKS_A_SECOND = 60
RUNS = 32


def hits_a_minute(pattern: Path, *flags: object) -> float:
    played = measure([SORTIE, "playtest", pattern, "--ticks", TICKS, "--json", *flags], repeat=1)
    return float(json.loads(played.stdout)["hitsPerMinute"])


def rankings(patterns: list[Path]) -> Iterator[Result]:
    changes = [hits_a_minute(pattern, "--rank", 1) - hits_a_minute(pattern, "--rank", 0)
               for pattern in patterns if b"$rank" in pattern.read_bytes()]
    harder, easier = sum(each > 0 for each in changes), sum(each < 0 for each in changes)
    yield Result("Rank 1 scores harder than rank 0, against easier", harder / max(easier, 1),
                 at_least=4, detail=f"{harder} harder, {easier} easier, of {len(changes)}")

    zako, boss = (statistics.median(hits_a_minute(pattern) for pattern in patterns
                                    if pattern.parts[-3:-1] == ("noiz2sa", folder))
                  for folder in ("zako", "boss"))
    yield Result("Noiz2sa's median boss, above its median small enemy", boss - zako,
                 "hits a minute", at_least=0.01, detail=f"{boss:.2f} and {zako:.2f}")

    pairs = [(hits_a_minute(pattern, "--skill", "novice"),
              hits_a_minute(pattern, "--skill", "expert")) for pattern in patterns]
    novice, expert = (statistics.mean(each) for each in zip(*pairs))
    yield Result("A novice's hits, against an expert's", novice / expert, at_least=1,
                 detail=f"{novice:.2f} and {expert:.2f} a minute; the expert is hit more on "
                        f"{sum(b > a for a, b in pairs)} of {len(pairs)}")


def run(scratch: Path) -> Iterator[Result]:
    patterns = shipped_patterns()
    seconds = [measure([SORTIE, "playtest", pattern, "--ticks", TICKS, "--threads", 1],
                       repeat=1).seconds / RUNS for pattern in patterns]
    median = statistics.median(seconds)
    yield Result("A run of the median pattern, against real time", TICKS / TICKS_A_SECOND / median,
                 at_least=200, detail=f"{median * 1000:.1f} ms; the slowest "
                                      f"{max(seconds) * 1000:.0f} ms")
    stage = [SORTIE, "playtest", ROOT / "fixtures/stages/citadel.json"]
    one, two = measure([*stage, "--threads", 1]), measure([*stage, "--threads", 2])
    yield Headline("`playtest` on the fixture stage", one.seconds, "s", at_most=20,
                   detail=f"{two.seconds:.2f} s on two threads")
    yield from rankings(patterns)
