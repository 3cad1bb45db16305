"""Runs the real Godot, without a window, as a judge."""
import functools
import json
import os
import re
import shutil
import subprocess

import pytest

from driver import ROOT, need

NO_LOCALE = "(Invalid|Unsupported) locale"  # Godot 3 says this of the locale C, and carries on.


@functools.cache
def engine(version):
    """The command that starts Godot 3 or 4; the test is skipped without it."""
    if version == 3:
        return [need("godot3-server")]
    found = subprocess.run([ROOT / "scripts/install-godot4"], capture_output=True, text=True)
    if found.returncode != 0:
        pytest.skip(f"Godot 4 could not be set up: {found.stderr[-500:]}")
    return [found.stdout.strip(), "--headless"]


def run_godot(folder, *args, version=4, env=None, tolerate=None, code=0, draws=False,
              seconds=60):
    """Runs the engine in `folder`, which is also its home, and returns what it printed.

    Godot exits 0 after an error in a script or a resource, so every error that it prints fails the
    test, but for those that match the pattern `tolerate`. A script that stops before its `quit()`
    leaves the engine running, until the time is up.
    """
    ours = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    ours["HOME"] = str(folder)
    ours.update({name: str(value) for name, value in (env or {}).items()})
    command = engine(version)
    if draws:
        command = [need("xvfb-run"), "-a", command[0], "--rendering-driver", "opengl3",
                   "--audio-driver", "Dummy"]
    try:
        done = subprocess.run([*command, *map(str, args)], cwd=folder, env=ours,
                              stdin=subprocess.DEVNULL, capture_output=True, text=True,
                              timeout=seconds)
    except subprocess.TimeoutExpired as late:
        pytest.fail(f"Godot did not quit:\n{(late.stderr or b'').decode()[:3000]}")
    errors = [line for line in re.findall(r"^[A-Z ]*ERROR:.*", done.stderr, re.M)
              if not re.search(f"{NO_LOCALE}|{tolerate or NO_LOCALE}", line)]
    assert done.returncode == code and not errors, f"exit {done.returncode}\n{done.stderr[:3000]}"
    return done.stdout


def run_level_script(folder, name, job, tolerate=None, draws=False):
    """Runs godot_levels/NAME.gd in the project at `folder`, and returns its result."""
    for script in ("common", name):
        shutil.copy(ROOT / f"tests/support/godot_levels/{script}.gd", folder)
    (folder / "job.json").write_text(json.dumps(job))
    run_godot(folder, "--path", ".", "--fixed-fps", 60, "-s", f"res://{name}.gd",
              tolerate=tolerate, draws=draws,
              env={"JOB": folder / "job.json", "OUT": folder / "out.json"})
    return json.loads((folder / "out.json").read_text())
