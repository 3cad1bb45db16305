"""A studio's schema on JSON with comments, YAML and CSV."""
import json

import pytest


def findings(sortie, schema, name, text, *flags):
    found = sortie.diagnostics("--schema", sortie.write("s.json", json.dumps(schema)), *flags,
                               sortie.write(name, text))
    return [(each["line"], each["column"], each["code"]) for each in found]


def test_comments_and_trailing_commas(sortie):
    text = '// é\n{"a": "//x,]", /* "b": 1,\n */ "c": [1/**/, 2, // two\n], "d\\"": 3,} // end'
    value = {"a": "//x,]", "c": [1, 2], 'd"': 3}
    assert findings(sortie, {"const": value}, "a.jsonc", text) == []
    assert findings(sortie, {"const": value}, "a.json", text, "--jsonc") == []
    assert findings(sortie, {}, "a.json", text) == [(1, 1, "syntax")]
    assert findings(sortie, {"properties": {"c": False}}, "a.jsonc", text) == [
        (3, 10, "invalid-value")]


@pytest.mark.parametrize("text, column", [
    ("[,]", 2), ("[1,,]", 4), ('{"a":,}', 6), ("[1] /* x", 5), ("[1/**/2]", 3), ("1,", 2)])
def test_comments_excuse_nothing_else(sortie, text, column):
    assert findings(sortie, {}, "a.jsonc", text) == [(1, column, "syntax")]


@pytest.mark.parametrize("text, value", [
    ("[no, on, y, 12:30, 010, 0o10, 0x1F, 1_000, 1e3, +.5, 2024-01-31, ~, TRUE, '1', inf]",
     ["no", "on", "y", "12:30", 10, 8, 31, "1_000", 1000, 0.5, "2024-01-31", None, True, "1",
      "inf"]),
    ("\ufeff%YAML 1.2\r\n---\r\né: |\r\n  a\r\n  \tb\r\nc:\r\n...\r\n",
     {"é": "a\n\tb\n", "c": None}),
    ("a: >-\n  one\n  two\n1: x\ntrue: y\n", {"a": "one two", "1": "x", "true": "y"}),
    ("- &b {hp: 1, mp: 2}\n- &c {mp: 3, xp: 4}\n- {hp: 5, <<: [*b, *c]}\n- {'<<': *b}",
     [{"hp": 1, "mp": 2}, {"mp": 3, "xp": 4}, {"hp": 5, "mp": 2, "xp": 4},
      {"<<": {"hp": 1, "mp": 2}}]),
    ("[!!str 1, !!float '2', !Vector [1], !own 3, ! 4]", ["1", 2, [1], 3, "4"]),
    ("a:\t1\t# note\n\t\n\t# note\nb: |\n  x\n  \t\n\t\nc: 2\n", {"a": 1, "b": "x\n\t\n", "c": 2}),
    ("a: x\u2028y\u0085z\u2029w\n", {"a": "x\u2028y\u0085z\u2029w"}),
    (r'''["\ud83d\uDE00\/", '\ud83d\uDE00', "\\ud83d\\uDE00"]''',
     ["😀/", r"\ud83d\uDE00", r"\ud83d\uDE00"]),
    ('{\n\t"a":1,\n\t"b":[res://a.png, c?d]\n}', {"a": 1, "b": ["res://a.png", "c?d"]}),
    ("# nothing yet\n", None),
    ("---\na: 1\n---\n", {"a": 1}),
    ("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000\nA: {fileID: 0}\n"
     "--- !u!4 &-7 stripped\nA: {fileID: 0}\n", {"A": {"fileID": 0}}),
    ("[?x, :y, ::z, a ?b, '?c', ? d, {?e: :f}, &g :h,\n # note\n :i]",
     ["?x", ":y", "::z", "a ?b", "?c", {"d": None}, {"?e": ":f"}, ":h", ":i"]),
    ('{"a":?x, "b" :1, "c":2, "d"::y}', {"a": "?x", "b": 1, "c": 2, "d": ":y"}),
    ("?a: :b\n? c\n: |\n  ?d :e\n", {"?a": ":b", "c": "?d :e\n"}),
])
def test_yaml_is_read_as_version_1_2(sortie, text, value):
    assert findings(sortie, {"const": value}, "a.yaml", text) == []
    assert findings(sortie, {"not": {"const": value}}, "a.yaml", text) != []


@pytest.mark.parametrize("text, line, column, words", [
    ("é:\n\tb: 1\n", 2, 1, "tab"),
    ("a: 1\na: 2\n", 2, 1, "twice"),
    ("a: b: c\n", 1, 5, "colon"),
    ("a: 1\nb:2\nc: 3\n", 2, 1, "no colon"),
    ('a: "b\nc: 1\n', 1, 4, "never closed"),
    ("a: [1, 2\nb: 1\n", 1, 4, "never closed"),
    ('a: "C:\\game"\n', 1, 7, "escape"),
    ("a: *b\n", 1, 4, "anchor"),
    ("a: &b [*b]\n", 1, 8, "anchor"),
    ("a: {{name}}\n", 1, 5, "key"),
    ("a: 1\n<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> x\n", 2, 1, "merge conflict"),
    ("é: \x01\n", 1, 4, "control"),
    ("[" * 100_000, 1, 129, "nesting"),
    ("a: &b:c d\n", 1, 4, "anchor"),
], ids=range(14))
def test_broken_yaml_is_explained_at_its_place(sortie, text, line, column, words):
    [found] = sortie.diagnostics("--schema", sortie.write("s.json", {}),
                                 sortie.write("a.yml", text))
    assert (found["line"], found["column"]) == (line, column) and words in found["message"]


