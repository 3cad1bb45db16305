"""`validate --schema`, with a studio's own schemas."""
import json
import subprocess

import pytest

from driver import need

DRAFT_4 = {"$schema": "http://json-schema.org/draft-04/schema#"}
DRAFT_7 = {"$schema": "http://json-schema.org/draft-07/schema#"}
DRAFT_2019 = {"$schema": "https://json-schema.org/draft/2019-09/schema"}
DRAFT_2020 = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


def check(sortie, schema, data):
    return sortie.diagnostics("--schema", sortie.write("s.json", schema),
                              sortie.write("data.json", data))


def refusal(sortie, schema, data="1"):
    return sortie("validate", "--schema", sortie.write("s.json", schema),
                  sortie.write("data.json", data), code=2).stderr


@pytest.mark.parametrize("identity", [{}, {"$id": "https://example.com/schemas/s.json"}])
def test_a_ref_reaches_a_file_beside_the_schema(sortie, identity):
    sortie.write("parts/hit points.json", {"definitions": {"hp": {"$ref": "../count.json"}}})
    sortie.write("count.json", {"type": "integer", "minimum": 1})
    schema = {**identity, "items": {"$ref": "parts/hit%20points.json#/definitions/hp"}}
    [found] = check(sortie, schema, [3, 0])
    assert (found["code"], found["pointer"], found["line"]) == ("out-of-range", "/1", 3)


@pytest.mark.parametrize("schema, words", [
    ({"$ref": "https://example.com/s.json"}, "never fetched"),
    ({"$ref": "#/definitions/none"}, "leads nowhere"),
    ({"$ref": "none.json"}, "cannot read"),
    ({"items": {"prefixItems": []}}, "later draft"),
    ({**DRAFT_2019, "prefixItems": [{}]}, "later draft"),
    ({**DRAFT_2020, "$recursiveRef": "#"}, "earlier draft"),
    ({**DRAFT_2020, "items": [{}]}, "prefixItems"),
    ({"$schema": "http://json-schema.org/draft-03/schema#"}, "not a draft that sortie reads"),
    ({"$schema": "https://example.com/meta"}, "not a draft that sortie reads"),
    ({**DRAFT_2020, "$dynamicAnchor": "a", "anyOf": [{"$dynamicRef": "#a"}] * 9}, "loop"),
    ({**DRAFT_2019, "$recursiveAnchor": True, "allOf": [{"$recursiveRef": "#"}] * 9}, "loop"),
    ({"type": "strnig"}, 'did you mean "string"?'),
    ({"minimum": "3"}, "must be a number"),
    ({"pattern": "("}, "pattern is not valid"),
    ({"$ref": "#"}, "loop"),
    ({"anyOf": [{"not": {"$ref": "#"}}]}, "loop"),
])
def test_a_schema_that_cannot_be_honoured_is_refused_at_its_line(sortie, schema, words):
    message = refusal(sortie, schema)
    assert words in message and message.startswith("s.json:")


def test_a_later_keyword_may_still_name_a_property(sortie):
    assert check(sortie, {"properties": {"prefixItems": {"const": {"$anchor": 1}}}}, {}) == []


def test_a_catastrophic_pattern_ends_with_a_message(sortie):
    [found] = check(sortie, {"items": {"pattern": "^(a+)+$"}}, ["a" * 60 + "!"] * 1000)
    assert found["code"] == "limit"


def test_alternatives_that_multiply_at_each_level_end_with_a_message(sortie):
    levels = {f"n{i}": {"anyOf": [{"$ref": f"#/definitions/n{i + 1}"}] * 3} for i in range(28)}
    schema = {"definitions": {**levels, "n28": False}, "$ref": "#/definitions/n0"}
    assert [found["code"] for found in check(sortie, schema, "1")] == ["limit"]


def test_a_long_string_and_a_huge_unique_list_are_answered(sortie):
    assert check(sortie, {"pattern": "^(a|b)*$"}, '"' + "ab" * 100_000 + '"') == []
    items = [{"n": n} for n in range(200_000)]
    [found] = check(sortie, {"uniqueItems": True}, [*items, {"n": 5.0}])
    assert found["pointer"] == "/200000"


