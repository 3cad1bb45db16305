"""Holds each module's includes to the USES table in lib/CMakeLists.txt."""
import re
import sys
from pathlib import Path

LIB = Path(__file__).resolve().parents[1] / "lib"
USES = {name: uses.split() for name, uses in re.findall(
    r"^sortie_module\((\w+)(?: USES ([a-z ]+))?", (LIB / "CMakeLists.txt").read_text(), re.M)}


def reachable(module: str) -> set[str]:
    return {module}.union(*map(reachable, USES[module]))


def main() -> int:
    problems = []
    for module in USES:
        for path in sorted((LIB / "sortie" / module).rglob("*.[ch]pp")):
            for used in re.findall(r'^#include ["<]sortie/(\w+)/', path.read_text(), re.M):
                if used not in reachable(module):
                    problems.append(f"{path.relative_to(LIB.parent)}: {module} may not use {used}")
    for problem in problems:
        print(problem)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
