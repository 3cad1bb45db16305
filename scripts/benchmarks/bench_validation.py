"""Validating big stages, floods of errors and full folders."""
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import PEERS, SORTIE, Result, measure, node_environment


def write_stage(path: Path, megabytes: float) -> float:
    """A valid stage with no spare white space, which is the hardest case. Returns its size."""
    rows: list[str] = []
    size = 0
    while size < megabytes * 1e6:
        n = len(rows) // 2
        spawn = {"tick": n, "type": "spawn", "entryId": f"e{n}", "enemyId": n % 50 + 1,
                 "x": n % 384, "y": -16, "verseId": n // 1000 + 1,
                 "motion": [{"type": "linear", "velocity": [0, 1.5]}]}
        arm = {"tick": n + 30, "type": "arm", "entryId": f"e{n}", "gunId": n % 50 + 1,
               "xOffset": -12, "yOffset": 8}
        rows += [json.dumps(event, separators=(",", ":")) for event in (spawn, arm)]
        size += len(rows[-1]) + len(rows[-2]) + 4
    ids = range(1, min(50, len(rows) // 2) + 1)
    tables = json.dumps({
        "kind": "stage", "ticks": len(rows) + 100,
        "guns": [{"gunId": n, "shotWays": 3, "shotWaysAngleInterval": n} for n in ids],
        "enemies": [{"enemyId": n, "componentIds": [1], "durability": 10} for n in ids]})
    path.write_text(tables[:-1] + ', "queue": [\n' + ",\n".join(rows) + "]}\n")
    return path.stat().st_size / 1e6


def flood_seconds(scratch: Path, errors: int) -> float:
    path = scratch / "flood.json"
    queue = [{"tick": "soon", "type": "verse", "verseId": n} for n in range(errors)]
    path.write_text(json.dumps({"kind": "stage", "queue": queue}))
    return measure([SORTIE, "validate", path], codes=[1]).seconds


def run(scratch: Path) -> Iterator[Result]:
    stage, schema = scratch / "stage.json", scratch / "stage.schema.json"
    subprocess.run([SORTIE, "schema", "stage", "-o", schema], check=True)
    size = write_stage(stage, 5)
    ours = measure([SORTIE, "validate", "--strict", stage], repeat=5)
    ajv = measure(["node", PEERS / "ajv_verdicts.js", schema, stage], repeat=5,
                  env=node_environment())
    if ajv.stdout.strip() != "[true]":
        raise RuntimeError("ajv refuses the benchmark's stage")
    warm = float(measure(["node", PEERS / "ajv_warm.js", schema, stage], repeat=1,
                         env=node_environment()).stdout)
    yield Result("5 MB stage, three passes, against ajv started for it", ajv.seconds / ours.seconds,
                 at_least=1.5, detail=f"{ours.seconds:.3f} s; ajv {ajv.seconds:.3f} s")
    yield Result("The same, against ajv already running", warm / ours.seconds, at_least=1.5,
                 detail=f"{ours.seconds:.3f} s; ajv {warm:.3f} s")
    yield Result("Its memory, over its size", ours.megabytes / size, at_most=15,
                 detail=f"{ours.megabytes:.0f} MB")

    write_stage(stage, 50)
    big = measure([SORTIE, "validate", "--strict", stage], repeat=2)
    yield Result("Time at 50 MB, over 5 MB", big.seconds / ours.seconds,
                 detail=f"{big.seconds:.2f} s, {big.megabytes:.0f} MB")

    few, many = flood_seconds(scratch, 1_000), flood_seconds(scratch, 10_000)
    yield Result("10,000 errors on one line, over 1,000", many / few,
                 detail=f"{many:.3f} s; {few:.3f} s")

    folder = scratch / "stages"
    folder.mkdir()
    write_stage(stage, 0.03)
    for n in range(1000):
        (folder / f"{n}.json").write_bytes(stage.read_bytes())
    one = measure([SORTIE, "validate", folder, "--threads", 1], repeat=2)
    every = measure([SORTIE, "validate", folder], repeat=2)
    yield Result("1,000 stages of 30 kB, all cores against one", one.seconds / every.seconds,
                 detail=f"{every.seconds:.2f} s; {one.seconds:.2f} s")