def test_only_the_branch_that_was_meant_is_reported(sortie):
    schema = {"oneOf": [
        {"properties": {"shape": {"const": shape}, size: {"type": "number"}},
         "required": ["shape", size], "additionalProperties": False}
        for shape, size in [("circle", "radius"), ("square", "side")]]}
    [found] = check(sortie, schema, {"shape": "square", "side": "3"})
    assert (found["pointer"], found["hint"]) == ("/side", "remove the quotes")
    [found] = check(sortie, schema, {"shape": "square", "sdie": 3})
    assert (found["code"], found["hint"]) == ("unknown-key", 'did you mean "side"?')


def test_draft_4_has_its_own_id_and_exclusive_bounds(sortie):
    schema = {**DRAFT_4, "definitions": {"low": {"id": "#low", "maximum": 3,
                                                 "exclusiveMaximum": True}},
              "items": {"id": "/items", "allOf": [{"$ref": "#/definitions/low"}]}}
    [found] = check(sortie, schema, [2, 3])
    assert (found["pointer"], found["message"]) == ("/1", "this must be below 3, not 3")


@pytest.mark.parametrize("draft, codes", [
    ({}, ["ignored-keyword"]), ({"$schema": "http://json-schema.org/schema#"}, ["ignored-keyword"]),
    (DRAFT_4, ["ignored-keyword"]), (DRAFT_7, ["ignored-keyword"]),
    (DRAFT_2019, ["out-of-range"]), (DRAFT_2020, ["out-of-range"])])
def test_what_stands_beside_a_ref(sortie, draft, codes):
    schema = {**draft, "$defs": {"n": {"type": "integer"}}, "$ref": "#/$defs/n", "title": "hp"}
    assert check(sortie, schema, "0") == []
    assert [found["code"] for found in check(sortie, {**schema, "minimum": 1}, "0")] == codes


@pytest.mark.parametrize("base", ["", "https://example.com/game/", "urn:game:"])
def test_a_sibling_is_found_by_its_id(sortie, base):
    sortie.write("broken.json", '{"$id": ')
    sortie.write("other.schema.yaml", f"$id: {base}meta\ntype: object\n")
    schema = {"$id": base + "army", "properties": {"m": {"$ref": base + "meta"}}}
    assert [found["pointer"] for found in check(sortie, schema, {"m": 1})] == ["/m"]
    for _ in range(2):  # A file that was only looked at is not an input.
        sortie("validate", "--schema", "s.json", "data.json", "-o", "report.json", code=1)
    sortie.write("copy.json", {"$id": base + "meta", "type": "string"})
    assert "could mean" in refusal(sortie, schema)


@pytest.mark.parametrize("given", ["lib", "lib/deep/hp.json", "https://example.com/=lib",
                                   "https://example.com/deep/hp.json=lib/deep/hp.json"])
def test_ref_adds_places_to_look(sortie, given):
    address = "https://example.com/deep/hp.json"
    sortie.write("lib/deep/hp.json", {"minimum": 1, **({} if "=" in given else {"$id": address})})
    assert "never fetched" in refusal(sortie, {"$ref": address}, "0")
    assert sortie.codes("--schema", "s.json", "--ref", given, "data.json") == ["out-of-range"]


def test_each_file_may_name_its_own_schema(sortie):
    sortie.write("schemas/unit.schema.json", {
        "$id": "https://example.com/unit", "properties": {"hp": {"type": "integer"}},
        "additionalProperties": False, "$defs": {"boss": {"required": ["phases"]}}})
    sortie.write("data/a.json", {"$schema": "../schemas/unit.schema.json", "hp": 1})
    sortie.write("data/b.jsonc", '{"$schema": "https://example.com/unit", "hp": "x",}')
    sortie.write("data/c.yaml",
                 "# yaml-language-server: $schema=../schemas/unit.schema.json\nhq: 1\n")
    sortie.write("data/d.json", {"$schema": "../schemas/unit.schema.json#/$defs/boss"})
    sortie.write("data/e.json", {"hp": "x"})
    found = sortie.diagnostics("--own-schema", "--ref", "schemas", "data")
    assert [(each["file"], each["code"]) for each in found] == [
        ("data/e.json", "unchecked-file"), ("data/b.jsonc", "wrong-type"),
        ("data/c.yaml", "unknown-key"), ("data/d.json", "missing-key")]
    assert sortie.codes("--own-schema", "data/e.json") == ["unknown-kind"]
    assert sortie.codes("--own-schema", "--schema", "schemas/unit.schema.json",
                        "data/a.json", "data/e.json") == ["wrong-type"]
    assert "nothing is fetched" in sortie("validate", "--own-schema", "data", code=2).stderr


