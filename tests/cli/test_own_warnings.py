"""What a studio's schema would let through without a word: files, keywords and formats."""
import pytest

UNIT = {"properties": {"id": {"x-id": "unit"}, "hp": {"type": "integer"},
                       "next": {"x-ref": "unit"}}}
DATE = {"format": "date"}


def check(sortie, schema, data, *flags):
    return sortie.diagnostics("--schema", sortie.write("s.json", schema),
                              sortie.write("data.json", data), *flags)


def test_a_folders_data_is_checked_in_every_syntax(sortie):
    bad = {"d/a.json": '{"hp": "x"}', "d/b.jsonc": '{"hp": "x",}', "d/c.yaml": "hp: x",
           "d/d.yml": "hp: x", "d/e.csv": "hp\nx\n", "d/f.tsv": "id\thp\nf\tx\n"}
    for name, text in {**bad, "d/notes.txt": "hp: x", "d/part.yaml": "properties: {hp: {}}\nhp: x",
                       "d/sortie.suite.json": '{"hp": "x"}'}.items():
        sortie.write(name, text)
    schema = sortie.write("s.json", {**UNIT, "allOf": [{"$ref": "d/part.yaml"}]})
    assert sorted(sortie.files_and_codes("d", "--schema", schema)) == [
        (name, "wrong-type") for name in bad]


@pytest.mark.parametrize("flags", [["--schema", "a.json=d/rules.json"], ["--own-schema"]])
def test_data_that_no_schema_took_is_a_warning(sortie, flags):
    sortie.write("d/rules.json", UNIT)
    sortie.write("d/a.json", {"$schema": "rules.json"})
    sortie.write("d/spare.json", {"$schema": "http://json-schema.org/draft-07/schema#"})
    for name in ("b.json", "c.yaml", "e.csv", "art.png", "old.schema.json"):
        sortie.write(f"d/{name}", "{}")
    assert sorted(sortie.files_and_codes("d", *flags)) == [
        (f"d/{name}", "unchecked-file") for name in ("b.json", "c.yaml", "e.csv")]
    sortie("validate", "d", *flags)
    sortie("validate", "d", *flags, "--strict", code=1)
    sortie("validate", "d", *flags, "--strict", "--allow", "unchecked-file")


@pytest.mark.parametrize("key, value, meant", [
    ("minimun", 1, "minimum"), ("max", 1, "maximum"), ("maxLenght", 1, "maxLength"),
    ("min_items", 1, "minItems"), ("requried", ["a"], "required"), ("oneof", [{}], "oneOf"),
    ("additionalproperties", False, "additionalProperties"), ("item", {}, "items"),
    ("ref", "#", "$ref"), ("tpye", "string", "type"), ("fromat", "date", "format"),
    ("x-reff", "unit", "x-ref"), ("x_id", "unit", "x-id"), ("x-flie", True, "x-file")])
def test_a_misspelt_keyword_is_a_warning(sortie, key, value, meant):
    [found] = check(sortie, {"properties": {"hp": {key: value}}}, {})
    assert (found["code"], found["file"], found["hint"]) == (
        "ignored-keyword", "s.json", f'did you mean "{meant}"?')


def test_other_keys_are_not_misspellings(sortie):
    schema = {"note": "hp", "id": "a", "example": 1, "x-type": "a", "x-title": "a", "x-ref": "unit",
              "markdownDescription": "a", "enumNames": [], "nullable": True, "units": "px",
              "default": {"minimun": 1}, "items": {"properties": {"minimun": {}}}}
    assert check(sortie, schema, {}) == []


@pytest.mark.parametrize("kind", ["scene", "gun", "stage", "table", "level", "tileset", "suite"])
def test_our_own_schemas_draw_no_warning(sortie, kind):
    found = check(sortie, sortie("schema", kind).stdout, {})
    assert [each for each in found if each["severity"] == "warning"] == []


def test_each_check_beside_a_ref_is_named_unless_its_target_makes_it(sortie):
    schema = {"definitions": {"text": {"type": "string"}}, "$ref": "#/definitions/text",
              "type": "string", "title": "a", "maxLength": 1, **DATE}
    assert [each["message"].split()[0] for each in check(sortie, schema, '"abc"')] == [
        '"maxLength"', '"format"']


