"""A suite and a depfile name files truly, and nothing else is written over or removed."""
import os
import shlex
import subprocess

import pytest

from driver import PROGRAM, need

GUN = {"kind": "gun", "ticks": 3}


def suite(sortie, *cases, name="sortie.suite.json"):
    return sortie.write(name, {"cases": list(cases)})


def test_pruning_stops_at_a_linked_golden_folder(sortie):
    sortie.write("g.json", GUN)
    sortie.write("art/hero.png", "precious")
    os.symlink("art", sortie.folder / "golden")
    suite(sortie, {"files": "g.json", "run": "sim"})
    assert "is a link" in sortie("test", "--update", "--prune", code=1).stdout
    assert sortie.read("art/hero.png") == b"precious"


@pytest.mark.parametrize("victim", ["rec.csv", "h.json", "track.csv"])
def test_a_report_spares_the_files_of_a_case_that_is_left_out(sortie, victim):
    for name in ("g.json", "h.json"):
        sortie.write(name, GUN)
    for name in ("rec.csv", "track.csv"):
        sortie.write(name, "tick,x,y\n0,0,0\n")
    suite(sortie, {"files": "g.json", "run": "validate"},
          {"files": "h.json", "run": "sim", "expected": "rec.csv",
           "args": ["--player-track", "track.csv"]})
    before = sortie.read(victim)
    sortie("test", "--filter", "g.json", "--junit", victim, code=2)
    assert sortie.read(victim) == before


@pytest.mark.parametrize("args", [["x.json"], ["--strict", "x.json"], ["--kind", "gun", "x.json"]])
def test_a_cases_arguments_start_at_the_suite(sortie, args):
    for name in ("x.json", "sub/g.json"):
        sortie.write(name, GUN)
    sortie.write("sub/x.json", {**GUN, "shotWays": "many"})
    name = suite(sortie, {"files": "g.json", "run": "validate", "args": args}, name="sub/s.json")
    assert "sub/x.json:4" in sortie("test", name, code=1).stdout


def test_the_accept_command_accepts_one_case(sortie):
    for name in ("a?.json", "ab.json"):
        sortie.write(name, GUN)
    suite(sortie, {"files": "a*.json", "run": "sim"})
    accept = next(line for line in sortie("test", code=1).stdout.splitlines() if "--update" in line)
    sortie(*shlex.split(accept.split("sortie ", 1)[1]))
    assert sorted(os.listdir(sortie.folder / "golden")) == ["a?.csv", "a?.events.csv"]


RULES = {"make": ("Makefile", "{out}:\n\t{sim}\n-include o.d\n"),
         "ninja": ("build.ninja", "rule sim\n command = {sim}\n depfile = o.d\nbuild {out}: sim\n")}


@pytest.mark.parametrize("tool", RULES)
@pytest.mark.parametrize("name", ["a=b.json", "a%b.json", "a b#c.json", "a(1).json"])
def test_a_build_reruns_just_when_an_oddly_named_input_changes(sortie, tool, name):
    def ran():
        done = subprocess.run([need(tool)], cwd=sortie.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return "sh run.sh" in done.stdout

    sortie.write(name, GUN)
    sortie.write("run.sh", shlex.join(
        [str(PROGRAM), "sim", name, "-o", "o.csv", "--depfile", "o.d"]))
    sortie.write(RULES[tool][0], RULES[tool][1].format(out="o.csv", sim="sh run.sh"))
    assert ran() and not ran()
    later = os.stat(sortie.folder / "o.csv").st_mtime + 5
    os.utime(sortie.folder / name, (later, later))
    assert ran()


def test_make_takes_a_target_with_a_percent_sign_as_a_name(sortie):
    sortie("sim", sortie.write("g.json", GUN), "-o", "o%.csv", "--depfile", "o.d")
    assert sortie.read("o.d").startswith(b"o\\%.csv:")


def test_a_name_that_ninja_cannot_read_is_pointed_out(sortie):
    done = sortie("sim", sortie.write("it's.json", GUN), "-o", "o.csv", "--depfile", "o.d")
    assert "Ninja cannot read" in done.stderr
