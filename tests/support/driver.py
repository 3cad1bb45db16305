"""Runs the built program for the tests."""
import csv
import functools
import io
import json
import os
import re
import resource
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"
DATA = ROOT / "tests/data"
BUILD = Path(os.environ.get("SORTIE_BUILD", ROOT / "build"))
PROGRAM = Path(os.environ.get("SORTIE_PROGRAM", BUILD / "sortie"))
PORT = os.environ.get("SORTIE_PORT")  # Set by scripts/check-ports: windows, linux or arm64.


def file_name(wanted):
    """`wanted`, without the characters that the program's system allows in no name."""
    return re.sub(r'[<>:"|?*\0-\x1f]', "", wanted) if PORT == "windows" else wanted


class Sortie:
    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *args, code=0, stdin=None, env=None):
        """Runs a command and checks its exit code, unless `code` is None."""
        result = subprocess.run(
            [PROGRAM, *map(str, args)], cwd=self.folder, input=stdin or "", capture_output=True,
            encoding="utf-8", timeout=120, env={**os.environ, **(env or {})})
        assert code in (None, result.returncode), (
            f"exit {result.returncode}: {args}\n{result.stdout[-3000:]}{result.stderr[-3000:]}")
        return result

    def capped(self, args, seconds):
        """Runs a command in 1 GB of memory, and with so much of the processor's time."""
        def set_caps():
            # A sanitizer reserves terabytes of addresses, and runs many times slower.
            if not os.environ.get("SORTIE_SANITIZED"):
                resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
                resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

        return subprocess.run([PROGRAM, *map(str, args)], cwd=self.folder, preexec_fn=set_caps,
                              capture_output=True, text=True)

    def write(self, name, content):
        """Writes bytes, text or a JSON value, and returns the name."""
        if not isinstance(content, (str, bytes)):
            content = json.dumps(content, indent=1, ensure_ascii=False)
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def read(self, name):
        return (self.folder / name).read_bytes()

    def rows(self, *args):
        """The trace of `sim`, a dict a row, with every column but id and kind as a number."""
        return [{name: cell if name in ("id", "kind") or cell == "" else float(cell)
                 for name, cell in row.items()}
                for row in csv.DictReader(io.StringIO(self("sim", *args).stdout))]

    def diagnostics(self, *args):
        """What `validate` finds."""
        result = self("validate", "--format", "json", *args, code=None)
        assert result.returncode in (0, 1), result.stderr
        return json.loads(result.stdout)["diagnostics"]

    def codes(self, *args):
        return [found["code"] for found in self.diagnostics(*args)]

    def files_and_codes(self, *args):
        return [(found["file"], found["code"]) for found in self.diagnostics(*args)]


def contents(folder):
    """The bytes of every file below a folder, by its path from there."""
    return {path.relative_to(folder).as_posix(): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


def snapshot(folder):
    """The same, each with the time that it was written."""
    return {name: (data, (folder / name).stat().st_mtime_ns)
            for name, data in contents(folder).items()}


def need(program):
    """The path of an outside program; the test is skipped without it."""
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


@functools.cache
def node_environment():
    """An environment in which `node` finds the packages of scripts/peers/package.json."""
    need("node")
    modules = subprocess.run([ROOT / "scripts/install-npm-peers", BUILD], check=True,
                             stdout=subprocess.PIPE, text=True).stdout.strip()
    return {**os.environ, "NODE_PATH": modules}
