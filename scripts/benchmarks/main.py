"""Runs each bench_AREA.py, whose `run(scratch)` yields its results, and prints them as tables."""
import argparse
import importlib
import sys
import tempfile
import time
import traceback
from pathlib import Path

from harness import ROOT, Result
from tables import TARGET_HEADER, record, target_row


def run_area(area: str) -> list[Result] | None:
    """Prints each row as it comes. None if the area fails."""
    print(f"\n## {area}\n\n{TARGET_HEADER}", flush=True)
    results = []
    start = time.perf_counter()
    try:
        with tempfile.TemporaryDirectory(prefix="sortie-bench-") as scratch:
            for result in importlib.import_module(f"bench_{area}").run(Path(scratch)):
                print(target_row(result), flush=True)
                results.append(result)
    except Exception:
        traceback.print_exc()
        return None
    print(f"\n{area} took {time.perf_counter() - start:.0f} s", flush=True)
    return results


def main() -> int:
    areas = sorted(path.stem.removeprefix("bench_")
                   for path in Path(__file__).parent.glob("bench_*.py"))
    parser = argparse.ArgumentParser(prog="scripts/bench")
    parser.add_argument("--record", action="store_true",
                        help="write the headlines of these areas into docs/performance.md")
    parser.add_argument("areas", nargs="*", metavar="AREA", help=", ".join(areas))
    options = parser.parse_args()
    if unknown := sorted(set(options.areas) - set(areas)):
        parser.error(f"there is no area {unknown[0]}; they are {', '.join(areas)}")

    failed = []
    for area in options.areas or areas:
        results = run_area(area)
        if results is None:
            failed.append(area)
        elif options.record:
            record(ROOT / "docs/performance.md", area, results)
    if failed:
        print(f"\nThese areas failed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
