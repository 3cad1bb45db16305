"""`validate --schema`, with a studio's own schemas."""
import pytest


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
    ({"$schema": "https://json-schema.org/draft/2020-12/schema"}, "later draft"),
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
