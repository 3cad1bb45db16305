"""BulletML against libbulletml, on one thread."""
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import BUILD, PEERS, SHARED, SORTIE, Result, measure, program

ORACLE = SHARED / "oracles/bulletml_trace.cpp"
FOLDERS = ["/usr/share/games/rrootage", "/usr/share/games/noiz2sa",
           "/usr/share/doc/libbulletml-dev"]
SIM_FLAGS = ["--rank", "1", "--margin", "32.0001", "--threads", "1", "--summary"]


def shipped_patterns() -> list[Path]:
    return sorted(path for folder in FOLDERS for path in Path(folder).rglob("*.xml"))


def weaving_pattern(bullets_a_tick: int) -> str:
    """Every bullet is always in a ramp of direction and of speed, set from its parameters."""
    return f"""<bulletml>
<action label="top"><repeat><times>100000</times><action>
  <repeat><times>{bullets_a_tick}</times><action><fire>
    <direction type="sequence">137.5</direction>
    <bulletRef label="weaver"><param>1 + $rand</param><param>10 + 20 * $rand</param></bulletRef>
  </fire></action></repeat>
  <wait>1</wait>
</action></repeat></action>
<bullet label="weaver"><action><repeat><times>1000</times><action>
  <actionRef label="bend"><param>$1</param><param>$2</param></actionRef>
  <actionRef label="bend"><param>-$1</param><param>$2</param></actionRef>
</action></repeat></action></bullet>
<action label="bend">
  <changeDirection><direction type="sequence">$1</direction><term>$2</term></changeDirection>
  <changeSpeed><speed>1.2 + $1 * 0.2 * $rank</speed><term>$2</term></changeSpeed>
  <wait>$2</wait>
</action>
</bulletml>"""


def build_libbulletml(name: str, *arguments: object) -> Path:
    subprocess.run(["g++", "-O3", "-w", "-std=c++17", *map(str, arguments), "-lbulletml",
                    "-o", BUILD / name], check=True)
    return BUILD / name


def require_same_work(our_steps: int, their_steps: int) -> None:
    """The peer also counts its emitter, so the two are near and not equal."""
    if abs(their_steps / our_steps - 1) > 0.03:
        raise RuntimeError(f"sortie took {our_steps} bullet-steps, and libbulletml {their_steps}")


def run(scratch: Path) -> Iterator[Result]:
    oracle = build_libbulletml("bulletml_peer", ORACLE)
    batch = build_libbulletml("bulletml_batch", f'-DORACLE="{ORACLE}"',
                              PEERS / "libbulletml_batch.cc")
    patterns = shipped_patterns() * 5
    theirs = measure([batch, 600, *patterns])
    ours = measure([program("play_patterns"), 600, *patterns])
    require_same_work(int(ours.stdout), int(theirs.stdout))
    yield Result("The shipped patterns, loaded and played in one process",
                 theirs.cpu_seconds / ours.cpu_seconds, at_least=4,
                 detail=f"{ours.cpu_seconds:.2f} s against {theirs.cpu_seconds:.2f} s, "
                        f"for {int(ours.stdout) / 1e6:.1f} M bullet-steps")

    weave = scratch / "weave.xml"
    weave.write_text(weaving_pattern(20))
    theirs = measure([oracle, weave, 2000, 1, 0, "--quiet"])
    ours = measure([SORTIE, "sim", weave, "--ticks", 2000, *SIM_FLAGS])
    require_same_work(json.loads(ours.stdout)["steps"], int(theirs.stdout))
    steps = int(theirs.stdout) / 1e6
    yield Result("Every bullet scripted, with ramps and parameters",
                 theirs.cpu_seconds / ours.cpu_seconds, at_least=15,
                 detail=f"{steps / ours.cpu_seconds:.1f} against "
                        f"{steps / theirs.cpu_seconds:.1f} M bullet-steps/s")

    idle = measure([SORTIE, "sim", weave, "--ticks", 1, *SIM_FLAGS])
    weave.write_text(weaving_pattern(2000))
    crowd = measure([SORTIE, "sim", weave, "--ticks", 100, *SIM_FLAGS], repeat=1)
    peak = json.loads(crowd.stdout)["peak"]
    yield Result("Memory for a scripted bullet", (crowd.megabytes - idle.megabytes) * 1e6 / peak,
                 "bytes", at_most=512, detail=f"peak resident memory, with {peak} live")
