"""BulletML against libbulletml, on one thread."""
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import BUILD, PEERS, SHARED, Headline, Result, measure, program

ORACLE = SHARED / "oracles/bulletml_trace.cpp"
FOLDERS = ["/usr/share/games/rrootage", "/usr/share/games/noiz2sa",
           "/usr/share/doc/libbulletml-dev"]


def shipped_patterns() -> list[Path]:
    return sorted(path for folder in FOLDERS for path in Path(folder).rglob("*.xml"))


def build_libbulletml() -> Path:
    """Builds scripts/peers/libbulletml_batch.cc."""
    if not ORACLE.exists():
        raise RuntimeError(f"this needs {ORACLE}: see Outside test files in CONTRIBUTING.md")
    peer = BUILD / "bulletml_batch"
    subprocess.run(["g++", "-O3", "-w", "-std=c++17", f'-DORACLE="{ORACLE}"',
                    PEERS / "libbulletml_batch.cc", "-lbulletml", "-o", peer], check=True)
    return peer


def require_same_work(our_steps: int, their_steps: int) -> None:
    """The peer also counts its emitter, so the two are near and not equal."""
    if abs(their_steps / our_steps - 1) > 0.03:
        raise RuntimeError(f"sortie took {our_steps} bullet-steps, and libbulletml {their_steps}")


def run(scratch: Path) -> Iterator[Result]:
    batch = build_libbulletml()
    patterns = shipped_patterns() * 5
    theirs = measure([batch, 600, *patterns])
    ours = measure([program("play_patterns"), 600, *patterns])
    require_same_work(int(ours.stdout), int(theirs.stdout))
    yield Headline("The shipped patterns, against libbulletml",
                   theirs.cpu_seconds / ours.cpu_seconds, at_least=4,
                   detail=f"{ours.cpu_seconds:.2f} s against {theirs.cpu_seconds:.2f} s")
