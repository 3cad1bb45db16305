"""What every benchmark shares: timing a process, and a figure with its target."""
import os
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SORTIE_BUILD", ROOT / "build"))
SORTIE = BUILD / "sortie"
PEERS = ROOT / "scripts/peers"
SHARED = ROOT.parent / "shared"


@dataclass(frozen=True)
class Result:
    """One figure. `detail` gives the raw measurements behind a ratio."""
    name: str
    value: float
    unit: str = "x"
    at_least: float | None = None
    at_most: float | None = None
    detail: str = ""


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: float
    stdout: str


def measure(command: Sequence[object], *, repeat: int = 3, cwd: Path | None = None,
            env: Mapping[str, str] | None = None, codes: Sequence[int] = (0,)) -> Run:
    """The fastest of `repeat` runs of a whole process, with its peak resident memory."""
    runs = []
    for _ in range(repeat):
        # A child of this process would inherit its peak memory; GNU time's starts small.
        with tempfile.NamedTemporaryFile("r") as usage:
            start = time.perf_counter()
            done = subprocess.run(
                ["/usr/bin/time", "-qo", usage.name, "-f", "%U %S %M", *map(str, command)],
                cwd=cwd, env={**os.environ, **(env or {})}, capture_output=True, text=True)
            seconds = time.perf_counter() - start
            if done.returncode not in codes:
                raise RuntimeError(f"exit {done.returncode}: {command}\n{done.stderr[-2000:]}")
            user, system, kilobytes = map(float, usage.read().split())
        runs.append(Run(seconds, user + system, kilobytes * 1024 / 1e6, done.stdout))
    return min(runs, key=lambda run: run.seconds)


def program(target: str) -> Path:
    """Builds one of the programs in scripts/peers, named after its .cpp file."""
    subprocess.run(["cmake", "--build", BUILD, "--target", target], check=True,
                   stdout=subprocess.DEVNULL)
    return BUILD / "peers" / target


def node_environment() -> dict[str, str]:
    """Lets `node` find the packages of scripts/peers/package.json."""
    modules = subprocess.run([ROOT / "scripts/install-npm-peers", BUILD], check=True,
                             stdout=subprocess.PIPE, text=True)
    return {"NODE_PATH": modules.stdout.strip()}
