"""Runs clang-tidy on every core: tidy.py BUILD_FOLDER [PATTERN...]. With patterns, it checks only
the files, or the unity batches, that have a path in which one of them is found."""
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def sources_of(file: str) -> list[str]:
    if "/Unity/" not in file:
        return [file]
    return re.findall(r'#include "(.*)"', Path(file).read_text())


def main() -> int:
    build = Path(sys.argv[1])
    wanted = re.compile("|".join(sys.argv[2:]))
    # Generated files hold no code of ours. The largest go first, so that no core waits at the end.
    files = sorted({entry["file"]
                    for entry in json.loads((build / "compile_commands.json").read_text())
                    if "/embedded_" not in entry["file"]
                    and any(wanted.search(os.path.relpath(source, ROOT))
                            for source in sources_of(entry["file"]))},
                   key=lambda file: -len(sources_of(file)))

    def check(file: str) -> bool:
        result = subprocess.run(
            ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}",
             f"--header-filter=^{re.escape(str(ROOT))}/",
             "-p", str(build), file], capture_output=True, text=True)
        if result.returncode != 0:
            print(result.stdout or result.stderr, flush=True)
        return result.returncode == 0

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(check, files))
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
