"""Runs clang-tidy on every core: tidy.py BUILD_FOLDER [MODULE...]."""
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def units(build: Path, modules: list[str]) -> list[str]:
    """The files to check; generated ones hold no code of ours."""
    names = "|".join(f"sortie_{module}|{module}_tests" for module in modules)
    target = re.compile(f"CMakeFiles/({names or '.*'})\\.dir/")
    return [entry["file"] for entry in json.loads((build / "compile_commands.json").read_text())
            if target.search(entry["command"]) and "/embedded_" not in entry["file"]]


def main() -> int:
    build = Path(sys.argv[1])

    def check(unit: str) -> bool:
        result = subprocess.run(
            ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}",
             f"--header-filter=^{re.escape(str(ROOT))}/", "-p", build, unit],
            capture_output=True, text=True)
        if result.returncode != 0:
            print(result.stdout or result.stderr, flush=True)
        return result.returncode == 0

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(check, units(build, sys.argv[2:])))
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
