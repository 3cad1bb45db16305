"""Every way for `--update` or `--prune` to destroy something."""
import signal
import subprocess
import time

import pytest

from driver import PROGRAM, snapshot
from small_inputs import coaster, write_suite

SIM = {"files": "scenes/*.json", "run": "sim"}
TRACK = "tick,x,y\n0,1,2\n"


@pytest.fixture
def game(sortie):
    for name in "ab":
        sortie.write(f"scenes/{name}.json", coaster())
    write_suite(sortie, SIM)
    sortie("test", "--update")
    return sortie


def follower(track):
    return {"kind": "scene", "ticks": 2,
            "agents": [{"id": "a", "components": [{"type": "track", "file": track}]}]}


def prune_in_vain(game, *flags, code=1):
    """The output of an `--update --prune` that must fail and touch nothing."""
    before = snapshot(game.folder)
    result = game("test", "--update", "--prune", *flags, code=code)
    assert snapshot(game.folder) == before
    return result.stdout + result.stderr


def test_only_failing_goldens_are_written(game):
    game.write("scenes/a.json", coaster(61))
    game.write("scenes/b.json", coaster(60.01))
    write_suite(game, {**SIM, "abs": 0.1})
    before = snapshot(game.folder)
    game("test", code=1)
    assert snapshot(game.folder) == before
    assert game("test", "--update").stdout == "updated golden/scenes/a.csv\n2 passed, 0 failed\n"
    after = snapshot(game.folder)
    assert [name for name in after if after[name] != before[name]] == ["golden/scenes/a.csv"]


def test_prune_removes_orphans_and_nothing_else(game):
    for name in ("old/deep/gone.csv", "gone.png", "README.md", ".gitattributes"):
        game.write(f"golden/{name}", "x")
    game("test", "--prune", code=2)
    assert "removed golden/old/deep/gone.csv" in game("test", "--update", "--prune").stdout
    assert sorted(snapshot(game.folder / "golden")) == [
        ".gitattributes", "FORMAT", "README.md", "scenes/a.csv", "scenes/a.events.csv",
        "scenes/b.csv", "scenes/b.events.csv"]
    assert not (game.folder / "golden/old").exists()


@pytest.mark.parametrize("flags", [["--filter", "a.json"], ["--shard", "1/5"], ["--shard", "2/5"]])
def test_prune_spares_the_goldens_of_cases_that_were_left_out(game, flags):
    before = snapshot(game.folder)
    game.write("golden/gone.csv", "x")
    game("test", "--update", "--prune", *flags)
    assert snapshot(game.folder) == before


def test_a_mistyped_glob_prunes_nothing(game):
    write_suite(game, {**SIM, "files": "scene/*.json"})
    assert "may be a slip" in prune_in_vain(game)


def test_a_broken_case_keeps_its_golden(game):
    game.write("scenes/a.json", "{")
    prune_in_vain(game)


def test_a_missed_expectation_is_not_accepted(game):
    game.write("scenes/a.json", coaster(600, expect=[{"agent": "a", "speed": {"max": 100}}]))
    assert "to accept" not in prune_in_vain(game)


def test_a_recording_is_never_rewritten(game):
    game.write("real.csv", "tick,id,x\n0,a,99\n")
    write_suite(game, SIM, {**SIM, "name": "real", "expected": "real.csv"})
    assert "expected 99" in prune_in_vain(game)


@pytest.mark.parametrize("golden", [".", "..", "scenes", "link-to-scenes", "link-to-here"])
def test_the_golden_folder_may_hold_no_input(game, golden):
    game.write("scenes/table.csv", "precious")
    (game.folder / "link-to-scenes").symlink_to("scenes")
    (game.folder / "link-to-here").symlink_to(".")
    write_suite(game, SIM, golden=golden)
    assert "golden-folder" in prune_in_vain(game, code=2)


def test_the_golden_folder_may_hold_no_recording_or_report(game):
    assert "golden-folder" in prune_in_vain(game, "--report", "golden/report", code=2)
    game.write("golden/real.csv", TRACK)
    write_suite(game, SIM, {**SIM, "name": "real", "expected": "golden/real.csv"})
    assert "golden-folder" in prune_in_vain(game, code=2)


@pytest.mark.parametrize("flags", [[], ["--filter", "b.json"]])
def test_a_file_that_a_case_reads_is_not_pruned(game, flags):
    game.write("golden/track.csv", TRACK)
    game.write("scenes/a.json", follower("../golden/track.csv"))
    assert "reads it as an input" in prune_in_vain(game, *flags)
    game.write("scenes/a.json", "{")
    assert "is broken" in prune_in_vain(game, *flags)


def test_a_file_that_a_case_reads_is_not_updated(game):
    game.write("golden/scenes/b.csv", TRACK)
    game.write("scenes/a.json", follower("../golden/scenes/b.csv"))
    assert "was not updated" in prune_in_vain(game)


def test_another_suites_goldens_are_not_pruned(game):
    game.write("other.json", coaster())
    write_suite(game, {"files": "other.json", "run": "sim"}, name="second.json")
    assert "uses the same golden folder" in prune_in_vain(game, "second.json", "--shard", "9/99")


def test_no_goldens_path_leaves_the_folder(sortie):
    sortie.write("data/a.json", coaster())
    write_suite(sortie, {"files": ["../../data/a.json", str(sortie.folder / "data/*.json")],
                         "run": "sim"}, name="x/y/suite.json")
    before = snapshot(sortie.folder)
    sortie("test", "x/y/suite.json", "--update")
    assert sorted(snapshot(sortie.folder).keys() - before) == ["x/y/golden/FORMAT"] + [
        f"x/y/golden/{folder}/data/a.{extension}"
        for folder in ("_parent/_parent", f"_root{sortie.folder}")
        for extension in ("csv", "events.csv")]


def test_links_are_not_followed_out_of_the_folder(game):
    game.write("elsewhere/a.csv", "precious")
    golden = game.folder / "golden"
    (golden / "away").symlink_to("../elsewhere")
    (golden / "scenes/a.csv").unlink()
    (golden / "scenes/a.csv").symlink_to("../../elsewhere/a.csv")
    assert "through a link" in prune_in_vain(game)
    (golden / "scenes").rename(game.folder / "moved")
    (golden / "scenes").symlink_to("../elsewhere")
    assert "through a link" in prune_in_vain(game)


def crowd(speed):
    return {"kind": "scene", "ticks": 100,
            "agents": [{"id": "a", "count": 30, "velocity": [speed, 0]}]}


@pytest.mark.parametrize("interruption", [signal.SIGKILL, signal.SIGINT])
def test_an_interrupted_update_leaves_every_golden_whole(sortie, interruption):
    write_suite(sortie, SIM)
    names = [f"{number:03}" for number in range(150)]
    old, new = (sortie("sim", sortie.write("s.json", crowd(speed))).stdout.encode()
                for speed in (1, 2))
    for name in names:
        sortie.write(f"scenes/{name}.json", crowd(2))
        sortie.write(f"golden/scenes/{name}.csv", old)
    process = subprocess.Popen([PROGRAM, "test", "--update", "--jobs", "2"], cwd=sortie.folder,
                               stdout=subprocess.DEVNULL)
    while process.poll() is None and sortie.read("golden/scenes/000.csv") == old:
        time.sleep(0.001)
    process.send_signal(interruption)
    assert process.wait() == -interruption
    assert {sortie.read(f"golden/scenes/{name}.csv") for name in names} == {old, new}
    assert sortie("test", "--update").stdout.endswith("150 passed, 0 failed\n")
