"""Runs the tests of the page, which drive Chromium from Node."""
import subprocess
from pathlib import Path

from driver import PROGRAM, need, node_environment
from godot import engine


def test_the_page_in_chromium(tmp_path):
    need("chromium")
    done = subprocess.run(
        ["node", Path(__file__).with_name("player.test.js")], cwd=tmp_path, timeout=900,
        env={**node_environment(), "SORTIE_PROGRAM": str(PROGRAM), "SORTIE_GODOT": engine(4)[0]},
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
    assert done.returncode == 0, done.stdout
