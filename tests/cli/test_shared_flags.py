"""A flag that one command takes works on every command where it makes sense."""
import csv
import io
import json
import re

import pytest

from help_pages import command_paths, help_text, section

PLAYERS = {"sim", "preview", "sweep", "dodge", "playtest"}
READ_NOTHING = {"schema", "init", "explain", "man", "completions"}
# The commands whose only result is a file in a format of its own.
NO_JSON = READ_NOTHING - {"explain"} | {"preview", "tiles render", "tiles learn"}
BULLETS = ["bulletml", "gun", "stage", "table"]
KINDS = {"sim": BULLETS + ["scene"], "sweep": BULLETS + ["scene"], "dodge": BULLETS,
         "playtest": BULLETS, "preview": BULLETS + ["scene", "level"]}

# One bullet every 10 ticks, from step 1 on: 3 in the first verse, and 6 in the second.
STAGE = {"kind": "stage", "ticks": 90, "guns": [{"gunId": 1, "shotTimeInterval": 10}],
         "enemies": [{"enemyId": 1}],
         "queue": [{"tick": 0, "type": "spawn", "entryId": "e", "enemyId": 1, "x": 192, "y": 96},
                   {"tick": 0, "type": "arm", "entryId": "e", "gunId": 1},
                   {"tick": 0, "type": "verse", "verseId": 1},
                   {"tick": 30, "type": "verse", "verseId": 2}]}
# Two ways with no angle between them.
WARNS = {"kind": "gun", "ticks": 20, "shotWays": 2, "shotWaysAngleInterval": 0}


@pytest.fixture(scope="module")
def helps():
    texts = {" ".join(path): help_text(path) for path in command_paths()}
    return {name: text for name, text in texts.items() if not section(text, "Commands")}


def takers(helps, flag):
    return {name for name, text in helps.items()
            if any(flag in re.split(r",? +", row)[:2] for row in section(text, "Flags"))}


def test_each_shared_flag_is_on_every_command_that_has_a_use_for_it(helps):
    for flag in ("--strict", "--allow", "--deny"):
        assert takers(helps, flag) == set(helps) - READ_NOTHING
    for flag in ("--threads", "-j", "--jobs"):
        assert takers(helps, flag) >= PLAYERS | {"validate", "test"}
        assert takers(helps, flag) == takers(helps, "--threads")
    assert takers(helps, "--verse") == PLAYERS
    assert takers(helps, "--exclude") >= {"validate", "test"}
    assert takers(helps, "--track") == {"dodge", "playtest"}
    assert takers(helps, "--json") >= set(helps) - NO_JSON
    assert takers(helps, "--scale") >= {"preview", "sweep", "tiles render", "tiles walls"}


def test_every_scale_may_be_a_fraction(sortie, helps):
    for name in takers(helps, "--scale"):
        assert "--scale" not in sortie(*name.split(), "--scale", "0.5", code=2).stderr


def test_kind_offers_only_what_its_command_takes(sortie, helps):
    for name, kinds in KINDS.items():
        offered = re.search(r"--kind KIND[^[]*\[([^]]*)\]", helps[name])[1]
        assert re.split(r",\s+|\s+or\s+", offered) == sorted(kinds)
    assert "not one of the choices" in sortie("dodge", "a", "--kind", "scene", code=2).stderr


@pytest.mark.parametrize("command", [["sim", "--hash"], ["preview", "-o", "a.png"], ["dodge"],
                                     ["playtest", "--runs", 1], ["sweep", "--seeds", "0..1"]],
                         ids=lambda words: words[0])
def test_a_denied_warning_is_exit_1_after_the_whole_job(sortie, command):
    words = [*command, sortie.write("g.json", WARNS)]
    (code,) = sortie.codes("g.json")
    plain = sortie(*words)
    assert f"warning[{code}]" in plain.stderr
    assert code not in sortie(*words, "--strict", "--allow", code).stderr
    for flags in (["--strict", "-q"], ["--deny", code, "--allow", code]):
        denied = sortie(*words, *flags, code=1)
        assert denied.stderr.count(f"error[{code}]") == 1
        assert denied.stdout.replace(code, "ok") == plain.stdout
    assert "only a warning" in sortie(*words, "--allow", "unknown-key", code=2).stderr


