"""Fills in the parts of the schemas that follow from the rest. With --check, stale ones fail.

Write a choice as  "anyOf": [{"enum": ["a", "b"]}, {"type": "string", "pattern": ""}]. Editors
complete from the enum, and this writes the pattern, with which any validator ignores case and
underscores as sortie does. In the scene schema, it also lists each component's definition wherever
components or their fields are listed.
"""
import json
import re
import sys
from pathlib import Path

SCHEMAS = Path(__file__).resolve().parents[1] / "schemas"
CHOICE = re.compile(r'(\{"enum": (\[[^\]]*\])\},\s*\{"type": "string", "pattern": ")[^"]*')
TYPE_NAMES = re.compile(r'(?<="component_type": \{"anyOf": \[\{"enum": )\[[^\]]*\]')
BRANCHES = re.compile(r'(?:^ *\{"if": \{"properties": \{"type".*\n)+', re.M)
SETTABLE = re.compile(
    r'(?:^ {12}"\w+": \{"\$ref": "#/definitions/(?!agent/)\w+/properties/.*\n)+', re.M)


def spelling(word: str) -> str:
    return "".join((f"[{c.lower()}{c.upper()}]" if c.isalpha() else c) + "_*"
                   for c in word.replace("_", ""))


def with_pattern(choice: re.Match[str]) -> str:
    words = [value for value in json.loads(choice[2]) if isinstance(value, str)]
    return f"{choice[1]}^_*(?:{'|'.join(map(spelling, words))})$"


def with_components_listed(text: str) -> str:
    definitions = json.loads(text)["definitions"]
    components = {name: part["properties"] for name, part in definitions.items()
                  if name != "component" and part.get("properties", {}).get("type")
                  == definitions["component"]["properties"]["type"]}
    settings = definitions["event"]["properties"]["set"]["properties"]
    of_agents = [field for field, part in settings.items() if "/agent/" in part.get("$ref", "")]
    branches = []
    owners: dict[str, str] = {}
    for name, fields in components.items():
        choice = {"anyOf": [{"enum": [name]}, {"type": "string", "pattern": ""}]}
        branches.append(" " * 8 + json.dumps({
            "if": {"properties": {"type": choice}, "required": ["type"]},
            "then": {"$ref": f"#/definitions/{name}"}}))
        for field in fields:
            if field not in ("type", "name", "comment", *of_agents):
                owners.setdefault(field, name)
    settable = [f'{" " * 12}"{field}": {{"$ref": "#/definitions/{name}/properties/{field}"}}'
                for field, name in owners.items()]
    text = TYPE_NAMES.sub(json.dumps(list(components)), text)
    text = BRANCHES.sub(",\n".join(branches) + "\n", text)
    return SETTABLE.sub(",\n".join(settable) + "\n", text)


def main() -> int:
    check = sys.argv[1:] == ["--check"]
    stale = False
    for path in sorted(SCHEMAS.glob("*.json")):
        text = path.read_text(encoding="utf-8")
        filled = with_components_listed(text) if path.name == "scene.schema.json" else text
        filled = CHOICE.sub(with_pattern, filled)
        if filled != text and check:
            print(f"schemas/{path.name}: run scripts/fill_schemas.py")
            stale = True
        elif filled != text:
            path.write_text(filled, encoding="utf-8")
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main())
