"""Validating a big stage, beside ajv."""
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import SORTIE, Headline, Result, ajv, measure


def write_stage(path: Path, megabytes: float) -> None:
    """A valid stage with no spare white space, which is the hardest case."""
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


def run(scratch: Path) -> Iterator[Result]:
    stage, schema = scratch / "stage.json", scratch / "stage.schema.json"
    subprocess.run([SORTIE, "schema", "stage", "-o", schema], check=True)
    write_stage(stage, 5)
    ours = measure([SORTIE, "validate", "--strict", stage], repeat=5)
    theirs = ajv(schema, stage)
    yield Headline("A stage of 5 MB, against ajv", theirs.seconds / ours.seconds,
                   at_least=1.5, detail=f"{ours.seconds:.3f} s; ajv {theirs.seconds:.3f} s")
