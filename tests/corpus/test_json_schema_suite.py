"""`validate --schema` against the JSON Schema Test Suite."""
import json

import pytest


@pytest.mark.parametrize("name, flags, count", [
    ("json-schema-draft7", [], 904),
    ("json-schema-later/draft2019-09", [], 1259),
    ("json-schema-later/draft2020-12", [], 1299),
    ("json-schema-later/draft7-regex", [], 86),
    ("json-schema-later/draft7-format", ["--check-formats"], 304),
])
def test_every_test_is_right(sortie, shared, name, flags, count):
    remotes = f"http://localhost:1234/={shared}/corpus/json-schema-later/remotes"
    wrong, total = [], 0
    for path in sorted((shared / "corpus" / name).glob("*.json")):
        rules, cases = [], {}
        for number, group in enumerate(json.loads(path.read_text())):
            schema = sortie.write(f"schemas/{path.stem}/{number}/s.json",
                                  json.dumps(group["schema"]))
            rules += ["--schema", f"{path.stem}/{number}/*={schema}"]
            for index, case in enumerate(group["tests"]):
                file = sortie.write(f"{path.stem}/{number}/{index}.json", json.dumps(case["data"]))
                cases[file] = (group["description"], case["description"], case["valid"])
        found = sortie.diagnostics(*rules, "--ref", remotes, *flags, path.stem)
        assert "limit" not in {each["code"] for each in found}
        refused = {each["file"] for each in found if each["severity"] == "error"}
        total += len(cases)
        wrong += [(file, *case) for file, case in cases.items() if case[2] == (file in refused)]
    assert wrong == []
    assert total == count
