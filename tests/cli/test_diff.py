import json
import os
import random
import subprocess

import pytest
from PIL import Image

from driver import PROGRAM

TRACE = """\
tick,id,x,y,rotation
0,a,0.0000,0.0000,180.0000
0,b,10.0000,5.0000,0.0000
1,a,1.0000,0.0000,180.0000
1,b,10.0000,6.0000,90.0000
2,a,2.0000,0.0000,180.0000
2,b,10.0000,7.0000,90.0000
"""


def diff(sortie, actual, *flags, expected=TRACE, code=0):
    return sortie("diff", sortie.write("e.csv", expected), sortie.write("a.csv", actual), *flags,
                  code=code)


def found(sortie, actual, *flags, expected=TRACE):
    return json.loads(diff(sortie, actual, "--json", *flags, expected=expected, code=1).stdout)


def with_cells(change, text=TRACE):
    return "".join(",".join(change(line.split(","))) + "\n" for line in text.splitlines())


LINES = TRACE.splitlines(keepends=True)
SAME_TRACES = {
    "itself": TRACE,
    "crlf and a bom": "\ufeff" + TRACE.replace("\n", "\r\n"),
    "cr": TRACE.replace("\n", "\r"),
    "no last line end": TRACE.rstrip(),
    "semicolons": TRACE.replace(",", ";"),
    "tabs": TRACE.replace(",", "\t"),
    "a sep line": "sep=;\n" + TRACE.replace(",", ";"),
    "padding": TRACE.replace(",", " ,\t"),
    "quotes": with_cells(lambda cells: [f'"{cell}"' for cell in cells]),
    "blank rows": "\n" + TRACE.replace("\n", "\n,,,,\n\n"),
    "an empty column": TRACE.replace("\n", ",\n"),
    "columns reversed": with_cells(reversed),
    "capitals": LINES[0].upper() + "".join(LINES[1:]),
    "rows swapped": "".join(LINES[index] for index in (0, 2, 1, 4, 3, 5, 6)),
    "spelling": TRACE.replace("10.0000", "1e1").replace(",0.0000", ",-0").replace("1,a", "1.0,a"),
    "an extra column": with_cells(lambda cells: cells + ["hp" if cells[0] == "tick" else "3"]),
    "round the circle": TRACE.replace("180.0000", "-180").replace("90.0000", "450"),
}


@pytest.mark.parametrize("name", SAME_TRACES)
def test_form_does_not_matter(sortie, name):
    assert diff(sortie, SAME_TRACES[name]).stdout == "same: 18 values in 6 rows\n"
    changed = SAME_TRACES[name].replace("7.0000", "7.5")
    assert found(sortie, changed)["first"]["distance"] == 0.5


def test_the_report_gives_the_first_then_the_worst_then_the_ids(sortie):
    actual = TRACE.replace("6.0000", "6.25").replace("2,a,2.0000", "2,a,5")
    assert diff(sortie, actual, code=1).stdout.splitlines() == [
        'first difference: tick 1, id "b", column y: expected 6.0000, actual 6.25 (off by 0.25)',
        "               at e.csv:5 and a.csv:5",
        'worst difference: tick 2, id "a", column x: expected 2.0000, actual 5 (off by 3)',
        'ids affected: "b", "a"',
        "different: 2 of 18 values (x 1, y 1), from tick 1 to 2"]


@pytest.mark.parametrize("old, new, flags, code", [
    ("1,a,1.0000", "1,a,1.0001", [], 1),
    ("1,a,1.0000", "1,a,1.01", ["--abs", "0.01"], 0),
    ("1,a,1.0000", "1,a,1.0101", ["--abs", "0.01"], 1),
    ("0,b,10.0000", "0,b,9", ["--rel", "0.1"], 0),
    ("0,b,10.0000", "0,b,8.99", ["--rel", "0.1"], 1),
    ("0,b,10.0000", "0,b,9", ["--rel", "0.1", "--abs", "0.01"], 0),
    ("0,b,10.0000", "0,b,9", ["--tol", "X=1"], 0),
    ("0,b,10.0000", "0,b,9", ["--tol", "y=1"], 1),
    ("0,b,10.0000", "0,b,9", ["--abs", "5", "--rel", "0.5", "--tol", "x=0.5"], 1),
    ("0,b,10.0000", "0,b,oops", ["--ignore", "x"], 0),
    ("0,b,10.0000", "0,b,oops", ["--abs", "1e9"], 1),
    ("0,a,0.0000", "0,a,", ["--abs", "1e9"], 1),
    ("0,b,10.0000", "0,b,inf", ["--rel", "1"], 1),
    ("180.0000", "-179.5", ["--abs", "0.5"], 0),
    ("180.0000", "-179.4", ["--abs", "0.5"], 1),
    ("0,b,10.0000", "0,b,370", [], 1),
])
def test_tolerances(sortie, old, new, flags, code):
    diff(sortie, TRACE.replace(old, new), *flags, code=code)


