import subprocess

import pytest

from driver import FIXTURES, PROGRAM, ROOT


@pytest.fixture(scope="session")
def hashes():
    """What `sim --hash` prints for every fixture that can be played, by its path in `fixtures`."""
    pinned = [line.split()[1:] for line in (ROOT / "tests/hashes.txt").read_text().splitlines()]
    paths = [words[1] for words in pinned if words[0] == "sim" and words[2:] == ["--hash"]]
    assert len(paths) > 40
    return {path: subprocess.run([PROGRAM, "sim", path, "--hash"], cwd=FIXTURES, check=True,
                                 capture_output=True, text=True).stdout.strip() for path in paths}
