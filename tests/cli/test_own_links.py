"""`x-id`, `x-ref` and `x-file`, over all the files of a run."""
import pytest

UNIT = {"required": ["id"], "properties": {
    "id": {"type": ["string", "integer"], "x-id": "unit"}, "hp": {"type": "integer"},
    "icon": {"x-file": True}}}
USE = {"type": "string", "x-ref": "unit"}


def check(sortie, wave, *flags):
    return sortie.diagnostics("--schema", "units/*=" + sortie.write("unit.json", UNIT),
                              "--schema", "waves/*=" + sortie.write("wave.json", wave),
                              *flags, "units", "waves")


def places(found):
    return [(each["file"], each["line"], each["code"]) for each in found]


def test_ids_are_shared_between_files_and_syntaxes(sortie):
    sortie.write("units/a.csv", "id,hp\nknight,3\n7,1\n")
    sortie.write("units/b.yaml", "id: archer\n---\nid: knight\n")
    sortie.write("waves/1.json", ["archer", "knigth", "7"])
    repeat, dangling = found = check(sortie, {"items": USE})
    assert places(found) == [("units/b.yaml", 3, "duplicate-id"), ("waves/1.json", 3, "unknown-id")]
    assert repeat["hint"] == "first at units/a.csv:2"
    assert (dangling["hint"], dangling["pointer"]) == ('did you mean "knight"?', "/1")
    assert check(sortie, {"items": USE}, "--threads", 1) == found


def test_the_nearest_spelling_is_found_among_thousands(sortie):
    sortie.write("units/a.csv", "id\n" + "".join(f"goblin_{n:04}\n" for n in range(5000)))
    sortie.write("waves/1.json", ["gobiln_4321"])
    assert [each["hint"] for each in check(sortie, {"items": USE})] == [
        'did you mean "goblin_4321"?']


@pytest.mark.parametrize("unit, code", [
    ('{"id": "knight",', "syntax"), ('{"di": "knight"}', "missing-key"),
    ('{"id": ["knight"]}', "wrong-type")])
def test_a_mistake_that_hides_an_id_is_not_echoed_by_its_uses(sortie, unit, code):
    sortie.write("units/a.json", unit)
    sortie.write("waves/1.json", ["knight"])
    assert places(check(sortie, {"items": USE})) == [("units/a.json", 1, code)]


def test_another_mistake_does_not_hide_a_dangling_use(sortie):
    sortie.write("units/a.json", {"id": "knight", "hp": "x"})
    sortie.write("waves/1.json", ["knight", "nobody", 5])
    assert [each["code"] for each in check(sortie, {"items": USE})] == [
        "wrong-type", "unknown-id", "wrong-type"]


@pytest.mark.parametrize("schema, value, dangling", [
    ({"type": "array", "x-ref": "unit"}, ["knight", "x"], 1),
    ({"propertyNames": USE}, {"knight": 1, "x": 1, "y": 1}, 2),
    ({"items": {"allOf": [USE, USE]}}, ["x"], 1),
    ({"items": {"$ref": "#/$defs/a", "x-ref": "unit"}, "$defs": {"a": {}}}, ["x"], 1),
    ({"items": {"anyOf": [USE, {"enum": ["none", None]}]}}, ["none", None, "knight", "x"], 1),
    ({"items": [{"x-id": "wave"}], "additionalItems": {"anyOf": [USE, {"x-ref": "wave"}]}},
     ["first", "first", "knight", "x"], 1),
    ({"items": {"oneOf": [{"properties": {"to": USE, "kind": {"const": 1}}},
                          {"properties": {"kind": {"const": 2}}}]}},
     [{"to": "x", "kind": 2}, {"to": "x", "kind": 1}], 1),
    ({"items": {"if": USE, "then": True}}, ["x"], 0),
    ({"allOf": [{"propertyNames": {"x-id": "wave"}},
                {"allOf": [{"propertyNames": {"x-id": "wave"}}]}]},
     {"a": 1, "b": 2}, 0),
])
def test_a_mark_counts_where_its_schema_holds(sortie, schema, value, dangling):
    sortie.write("units/a.json", {"id": "knight"})
    sortie.write("waves/1.json", value)
    assert [each["code"] for each in check(sortie, schema)] == ["unknown-id"] * dangling


def test_long_numbers_are_different_ids(sortie):
    sortie.write("units/a.yaml", "id: 9007199254740992\n---\nid: 9007199254740993\n")
    sortie.write("waves/1.json", [9007199254740993, 9007199254740994])
    assert places(check(sortie, {"x-ref": "unit"})) == [("waves/1.json", 3, "unknown-id")]


@pytest.mark.parametrize("mark", [{"x-id": True}, {"x-file": "png"}, {**UNIT, "x-id": "unit"}])
def test_a_mark_that_marks_nothing_is_a_warning(sortie, mark):
    assert sortie.codes("--schema", sortie.write("s.json", mark),
                        sortie.write("a.json", {"id": 1})) == ["ignored-keyword"]


@pytest.mark.parametrize("path, hint", [
    ("../art/Knight.png", None), ("..\\art\\Knight.png", None), ("res://art/Knight.png", None),
    ("res://art/", None), ("uid://abc", None), ("uid://abd", "uid"),
    ("res://art/knight.png", 'spelt "Knight.png"'), ("../Art/Knight.png", 'spelt "art"'),
    ("res://art/Knigt.png", 'did you mean "Knight.png"?'), ("art/Knight.png", 'holds no "art"'),
    ("", "empty"), ("C:\\art\\Knight.png", "from this file's folder")])
def test_a_path_must_exist_in_its_exact_case(sortie, path, hint):
    sortie.write("project.godot", "")
    sortie.write("art/Knight.png", "")
    sortie.write("art/Knight.png.import", '[remap]\nuid="uid://abc"\n')
    found = sortie.diagnostics("--schema", sortie.write("s.json", UNIT),
                               sortie.write("units/a.json", {"id": 1, "icon": path}))
    assert [(each["code"], hint in each["hint"]) for each in found] == (
        [("missing-file", True)] if hint is not None else [])
