"""A gun that is played or checked alone."""


def play(sortie, *flags, **fields):
    """The trace of a gun with these fields, which is saved as gun.json."""
    return sortie.rows(sortie.write("gun.json", {"kind": "gun", **fields}), "--precision", 9,
                       *flags)


def births(rows):
    """The first row of each id."""
    first = {}
    for row in rows:
        first.setdefault(row["id"], row)
    return list(first.values())


def by_number(rows):
    return sorted(births(rows), key=lambda row: int(row["id"]))


def assert_one_mistake(sortie, fields, code, marked, words):
    """`marked` is the text that starts at the diagnostic's column."""
    found, = sortie.diagnostics(sortie.write("gun.json", {"kind": "gun", **fields}))
    line = sortie.read("gun.json").decode().splitlines()[found["line"] - 1]
    assert found["code"] == code and words in found["message"]
    assert line[found["column"] - 1:].startswith(marked)
