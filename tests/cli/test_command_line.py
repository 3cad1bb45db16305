"""The conventions that every command keeps."""
import os
import pty
import shutil
import subprocess
from pathlib import Path

import pytest

from driver import FIXTURES, PROGRAM
from godot import engine
from help_pages import command_paths, section

CROWD = {"kind": "scene", "ticks": 10_000_000, "agents": [{"id": "a", "count": 100}]}


@pytest.mark.parametrize("path", command_paths(), ids=" ".join)
def test_every_help_ends_with_examples_that_run(sortie, path):
    text = sortie(*path, "--help").stdout
    examples = section(text, "Examples")
    assert examples and text.endswith(examples[-1] + "\n")
    env = {**os.environ, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
    if "record" in path or "explore" in path:
        shutil.copytree(FIXTURES / "game", sortie.folder / "game")
        env["SORTIE_GODOT"] = engine(4)[0]
    result = subprocess.run(["bash", "-exo", "pipefail", "-c", "\n".join(examples)], env=env,
                            cwd=sortie.folder, capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("words, message", [
    ([], "needs a command"),
    (["smi"], 'did you mean "sim"?'),
    (["tiles", "biuld"], 'did you mean "build"?'),
    (["sim"], "needs FILE"),
    (["sim", "a", "b"], "one argument too many"),
    (["sim", "--tikcs", "5", "a"], 'did you mean "--ticks"?'),
    (["sim", "a", "--ticks"], "--ticks: its value is missing"),
    (["sim", "a", "-o", "--hash"], "--output: its value is missing"),
    (["sim", "a", "--ticks", "1", "--ticks", "2"], "given twice"),
    (["sim", "a", "--seed", "-1"], "--seed: expected a whole number from 0"),
    (["sim", "a", "--ticks", "10000001"], "10,000,000"),
    (["sim", "a", "--margin", "nan"], "expected a number"),
    (["sim", "a"], "a: error[io]: cannot read: No such file"),
    (["sim", "."], "Is a directory"),
    (["validate", "a", "--format", "sarfi"], 'did you mean "sarif"?'),
    (["init", "stgae"], 'did you mean "stage"?'),
    (["explain", "unknown-kye"], 'did you mean "unknown-key"?'),
])
def test_a_bad_command_line_is_exit_2_with_the_cause(sortie, words, message):
    result = sortie(*words, code=2)
    assert message in result.stderr and result.stdout == ""


def test_a_leading_zero_is_decimal(sortie):
    assert sortie.rows(sortie.write("s.json", CROWD), "--ticks", "010")[-1]["tick"] == 10


def test_an_output_may_not_name_an_input(sortie):
    before = sortie("init", "gun").stdout
    sortie.write("g.json", before)
    assert "overwrite an input" in sortie("sim", "g.json", "-o", "./g.json", code=2).stderr
    assert "--force" in sortie("init", "scene", "-o", "g.json", code=2).stderr
    assert sortie.read("g.json").decode() == before


def test_a_device_is_written_directly(sortie):
    sortie("sim", sortie.write("s.json", CROWD), "--ticks", 0, "-o", "/dev/null")
    assert Path("/dev/null").is_char_device()


@pytest.mark.parametrize("words", [["sim", "a", "--plot"], ["dodge", "a", "--plot"],
                                   ["diff", "a", "b", "--plot"], ["sweep", "a", "--sheet"]])
def test_a_png_cannot_take_another_formats_name(sortie, words):
    assert "writes a PNG, not a .svg file" in sortie(*words, "p.svg", code=2).stderr


def test_a_closed_pipe_is_quiet(sortie):
    result = subprocess.run(f"'{PROGRAM}' sim {sortie.write('s.json', CROWD)} | head -1",
                            shell=True, cwd=sortie.folder, capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("tick,id,x,y,vx,vy,rotation\n", "")


def test_a_file_past_the_limit_is_refused_by_its_size(sortie):
    with open(sortie.folder / "big.json", "wb") as big:
        big.truncate((256 << 20) + 1)
    assert "big.json: error[limit]" in sortie("sim", "big.json", code=2).stderr


@pytest.mark.parametrize("no_color, colored", [("", True), ("1", False)])
def test_colour_is_for_a_terminal(sortie, no_color, colored):
    ours, theirs = pty.openpty()
    subprocess.run([PROGRAM, "sim"], stderr=theirs,
                   env={**os.environ, "TERM": "xterm", "NO_COLOR": no_color})
    assert (b"\x1b[" in os.read(ours, 1000)) == colored
    assert "\x1b" not in sortie("sim", code=2).stderr


def test_every_code_is_explained_once(sortie):
    codes = [line.split()[0] for line in sortie("explain").stdout.splitlines()]
    assert len(codes) == len(set(codes)) > 30
    for code in codes:
        heading, explanation = sortie("explain", code).stdout.split("\n\n")[:2]
        assert f"[{code}]" in heading and len(explanation) > 60
