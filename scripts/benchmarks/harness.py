"""What every benchmark shares: timing a process, and a figure with its target."""
import functools
import os
import resource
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
class Headline(Result):
    """A figure that a user would act on, which docs/performance.md shows. Any other only guards
    against a change for the worse."""


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: float
    stdout: str


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: Sequence[object], *, repeat: int = 3, cwd: Path | None = None,
            env: Mapping[str, str] | None = None, codes: Sequence[int] = (0,)) -> Run:
    """The least times of `repeat` runs of a whole process, with its peak resident memory."""
    runs = []
    for _ in range(repeat):
        # A child of this process would inherit its peak memory; GNU time's starts small.
        with tempfile.NamedTemporaryFile("r") as usage:
            start, cpu_start = time.perf_counter(), children_cpu_seconds()
            done = subprocess.run(
                ["/usr/bin/time", "-qo", usage.name, "-f", "%M", *map(str, command)],
                cwd=cwd, env={**os.environ, **(env or {})}, capture_output=True, text=True)
            seconds, cpu = time.perf_counter() - start, children_cpu_seconds() - cpu_start
            if done.returncode not in codes:
                raise RuntimeError(f"exit {done.returncode}: {command}\n{done.stderr[-2000:]}")
            kilobytes = float(usage.read())
        runs.append(Run(seconds, cpu, kilobytes * 1024 / 1e6, done.stdout))
    return Run(min(run.seconds for run in runs), min(run.cpu_seconds for run in runs),
               max(run.megabytes for run in runs), runs[0].stdout)


def program(target: str) -> Path:
    """Builds one of the programs in scripts/peers, named after its .cpp file."""
    subprocess.run(["cmake", "--build", BUILD, "--target", target], check=True,
                   stdout=subprocess.DEVNULL)
    return BUILD / "peers" / target


@functools.cache
def godot4() -> str:
    return subprocess.run([ROOT / "scripts/install-godot4"], check=True, stdout=subprocess.PIPE,
                          text=True).stdout.strip()


def gdscript(name: str, scratch: Path, env: Mapping[str, str], frames: int = 1, *,
             draws: bool = False) -> list[float]:
    """Runs scripts/peers/NAME.gd in Godot 4, for the numbers that it prints after its name."""
    engine = (["xvfb-run", "-a", godot4(), "--rendering-driver", "opengl3", "--audio-driver",
               "Dummy"] if draws else [godot4(), "--headless"])
    done = measure([*engine, "--fixed-fps", 60, "--quit-after", frames, "-s", PEERS / f"{name}.gd"],
                   cwd=scratch, repeat=1, env={"HOME": str(scratch), **env})
    return [float(word) for word in done.stdout.split(f"\n{name} ")[1].splitlines()[0].split()]


def node_environment() -> dict[str, str]:
    """Lets `node` find the packages of scripts/peers/package.json."""
    modules = subprocess.run([ROOT / "scripts/install-npm-peers", BUILD], check=True,
                             stdout=subprocess.PIPE, text=True)
    return {"NODE_PATH": modules.stdout.strip()}


def ajv(schema: Path, data: Path) -> Run:
    """Times ajv on a file that it must accept."""
    done = measure(["node", PEERS / "ajv_verdicts.js", schema, data], repeat=5,
                   env=node_environment())
    if done.stdout.strip() != "[true]":
        raise RuntimeError(f"ajv refuses {data.name}")
    return done
