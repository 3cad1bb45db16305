"""The C library, as a program that is compiled against it finds it."""

import os
import re
import subprocess

import pytest

from driver import BUILD, FIXTURES, ROOT, need

HEADER = ROOT / "lib/include/sortie/sortie.h"
LIBRARY = BUILD / "libsortie.so"
# Each release's sample has the header of its day beside it. The first also plays any file.
SAMPLES = [*sorted(ROOT.glob("tests/frozen/v*/c")), *ROOT.glob("tests/next_release/c")]
LANGUAGES = {"c99": ["cc", "-std=c99"], "c++": ["c++", "-xc++", "-std=c++11"]}


def run(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout


def build(folder, sample, include, language="c99"):
    compiler, *flags = LANGUAGES[language]
    run(need(compiler), *flags, *os.environ.get("CXXFLAGS", "").split(), "-Wall", "-Wextra",
        "-pedantic", "-Werror", f"-I{include}", sample / "play.c", "-o", folder / "play",
        f"-L{BUILD}", "-lsortie", f"-Wl,-rpath,{BUILD}")
    return folder / "play"


def declared(text):
    return set(re.findall(r"SORTIE_API [^;(#]*?(sortie_\w+)\(", text))


def declarations(header):
    """Each enumerator and prototype, and each struct up to each of its fields."""
    text = re.sub(r"/\*.*?\*/|^#.*?$", "", header.read_text(), flags=re.S | re.M)
    text = re.sub(r"\s*([*(),;{}])\s*", r"\1", " ".join(text.split()))
    found = set(re.findall(r"SORTIE_\w+ = \d+|SORTIE_API [^;]*|typedef [^;{]*;", text))
    for struct in re.findall(r"struct \w+\{[^}]*", text):
        found |= {struct[:end.end()] for end in re.finditer(";", struct)}
    return found


def test_every_fixture_ends_on_the_hash_that_sim_prints(tmp_path, hashes):
    play = build(tmp_path, SAMPLES[0], HEADER.parents[1])
    assert dict(zip(hashes, run(play, *hashes, cwd=FIXTURES).split())) == hashes


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.parent.name)
def test_a_sample_runs_with_its_own_header_and_with_todays(tmp_path, sample, language):
    for include in (sample, HEADER.parents[1]):
        assert run(build(tmp_path, sample, include, language), cwd=tmp_path) == ""


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.parent.name)
def test_the_header_only_grows(sample):
    promised = declarations(sample / "sortie/sortie.h")
    assert len(promised) > 100 and promised - declarations(HEADER) == set()


def test_the_newest_sample_has_todays_header():
    assert declarations(SAMPLES[-1] / "sortie/sortie.h") == declarations(HEADER)


def test_the_library_exports_the_header_and_nothing_else():
    symbols = run(need("nm"), "-D", "--defined-only", "--format=just-symbols", LIBRARY).split()
    assert set(symbols) == declared(HEADER.read_text())


@pytest.mark.parametrize("users", [[ROOT / "engines/dotnet/Sortie.cs"],
                                   [sample / "play.c" for sample in SAMPLES]],
                         ids=["dotnet", "sample"])
def test_every_function_is_bound_and_in_a_sample(users):
    used = {name for user in users for name in re.findall(r"sortie_\w+", user.read_text())}
    assert declared(HEADER.read_text()) - used == set()


def test_an_error_is_worded_as_the_command_line_words_it(sortie, tmp_path):
    play = build(tmp_path, SAMPLES[0], HEADER.parents[1])
    for name in ("none.json", sortie.write("cut.json", '{"agents": ['),
                 sortie.write("slips.json", {"agents": [{"id": "a", "raduis": 1, "mass": "x"}]}),
                 sortie.write("zero.xml", '<bulletml><action label="top"><wait>3</wait>'
                              '<wait>1/($rank-0.5)</wait></action></bulletml>'),
                 FIXTURES / "levels/terrain.json"):
        done = subprocess.run([play, name], cwd=tmp_path, capture_output=True, text=True)
        expected = sortie("sim", name, "--hash", code=2).stderr
        assert done.stderr.partition("The last error: ")[2] == expected


@pytest.mark.skipif("SORTIE_SANITIZED" in os.environ, reason="a sanitizer keeps every global")
def test_the_library_leaves_out_the_painters_and_their_fonts():
    assert "DejaVu".encode("utf-16-be") in (BUILD / "sortie").read_bytes()
    assert "DejaVu".encode("utf-16-be") not in LIBRARY.read_bytes()
