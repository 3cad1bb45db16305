"""Pages and --watch, as far as no browser is needed. tests/page has the rest."""
import contextlib
import re
import signal
import subprocess
import time

import pytest

from driver import FIXTURES, PORT, PROGRAM

GUN = {"kind": "gun", "ticks": 30, "shotWays": 3, "shotWaysAngleInterval": 10}
TABLED = {"kind": "stage", "ticks": 20, "guns": "tables/guns.csv", "enemies": [{"enemyId": 1}],
          "queue": [{"tick": 0, "type": "spawn", "entryId": "e", "enemyId": 1, "x": 99, "y": 99},
                    {"tick": 0, "type": "arm", "entryId": "e", "gunId": 1}]}


def test_a_page_is_one_file_and_the_same_on_any_threads(sortie):
    flock = FIXTURES / "scenes/flock.json"
    sortie("preview", flock, "--ticks", 60, "-o", "a.html", "-j", 1)
    page = sortie("preview", flock, "--ticks", 60, "-o", "-", "--mode", "page", "-j", 3).stdout
    assert page == sortie.read("a.html").decode()
    assert [path.name for path in sortie.folder.iterdir()] == ["a.html"]
    assert not re.search(r"https?:|<link|<img| src=|url\(", page)


def test_a_gallery_links_each_picture_to_its_page(sortie):
    files = [sortie.write("index.json", GUN), sortie.write("a b.json", GUN),
             FIXTURES / "levels/island.tmx"]
    sortie("preview", *files, "-o", "all", "--mode", "page", "--scale", 0.5)
    index = sortie.read("all/index.html").decode()
    assert re.findall(r'<a href="(.*?)"><img src="(.*?)"', index) == [
        ("index-2.html", "index-2.png"), ("a%20b.html", "a%20b.png"), ("island.png", "island.png")]
    assert "<script" not in index
    sortie("preview", "a b.json", "-o", "alone.html")
    assert sortie.read("all/a b.html") == sortie.read("alone.html")


@pytest.mark.parametrize("flags, message", [
    (["-o", "a.html", "--every", 2], "is for a sheet or a GIF"),
    (["-o", "a.html", "--scale", 2], "not for a page"),
    (["-o", "a.html", "--tick", 31], "past the last tick"),
    (["-o", "a.png", "--mode", "page"], "writes a .html file"),
    (["-o", "a.html", "--each-gun"], "need a folder"),
    (["-o", "-", "--watch"], "--watch needs files")])
def test_a_flag_that_a_page_cannot_honour_is_an_error(sortie, flags, message):
    assert message in sortie("preview", sortie.write("g.json", GUN), *flags, code=2).stderr


def test_a_level_alone_has_no_page(sortie):
    result = sortie("preview", FIXTURES / "levels/island.tmx", "-o", "a.html", code=2)
    assert "is not played" in result.stderr


def test_a_run_too_large_is_refused_with_the_ticks_that_fit(sortie):
    # 10,000 agents at ticks 0 to 1,000 leave room for 19,990,000 positions: 999 ticks of 20,010.
    crowd = {"kind": "scene", "ticks": 1_000_000, "agents": [{"id": "a", "count": 10_000}],
             "events": [{"tick": 1000, "spawn": {"id": "b", "count": 10_010}}]}
    sortie.write("crowd.json", crowd)
    # So little work is allowed that the refusal cannot have come from playing.
    result = sortie("preview", "crowd.json", "-o", "a.html", "--max-work", 1, code=2)
    assert "error[limit]" in result.stderr and "--from 0 --to 1999 fits" in result.stderr

    # From tick 1, there are 1,000 more bullets at each.
    sortie.write("g.json", {"kind": "gun", "shotWays": 1000, "shotWaysAngleInterval": 0.3,
                            "shotTimeInterval": 1, "bulletSpeedDefault": 0.01})
    result = sortie("preview", "g.json", "-o", "a.html", "--from", 99, code=2)
    assert "--from 99 --to 100 fits" in result.stderr
    assert "--only" in sortie("preview", "g.json", "-o", "a.html", "--from", 101, code=2).stderr
    assert not (sortie.folder / "a.html").exists()
    sortie("preview", "g.json", "-o", "a.html", "--from", 100, "--to", 100)


def test_each_failed_run_of_a_report_has_a_page(sortie):
    sortie.write("g.json", GUN)
    sortie.write("same.json", GUN)
    sortie.write("sortie.suite.json", {"cases": [
        {"files": ["g.json", "same.json"], "run": "sim"}, {"files": "g.json", "run": "preview"},
        {"files": "g.json", "run": "sim", "args": ["--hash"]}]})
    sortie("test", "--update")
    sortie.write("g.json", {**GUN, "shotWays": 4})
    sortie("test", "--report", "report", code=1)
    links = set(re.findall(r'class="play" href="([^"#]*)(.*?)"',
                           sortie.read("report/index.html").decode()))
    assert sorted(anchor for _, anchor in links) == ["", "", "#tick=1"]
    assert {f"runs/{path.name}" for path in (sortie.folder / "report/runs").iterdir()} == {
        file for file, _ in links}


@contextlib.contextmanager
def watching(sortie, *words):
    """Gives a function that waits until the watch prints something, after what it last found."""
    log = sortie.folder / "log"
    seen = 0

    def wait_for(text):
        nonlocal seen
        deadline = time.monotonic() + 60
        while (found := log.read_text().find(text, seen)) < 0:
            assert time.monotonic() < deadline and process.poll() is None, log.read_text()
            time.sleep(0.02)
        seen = found + len(text)

    with open(log, "w") as errors:
        process = subprocess.Popen([PROGRAM, "preview", *words, "--watch"], cwd=sortie.folder,
                                   stderr=errors)
    try:
        yield wait_for
    finally:
        process.send_signal(signal.SIGKILL if PORT == "windows" else signal.SIGINT)
        process.wait(60)


def test_a_watch_follows_every_file_that_it_read_or_missed(sortie):
    def save_table(ways):
        sortie.write("draft", f"gunId,shotWays,shotWaysAngleInterval\n1,{ways},9\n")
        (sortie.folder / "tables").mkdir(exist_ok=True)
        (sortie.folder / "draft").replace(sortie.folder / "tables/guns.csv")

    def wait_for_picture():
        sortie("preview", "s.json", "-o", "once.png")
        while True:
            wait_for("drew live.png")
            if sortie.read("live.png") == sortie.read("once.png"):
                return

    with watching(sortie, sortie.write("s.json", TABLED), "-o", "live.png") as wait_for:
        wait_for("error[missing-file]")
        for ways in (2, 3, 4):
            save_table(ways)
            wait_for_picture()
        save_table(-1)
        wait_for("guns.csv:2")
        (sortie.folder / "s.json").unlink()
        wait_for("cannot read")
        save_table(5)
        sortie.write("s.json", TABLED)
        wait_for_picture()


def test_a_watch_leaves_only_its_pages(sortie):
    sortie.write("bad.json", "{")
    with watching(sortie, sortie.write("g.json", GUN), "bad.json", "-o", "all", "--mode",
                  "page") as wait_for:
        wait_for("drew all")
        sortie.write("bad.json", GUN)
        wait_for("drew all")
        assert b'data-watch="index.html.watch.js"' in sortie.read("all/g.html")
        assert sortie.read("all/index.html.watch.js").startswith(b"sortieWatch(")
    if PORT != "windows":
        assert sorted(path.name for path in (sortie.folder / "all").iterdir()) == [
            "bad.html", "bad.png", "g.html", "g.png", "index.html"]
