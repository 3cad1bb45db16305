"""A failed suite starts with its cause."""
import json
import shutil
import subprocess

import pytest

from driver import DATA, FIXTURES, need
from pages import Page

TABLE = "gunId,name,shotWays,shotWaysAngleInterval\n1,fan,{},20\n2,{},{},12\n"


def suite(sortie, *cases):
    sortie.write("sortie.suite.json", {"kind": "suite", "cases": list(cases)})
    sortie("test", "--update")


def case(files, run, *args):
    return {"files": files, "run": run, "args": list(args)}


def stage(x=100):
    rows = [{"tick": 0, "type": "spawn", "entryId": "left", "enemyId": 1, "x": x, "y": 96},
            {"tick": 0, "type": "arm", "entryId": "left", "gunId": 1},
            {"tick": 0, "type": "spawn", "entryId": "right", "enemyId": 1, "x": 300, "y": 96},
            {"tick": 30, "type": "arm", "entryId": "right", "gunId": 2}]
    return ('{"kind": "stage", "ticks": 60, "guns": "guns.csv", "enemies": [{"enemyId": 1}], '
            '"queue": [\n' + ",\n".join(map(json.dumps, rows)) + "]}")


@pytest.fixture
def guarded(sortie):
    sortie.write("guns.csv", TABLE.format(3, "ring", 5))
    sortie.write("s.json", stage())
    suite(sortie, case("s.json", "sim"), case("s.json", "sim", "--summary"),
          case("s.json", "sim", "--hash"), case("s.json", "preview"),
          case("guns.csv", "preview", "--each-gun"))
    return sortie


def causes(sortie):
    return [line for line in sortie("test", code=1).stdout.splitlines()
            if line.startswith(("CHANGED", "   then", "  fails"))]


def test_a_changed_cell_opens_with_its_gun_its_line_and_the_peak(sortie):
    shutil.copytree(DATA / "review", sortie.folder, dirs_exist_ok=True)
    peak = json.loads(sortie("sim", "s.json", "--summary").stdout)["peak"]
    lines = sortie("test", code=1).stdout.splitlines()
    assert lines[0] == 'CHANGED guns.csv:2: gun 3 of "a", from tick 60'
    # Ten shots of 24 bullets, and now of 30.
    assert lines[1] == f"  s.json: peak 114 -> {peak}, fired 240 -> 300"
    first = sortie("test", "--format", "github", code=1).stdout.splitlines()[0]
    assert first.startswith("::error file=guns.csv,line=2,") and "changed: gun 3" in first


def test_every_failure_of_one_cause_is_told_once(guarded):
    guarded.write("guns.csv", TABLE.format(3, "ring", 6))
    assert causes(guarded) == ['CHANGED guns.csv:3: gun 2 "ring" of "right", from tick 31',
                               "  fails sim s.json and 4 more cases"]


def test_two_changed_rows_are_named_in_the_order_that_they_show(guarded):
    guarded.write("guns.csv", TABLE.format(4, "ring", 6))
    assert causes(guarded)[:2] == ['CHANGED guns.csv:2: gun 1 "fan" of "left", from tick 1',
                                   '   then guns.csv:3: gun 2 "ring" of "right", from tick 31']


def test_an_enemy_that_moved_is_blamed_and_not_its_gun(guarded):
    guarded.write("s.json", stage(x=110))
    assert causes(guarded) == ['CHANGED s.json:2: enemy "left" from tick 1',
                               "  fails sim s.json and 2 more cases"]


def test_a_child_gun_is_told_from_its_parent(sortie):
    table = "gunId,bulletLifetime,childGun,bulletSpeedDefault\n1,10,2,2\n2,,,{}\n"
    sortie.write("guns.csv", table.format(1))
    suite(sortie, case("guns.csv", "sim", "--gun", "1", "--ticks", "20"))
    sortie.write("guns.csv", table.format(3))
    assert causes(sortie)[0].startswith("CHANGED guns.csv:3: gun 2 from tick 11")


def test_an_agent_is_named_with_its_path_length(sortie):
    scene = ('{{"kind": "scene", "ticks": 60, "agents": [\n{{"id": "rock"}},\n{{"id": "bee", '
             '"velocity": [{}, 0]}}]}}')
    sortie.write("s.json", scene.format(60))
    suite(sortie, case("s.json", "sim", "--summary"), case("s.json", "sim"))
    old = json.loads(sortie("sim", "s.json", "--summary").stdout)["agents"][1]["path_length"]
    sortie.write("s.json", scene.format(30))
    new = json.loads(sortie("sim", "s.json", "--summary").stdout)["agents"][1]["path_length"]
    lines = sortie("test", code=1).stdout.splitlines()
    assert lines[0] == 'CHANGED s.json:3: agent "bee" from tick 0'
    figures = lines[1].removeprefix("  s.json: path length of bee ").split(" -> ")
    assert list(map(float, figures)) == pytest.approx([old, new], abs=1e-3) and new < old


