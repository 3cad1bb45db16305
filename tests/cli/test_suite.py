"""`sortie test`: what passes, what fails, and every way to pass by accident."""
import json
import shlex

import pytest
from PIL import Image

from driver import ROOT, snapshot
from levels import layer_node, scene
from small_inputs import coaster, gun, level, tileset, write_suite

SIM = {"files": "scenes/*.json", "run": "sim"}


@pytest.fixture
def game(sortie):
    """Two scenes, with goldens that pass."""
    sortie.write("scenes/a.json", coaster())
    sortie.write("scenes/b.json", coaster(120))
    write_suite(sortie, SIM)
    sortie("test", "--update")
    return sortie


def tally(result):
    return result.stdout.splitlines()[-1]


def test_a_golden_is_the_trace_under_the_inputs_path(game):
    assert game("test").stdout == "2 passed, 0 failed\n"
    assert game.read("golden/scenes/a.csv").decode() == game("sim", "scenes/a.json").stdout


def test_a_failure_says_where_and_its_command_accepts_it(game):
    game.write("scenes/a.json", coaster(90))
    game.write("scenes/b.json", coaster(90))
    lines = game("test", code=1).stdout.splitlines()
    assert lines[0] == 'CHANGED scenes/a.json:6: agent "a" from tick 0'
    first = lines.index("FAIL sim scenes/a.json")
    assert lines[first:first + 2] == [
        "FAIL sim scenes/a.json",
        '  first difference: tick 0, id "a", column vx: expected 60.0000, actual 90.0000'
        " (off by 30)"]
    accept = next(line for line in lines if line.startswith("  to accept: "))
    game(*shlex.split(accept)[3:])
    result = game("test", code=1)
    assert "FAIL sim scenes/b.json" in result.stdout
    assert tally(result) == "1 passed, 1 failed"


def test_every_command_can_be_a_case_from_any_folder(sortie):
    sortie.write("g/guns/deep/fan.json", gun())
    sortie.write("g/tileset.json", tileset("standard"))
    sortie.write("g/track.csv", "tick,x,y\n0,10,10\n")
    sortie("tiles", "build", sortie.write("raw.json", level([0, 0])), "--tileset",
           "g/tileset.json", "-o", "g/level.json")
    sortie.write("g/level.tscn", scene(layer_node("physical", {}), layer_node("visual", {})))
    sortie("tiles", "build", "g/level.json", "--tileset", "g/tileset.json", "--into",
           "g/level.tscn")
    guns = {"files": "guns/**/*.json"}
    suite = write_suite(
        sortie, {**guns, "run": "sim", "args": ["--player-track=track.csv"]},
        {**guns, "run": "preview"}, {**guns, "run": "validate"}, {**guns, "run": "dodge"},
        {**guns, "run": "sim", "args": ["--hash"]}, {**guns, "run": "sim", "args": ["--summary"]},
        {"files": "level.json", "run": "tiles",
         "args": ["--tileset", "tileset.json", "--into", "level.tscn"]},
        name="g/s.json")
    assert tally(sortie("test", suite, "--update")) == "7 passed, 0 failed"
    assert sorted(snapshot(sortie.folder / "g/golden")) == ["FORMAT"] + [
        f"guns/deep/fan.{extension}" for extension in (
            "csv", "events.csv", "hash", "hash.events.csv", "png", "summary", "summary.events.csv")]
    sortie.folder /= "g/guns"
    sortie("test", "../s.json")

    sortie.write("deep/fan.json", gun(shotWays=4))
    sortie.write("../level.json", level([0, 1]))
    failures = [line for line in sortie("test", "../s.json", code=1).stdout.splitlines()
                if line.startswith("FAIL")]
    assert [line.split()[1] for line in failures] == ["sim", "preview", "sim", "sim", "tiles"]


@pytest.mark.parametrize("more", [[], ["--into", "level.tscn"]])
def test_a_stale_level_gives_the_command_that_rebuilds_it(sortie, more):
    sortie.write("level.json", level([0, 0]))
    sortie.write("level.tscn", scene(layer_node("physical", {}), layer_node("visual", {})))
    write_suite(sortie, {"files": "level.json", "run": "tiles",
                         "args": ["--layout", "standard", *more]})
    lines = sortie("test", code=1).stdout.splitlines()
    accept = next(line for line in lines if line.startswith("  to accept: "))
    sortie(*shlex.split(accept)[3:])
    assert tally(sortie("test")) == "1 passed, 0 failed"


def test_a_cases_tolerances_apply(game):
    game.write("scenes/a.json", coaster(60.5))
    for fields, code in [({}, 1), ({"abs": 0.5}, 0), ({"abs": 0.4}, 1), ({"rel": 0.01}, 0),
                         ({"abs": 0.1, "tol": {"vx": 0.5}}, 0), ({"ignore": ["x", "vx"]}, 0)]:
        write_suite(game, {**SIM, **fields})
        game("test", code=code)