def test_which_files_of_a_folder_are_checked(sortie):
    sortie.write("no.json", "false")
    sortie.write("yes=.json", "true")
    for name in ["a.json", "b.jsonc", "c.yaml", "d.unit", "sub/e.json", "sub/f.png", "sub/g.yml"]:
        sortie.write("data/" + name, "1")

    def refused(*flags):
        return "".join(each["file"].split("/")[-1][0]
                       for each in sortie.diagnostics(*flags, "--allow", "unchecked-file", "data"))

    assert refused("--schema", "no.json") == "abceg"
    assert refused("--schema", "no.json", "--include", "*.unit") == "abcdeg"
    assert refused("--schema", "sub/*=no.json") == "eg"
    assert refused("--schema", "./data/*.unit=no.json", "--schema", "yes=.json") == "d"
    assert refused("--schema", "no.json", "--schema", "sub/**=yes=.json") == "abc"
    assert refused("--schema", "*.json=yes=.json", "--schema", "a.*=no.json") == "a"
    assert sortie.codes("--schema", "yes=.json", "--schema", "usb/*=no.json", "data") == [
        "no-effect"]


def test_a_suite_finds_the_schema_after_a_glob(sortie):
    sortie.write("game/s.json", {"type": "integer"})
    sortie.write("game/data/a.yaml", "1")
    sortie.write("game/sortie.suite.json", {"kind": "suite", "cases": [
        {"run": "validate", "files": ["data/a.yaml"], "args": ["--schema", "*.yaml=s.json"]}]})
    sortie("test", "game/sortie.suite.json")


def test_formats_are_errors_only_on_request(sortie):
    [found] = check(sortie, {"items": {"format": "date"}}, ["2023-02-29", "2024-02-29"])
    assert found["severity"] == "warning"
    [found] = sortie.diagnostics("--schema", "s.json", "--check-formats", "data.json")
    assert (found["pointer"], found["severity"]) == ("/0", "error")


def test_patterns_match_as_in_javascript(sortie):
    patterns = [r"^\S+$", r"^\s$", r"^.+$", r"^[\S]$", r"^[^\s]$", r"^[^\S\n]$", r"^\u{1F600}$",
                r"^\uD83D\uDE00$", r"^[\uD83D\uDE00-\uD83D\uDE4F]$", r"^\p{Letter}$", r"^\P{L}$",
                r"\p{Script=Hiragana}", r"\p{gc=Decimal_Number}", r"\p{Emoji_Presentation}",
                r"^\v$", r"^[\w\-.]+$", r"^[.a.]$", r"^[[]$", r"^[^]$", r"[]", r"^\\s$", r"\bé",
                r"^(?<a>.)\k<a>$", r"^[\b]$", r"^\P{Assigned}$", r"^[a-z]\.$", r"^[\s\d]+$"]
    texts = ["a", "a\r", "a\n", "aa", "a.", "\u3000", "\u00a0", "\u0085", "\ufeff", "\u2028", "\v",
             "\n", "😀", "é", "あ", "৪", "7", "[", ".", "\\s", "\b", "\u0378", " ", ""]
    script = ("const [ps, ts] = JSON.parse(process.argv[1]); console.log(JSON.stringify("
              "ps.map(p => ts.map(t => new RegExp(p, 'u').test(t)))))")
    matches = json.loads(subprocess.run([need("node"), "-e", script, json.dumps([patterns, texts])],
                                        capture_output=True, check=True).stdout)
    schema = {"items": [{"items": {"pattern": pattern}} for pattern in patterns]}
    refused = {found["pointer"] for found in check(sortie, schema, [texts] * len(patterns))}
    assert refused == {f"/{p}/{t}" for p, row in enumerate(matches)
                       for t, is_match in enumerate(row) if not is_match}
