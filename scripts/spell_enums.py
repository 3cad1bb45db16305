"""Fills in the patterns that let a schema's enum values ignore case and underscores.

Write a choice as  "anyOf": [{"enum": ["a", "b"]}, {"type": "string", "pattern": ""}]  and run this.
Editors complete from the enum, and the pattern lets any validator accept what sortie does. With
--check, nothing is written, and a stale pattern is a failure.
"""
import json
import re
import sys
from pathlib import Path

SCHEMAS = Path(__file__).resolve().parents[1] / "schemas"
CHOICE = re.compile(r'(\{"enum": (\[[^\]]*\])\},\s*\{"type": "string", "pattern": ")[^"]*')


def spelling(word: str) -> str:
    return "".join((f"[{c.lower()}{c.upper()}]" if c.isalpha() else c) + "_*"
                   for c in word.replace("_", ""))


def fill(choice: re.Match[str]) -> str:
    words = [value for value in json.loads(choice[2]) if isinstance(value, str)]
    return f"{choice[1]}^_*(?:{'|'.join(map(spelling, words))})$"


def main() -> int:
    check = sys.argv[1:] == ["--check"]
    stale = False
    for path in sorted(SCHEMAS.glob("*.json")):
        text = path.read_text(encoding="utf-8")
        filled = CHOICE.sub(fill, text)
        if filled != text and check:
            print(f"schemas/{path.name}: run scripts/spell_enums.py")
            stale = True
        elif filled != text:
            path.write_text(filled, encoding="utf-8")
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main())