@pytest.mark.parametrize("step",
                         ["[*a{0}, *a{0}, *a{0}]", "{{x: *a{0}, <<: *a{0}}}", "[[[*a{0}]]]"])
def test_aliases_that_multiply_are_refused(sortie, step):
    text = "a0: &a0 {x: 1}\n" + "".join(f"a{n + 1}: &a{n + 1} {step.format(n)}\n"
                                        for n in range(60))
    assert [code for *_, code in findings(sortie, {}, "a.yaml", text)] == ["limit"]


def test_a_mistake_under_an_anchor_is_reported_once_in_any_document(sortie):
    schema = {"items": {"properties": {"hp": {"type": "integer"}}}}
    text = "- hp: 1\n---\n- &a {é: 1, hp: x}\n- *a\n- <<: *a\n"
    assert findings(sortie, schema, "a.asset", "---\n" + text) == [(4, 17, "wrong-type")]


def test_infinity_is_a_number_that_bounds_refuse(sortie):
    schema = {"items": [{"minimum": 0}, {"maximum": 9}, {"type": "integer"}, {"minimum": 0}]}
    assert [column for _, column, _ in
            findings(sortie, schema, "a.yaml", "[.inf, .inf, .inf, .nan]")] == [8, 14, 20]


ROW = {"type": "object", "required": ["id", "boss", "tags"], "additionalProperties": False,
       "properties": {"id": {"type": "string"}, "speed": {"$ref": "#/$defs/speed"},
                      "flies": {"type": "boolean"}, "boss": {"type": ["integer", "null"]},
                      "tags": {"type": "array", "items": {"type": "integer"}}, "v1.2": {},
                      "at": {"properties": {"x": {"type": "number"}}},
                      "x-a@b": {"type": "integer"}}}
ROWS = [{"id": "007", "speed": 1.5, "flies": True, "boss": 3, "tags": [1, 2], "at": {"x": 4},
         "v1.2": 5, "x-a@b": 6}, {"id": "a,b", "boss": None, "tags": []}]


@pytest.mark.parametrize("name, text", [
    ("a.csv", 'id,speed,flies,boss,tags,at.x,v1.2,x-a@b\n007,1.5,true,3,1|2,4,5,6\n"a,b",,,,,,,\n'),
    ("a.csv", "\ufeffUnits;;\r\n\r\nID;Speed;flies;boss;tags;at.x;v1.2;x-a@b;\r\n"
              "007;1,5;TRUE;3;1|2;4;5;6;\r\n;;;\r\na,b\r\n"),
    ("a.tsv", 'id\tspeed\tflies\tboss\ttags\tat\tv1.2\tx-a@b\n'
              '007\t1.5\t1\t3.0\t[1, 2]\t"{""x"": 4}"\t5\t6\na,b\t\t\tnull\t[]\n'),
])
def test_csv_cells_are_typed_by_the_schema(sortie, name, text):
    shared = {"$defs": {"speed": {"type": "number"}}}
    assert findings(sortie, {**shared, "items": ROW, "const": ROWS}, name, text) == []
    assert findings(sortie, {**shared, **ROW, "enum": ROWS}, name, text) == []
    assert findings(sortie, {**shared, "items": ROW, "not": {"const": ROWS}}, name, text) != []


def test_a_cell_takes_the_type_that_its_rows_branch_wants(sortie):
    schema = {"oneOf": [{"properties": {"kind": {"const": kind}, "value": {"type": kind}}}
                        for kind in ("integer", "string")]}
    text = "kind,value\ninteger,7\nstring,7\ninteger,seven\n"
    assert findings(sortie, schema, "a.csv", text) == [(4, 9, "wrong-type")]


@pytest.mark.parametrize("header, expected", [
    ("id,hp", []), ("id,hq", [(1, 4, "unknown-key")]), ("di,hp", [(1, 1, "unknown-key")])])
def test_a_mistake_in_a_header_is_reported_once(sortie, header, expected):
    row = {"properties": {"id": {}, "hp": {}}, "required": ["id"], "additionalProperties": False}
    text = header + "\na,1\nb,2\n"
    assert findings(sortie, row, "a.csv", text) == expected
    assert findings(sortie, {"anyOf": [row, {"type": "null"}]}, "a.csv", text) == expected


def test_a_table_wider_than_a_spreadsheet_is_refused(sortie):
    header = ",".join(f"c{n}" for n in range(16_385))
    assert findings(sortie, {}, "a.csv", header + "\n1\n") == [(1, 1, "limit")]


def test_a_file_that_git_lfs_has_not_fetched_is_named_as_such(sortie):
    pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 12\n"
    [found] = sortie.diagnostics("--schema", sortie.write("s.json", {"required": ["id"]}),
                                 sortie.write("a.yaml", pointer))
    assert "Git LFS pointer" in found["message"]
    for name in ("a.tscn", "a.tmx", "a.ldtk", "a.csv"):
        assert "git lfs pull" in sortie("tiles", "info", sortie.write(name, pointer), code=2).stderr