def test_a_strict_sweep_fails_each_variant_that_warns(sortie):
    result = sortie("sweep", sortie.write("g.json", WARNS), "--vary", "shotWaysAngleInterval=9,0",
                    "--strict", "--json", code=1)
    assert [(row["shotWaysAngleInterval"], row["outcome"] == "ok")
            for row in json.loads(result.stdout)["variants"]] == [(9, True), (0, False)]


def test_sim_gives_the_ticks_and_figures_of_one_verse(sortie):
    stage = sortie.write("s.json", STAGE)
    whole = sortie.rows(stage)
    assert sortie.rows(stage, "--verse", 2) == [row for row in whole if row["tick"] > 30]
    assert {row["tick"] for row in sortie.rows(stage, "--verse", 1, "--every", 20)} == {20, 30}
    for verse, ticks, fired in ((1, 30, 3), (2, 60, 6)):
        figures = json.loads(sortie("sim", stage, "--verse", verse, "--json").stdout)
        assert (figures["ticks"], figures["fired"], len(figures["verses"])) == (ticks, fired, 1)
    hashes = {sortie("sim", stage, "--hash", "--verse", 1, "--ticks", n).stdout for n in (40, 90)}
    assert len(hashes) == 1 and hashes != {sortie("sim", stage, "--hash").stdout}
    assert 'no verse "3"' in sortie("sim", stage, "--verse", 3, code=2).stderr


def test_a_sweep_of_one_verse_has_the_same_cells_in_json_as_in_csv(sortie):
    words = ["sweep", sortie.write("s.json", STAGE), "--vary", "guns.1.shotTimeInterval=10,30",
             "--verse", 2]
    rows = json.loads(sortie(*words, "--json", "-j", 2).stdout)["variants"]
    assert [(row["ticks"], row["fired"]) for row in rows] == [(60, 6), (60, 2)]
    assert list(csv.DictReader(io.StringIO(sortie(*words).stdout))) == [
        {name: "" if cell is None else str(cell) for name, cell in row.items()} for row in rows]
    assert 'no verse "3"' in sortie(*words[:-1], 3, code=2).stderr


def test_a_suite_takes_json_exclude_and_strict(sortie):
    sortie.write("s.json", STAGE)
    sortie.write("g.json", WARNS)
    sortie.write("sortie.suite.json",
                 {"cases": [{"files": ["g.json", "s.json"], "run": "sim", "args": ["--json"]}]})

    def statuses(*flags, code=0):
        report = json.loads(sortie("test", "--json", *flags, code=code).stdout)
        assert report["passed"] + report["failed"] == len(report["cases"])
        return {case["file"]: case["status"] for case in report["cases"]}

    assert statuses("--update") == {"g.json": "updated", "s.json": "updated"}
    assert statuses("--strict", code=1) == {"g.json": "failed", "s.json": "passed"}
    assert statuses("--strict", "--exclude", "g.*", "--threads", 1) == {"s.json": "passed"}
    assert statuses("--exclude", "*", code=1) == {"sortie.suite.json": "failed"}
    assert json.loads(sortie("test", "--list", "--json").stdout)["cases"] == [
        {"label": "sim g.json --summary"}, {"label": "sim s.json --summary"}]


def test_other_names_of_a_flag(sortie):
    gun = sortie.write("g.json", WARNS)
    assert sortie("validate", gun, "--json").stdout == sortie(
        "validate", gun, "--format", "json").stdout
    assert "two formats" in sortie("validate", gun, "--json", "--format", "sarif", code=2).stderr
    sortie("dodge", gun, "--track", "a.csv")
    sortie("dodge", gun, "--witness", "b.csv")
    assert sortie.read("a.csv") == sortie.read("b.csv")
    (row,) = json.loads(sortie("explain", "unknown-key", "--json").stdout)["codes"]
    assert (row["code"], row["severity"]) == ("unknown-key", "error")
