"""What a release could do, later ones can. Each folder here is one release's, and is never edited.

A new command, flag or kind of file goes into `tests/next_release`, laid out as `v3` is, which
becomes a folder here when it is released. Its scripts need use only what is new.
"""
import hashlib
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from driver import PORT, PROGRAM, Sortie
from godot import engine
from help_pages import command_paths, help_text, section

HERE = Path(__file__).parent
DIGESTS = {"v1": "9270cec5ffed24bc", "v2": "965e89b69361bd99", "v3": "ed8ac4125905b66f"}
FOLDERS = {**{release: HERE / release for release in DIGESTS},
           **{"next": folder for folder in HERE.parent.glob("next_release")}}
COMMON_FLAGS = {"--depfile", "-q", "--quiet", "--strict", "--allow", "--deny"}


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """For each release, how its script ended, and the words of every command that it ran."""
    runs = {}
    for release, samples in FOLDERS.items():
        folder = tmp_path_factory.mktemp(release)
        shutil.copytree(samples / "game", folder / "game")
        spy = folder / Sortie(folder).write("bin/sortie", (
            f"#!/bin/sh\n(IFS='\t'; printf '%s\\n' \"$*\") >>{shlex.quote(str(folder))}/log\n"
            f'exec {shlex.quote(str(PROGRAM))} "$@"\n'))
        spy.chmod(0o755)
        done = subprocess.run(["bash", samples / "script.sh"], cwd=folder / "game",
                              env={**os.environ, "PATH": f"{spy.parent}:{os.environ['PATH']}",
                                   "SORTIE_GODOT": "" if PORT else engine(4)[0]},
                              capture_output=True, text=True, errors="replace", timeout=600)
        runs[release] = done, [line.split("\t") for line in open(folder / "log").read().split("\n")]
    return runs


def test_no_release_has_been_edited():
    found = {}
    for folder in HERE.glob("v*"):
        files = sorted(path.relative_to(folder).as_posix()
                       for path in folder.rglob("*") if path.is_file())
        listing = repr([(name, (folder / name).read_bytes()) for name in files])
        found[folder.name] = hashlib.sha256(listing.encode()).hexdigest()[:16]
    assert found == DIGESTS


@pytest.mark.parametrize("release", FOLDERS)
def test_an_old_script_still_works(scripts, release):
    done, _ = scripts[release]
    assert done.returncode == 0, done.stderr[:3000]


@pytest.mark.parametrize("release", DIGESTS)
def test_old_files_still_open_and_match_their_goldens(sortie, release):
    result = sortie("test", HERE / release / "game/sortie.suite.json", code=None)
    # A picture may be drawn better, but its golden must still be read and compared.
    failures = re.findall(r"^FAIL (\w+).*\n(.*)", result.stdout, re.M)
    assert result.returncode == bool(failures) and "error[" not in result.stdout, result
    for command, reason in failures:
        assert command == "preview" and re.match("  (first difference|the size)", reason), result


def test_every_command_flag_and_choice_is_in_some_script(scripts):
    lines = [words for _, log in scripts.values() for words in log]
    anywhere = {word for words in lines for word in words}
    unused = []
    for path in command_paths():
        used = {word for words in lines if tuple(words[:len(path)]) == path for word in words}
        text = help_text(path)
        flags = {name for row in section(text, "Flags")
                 for name in re.match(r"(-\w, )?--[\w-]+", row)[0].split(", ")}
        choices = {word for listed in re.findall(r"\[([a-z][^]]* or\s[^]]*)\]", text)
                   for word in re.split(r",\s+|\s+or\s+", listed)}
        missing = (flags - COMMON_FLAGS - used) | ((flags | choices | set(path)) - anywhere)
        unused += [" ".join([*path, word]) for word in sorted(missing)]
    assert not unused, "use these in tests/next_release/script.sh"
