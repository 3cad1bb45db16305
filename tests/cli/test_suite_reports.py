"""JUnit, GitHub annotations and the report page, with names that try to be markup."""
import html
import json
import re
import shlex
from xml.etree import ElementTree

import pytest

from driver import PORT, file_name
from pages import run_chromium
from small_inputs import coaster, gun, write_suite

ID = '<img src=x onerror="document.title=1">&amp;]]>'
FILE = file_name("scenes/<b>'&\"%0A,$(x) 敵\n::error::.json")

PROBE = """<script>addEventListener("load", () => {
  const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
  document.body.textContent = JSON.stringify({
    title: document.title,
    cases: all("details", e => [e.className, e.querySelector(".label").textContent, e.open]),
    tags: [...new Set(all("body *", e => e.localName))],
    images: all("img", e => [e.getAttribute("src"), e.naturalWidth]),
    cells: all("td", e => e.textContent),
    marks: all("mark", e => e.textContent),
    panels: all("details.failed .panels", e => [...e.children].map(figure => {
      const box = figure.getBoundingClientRect();
      return [figure.firstChild.textContent, box.left, box.top];
    })),
  });
})</script>"""


@pytest.fixture
def game(sortie):
    """A passing case first, then a changed trace, a changed picture and an invalid file."""
    sortie.write("fine.json", coaster())
    sortie.write(FILE, coaster(id=ID))
    sortie.write("gun.json", gun())
    sortie.write("bad.json", coaster())
    write_suite(sortie, {"files": ["fine.json", "scenes/*.json"], "run": "sim"},
                {"files": "gun.json", "run": "preview"}, {"files": "bad.json", "run": "validate"})
    sortie("test", "--update")
    sortie.write(FILE, coaster(90, id=ID))
    sortie.write("gun.json", gun(shotWays=5))
    sortie.write("bad.json", '{"kind": "scene", "agents": [{"id": "a"}],\n "tiks": 3}')
    return sortie


def test_junit_has_a_case_for_each_case(game):
    game("test", "--junit", "out/junit.xml", code=1)
    cases = list(ElementTree.parse(game.folder / "out/junit.xml").iter("testcase"))
    assert [(case.get("name").split()[0], case.find("failure") is not None) for case in cases] == [
        ("sim", False), ("sim", True), ("preview", True), ("validate", True)]
    assert cases[1].get("name").startswith("sim " + FILE.split("\n")[0])
    assert "&amp;]]>" in cases[1].find("failure").get("message")
    assert "to accept: sortie test --update" in cases[1].find("failure").text
    assert game("test", "--junit", "-", code=1).stdout.encode() == game.read("out/junit.xml")


def test_each_failure_is_one_annotation(game):
    *annotations, advice, last = game("test", "--format", "github", code=1).stdout.splitlines()
    assert advice == "to accept all 2: sortie test --update"
    assert last == "1 passed, 3 failed" and len(annotations) == 3
    escaped = ("scenes/b'&%250A%2C$(x) 敵error.json" if PORT == "windows" else
               "scenes/<b>'&\"%250A%2C$(x) 敵%0A%3A%3Aerror%3A%3A.json")
    assert annotations[0].startswith(f"::error file={escaped},line=6,title=")
    assert "%0Ato accept: " in annotations[1]
    assert annotations[2].startswith("::error file=bad.json,line=2,col=2,")


def test_no_name_starts_a_line_of_its_own(game):
    for flags in ([], ["--update"], ["--update", "--format", "github"], ["--list"]):
        lines = game("test", *flags, code=None).stdout.splitlines()
        assert not [line for line in lines if line.strip().startswith("::error::")]


def test_the_accepting_command_survives_a_shell(sortie):
    sortie.write("it's $(a) \"b\".json", coaster())
    write_suite(sortie, {"files": "it*.json", "run": "sim"}, name="my suite.json")
    line = sortie("test", "my suite.json", code=1).stdout.split("to accept: ")[1].splitlines()[0]
    assert shlex.split(line)[2:] == [
        "my suite.json", "--update", "--filter", "sim it's $(a) \"b\".json"]


def test_the_page_works_offline_in_a_browser_and_keeps_names_as_text(game):
    game("test", "--report", "report", code=1)
    page = game.read("report/index.html").decode()
    assert not re.search(r"<script|<link|https?:|@import|url\(", page)
    game.write("report/probe.html", page.replace("</head>", PROBE + "</head>"))
    dumped = run_chromium(game.folder / "report/probe.html", "--window-size=1400,900", "--dump-dom")
    seen = json.loads(html.unescape(re.search(r"<body>(.*)</body>", dumped, re.S)[1]))

    assert seen["title"] == "sortie.suite.json: 1 passed, 3 failed"
    assert seen["cases"] == [
        ["failed", f"sim {FILE}", False], ["failed", "preview gun.json", False],
        ["failed", "validate bad.json", True], ["passed", "sim fine.json", False]]
    assert "b" not in seen["tags"] and ID in seen["cells"]
    assert seen["marks"] == ["60.0000", "90.0000"]
    assert len(seen["images"]) == 6
    assert all(source.startswith("pictures/") and width > 0 for source, width in seen["images"])
    assert len(seen["panels"]) == 2
    for names, lefts, tops in (zip(*panels) for panels in seen["panels"]):
        assert names == ("expected", "actual", "difference")
        assert lefts[0] < lefts[1] < lefts[2] and len(set(tops)) == 1
