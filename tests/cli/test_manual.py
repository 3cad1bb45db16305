"""The README and the manual: their commands run, their links lead somewhere, and they are fresh."""
import os
import re
import shutil
import subprocess
import sys

import pytest

from driver import FIXTURES, PROGRAM, ROOT
from godot import engine
from manual import follow, steps

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]


def name(page):
    return str(page.relative_to(ROOT))


def anchors(page):
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", page.read_text(), re.M)}


@pytest.mark.parametrize("page", filter(steps, PAGES), ids=name)
def test_a_page_runs_as_shown(tmp_path, page):
    if page.parent.name != "tutorials":  # Their reader has the program, and nothing else.
        shutil.copytree(FIXTURES, tmp_path / "fixtures")
    env = {**os.environ, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
    if any(re.search("sortie (record|explore)|--in-engine", command)
           for command, _ in steps(page)):
        env["SORTIE_GODOT"] = engine(4)[0]
    faults = follow(page, tmp_path, env)
    assert not faults, faults


@pytest.mark.parametrize("block, fault", [
    ("sh\nfalse\ntrue", "fails"),
    ("console\n$ sortie validate absent.json", "fails"),
    ("console\n$ sortie init gun\n{\n…\n]", "but prints")])
def test_a_page_that_is_wrong_is_found(sortie, block, fault):
    page = sortie.folder / sortie.write("page.md", f"```{block}\n```\n")
    assert fault in follow(page, sortie.folder, {"PATH": f"{PROGRAM.parent}:{os.defpath}"})


def test_every_link_leads_somewhere_and_every_page_and_picture_is_linked():
    linked, broken = set(), []
    for page in PAGES:
        prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose):
            path, _, anchor = link.partition("#")
            target = (page.parent / path).resolve() if path else page
            linked.add(target)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{name(page)}: {link}")
    assert broken == []
    assert {path for path in (ROOT / "docs").rglob("*") if path.is_file()} - linked == set()


def test_the_reference_pages_are_fresh():
    subprocess.run([sys.executable, ROOT / "scripts/reference_pages.py", PROGRAM, "--check"],
                   check=True)


def test_the_tour_does_every_job(tmp_path):
    subprocess.run([ROOT / "scripts/tour", PROGRAM, tmp_path], check=True)
    assert {path.suffix for path in tmp_path.iterdir()} >= {".csv", ".png", ".json"}


def test_the_fixtures_pass_strictly_and_run(sortie):
    sound = [path for path in FIXTURES.iterdir() if path.name != "cave"]  # It has seams to mend.
    assert " 0 errors, 0 warnings" in sortie("validate", *sound, "--strict", "--run").stdout


@pytest.mark.parametrize("starter", sorted((FIXTURES / "starters").glob("*.*")), ids=name)
def test_a_starter_stands_alone(sortie, starter):
    sortie("init", starter.stem, "-o", starter.name)
    assert sortie.read(starter.name) == starter.read_bytes()
    sortie("validate", starter.name, "--strict", "--run")