@pytest.mark.parametrize("nan", ["nan", "NaN", "-nan", "-nan(ind)"])
def test_nan_equals_nothing(sortie, nan):
    trace = TRACE.replace("5.0000", nan)
    assert found(sortie, trace, "--abs", "1e9", expected=trace)["different_values"] == 1


def test_missing_and_extra_rows_and_columns_are_differences(sortie):
    short = "".join(LINES[:-1])
    assert found(sortie, short)["first"] == {
        "type": "missing_row", "tick": 2, "id": "b", "expected_line": 7}
    assert found(sortie, TRACE, expected=short)["first"]["type"] == "extra_row"
    assert found(sortie, "".join(LINES[:3] + LINES[5:]))["missing_rows"] == 2
    assert found(sortie, LINES[0])["missing_rows"] == 6
    assert found(sortie, with_cells(lambda cells: cells[:4]))["missing_columns"] == ["rotation"]


def test_a_whole_number_is_one_id_with_or_without_its_point(sortie):
    expected = "tick,id,x\n0,10,1\n0,1.5,2\n0,v1,3\n"
    diff(sortie, expected.replace("0,10,", "0,10.00,"), expected=expected)
    for old, new in (("1.5", "1.50"), ("v1", "v1.0"), (",10,", ",010,")):
        diff(sortie, expected.replace(old, new), expected=expected, code=1)


def test_a_trace_of_one_thing_needs_no_ids(sortie):
    track = "tick,x,y\n0,0,0\n1,1,0\n2,2,0\n"
    diff(sortie, "".join(LINES[:1] + LINES[1::2]), expected=track)
    assert "two rows" in diff(sortie, TRACE, expected=track, code=2).stderr
    assert "no id column" in diff(sortie, track, code=2).stderr


@pytest.mark.parametrize("text, place, cause", [
    ("", "a.csv:", "empty"),
    ("".join(LINES[1:]), "a.csv:1:1", "no header"),
    ("7,a,0,0,0\n" + TRACE, "a.csv:1:1", "may be data"),
    ('"\r\t\r"', "a.csv:1:1", "names no column"),
    (TRACE + LINES[-1], "a.csv:8", 'two rows for "b"'),
    (TRACE + LINES[1], "a.csv:8:1", "ticks fall, from 2 to 0"),
    ((TRACE + LINES[1]).replace("\n", "\r"), "a.csv:8:1", "ticks fall, from 2 to 0"),
    ((TRACE + '3,"c\nd",0,0,0\n' * 2).replace("\n", "\r"), "a.csv:10", "the first is on line 8"),
    (TRACE + TRACE, "a.csv:8:1", "second header"),
    (TRACE + "2.5,c,0,0,0\n", "a.csv:8:1", "whole number"),
    (TRACE + "3,a,1", "a.csv:8:1", "cut short"),
    (TRACE.replace("5.0000", "5,0"), "a.csv:3:17", "decimals with a point"),
    (TRACE.replace("5.0000", '"5,000"'), "a.csv:3", "decimal or thousands"),
    (TRACE.replace("tick,id,x", "time,id;x"), "a.csv:1:8", "separator is in doubt"),
    (TRACE.replace("x,y", "x,X"), "a.csv:1:11", 'two columns are named "X"'),
    (TRACE.replace("1,b", '1,"b'), "a.csv:5:3", "never closed"),
    (TRACE.replace("1,b", '1,b"'), "a.csv:5:3", "middle of a cell"),
    (TRACE.encode("utf-16"), "a.csv:1", "UTF-16"),
    (TRACE.replace("b", "é").encode("latin-1"), "a.csv:3:3", "not UTF-8"),
    (TRACE + "3," + "a" * 2_000_000, "a.csv:8", "limit of 1 MiB"),
], ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "")
def test_what_is_not_a_trace_is_refused(sortie, text, place, cause):
    message = diff(sortie, text, code=2).stderr
    assert message.startswith(place) and cause in message


