import os
import subprocess

import pytest

from driver import BUILD


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """An installation, moved after it was made, as an unpacked tarball is."""
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run(["cmake", "--install", BUILD, "--prefix", folder / "before"], check=True,
                   capture_output=True)
    return (folder / "before").rename(folder / "after")


@pytest.fixture
def run(prefix, tmp_path):
    """Runs a program in the test's folder, with the installed sortie on the PATH."""
    def call(*command, code=0, env=None):
        done = subprocess.run(
            list(map(str, command)), cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            text=True, timeout=300,
            env={**os.environ, "PATH": f"{prefix}/bin:{os.environ['PATH']}", **(env or {})})
        assert done.returncode == code, done.stdout[-4000:]
        return done.stdout
    return call
