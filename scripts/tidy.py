"""Runs clang-tidy on every core: tidy.py BUILD_FOLDER [FOLDER...]."""
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def units(build: Path, folders: list[str]) -> list[str]:
    """The files to check; generated ones hold no code of ours. A unity file is named after its
    folder."""
    wanted = re.compile("|".join(folder.strip("/").replace("/", "[/_]") for folder in folders))
    files = [entry["file"] for entry in json.loads((build / "compile_commands.json").read_text())]
    return [file for file in files
            if wanted.search(os.path.relpath(file, ROOT)) and "/embedded_" not in file]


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
