"""Holds each layer's includes to the USES table in lib/CMakeLists.txt, and each system's own calls
to lib/os."""
import re
import sys
from pathlib import Path

LIB = Path(__file__).resolve().parents[1] / "lib"
USES = {name: uses.split() for name, uses in re.findall(
    r"^sortie_layer\((\w+)(?: USES ([a-z ]+))?", (LIB / "CMakeLists.txt").read_text(), re.M)}

# What a layer's code may not hold, with the layers that are excused and the advice.
RULES = [
    (r"#include <(?:sys/\w+|unistd|fcntl|windows|io|process|signal|spawn|poll|sched|pthread|dlfcn"
     r"|dirent|malloc)\.h>|<csignal>|\b(?:_WIN32|__linux__|__APPLE__)\b"
     r"|(?:std|fs|filesystem)::(?:fopen|rename|getenv|system|tmpfile)\(",
     {"os"}, "a system's own calls belong in lib/os"),
    (r"\bdisk\(\)\.", {"formats", "commands", "cli"},
     "a game may load from its pack, so ask `files.system()`")]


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
    problems += [
        f"{path.relative_to(LIB.parent)}: {found}: {advice}"
        for folder in [*(LIB / layer for layer in USES), LIB.parent / "cli"]
        for path in sorted(folder.rglob("*.[ch]pp"))
        for pattern, excused, advice in RULES if folder.name not in excused
        for found in re.findall(pattern, path.read_text())]
    for problem in problems:
        print(problem)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
