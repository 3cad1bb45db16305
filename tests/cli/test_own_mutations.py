"""Plants one mistake at a time in a game's own data, in each syntax and each style of schema.

Each must give exactly one diagnostic, on its line.
"""
import copy
import csv
import io
import json

import pytest

UNITS = [
    {"id": "knight", "role": "melee", "health": 30, "reach": 2, "stats": {"speed": 1.5}},
    {"id": "archer", "role": "ranged", "health": 12, "arrows": 20, "guard": "knight",
     "stats": {"speed": 2}},
    {"id": "squire", "role": "melee", "health": 9, "reach": 1, "guard": "archer",
     "stats": {"speed": 3}},
]
COUNT = {"type": "integer", "minimum": 1}
BASE = {"type": "object", "required": ["id", "role", "health"], "properties": {
    "id": {"type": "string", "x-id": "unit"}, "role": {"enum": ["melee", "ranged"]},
    "health": COUNT, "guard": {"anyOf": [{"type": "string", "x-ref": "unit"}, {"type": "null"}]},
    "stats": {"type": "object", "properties": {"speed": {"type": "number", "minimum": 0}},
              "additionalProperties": False}}}
FORMS = [{"properties": {"role": {"const": role}, key: COUNT}, "required": [key]}
         for role, key in [("melee", "reach"), ("ranged", "arrows")]]
WHOLE_FORMS = [{**BASE, "properties": {**BASE["properties"], **form["properties"]},
                "required": BASE["required"] + form["required"], "additionalProperties": False}
               for form in FORMS]
CLOSED_BASE = {"$ref": "#/$defs/base", "unevaluatedProperties": False}
STYLES = {
    "whole forms": ("http://json-schema.org/draft-07/schema#", {"anyOf": WHOLE_FORMS}),
    "base and oneOf": ("https://json-schema.org/draft/2020-12/schema",
                       {**CLOSED_BASE, "oneOf": FORMS}),
    "base and if": ("https://json-schema.org/draft/2019-09/schema", {**CLOSED_BASE, "allOf": [
        {"if": {"properties": {"role": form["properties"]["role"]}}, "then": form}
        for form in FORMS]}),
}


def mistakes():
    """Each is the changed units, the index of the one at fault, and its key, if it has one."""
    for index, unit in enumerate(UNITS):
        for key, value in unit.items():
            def changed(members):
                units = copy.deepcopy(UNITS)
                units[index] = {new: each for old in unit
                                for new, each in (members if old == key else [(old, unit[old])])}
                return units

            yield changed([(key + key[-1], value)]), index, key + key[-1]
            is_used = key == "id" and index < 2
            if key in ("role", "health", "reach", "arrows", "id") and not is_used:
                yield changed([]), index, None
            wrong = {"role": ["mele"], "guard": ["knigth"], "id": ["knight"] * (index == 2),
                     "stats": [{"speed": -1}, {"speed": "fast"}, {"sped": 1}]}
            for each in wrong.get(key, ["oops", -7, 1.5]):
                yield changed([(key, each)]), index, key


def as_lines(units, syntax):
    """Each line, with the index of its unit and its key."""
    lines = [("[", None, None)] if syntax != "yaml" else [("# units", None, None)]
    for index, unit in enumerate(units):
        if syntax == "yaml":
            for place, (key, value) in enumerate(unit.items()):
                text = json.dumps(value).replace('"', "")
                lines.append((f"{' ' if place else '-'} {key}: {text}", index, key))
            continue
        members = [f'"{key}": {json.dumps(value)}' for key, value in unit.items()]
        ends = [", // a note"] * len(unit) if syntax == "jsonc" else [","] * (len(unit) - 1) + [""]
        lines.append(("{", index, None))
        lines += [(member + end, index, key) for member, end, key in zip(members, ends, unit)]
        lines.append(("}," if syntax == "jsonc" or index + 1 < len(units) else "}", None, None))
    return lines + [("]" if syntax != "yaml" else "", None, None)]


def as_csv(units):
    rows = [{f"{key}.{part}" if part else key: each for key, value in unit.items()
             for part, each in (value.items() if isinstance(value, dict) else [("", value)])}
            for unit in units]
    text = io.StringIO()
    writer = csv.DictWriter(text, list({key: None for row in rows for key in row}))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def written(units, index, key, syntax):
    """The text, and the line that the diagnostic belongs on."""
    if syntax == "csv":
        is_in_header = key is not None and (key not in UNITS[index] or "sped" in str(units))
        return as_csv(units), 1 if is_in_header else index + 2
    lines = as_lines(units, syntax)
    line = next(number for number, (_, unit, name) in enumerate(lines, 1)
                if unit == index and key in (None, name))
    return "\n".join(text for text, *_ in lines), line


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("syntax", ["json", "jsonc", "yaml", "csv"])
def test_one_mistake_gives_one_diagnostic(sortie, style, syntax):
    draft, unit = STYLES[style]
    sortie.write("s.json", {"$schema": draft, "$defs": {"base": BASE}, "items": unit})

    def findings(text):
        found = sortie.diagnostics("--schema", "s.json", sortie.write(f"units.{syntax}", text))
        return [(each["line"], each["message"]) for each in found]

    assert findings(written(UNITS, 0, None, syntax)[0]) == []
    wrong = []
    for units, index, key in mistakes():
        text, line = written(units, index, key, syntax)
        found = findings(text)
        if [each[0] for each in found] != [line]:
            wrong.append(f"line {line}, {units[index]}: {found}")
    assert not wrong, "\n".join(wrong)