def test_goldens_pass_with_crlf_or_from_another_encoder(sortie):
    sortie.write("gun.json", gun())
    write_suite(sortie, *({"files": "gun.json", "run": "sim", "args": args}
                          for args in ([], ["--hash"], ["--summary"])),
                {"files": "gun.json", "run": "preview"})
    sortie("test", "--update")
    for name in ("golden/gun.csv", "golden/gun.hash", "golden/gun.summary"):
        sortie.write(name, sortie.read(name).replace(b"\n", b"\r\n"))
    picture = sortie.folder / "golden/gun.png"
    Image.open(picture).convert("RGBA").save(picture)
    before = snapshot(sortie.folder)
    assert sortie("test", "--update").stdout == "4 passed, 0 failed\n"
    assert snapshot(sortie.folder) == before


def test_a_recording_stands_in_for_the_golden(sortie):
    sortie.write("a.json", coaster())
    sortie.write("real.csv", "tick,id,x\n" + "".join(f"{n},a,{n}\n" for n in range(5)))
    write_suite(sortie, {"files": "a.json", "run": "sim", "expected": "real.csv"})
    sortie("test")
    sortie.write("a.json", coaster(61))
    assert "to accept" not in sortie("test", code=1).stdout


def test_a_missing_golden_fails(game):
    (game.folder / "golden/scenes/a.csv").unlink()
    assert "no golden yet: golden/scenes/a.csv" in game("test", code=1).stdout
    assert not (game.folder / "golden/scenes/a.csv").exists()


@pytest.mark.parametrize("flags", [[], ["--update"], ["--filter", "a.json"], ["--shard", "2/7"]])
def test_a_glob_that_matches_nothing_fails(game, flags):
    write_suite(game, {**SIM, "files": ["scenes/*.json", "scenez/*.json"]})
    assert 'no file matches "scenez/*.json"' in game("test", *flags, code=1).stdout


@pytest.mark.parametrize("other", ["scenes/a.json", "scenes/A.json", "scenes/a.scene"])
def test_two_cases_with_one_golden_fail(game, other):
    game.write(other, coaster())
    write_suite(game, {"files": "scenes/b.json", "run": "sim"},
                {"files": "scenes/a.json", "run": "sim"},
                {"files": other, "run": "sim", "args": ["--every", "2"]})
    before = snapshot(game.folder)
    result = game("test", "--update", code=1)
    assert "two cases have the golden" in result.stdout and tally(result) == "1 passed, 2 failed"
    assert snapshot(game.folder) == before


def test_a_name_gives_a_case_its_own_golden(game):
    write_suite(game, SIM, {**SIM, "name": "遅い", "args": ["--every", "2"]})
    assert "updated golden/scenes/a.遅い.csv" in game("test", "--update").stdout
    assert tally(game("test", "--filter", "遅い")) == "2 passed, 0 failed"


@pytest.mark.parametrize("flags", [[], ["--update"], ["--filter", "b.json"], ["--shard", "1/9"]])
def test_a_golden_with_no_case_fails(game, flags):
    (game.folder / "scenes/a.json").unlink()
    assert "FAIL orphan golden/scenes/a.csv" in game("test", *flags, code=1).stdout
    assert (game.folder / "golden/scenes/a.csv").exists()


def test_a_filter_narrows_the_run_and_must_match(game):
    for glob in ("scenes/a.json", "a.json", "**/a.*", "sim scenes/a*"):
        assert game("test", "--filter", glob).stdout == "1 passed, 0 failed\n"
    assert "no case matches" in game("test", "--filter", "c*", code=1).stdout
    game("test", "--filter", "a.json", "--filter", "c*", code=1)


def test_one_broken_case_does_not_stop_the_others(game):
    game.write("scenes/a.json", "{")
    result = game("test", code=1)
    assert "scenes/a.json:1:" in result.stdout and tally(result) == "1 passed, 1 failed"


@pytest.mark.parametrize("golden", [
    "", "tick,id,x,y,vx,vy,rotation\n", "tick,id,y\n" + "".join(f"{n},a,0\n" for n in range(5)),
    "<<<<<<< HEAD\ntick,id,x\n"])
def test_a_gutted_golden_fails_and_update_mends_it(game, golden):
    whole = game.read("golden/scenes/a.csv")
    game.write("golden/scenes/a.csv", golden)
    assert "to accept" in game("test", code=1).stdout
    game("test", "--update")
    assert game.read("golden/scenes/a.csv") == whole


