"""Hashes every fixture that can be played, and pictures of some, and holds them to the pinned list.

usage: fingerprints.py --update SORTIE     pins what SORTIE gives
       fingerprints.py SORTIE...           checks it; SORTIE... may start with an emulator
       fingerprints.py --targets DRIVER... checks each instruction set of scripts/peers/on_target
"""
import hashlib
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
PINNED = FIXTURES.parent / "tests/hashes.txt"
NO_FMA = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4"}
# The flock is too small to be split between threads, so it is also played twenty times the size.
CROWD = ("scenes/flock.json --ticks 90 --set agents.bird.count=6000 "
         "--set agents.bird.scatter.radius=1400 --set bounds.size=[4000,3000]")
PICTURES = (
    "preview guns/spiral.json -o OUT.png",
    "preview guns/spray.json --mode trails --ticks 120 -o OUT.png",
    "preview guns/blades.json --mode sheet --ticks 120 -o OUT.png",
    "preview guns/fan.json --mode heatmap --ticks 120 -o OUT.png",
    "preview guns/ring.json --ticks 40 -o OUT.gif",
    "preview starters/stage.json -o OUT.png",
    "preview starters/stage.json --mode timeline -o OUT.png",
    "preview starters/bulletml.xml -o OUT.png",
    "sim scenes/patrol.json --hash --plot OUT.png",
    "sim scenes/patrol.json --hash --plot OUT.png --set agents.rat.id=見張り们Жλ",
)


def kind_of(path: Path) -> object:
    if path.suffix == ".xml":
        return "bulletml" if b"<bulletml" in path.read_bytes() else None
    root = json.loads(path.read_bytes()) if path.suffix == ".json" else None
    if not isinstance(root, dict) or path.name.endswith(".rules.json"):
        return None
    return root.get("kind")


def playable() -> list[str]:
    return sorted(path.relative_to(FIXTURES).as_posix() for path in FIXTURES.rglob("*")
                  if kind_of(path) in ("scene", "gun", "stage", "bulletml"))


def runs() -> list[str]:
    return [f"sim {name} --hash" for name in (*playable(), CROWD)]


def output_of(command: Sequence[object], folder: Path = FIXTURES,
              env: Mapping[str, str] | None = None) -> str:
    done = subprocess.run(list(map(str, command)), cwd=folder, env={**os.environ, **(env or {})},
                          capture_output=True, text=True)
    if done.returncode != 0:
        raise RuntimeError(f"exit {done.returncode}: {command}\n{done.stderr}")
    return done.stdout.strip()


def fingerprints(sortie: Sequence[object], cases: Sequence[str], *flags: str,
                 folder: Path = FIXTURES, env: Mapping[str, str] | None = None) -> dict[str, str]:
    found = {}
    for case in cases:
        with tempfile.TemporaryDirectory() as scratch:
            words = [word.replace("OUT", f"{scratch}/out") for word in case.split()]
            found[case] = output_of([*sortie, *words, *flags], folder, env)
            for picture in Path(scratch).iterdir():
                found[case] = hashlib.sha256(picture.read_bytes()).hexdigest()[:16]
    return found


def shuffled(sortie: Sequence[object]) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(FIXTURES, f"{scratch}/fixtures"))
        scenes = [case for case in runs() if kind_of(folder / case.split()[1]) == "scene"]
        for path in sorted({folder / case.split()[1] for case in scenes}):
            scene = json.loads(path.read_bytes())
            written, draws = list(scene["agents"]), random.Random(1)
            while len(written) > 1 and scene["agents"] == written:
                draws.shuffle(scene["agents"])
            path.write_text(json.dumps(scene))
        return fingerprints(sortie, scenes, folder=folder)


def conditions(sortie: Sequence[object]) -> Iterator[tuple[str, dict[str, str]]]:
    yield "1 thread", fingerprints(sortie, [*runs(), *PICTURES], "--threads", "1")
    for threads in ("2", "7"):
        yield f"{threads} threads", fingerprints(sortie, runs(), "--threads", threads)
    yield "shuffled agents", shuffled(sortie)
    yield "glibc without FMA", fingerprints(sortie, [*runs(), *PICTURES], env=NO_FMA)


def targets(driver: Sequence[object]) -> Iterator[tuple[str, dict[str, str]]]:
    for target in output_of(driver).split():
        yield f"Highway {target}", {f"sim {name} --hash": output_of([*driver, target, name])
                                    for name in playable()}


def pinned() -> dict[str, str]:
    return {line[17:]: line[:16] for line in PINNED.read_text().splitlines()}


def differences(found: Mapping[str, str]) -> list[str]:
    pins = pinned()
    return [f"{case}: {value}, pinned {pins.get(case, 'nowhere')}"
            for case, value in found.items() if value != pins.get(case)]


def main() -> int:
    first, *rest = sys.argv[1:] or ["--help"]
    if first == "--help":
        print(__doc__)
        return 2
    if first == "--update":
        found = fingerprints([Path(rest[0]).resolve()], [*runs(), *PICTURES])
        PINNED.write_text("".join(f"{value} {case}\n" for case, value in found.items()))
        return 0
    failed = False
    for condition, found in targets(rest) if first == "--targets" else conditions([first, *rest]):
        wrong = differences(found)
        print(f"  {condition}: {len(found) - len(wrong)} of {len(found)} as pinned", *wrong,
              sep="\n    ", flush=True)
        failed = failed or bool(wrong)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
