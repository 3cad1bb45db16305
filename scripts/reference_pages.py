"""Writes schemas/, and the pages of the manual that come from the schemas and the program.

reference_pages.py PROGRAM [--check]: with --check, nothing is written, and a stale page fails.
"""
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ROOT / "lib/formats/schema/assets"
NOTICE = "<!-- Written by scripts/reference_pages.py. -->"
TYPE_WORDS = {"array": "list", "boolean": "true or false", "string": "text"}
SHARED_KEYS = {"$schema", "version", "comment", "allow"}

Schema = dict[str, Any]
SCHEMAS: dict[str, Schema] = {}


def published(program: str, kind: str) -> Schema:
    """A schema as `sortie schema` prints it, with what it borrows left in the other files."""
    text = subprocess.run([program, "schema", kind], check=True, capture_output=True,
                          text=True).stdout

    # The definition "scene.agent.properties.mass" is "/definitions/agent/properties/mass" there.
    def pointer(found: re.Match[str]) -> str:
        steps = found[2].split(".")
        if steps[0] not in ("file", "properties", "items"):
            steps.insert(0, "definitions")
        inside = "" if steps == ["file"] else "#/" + "/".join(steps)
        return f'"{found[1]}.schema.json{inside}"'

    text = re.sub(r'"#/definitions/(\w+)\.([\w.]+)"', pointer, text)
    schema: Schema = json.loads(text)
    own = {name: part for name, part in schema.pop("definitions", {}).items() if "." not in name}
    return {**schema, "definitions": own} if own else schema


def laid_out(value: Any, indent: str = "") -> str:
    """JSON, with each value on one line if it is short enough."""
    flat = json.dumps(value, ensure_ascii=False)
    if len(flat) <= 240 or not isinstance(value, (dict, list)):
        return flat
    inner = indent + "  "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + laid_out(each, inner) for each in value) + f"\n{indent}]"
    members = (f"{inner}{json.dumps(key)}: {laid_out(each, inner)}" for key, each in value.items())
    return "{\n" + ",\n".join(members) + f"\n{indent}}}"


def followed(schema: Schema, file: str) -> tuple[Schema, str]:
    """What a $ref leads to, under the annotations beside it, and the file that it is in."""
    if "$ref" not in schema:
        return schema, file
    name, _, pointer = schema["$ref"].partition("#")
    target = SCHEMAS[name or file]
    for step in pointer.split("/")[1:]:
        target = target[step]
    target, file = followed(target, name or file)
    return {**target, **{key: value for key, value in schema.items() if key != "$ref"}}, file


def bounds(schema: Schema) -> str:
    least, most = schema.get("minimum", -1e30), schema.get("maximum", 1e30)
    if "exclusiveMinimum" in schema:
        return f" > {schema['exclusiveMinimum']:g}"
    if least > -1e6 and most < 1e6:
        return f", {least:g} to {most:g}"
    return f" ≥ {least:g}" if least > -1e6 else ""


def type_of(schema: Schema, file: str) -> str:
    name, _, pointer = schema.get("$ref", "").partition("#")
    last = pointer.rpartition("/")[2]
    if last == "pointOfExpressions":
        return "point"
    if last in ("point", "id") and (name or file).startswith("common."):
        return str(last)
    schema, home = followed(schema, file)
    if pointer == f"/definitions/{last}" and rows(schema, home):
        return f"[{last}]({home.split('.')[0]}.md#{last.lower()})"
    if "const" in schema or "enum" in schema:
        return ", ".join(f"`{value}`" for value in schema.get("enum") or [schema["const"]])
    forms = [type_of(form, home) for form in schema.get("anyOf", []) + schema.get("oneOf", [])
             if isinstance(form, dict) and not form.get("pattern", "").startswith("^_*")]
    if any(forms):
        return " or ".join(dict.fromkeys(filter(None, forms)))
    if schema.get("type") == "array" and isinstance(schema.get("items"), dict):
        return f"list of {type_of(schema['items'], home)}".removesuffix(" of ")
    types = schema.get("type", [])
    if "string" in types[1:] and "maximum" in schema:
        types = types[:1]  # The page says once that its numbers may be expressions.
    words = [TYPE_WORDS.get(each, each) for each in ([types] if isinstance(types, str) else types)]
    return " or ".join(words) + bounds(schema)


