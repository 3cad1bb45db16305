"""A list of 100,000 units of two forms, 11 MB of JSON, under a studio's own schema. The draft-07
schema closes each form with `additionalProperties`; the 2020-12 one shares a base through `$ref`,
and closes the whole with `unevaluatedProperties`. Times are of the processor, on one thread."""
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import SORTIE, Headline, Result, Run, ajv, measure

Json = dict[str, Any]

COUNT: Json = {"type": "integer", "minimum": 1}
BASE: Json = {"type": "object", "required": ["id", "role", "health"], "properties": {
    "role": {"type": "string"}, "id": {"type": "string", "pattern": "^[a-z]+_[0-9]+$"},
    "health": COUNT, "guard": {"type": "string"}, "speed": {"type": "number"},
    "tags": {"type": "array", "items": {"enum": ["fast", "flying", "boss"]}}}}
FORMS: list[Json] = [{"properties": {"role": {"const": role}, key: COUNT}, "required": [key]}
                     for role, key in [("melee", "reach"), ("ranged", "arrows")]]
DRAFT_7: Json = {"$schema": "http://json-schema.org/draft-07/schema#", "items": {"oneOf": [
    {**BASE, "properties": {**BASE["properties"], **form["properties"]},
     "required": BASE["required"] + form["required"], "additionalProperties": False}
    for form in FORMS]}}
DRAFT_2020: Json = {
    "$schema": "https://json-schema.org/draft/2020-12/schema", "$defs": {"base": BASE},
    "items": {"$ref": "#/$defs/base", "oneOf": FORMS, "unevaluatedProperties": False}}


def unit(number: int, count: int) -> Json:
    role, key = ("melee", "reach") if number % 2 else ("ranged", "arrows")
    return {"role": role, "id": f"unit_{number}", "health": number % 90 + 1, key: 3,
            "guard": f"unit_{(number * 7 + 1) % count}", "speed": 1.5, "tags": ["fast"]}


def write(path: Path, value: object) -> Path:
    path.write_text(value if isinstance(value, str) else json.dumps(value, separators=(",", ":")))
    return path


def validate(schema: Path, data: Path) -> Run:
    return measure([SORTIE, "validate", "--threads", 1, "--schema", schema, data], repeat=7)


def linked_folder(scratch: Path, count: int) -> Run:
    folder = scratch / f"units-{count}"
    folder.mkdir()
    for number in range(count):
        write(folder / f"{number}.json", unit(number, count))
    marks = {"properties": {"id": {"x-id": "unit"}, "guard": {"x-ref": "unit"}}}
    return validate(write(scratch / "marks.json", marks), folder)


def run(scratch: Path) -> Iterator[Result]:
    units = [unit(number, 100_000) for number in range(100_000)]
    data, old = write(scratch / "units.json", units), write(scratch / "7.json", DRAFT_7)
    ours = validate(old, data)
    theirs = ajv(old, data)
    yield Headline("11 MB of JSON under your own schema, against ajv",
                   theirs.cpu_seconds / ours.cpu_seconds,
                   at_least=1, detail=f"{ours.cpu_seconds:.3f} s; ajv {theirs.cpu_seconds:.3f} s")

    def over_draft_7(name: str, other: Run, at_most: float | None = None) -> Result:
        return Result(name, other.cpu_seconds / ours.cpu_seconds, at_most=at_most,
                      detail=f"{other.cpu_seconds:.3f} s, {other.megabytes:.0f} MB; "
                             f"{ours.cpu_seconds:.3f} s, {ours.megabytes:.0f} MB")

    yield over_draft_7("Time of 2020-12, over draft-07",
                       validate(write(scratch / "2020.json", DRAFT_2020), data), 1.3)
    yaml = "".join("- " + "  ".join(f"{key}: {value}\n" for key, value in each.items())
                   for each in units)
    yield over_draft_7("Time of the same units in YAML, over JSON",
                       validate(old, write(scratch / "units.yaml", yaml)))

    few, many = linked_folder(scratch, 1_000), linked_folder(scratch, 10_000)
    yield Result("Time for ids across 10,000 files, over 1,000", many.cpu_seconds / few.cpu_seconds,
                 at_most=12, detail=f"{many.cpu_seconds:.3f} s, {many.megabytes:.0f} MB; "
                                    f"{few.cpu_seconds:.3f} s, {few.megabytes:.0f} MB")