def test_two_files_without_headers_are_not_taken_for_grids(sortie):
    numbers = "0,1,0,0\n1,1,2,0\n"
    diff(sortie, numbers, expected=numbers, code=2)
    diff(sortie, numbers, "--kind", "level", expected=numbers)


@pytest.mark.parametrize("trace, flags, cause", [
    (LINES[0], [], "no rows"),
    ("tick,id\n0,a\n", [], "no values"),
    ("tick,id,x\n0,a,\n", [], "no values"),
    (TRACE, ["--ignore", "x,y,rotation"], "no values"),
    (TRACE, ["--ignore", "rotaton"], 'did you mean "rotation"'),
    (TRACE, ["--tol", "z=1"], 'no column "z"'),
    (TRACE, ["--tol", "tick=1"], "matched by it"),
    (TRACE, ["--tol", "x"], "COLUMN=DISTANCE"),
    (TRACE, ["--abs", "-1"], "--abs"),
])
def test_a_comparison_of_nothing_is_no_pass(sortie, trace, flags, cause):
    assert cause in diff(sortie, trace, *flags, expected=trace, code=2).stderr


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_long_traces_agree_with_a_comparison_in_python(sortie, end):
    """Long enough for rows, quotes and CRLFs to straddle the pieces in which a file is read."""
    rng = random.Random(1)
    ids = [f"敵{n}" for n in range(30)] + ['"a, ""b"""', '"two\nlines"']
    want = {(tick, id): rng.randrange(1000) for tick in range(600) for id in ids}
    got = {key: x + (rng.random() < 0.01) for key, x in want.items() if rng.random() > 0.01}
    want = {key: x for key, x in want.items() if rng.random() > 0.01}

    def text(rows):
        keys = sorted(rows, key=lambda key: (key[0], rng.random()))
        return f"tick,id,x{end}" + "".join(f"{t},{id},{rows[t, id]}{end}" for t, id in keys)

    actual = text(got)
    result = found(sortie, actual, expected=text(want))
    assert (result["missing_rows"], result["extra_rows"], result["different_values"]) == (
        len(want.keys() - got), len(got.keys() - want),
        sum(want[key] != got[key] for key in want.keys() & got))
    last_line = actual.count("\n") + 1
    assert diff(sortie, actual + "3,a,1\n", expected=actual, code=2).stderr.startswith(
        f"a.csv:{last_line}:1")


def test_one_side_may_be_standard_input(sortie):
    sortie.write("e.csv", TRACE)
    sortie("diff", "e.csv", "-", stdin=TRACE)
    sortie("diff", "-", "-", stdin=TRACE, code=2)


def test_pipes_can_be_compared_and_plotted(sortie):
    sortie.write("e.csv", TRACE)
    done = subprocess.run(
        ["bash", "-c", '"$0" diff <(cat e.csv) <(sed s/7.0000/9/ e.csv) --plot p.png', PROGRAM],
        cwd=sortie.folder, capture_output=True, env=os.environ)
    assert done.returncode == 1 and Image.open(sortie.folder / "p.png").width > 300


def test_the_plot_shows_a_difference_and_spares_its_inputs(sortie):
    diff(sortie, TRACE, "--plot", "same.png")
    diff(sortie, TRACE.replace("7.0000", "70"), "--plot", "apart.png", code=1)
    assert sortie.read("same.png") != sortie.read("apart.png")
    diff(sortie, TRACE, "--plot", "e.csv", code=2)
    assert sortie.read("e.csv") == TRACE.encode()