def test_a_stale_level_names_its_layer_and_draws_the_cells(sortie):
    shutil.copytree(FIXTURES / "cave", sortie.folder, dirs_exist_ok=True)
    sortie.write("sortie.suite.json", {"kind": "suite", "cases": [
        case("cave.tscn", "tiles", "--layout", "terrain")]})
    first = sortie("test", "--report", "r", code=1).stdout.splitlines()[0]
    assert first.startswith('CHANGED cave.tscn:7: layer "Rock" is stale in 2 cells')
    assert sortie.read("r/pictures/cause1.png").startswith(b"\x89PNG")


def test_each_gun_has_a_golden_of_its_own(guarded):
    assert {path.name for path in (guarded.folder / "golden").glob("guns.*")} == {
        "guns.gun1.png", "guns.gun2.png"}
    guarded.write("guns.csv", TABLE.format(3, "ring", 5) + "3,new,1,0\n")
    output = guarded("test", code=1).stdout
    assert "FAIL preview guns.csv --gun 3" in output and output.endswith("6 passed, 1 failed\n")


def test_a_table_that_cannot_be_read_loses_no_golden(guarded):
    guarded.write("guns.csv", "gunId,shotWays\n1,many\n")
    guarded("test", "--update", "--prune", code=1)
    assert (guarded.folder / "golden/guns.gun2.png").exists()


@pytest.mark.parametrize("name", ["<img src=x onerror=alert(1)>", "`` [a](http://a.test) ` | *b*",
                                  "</code> www.a.test @all # &amp; \\"])
def test_names_stay_text_in_html_and_markdown(guarded, name):
    guarded.write("guns.csv", TABLE.format(3, name, 6))
    markdown = guarded("test", "--format", "markdown", "--report", "r", code=1).stdout
    rendered = subprocess.run([need("cmark-gfm"), "--unsafe", "-e", "autolink", "-e", "table"],
                              input=markdown, capture_output=True, text=True, check=True).stdout
    page = Page(rendered)
    assert f'gun 2 "{name}"' in page.text and "guns.csv:3" in page.text
    assert page.tags <= {"h2", "h3", "p", "ul", "li", "code", "strong"}
    assert f'gun 2 "{name}"' in Page(guarded.read("r/index.html").decode()).text


def test_pages_show_names_and_pictures_do_when_asked(sortie):
    named = json.loads((DATA / "guns/names.json").read_text())
    sortie.write("a/s.json", named)
    del named["guns"][0]["name"]
    for event in named["queue"]:
        event.pop("name", None)
    sortie.write("b/s.json", named)
    for mode in ("sheet", "timeline"):
        def drawn(path, *flags):
            sortie("preview", path, "--mode", mode, "-o", "p.png", *flags)
            return sortie.read("p.png")
        assert drawn("a/s.json") == drawn("b/s.json") != drawn("a/s.json", "--names")
    sortie("preview", "a/s.json", "b/s.json", "-o", "gallery")
    text = Page(sortie.read("gallery/index.html").decode()).text
    assert '"spiral"' in text and '"Last word"' in text


@pytest.mark.parametrize("flags, words", [
    ([], 'CHANGED guns.csv:2: gun 1 "fan"'), (["--summary"], "s.json: peak ")])
def test_a_missed_budget_does_not_hide_the_cause(sortie, flags, words):
    sortie.write("guns.csv", TABLE.format(3, "ring", 5))
    sortie.write("s.json", stage())
    peak = json.loads(sortie("sim", "s.json", "--summary").stdout)["peak"]
    sortie.write("s.json", {**json.loads(stage()), "budgets": {"maxBullets": peak}})
    suite(sortie, case("s.json", "sim", *flags), case("s.json", "preview"))
    golden = sortie.folder / "golden" / ("s.summary" if "--summary" in flags else "s.csv")
    before = golden.read_bytes()
    sortie.write("guns.csv", TABLE.format(9, "ring", 5))
    report = sortie("test", code=1).stdout
    assert report.count("CHANGED") == 1 and words in report
    assert "budget" in sortie("test", "--update", code=1).stdout
    assert golden.read_bytes() == before
