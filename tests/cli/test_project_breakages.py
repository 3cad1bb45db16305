"""Each mistake in a Godot project gives one finding, and an error exactly when Godot has one."""
import os
import re
import shutil
import subprocess

import pytest

from breakages import GAME, IN_FILES, IN_SETTINGS, make_private
from driver import ROOT, Sortie
from godot import engine


def godot_says(folder, *args, folders=()):
    """What the engine prints, errors and all."""
    env = {"HOME": str(folder.parent), "PATH": os.environ["PATH"], "FOLDERS": " ".join(folders)}
    return subprocess.run([*engine(4), "--path", folder, *args], env=env, stdin=subprocess.DEVNULL,
                          capture_output=True, errors="replace", timeout=300).stderr


def has_error(printed):
    return re.search(r"^(SCRIPT )?ERROR:", printed, re.M) is not None


def check(found, breakage, place, start=""):
    assert [(each["code"], each["file"], each["line"]) for each in found] == (
        [(breakage.code, start + place[0], place[1])] if breakage.code else [])
    assert not found or breakage.hint.format(start) in found[0]["hint"]


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """For each breakage, its folder in one project, its place, our findings and Godot's output."""
    project = tmp_path_factory.mktemp("breakages") / "game"
    names = {name: f"c{number}" for number, name in enumerate(IN_FILES)}
    places = {}
    for number, (name, breakage) in enumerate(IN_FILES.items()):
        breakage.plant(project / names[name])
        places[name] = breakage.place(project / names[name])
        make_private(project / names[name], number)
    settings = (GAME / "project.godot").read_text().replace("res://", "res://c0/")
    (project / "project.godot").write_text(settings)
    found = Sortie(project).diagnostics(".")

    godot_says(project, "--import")
    shutil.copy(ROOT / "tests/support/load_each.gd", project)
    printed = godot_says(project, "-s", "load_each.gd", folders=names.values())
    parts = dict(re.findall(r"^== (\w+)\n(.*?)(?=^== )", printed, re.M | re.S))
    return {name: (folder, places[name],
                   [each for each in found if each["file"].startswith(folder + "/")], parts[folder])
            for name, folder in names.items()}


@pytest.mark.parametrize("name", IN_FILES)
def test_godot_judges_a_mistake_in_a_file(planted, name):
    folder, place, found, printed = planted[name]
    assert any(each["severity"] == "error" for each in found) == has_error(printed), printed


@pytest.mark.parametrize("name", IN_FILES)
def test_a_mistake_in_a_file_gives_one_finding(sortie, name):
    breakage = IN_FILES[name]
    breakage.plant(sortie.folder)
    check(sortie.diagnostics("."), breakage, breakage.place(sortie.folder))


@pytest.mark.parametrize("name", IN_SETTINGS)
def test_a_mistake_in_the_settings(sortie, name):
    breakage, folder = IN_SETTINGS[name], sortie.folder / "game"
    breakage.plant(folder)
    found = sortie.diagnostics("game")
    check(found, breakage, breakage.place(folder), "game/")
    printed = godot_says(folder, "--quit-after", "1")
    assert (found[0]["severity"] == "error") == has_error(printed), printed