def test_pictures_are_compared_by_their_pixels(sortie):
    picture = Image.new("RGB", (8, 6), (10, 20, 30))
    picture.save(sortie.folder / "e.png")
    picture.convert("RGBA").save(sortie.folder / "same.png", compress_level=0)
    picture.crop((0, 0, 8, 5)).save(sortie.folder / "short.png")
    picture.putpixel((5, 1), (10, 23, 30))
    picture.putpixel((2, 4), (19, 20, 30))
    picture.save(sortie.folder / "a.png")

    sortie("diff", "e.png", "same.png")
    assert "expected 8x6, actual 8x5" in sortie("diff", "e.png", "short.png", code=1).stdout
    done = sortie("diff", "e.png", "a.png", "--json", "--plot", "p.png", code=1)
    result = json.loads(done.stdout)
    assert result["first"] == {
        "pixel": [5, 1], "expected": "#0a141e", "actual": "#0a171e", "distance": 3}
    assert (result["worst"]["pixel"], result["different_pixels"]) == ([2, 4], 2)
    plot = Image.open(sortie.folder / "p.png")
    assert {(x, y) for x in range(8) for y in range(6)
            if plot.getpixel((x, y)) != plot.getpixel((0, 0))} == {(5, 1), (2, 4)}
    sortie("diff", "e.png", "a.png", "--abs", 9)
    sortie("diff", "e.png", "a.png", "--abs", 8, code=1)
    sortie("diff", "e.png", "a.png", "--abs", 255, code=2)
    sortie("diff", "e.png", "a.png", "--rel", 1, code=2)
    sortie("diff", "e.png", sortie.write("t.csv", TRACE), code=2)
    assert "cut.png" in sortie(
        "diff", "e.png", sortie.write("cut.png", sortie.read("a.png")[:50]), code=2).stderr


def test_levels_are_compared_by_their_cells(sortie):
    def level(name, *places):
        cells = [{"pos": place, "source_id": 0, "atlas_coords": [0, 0]} for place in places]
        return sortie.write(name, {"physical": {"cells": cells}})

    sortie("diff", level("e.json", [0, 0], [1, 0]), level("same.json", [1, 0], [0, 0]))
    result = json.loads(sortie("diff", "e.json", level("a.json", [0, 0], [5, -2]), "--json",
                               code=1).stdout)
    layer = result["layers"][0]
    assert (layer["missing_cells"], layer["extra_cells"], layer["first"][0]["pos"]) == (
        1, 1, [5, -2])
    assert "(5, -2)" in sortie("diff", "e.json", "a.json", code=1).stdout
    assert "no cells" in sortie("diff", level("none.json"), "none.json", code=2).stderr
    sortie("diff", "e.json", "a.json", "--abs", 1, code=2)


def test_a_trace_that_went_through_a_spreadsheet_is_the_same(sortie):
    diff(sortie, "Run seven;;;;\n\n" + TRACE.replace(",", ";").replace(".", ","))


@pytest.mark.parametrize("flags", [[], ["--rel", "0.001"], ["--abs", "1"]])
@pytest.mark.parametrize("wild", ["3.402823e38", "1e17", "-360000000000000000"])
def test_a_rotation_too_large_to_be_an_angle_agrees_with_none(sortie, wild, flags):
    traces = [f"tick,rotation\n0,{angle}\n" for angle in (wild, 45)]
    for actual, expected in (traces, traces[::-1]):
        diff(sortie, actual, *flags, expected=expected, code=1)


def test_whole_turns_buy_no_tolerance(sortie):
    diff(sortie, "tick,rotation\n0,360090\n", "--rel", "0.001", expected="tick,rotation\n0,0\n",
         code=1)


@pytest.mark.parametrize("column", ["x", "rotation"])
@pytest.mark.parametrize("nan", ["-1.#IND00", "1.#QNAN", "1.#QNAN0", "1.#SNAN", "nan", "-nan(ind)",
                                 "NaNQ", ".nan"])
def test_no_spelling_of_nan_agrees_with_itself(sortie, nan, column):
    trace = f"tick,{column}\n0,{nan}\n"
    diff(sortie, trace, expected=trace, code=1)


def test_7_and_7_point_0_are_two_things_where_a_tick_has_both(sortie):
    both = "tick,id,x\n0,7,1\n0,7.0,2\n"
    diff(sortie, "tick,id,x\n0,7.0,2\n0,7,1\n", expected=both)
    diff(sortie, "tick,id,x\n0,7.0,1\n0,7,2\n", expected=both, code=1)
