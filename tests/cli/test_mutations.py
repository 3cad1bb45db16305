"""Plants one mistake at a time in each JSON fixture.

ajv is the judge of whether a change broke the shape. Our schema pass must agree with it, and a
mistake must give exactly one diagnostic, on its line. SORTIE_MUTANTS sets how many a fixture gets.
"""
import copy
import json
import os
import random
import shutil
import subprocess

import pytest

from driver import FIXTURES, ROOT, node_environment

MUTANTS = int(os.environ.get("SORTIE_MUTANTS", 40))
KINDS = sorted(path.name.split(".")[0] for path in (ROOT / "schemas").glob("*.schema.json")
               if not path.name.startswith("common."))

# The keys that refer to something else, by the list that their object is a row of.
REFERENCES = {
    "components": {"leader", "target", "group"},
    "events": {"agent", "component"},
    "expect": {"agent", "group"},
    "queue": {"enemyId", "gunId", "parent"},
    "guns": {"bulletId"},
}


def kind_of(path):
    value = json.loads(path.read_text(encoding="utf-8-sig"))
    return value.get("kind") if isinstance(value, dict) else None


def places(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value)
    for step, child in children:
        yield (*path, step), child
        if isinstance(child, (dict, list)) and not str(step).startswith("x-"):
            yield from places(child, (*path, step))


def line_of(document, path):
    """The line on which `path` starts when the document is written with one value a line."""
    line, value = 1, document
    for step in path:
        steps = list(value) if isinstance(value, dict) else range(len(value))
        line += 1 + sum(json.dumps(value[earlier], indent=1).count("\n") + 1
                        for earlier in steps[:steps.index(step)])
        value = value[step]
    return line


def mistakes(document):
    """Each is (sort, path, what to put there)."""
    for path, value in places(document):
        key = path[-1]
        yield "wrong type", path, "oops" if isinstance(value, (bool, int, float, list)) else True
        if isinstance(value, (int, float)) and not isinstance(value, bool):
            yield "out of range", path, -7
            yield "out of range", path, 1e40
        if isinstance(key, str):
            yield "missing key", path, None
            yield "misspelt key", path, key + key[-1]
        is_row = len(path) > 2 and key in REFERENCES.get(path[-3], ())
        is_later_event = key == "entryId" and len(path) == 3 and (
            str(document[path[0]][path[1]].get("type")).lower() != "spawn")
        # What a table refers to may be in the stage that includes it.
        stands_alone = document["kind"] != "table"
        if (is_row or is_later_event) and stands_alone and isinstance(value, (int, str)):
            yield "dangling id", path, 987654 if isinstance(value, int) else "nobody-at-all"


def planted(document, sort, path, replacement):
    """The changed document, and the line that its diagnostic belongs on."""
    changed = copy.deepcopy(document)
    parent = changed
    for step in path[:-1]:
        parent = parent[step]
    if sort == "missing key":
        del parent[path[-1]]
        return changed, line_of(document, path[:-1])
    if sort == "misspelt key":
        members = [(replacement if key == path[-1] else key, each) for key, each in parent.items()]
        parent.clear()
        parent.update(members)
    else:
        parent[path[-1]] = replacement
    return changed, line_of(document, path)


def sample(document, seed):
    """The same number of each sort, spread over as many different fields as there are."""
    generator = random.Random(seed)
    everything = list(mistakes(document))
    generator.shuffle(everything)
    seen, ranked = {}, {}
    for mistake in everything:
        field = (mistake[0], *(step for step in mistake[1] if isinstance(step, str)))
        seen[field] = seen.get(field, 0) + 1
        ranked.setdefault(mistake[0], []).append((seen[field], mistake))
    return [mistake for sort in sorted(ranked)
            for _, mistake in sorted(ranked[sort], key=lambda each: each[0])[:MUTANTS // 5]]


def ajv_verdicts(sortie, schema, names):
    result = subprocess.run(["node", ROOT / "scripts/peers/ajv_verdicts.js", schema, *names],
                            cwd=sortie.folder, env=node_environment(), capture_output=True)
    assert result.returncode == 0, result.stderr.decode()
    return json.loads(result.stdout)


@pytest.mark.parametrize("kind", KINDS)
def test_one_mistake_gives_one_diagnostic_and_ajv_agrees(sortie, kind):
    shutil.copytree(FIXTURES, sortie.folder / "fixtures")
    sortie("schema", kind, "-o", "schema.json")
    originals = [str(path.relative_to(ROOT)) for path in sorted(FIXTURES.rglob("*.json"))
                 if kind_of(path) == kind and not path.name.endswith(".rules.json")]
    assert originals
    cases = []
    for name in originals:
        document = json.loads(sortie.read(name))
        for mistake in sample(document, name):
            changed, line = planted(document, *mistake)
            cases.append((name, mistake, line, sortie.write(f"mutants/{len(cases)}.json", changed)))

    names = originals + [mutant for *_, mutant in cases]
    fits = dict(zip(names, ajv_verdicts(sortie, "schema.json", names)))
    refused = {found["file"] for found in sortie.diagnostics("--schema", "schema.json", *names)}
    assert all(fits[name] for name in originals)
    assert refused == {name for name in names if not fits[name]}

    wrong = []
    for name, mistake, line, mutant in cases:
        # In the original's place, since it may name other files.
        before = sortie.read(name)
        sortie.write(name, sortie.read(mutant))
        found = [(each["file"], each["line"], each["message"]) for each in sortie.diagnostics(name)]
        sortie.write(name, before)
        is_mistake = not fits[mutant] or mistake[0] == "dangling id"
        if is_mistake and [each[:2] for each in found] != [(name, line)]:
            wrong.append(f"{name}:{line} {mistake}: {found}")
    assert not wrong, f"{len(wrong)} of {len(cases)}:\n" + "\n".join(wrong[:25])
