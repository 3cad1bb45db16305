"""Holds each layer's includes to the USES table in lib/CMakeLists.txt."""
import re
import sys
from pathlib import Path

LIB = Path(__file__).resolve().parents[1] / "lib"
USES = {name: uses.split() for name, uses in re.findall(
    r"^sortie_layer\((\w+)(?: USES ([a-z ]+))?", (LIB / "CMakeLists.txt").read_text(), re.M)}


def reachable(layer: str) -> set[str]:
    return {layer}.union(*map(reachable, USES[layer]))


def may_include(layer: str, header: str) -> bool:
    """The installed headers, under sortie/, are open to all, and stand on the standard library."""
    folder = header.split("/")[0]
    if folder == "sortie" or re.fullmatch(r"[a-z_]+", header):
        return True
    if layer == "include":
        return False
    if folder in USES:
        return folder in reachable(layer)
    return layer != "runtime" or folder == "hwy"


def main() -> int:
    problems = [
        f"{path.relative_to(LIB.parent)}: {layer} may not include {header}"
        for layer in ["include", *USES]
        for path in sorted((LIB / layer).rglob("*.[ch]pp"))
        for header in re.findall(r'^#include ["<]([^">]+)', path.read_text(), re.M)
        if not may_include(layer, header)]
    for problem in problems:
        print(problem)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