def rows(schema: Schema, file: str, prefix: str = "") -> list[str]:
    lines = []
    for key, written in schema.get("properties", {}).items():
        if not isinstance(written, dict) or key in SHARED_KEYS:
            continue
        field, _ = followed(written, file)
        if "description" not in field or field.get("x-hidden"):
            continue
        default = "required" if key in schema.get("required", []) else ""
        if "default" in field:
            default = f"`{json.dumps(field['default'], ensure_ascii=False)}`"
        cells = [f"`{prefix}{key}`", type_of(written, file), default, field.get("x-unit", ""),
                 field["description"]]
        lines.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
        lines += rows(written, file, f"{prefix}{key}.")
        if isinstance(written.get("items"), dict):
            lines += rows(written["items"], file, f"{prefix}{key}[].")
    return lines


def section(heading: str, schema: Schema, file: str) -> str:
    lines = rows(schema, file)
    if not lines:
        return ""
    table = ["| Field | Type | Default | Unit | Meaning |", "|---|---|---|---|---|", *lines]
    return "\n\n".join(filter(None, [heading, schema.get("description"), "\n".join(table)]))


def fields_page(file: str) -> str:
    schema = SCHEMAS[file]
    parts = [NOTICE, f"# Fields of a {file.split('.')[0]} file",
             "Every file also takes the [common keys](../cli.md#input).",
             "A number in a gun or an event may be an [expression](../expressions.md)."
             if file.startswith(("gun.", "stage.")) else "", section("", schema, file)]
    parts += [section(f"## {name}", part, file)
              for name, part in schema.get("definitions", {}).items() if isinstance(part, dict)]
    return "\n\n".join(filter(None, parts)) + "\n"


def diagnostics_page(program: str) -> str:
    listing = subprocess.check_output([program, "explain"], text=True)
    codes = [line.split(maxsplit=2) for line in listing.splitlines()]
    warnings = [f"- `{code}`: {summary}." for code, severity, summary in codes
                if severity == "warning"]
    errors = [f"`{code}`" for code, severity, _ in codes if severity == "error"]
    return "\n\n".join([
        NOTICE, "# Diagnostics",
        "`sortie explain CODE` says why a diagnostic matters and how to fix it.",
        "## Warnings", "Each of these can be [allowed or denied](validation.md#warnings).",
        "\n".join(warnings), "## Errors", ",\n".join(errors) + "."]) + "\n"


def main() -> int:
    for source in sorted(SOURCES.glob("*.schema.json")):
        kind = source.name.split(".")[0]
        SCHEMAS[source.name] = (json.loads(source.read_text(encoding="utf-8")) if kind == "common"
                                else published(sys.argv[1], kind))
    pages = {f"schemas/{file}": laid_out(schema) + "\n" for file, schema in SCHEMAS.items()}
    pages |= {f"docs/fields/{file.split('.')[0]}.md": fields_page(file)
              for file in SCHEMAS if not file.startswith("common.")}
    pages["docs/diagnostics.md"] = diagnostics_page(sys.argv[1])
    stale = [name for name, text in pages.items()
             if not (ROOT / name).exists() or (ROOT / name).read_text(encoding="utf-8") != text]
    for name in stale:
        if "--check" in sys.argv:
            print(f"{name} is stale: run `python3 scripts/reference_pages.py build/sortie`")
        else:
            (ROOT / name).parent.mkdir(exist_ok=True)
            (ROOT / name).write_text(pages[name], encoding="utf-8")
    return 1 if stale and "--check" in sys.argv else 0


if __name__ == "__main__":
    sys.exit(main())
