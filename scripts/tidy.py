"""Runs clang-tidy on every core: tidy.py BUILD_FOLDER [FOLDER...]."""
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BATCH = 4


def batches(build: Path, folders: list[str]) -> list[list[str]]:
    """The files to check; generated ones hold no code of ours. A unity file is named after its
    folder. Most of the time goes on the standard headers, so those with one set of flags go in
    batches."""
    wanted = re.compile("|".join(folder.strip("/").replace("/", "[/_]") for folder in folders))
    alike: dict[str, list[str]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = entry["file"]
        if wanted.search(os.path.relpath(file, ROOT)) and "/embedded_" not in file:
            flags = entry["command"].split(" -o ")[0]
            alike.setdefault(flags if "/Unity/" in file else file, []).append(file)
    return [files[first:first + BATCH] for files in alike.values()
            for first in range(0, len(files), BATCH)]


def main() -> int:
    build = Path(sys.argv[1])

    def check(batch: list[str]) -> bool:
        others = [f"--extra-arg=-include{file}" for file in batch[1:]]
        tidy = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}",
                f"--header-filter=^{re.escape(str(ROOT))}/", "-p", str(build), *others, batch[0]]
        result = subprocess.run(tidy, capture_output=True, text=True)
        if result.returncode != 0 and others:
            # Two folders may use one local name, so only a file's own check can fail it.
            return all([check([file]) for file in batch])
        if result.returncode != 0:
            print(result.stdout or result.stderr, flush=True)
        return result.returncode == 0

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(check, batches(build, sys.argv[2:])))
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
