"""`validate --schema` against the JSON Schema Test Suite."""
import json


def test_every_required_test_is_right(sortie, shared):
    wrong, total = [], 0
    for path in sorted((shared / "corpus/json-schema-draft7").glob("*.json")):
        for number, group in enumerate(json.loads(path.read_text())):
            folder = f"{path.stem}-{number}"
            schema = sortie.write(f"{folder}.json", json.dumps(group["schema"]))
            cases = {sortie.write(f"{folder}/{index}.json", json.dumps(case["data"])): case
                     for index, case in enumerate(group["tests"])}
            refused = {found["file"] for found in sortie.diagnostics("--schema", schema, folder)}
            total += len(cases)
            wrong += [(folder, group["description"], case["description"])
                      for name, case in cases.items() if case["valid"] == (name in refused)]
    assert wrong == []
    assert total == 904
