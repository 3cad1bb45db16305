"""Runs each bench_AREA.py, whose `run(scratch)` yields its results, and prints them as tables."""
import importlib
import sys
import tempfile
from pathlib import Path

from harness import Result


def row(result: Result) -> str:
    target, met = "", True
    if result.at_least is not None:
        target, met = f"≥ {result.at_least:,g}", result.value >= result.at_least
    if result.at_most is not None:
        target, met = f"≤ {result.at_most:,g}", result.value <= result.at_most
    value = f"{result.value:,.0f}" if result.value >= 100 else f"{result.value:.3g}"
    unit = "×" if result.unit == "x" else f" {result.unit}"
    verdict = "" if met else " **missed**"
    return f"| {result.name} | {value}{unit} | {target}{verdict} | {result.detail} |"


def main() -> int:
    areas = sorted(path.stem.removeprefix("bench_")
                   for path in Path(__file__).parent.glob("bench_*.py"))
    if not set(sys.argv[1:]) <= set(areas):
        print(f"usage: scripts/bench [{'|'.join(areas)}]...", file=sys.stderr)
        return 2
    for area in sys.argv[1:] or areas:
        print(f"\n## {area}\n\n| Figure | Measured | Target | From |\n|---|---|---|---|")
        with tempfile.TemporaryDirectory(prefix="sortie-bench-") as scratch:
            for result in importlib.import_module(f"bench_{area}").run(Path(scratch)):
                print(row(result), flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
