"""Sortie.cs, under Mono."""

import os
import subprocess

import pytest

from driver import BUILD, FIXTURES, ROOT, need

SAMPLES = [*sorted(ROOT.glob("tests/frozen/v*/dotnet")), *ROOT.glob("tests/next_release/dotnet")]
pytestmark = pytest.mark.skipif("SORTIE_SANITIZED" in os.environ,
                                reason="Mono cannot load a sanitized library")


def play(folder, sample, *paths):
    subprocess.run([need("mcs"), "-langversion:7.2", "-warnaserror", f"-out:{folder}/play.exe",
                    ROOT / "engines/dotnet/Sortie.cs", sample / "Play.cs"], check=True)
    done = subprocess.run([need("mono"), folder / "play.exe", *paths], cwd=FIXTURES, text=True,
                          capture_output=True, env={**os.environ, "LD_LIBRARY_PATH": str(BUILD)})
    assert done.returncode == 0, done.stderr[:3000]
    return done.stdout.split()


def test_every_fixture_ends_on_the_hash_that_sim_prints(tmp_path, hashes):
    assert dict(zip(hashes, play(tmp_path, SAMPLES[0], *hashes))) == hashes


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.parent.name)
def test_a_sample_runs(tmp_path, sample):
    assert play(tmp_path, sample) == []