@pytest.mark.parametrize("case", [
    {"run": "sim", "args": ["--help"]},
    {"run": "validate", "args": ["-h"]},
    {"run": "validate", "args": ["-"]},
    {"run": "sim", "args": ["--ticks", "0"]},
    {"run": "sim", "args": ["--columns", "tick,id"]},
    {"run": "sim", "args": ["--columns", "x,y"]},
    {"run": "sim", "args": ["--only", "nobody"]},
    {"run": "sim", "args": ["--hash"], "abs": 1},
    {"run": "sim", "tol": {"z": 1}},
    {"run": "sim", "ignore": ["x", "y", "vx", "vy", "rotation"]},
    {"run": "sim", "expected": "absent.csv"},
    {"run": "preview", "abs": 255},
    {"run": "preview", "args": ["--mode", "gif"]},
    {"run": "tiles", "files": "level.json", "args": ["--check=false"]},
    {"run": "sim", "args": ["-o", "/dev/null"]},
    {"run": "sim", "args": ["-o", "out.csv"]},
    {"run": "sim", "args": ["--plot", "out.png"]},
    {"run": "sim", "args": ["--depfile", "out.d"]},
    {"run": "sim", "args": [">", "out.csv"]},
    {"run": "sim", "args": ["--set", "seed=$(touch out)"]},
    {"run": "preview", "args": ["-o", "out.png"]},
    {"run": "preview", "args": ["other.json"]},
    {"run": "dodge", "args": ["--witness", "out.csv"]},
    {"run": "tiles", "files": "level.json", "args": ["--in-place"]},
    {"run": "tiles", "files": "level.json", "args": ["-o", "out.json"]},
], ids=json.dumps)
def test_a_case_can_neither_check_nothing_nor_write_a_file(sortie, case):
    sortie.write("gun.json", gun())
    sortie.write("other.json", gun())
    sortie.write("level.json", level([0, 0]))
    write_suite(sortie, {"files": "gun.json", **case})
    before = snapshot(sortie.folder)
    result = sortie("test", "--update", stdin=json.dumps(gun()), code=1)
    assert tally(result) == "0 passed, 1 failed"
    assert snapshot(sortie.folder) == before


@pytest.mark.parametrize("count", [1, 2, 3, 7, 64])
def test_the_shards_together_run_each_case_once(sortie, count):
    for number in range(20):
        sortie.write(f"scenes/{number}.json", coaster())
    write_suite(sortie, SIM, {**SIM, "run": "validate"}, {**SIM, "run": "validate"})
    sortie("test", "--update")

    def passed(*flags):
        return [line[5:] for line in sortie("test", "-v", *flags).stdout.splitlines()
                if line.startswith("pass ")]

    shards = [passed("--shard", f"{index + 1}/{count}") for index in range(count)]
    everything = sortie("test", "--list").stdout.splitlines()
    assert len(set(everything)) == 60 and sorted(sum(shards, [])) == sorted(everything)
    assert count == 1 or max(map(len, shards)) < 45
    sortie.write("scenes/00.json", coaster())
    listed = sortie("test", "--list", "--shard", f"1/{count}").stdout.splitlines()
    assert set(listed) >= set(shards[0])


@pytest.mark.parametrize("shard", ["0/2", "3/2", "1", "1/0", "a/b", "1/2/3"])
def test_a_shard_that_does_not_exist_is_refused(game, shard):
    game("test", "--shard", shard, code=2)


def test_the_output_is_the_same_for_any_jobs(game):
    for number in range(12):
        game.write(f"scenes/{number}.json", coaster() if number % 2 else "[")
    assert len({game("test", "--jobs", jobs, code=1).stdout for jobs in (1, 2, 7)}) == 1


@pytest.mark.parametrize("fields, case, codes", [
    ({}, {"abs": 1, "rel": 0.1, "tol": {"x": 1}, "ignore": ["y"], "expected": "e.csv"}, []),
    ({}, {"run": "preview", "abs": 1}, []),
    ({}, {"run": "preview", "expected": "e.csv"}, ["unused-case-field"]),
    ({}, {"run": "validate", "abs": 1}, ["unused-case-field"]),
    ({"golden": "../golden"}, {}, []),
    ({"golden": "."}, {}, ["golden-folder"]),
    ({"golden": "a/../.."}, {}, ["golden-folder"]),
])
def test_validate_checks_a_suites_meaning(sortie, fields, case, codes):
    assert sortie.codes(write_suite(sortie, {**SIM, **case}, **fields)) == codes


def test_an_invalid_suite_does_not_run(game):
    for cases in ([], [{**SIM, "name": "../../x"}], [{**SIM, "run": "rm"}], [{**SIM, "files": []}]):
        assert len(game.diagnostics(write_suite(game, *cases))) == 1
        game("test", "--update", code=2)


def test_the_defaults_are_the_schemas(game):
    schema = json.loads((ROOT / "schemas/suite.schema.json").read_text())
    defaults = {key: field["default"] for key, field in
                schema["definitions"]["case"]["properties"].items() if "default" in field}
    game.write("scenes/a.json", coaster(60.0001))
    implied = game("test", code=1).stdout
    write_suite(game, {**SIM, **defaults}, golden=schema["properties"]["golden"]["default"])
    assert len(defaults) == 5 and game("test", code=1).stdout == implied