def test_a_schemas_warning_is_shown_once(sortie):
    sortie.write("base.json", {"minimun": 1})
    for name in "ab":
        sortie.write(f"{name}.json", {"$ref": "base.json"})
        sortie.write(f"d/{name}.json", {"$schema": f"../{name}.json"})
    assert sortie.codes("d", "--own-schema") == ["ignored-keyword"]


@pytest.mark.parametrize("schema, value, codes", [
    (DATE, "2024-02-29", []), (DATE, "2023-02-29", ["wrong-format"]),
    ({"format": "colour"}, "x", []), ({"allOf": [DATE, DATE]}, "x", ["wrong-format"]),
    ({"anyOf": [DATE, {"format": "email"}]}, "a@example.com", []),
    ({"anyOf": [DATE, {"const": "never"}]}, "never", []),
    ({"anyOf": [{"const": "never"}, DATE]}, "x", ["wrong-format"]),
    ({"oneOf": [{"type": "null"}, {"type": "string", **DATE}]}, "x", ["wrong-format"]),
    ({"if": DATE, "then": {"minLength": 1}, "else": False}, "x", []),
    ({"not": DATE}, "x", ["invalid-value"]), ({**DATE, "pattern": "^2"}, "x", ["invalid-value"])])
def test_a_broken_format_warns_and_decides_nothing(sortie, schema, value, codes):
    assert [each["code"] for each in check(sortie, {"items": schema}, [value])] == codes


def test_every_broken_format_is_named_and_a_flag_makes_it_an_error(sortie):
    schema = {"items": {"anyOf": [{"type": "null"}, {"additionalProperties": DATE}]}}
    data = [{"a": "x", "b": "y"}, {"a": "2024-01-31", "b": "z"}]
    for flags, severity in (([], "warning"), (["--check-formats"], "error")):
        found = check(sortie, schema, data, *flags)
        assert [(each["pointer"], each["severity"]) for each in found] == [
            (pointer, severity) for pointer in ("/0/a", "/0/b", "/1/b")]


@pytest.mark.parametrize("identity", [{}, {"$id": "https://example.com/units/s.json"}])
@pytest.mark.parametrize("path", ["common/hp.json", "./common/hp.json", "/common/hp.json"])
def test_a_ref_may_start_from_a_folder_given_by_ref(sortie, identity, path):
    sortie.write("lib/common/hp.json", {"definitions": {"hp": {"$ref": "base/count.json"}}})
    sortie.write("lib/base/count.json", {"minimum": 1})
    schema = {**identity, "items": {"$ref": path + "#/definitions/hp"}}
    assert [each["code"] for each in check(sortie, schema, [0], "--ref", "lib")] == ["out-of-range"]
    sortie.write("other/base/count.json", {"minimum": 2})
    assert "could mean" in sortie("validate", "data.json", "--schema", "s.json", "--ref", "lib",
                                  "--ref", "other", code=2).stderr


def suite(sortie, files, schema=UNIT):
    sortie.write("game/u.schema.json", schema)
    return sortie.write("game/sortie.suite.json", {"cases": [
        {"files": files, "run": "validate", "args": ["--strict", "--schema", "u.schema.json"]}]})


@pytest.mark.parametrize("files", ["d", "d/", ".", "d/*", ["d/a.json", "d/b.yaml"]])
def test_a_suite_checks_ids_across_files(sortie, files):
    name = suite(sortie, files)
    sortie.write("game/d/a.json", {"id": "a", "next": "b"})
    sortie.write("game/d/b.yaml", "id: b")
    assert sortie("test", name).stdout == "1 passed, 0 failed\n"
    sortie("test", name, "--junit", "game/d/b.yaml", "--shard", "1/9", code=2)
    assert sortie.read("game/d/b.yaml") == b"id: b"
    sortie.write("game/d/b.yaml", "id: b\n---\nid: a")
    assert "duplicate-id" in sortie("test", name, code=1).stdout


def test_files_that_share_no_ids_stay_a_case_each(sortie):
    for name in "ab":
        sortie.write(f"game/d/{name}.json", {"id": name})
    assert sortie("test", suite(sortie, "d/*", {}), "--list").stdout == (
        "validate d/a.json\nvalidate d/b.json\n")
    assert sortie("test", suite(sortie, "d/*"), "--list", "--filter", "b.json").stdout == (
        "validate d/*\n")
