"""A run's named values and events: writing, comparing and judging them, and keeping them."""
import json
import shutil

import pytest

from driver import ROOT, contents

HEADER = "tick,id,event,name,value\n"
# The shot is born at tick 1, 100 px from the enemy, and flies 10 px a tick. Their radii add up to
# 15, so it hits in its ninth move. The next is born 30 ticks later.
DUEL = {"kind": "stage", "ticks": 50, "allow": ["never-armed"],
        "player": {"x": 100, "y": 200, "guns": [{"gunId": 7}]},
        "guns": [{"gunId": 7, "bulletSpeedDefault": 10, "damage": 2}],
        "enemies": [{"enemyId": 1, "durability": 3, "score": 50}],
        "queue": [{"tick": 0, "type": "spawn", "entryId": "imp", "enemyId": 1, "x": 100, "y": 100}]}
SCENE = {"ticks": 9, "agents": [{"id": "orc", "radius": 4, "values": {"hp": 10}, "state": "calm",
                                 "transitions": [{"to": "cross",
                                                  "when": {"value": "hp", "below": 5}}]}],
         "events": [{"tick": 2, "agent": "orc", "set": {"values": {"hp": 7.5}}},
                    {"tick": 4, "agent": "orc", "set": {"values": {"hp": 1}}},
                    {"tick": 5, "spawn": {"id": "rat"}},
                    {"tick": 7, "agent": "rat", "remove": True}]}
SAVED = ("tick,id,x,y,kind,State,health,tag\n0,a,0,0,enemy,idle,100,007\n"
         "1,a,1,0,enemy,run,99.50,'=1+1\n2,b,0,0,bullet,,,\n")


def events(sortie, content, *flags):
    name = sortie.write("in.csv" if isinstance(content, str) else "in.json", content)
    text = sortie("sim", name, "--events", "-", *flags).stdout
    assert text.startswith(HEADER)
    return text.splitlines()[1:]


def test_a_stage_has_hits_deaths_and_what_is_in_play(sortie):
    assert [row for row in events(sortie, DUEL) if not row.startswith("0,")] == [
        "1,imp,spawn,enemy 1,", "1,imp,value,durability,3", "1,imp,value,radius,12",
        "1,imp,value,score,50", "1,gun 7,value,damage,2", "1,gun 7,value,radius,3",
        "10,imp,hit,gun 7,2", "10,imp,value,durability,1",
        "40,imp,hit,gun 7,2", "40,imp,death,,", "40,imp,removal,,", "40,player,value,score,50"]


def test_a_scene_has_values_states_spawns_and_removals(sortie):
    assert events(sortie, SCENE) == [
        "0,orc,value,radius,4", "0,orc,value,state,calm", "0,orc,value,hp,10",
        "3,orc,value,hp,7.5", "5,orc,value,state,cross", "5,orc,value,hp,1",
        "6,rat,spawn,,", "8,rat,removal,,"]


def test_every_thins_the_values_and_keeps_the_other_events(sortie):
    assert events(sortie, SCENE, "--every", 7, "--values", "hp") == [
        "0,orc,value,hp,10", "6,rat,spawn,,", "7,orc,value,hp,1", "8,rat,removal,,"]


def test_values_are_narrowed_by_name_or_by_id_and_name(sortie):
    rows = events(sortie, DUEL, "--values", "radius", "--ignore-values", "gun *:*")
    assert [row for row in rows if ",value," in row] == [
        "0,player,value,radius,2", "1,imp,value,radius,12"]
    assert 'did you mean "radius"' in sortie(
        "sim", "in.json", "--events", "e.csv", "--values", "radios", code=2).stderr
    assert not (sortie.folder / "e.csv").exists()


def test_events_change_neither_the_trace_nor_the_hash(sortie):
    sortie.write("in.json", DUEL)
    for flags in ([], ["--hash"]):
        assert (sortie("sim", "in.json", *flags, "--events", "e.csv").stdout ==
                sortie("sim", "in.json", *flags).stdout)


def test_a_column_can_be_any_value_and_a_bullet_has_its_guns(sortie):
    trace = sortie("sim", sortie.write("in.json", DUEL), "--columns", "tick,id,durability,damage")
    assert {"9,imp,3,", "10,imp,1,", "9,player/1/1,,2"} <= set(trace.stdout.splitlines())


def test_each_value_of_a_stages_things_can_be_a_column(sortie):
    sortie.write("in.json", {
        "kind": "stage", "ticks": 2, "player": {"grazeRadius": 16}, "enemies": [{"enemyId": 1}],
        "guns": [{"gunId": 1, "bulletTailTicks": 5}],
        "queue": [{"tick": 0, "type": "spawn", "entryId": "a", "enemyId": 1, "x": 9, "y": 9},
                  {"tick": 0, "type": "arm", "entryId": "a", "gunId": 1},
                  {"type": "phase", "entryId": "a", "phaseId": "p", "untilTicks": 9,
                   "loopTicks": 4}]})
    trace = sortie("sim", "in.json", "--columns", "id,graze_radius,loop_ticks,tail")
    assert trace.stdout.splitlines()[-3:] == ["player,16,,", "a,,4,", "a/1/1,,,5"]


def test_a_saved_traces_other_columns_are_values(sortie):
    assert events(sortie, SAVED) == [
        "0,a,value,kind,enemy", "0,a,value,state,idle", "0,a,value,health,100",
        "0,a,value,tag,007", "1,a,value,state,run", "1,a,value,health,99.5",
        "1,a,value,tag,'=1+1", "2,a,removal,,", "2,b,value,kind,bullet"]
    assert sortie("sim", "in.csv", "--columns", "id,state,kind,health").stdout == (
        "id,state,kind,health\na,idle,enemy,100\na,run,enemy,99.5\nb,,bullet,\n")


@pytest.mark.parametrize("rate", [60, 30])
def test_one_path_has_one_speed_whatever_wrote_it(sortie, rate):
    for velocity in ("", ",2,0", ",0,0", f",{2 * rate},0", ",7000,0"):
        sortie.write("t.csv", f"tick,id,x,y{',vx,vy' if velocity else ''}\n" + "".join(
            f"{tick},a,{0.25 + 2 * tick},0{velocity}\n" for tick in range(5)))
        rows = sortie.rows("t.csv", "--columns", "speed", "--tick-rate", rate)
        assert [row["speed"] for row in rows[1:]] == [2 * rate] * 4


def diff(sortie, expected, actual, *flags, code):
    return sortie("diff", sortie.write("a.csv", HEADER + expected),
                  sortie.write("b.csv", HEADER + actual), *flags, code=code).stdout


@pytest.mark.parametrize("actual, words", [
    ("0,P,value,hp,9\n5,P,value,hp,7\n5,P,signal,hurt,1\n", "P hp is 7 at tick 5, and was 8"),
    ("0,P,value,hp,9\n5,P,signal,hurt,1\n", "P hp is 9 at tick 5, and was 8"),
    ("0,P,value,hp,9\n5,P,value,hp,8\n", 'P signal "hurt" with 1 is missing at tick 5'),
    ("0,P,value,hp,9\n5,P,value,hp,8\n5,P,signal,hurt,2\n", '"hurt" has 2 at tick 5, and had 1'),
    ("0,P,value,hp,9\n1,,error,,Oh no\n", 'error "Oh no" is new at tick 1'),
    ("", "P has no hp at tick 0, and it was 9")])
def test_diff_says_what_changed_with_old_beside_new(sortie, actual, words):
    expected = "0,P,value,hp,9\n5,P,value,hp,8\n5,P,signal,hurt,1\n"
    assert words in diff(sortie, expected, actual, code=1).splitlines()[0]


def test_a_value_holds_through_the_tick_of_its_removal_and_no_longer(sortie):
    start, end = "0,P,value,t,1\n", "3,P,removal,,\n"
    diff(sortie, start + "3,P,value,t,1.004\n" + end, start + end, "--abs", 0.005, code=0)
    diff(sortie, start + "3,P,value,t,2\n" + end, start + end, "--abs", 0.005, code=1)
    diff(sortie, start + end + "4,P,value,t,1\n", start + end, "--abs", 0.005, code=1)


def test_diff_takes_tolerances_and_any_order_within_a_tick(sortie):
    expected = '0,P,value,t,1\n0,P,value,aim,"(1, 2)"\n3,P,value,t,1.004\n'
    actual = '0,P,value,aim,"(1.003, 2)"\n0,P,value,t,1\n'
    diff(sortie, expected, actual, code=1)
    diff(sortie, expected, actual, "--abs", 0.005, code=0)
    diff(sortie, expected, actual, "--abs", 0.005, "--tol", "aim=0.001", code=1)
    diff(sortie, expected, actual, "--tol", "t=0.005", "--ignore", "aim", code=0)
    diff(sortie, expected, actual, "--ignore", "ami", code=2)
    assert json.loads(diff(sortie, expected, actual, "--json", code=1))["different"] == 2
    assert "not a file of events" in sortie(
        "diff", "a.csv", sortie.write("t.csv", SAVED), code=2).stderr


@pytest.mark.parametrize("rule, words", [
    ({"agent": "imp", "value": {"name": "durability", "min": 1, "max": 3}}, None),
    ({"agent": "imp", "value": {"name": "durability", "min": 2}},
     'at tick 10, "imp" has "durability" 1: expected at least 2'),
    ({"agent": "imp", "value": {"name": "durability", "equals": 3}, "to": 9}, None),
    ({"agent": "player", "value": {"name": "score", "equals": 50}, "from": 40}, None),
    ({"agent": "player", "value": {"name": "score", "equals": 50}, "from": 39}, "at tick 39"),
    ({"agent": "imp", "value": {"name": "durabilty", "min": 0}}, 'did you mean "durability"'),
    ({"agent": "gun 7", "value": {"name": "damage", "max": 1}}, "expected at most 1"),
    ({"agent": "imp", "emits": "death"}, None),
    ({"agent": "imp", "emits": "death", "to": 39}, '"imp" never emits "death"'),
    ({"agent": "player", "emits": "hit"}, '"player" never emits "hit"'),
    ({"agent": "imp", "value": {"name": "durability", "min": 0}, "from": 45}, "nothing that it"),
    ({"agent": "player/*", "speed": {"max": 599}}, "moves at 600.0000 px/s")])
def test_expect_holds_any_run_to_rules(sortie, rule, words):
    sortie.write("rules.json", {"kind": "scene", "expect": [rule]})
    result = sortie("sim", sortie.write("in.json", DUEL), "--hash", "--expect", "rules.json",
                    code=1 if words else 0)
    assert words in result.stderr if words else result.stderr == ""


def test_a_plot_shows_the_walls_that_the_rules_name(sortie):
    scene = {"ticks": 60, "bounds": {"size": [200, 100]},
             "agents": [{"id": "a", "position": [20, 50], "velocity": [100, 0]}]}
    scenery = {"walls": [[[60, 10], [60, 90]]], "obstacles": [{"center": [150, 20], "radius": 9}]}
    sortie.write("rules.json", {"kind": "scene", **scenery,
                                "expect": [{"agent": "a", "never_crosses_walls": True}]})
    sortie("sim", sortie.write("in.json", {**scene, **scenery}), "--hash", "--plot", "own.png")
    sortie("sim", sortie.write("in.json", scene), "--hash", "--plot", "ruled.png",
           "--expect", "rules.json", code=1)
    sortie("diff", "own.png", "ruled.png")


def test_a_scene_can_expect_values_of_its_own_agents(sortie):
    rule = {"agent": "orc", "value": {"name": "state", "equals": "calm"}}
    sortie("sim", sortie.write("in.json", {**SCENE, "expect": [{**rule, "to": 4}]}))
    assert 'at tick 5, "orc" has "state" "cross": expected "calm"' in sortie(
        "sim", sortie.write("in.json", {**SCENE, "expect": [rule]}), code=1).stderr


@pytest.mark.parametrize("check", [{"emits": "removal"}, {"value": {"name": "hp", "min": 0}}])
def test_a_target_does_not_go_with_a_check_of_events(sortie, check):
    rule = {"agent": "orc", "target": "rat", **check}
    assert sortie.codes(sortie.write("in.json", {**SCENE, "expect": [rule]})) == ["key-combination"]


def test_rules_are_valid_alone_but_cannot_be_played(sortie):
    sortie.write("rules.json", {"kind": "scene", "recording": {"radius": 8},
                                "expect": [{"agent": "P", "emits": "opened"}]})
    sortie("validate", "--strict", "--run", "rules.json")
    assert "--expect" in sortie("sim", "rules.json", code=2).stderr
    sortie("sim", sortie.write("in.json", DUEL), "--expect", "in.json", code=2)


@pytest.fixture
def guarded(sortie):
    sortie.write("duel.json", {**DUEL, "difficulties": ["easy", "very/hard"]})
    sortie.write("sortie.suite.json", {"cases": [{"files": "duel.json", "run": "sim"}]})
    sortie("test", "--update")
    return sortie


def test_a_suite_names_the_value_that_changed_on_each_difficulty(guarded):
    assert sorted(contents(guarded.folder / "golden")) == [
        "FORMAT", "duel.csv", "duel.events.csv", "duel@very_hard.csv", "duel@very_hard.events.csv"]
    guarded.write("duel.json", guarded.read("duel.json").replace(
        b'"damage": 2', b'"damage": 2, "damage@very/hard": 2.5'))
    report = guarded("test", "--report", "report", code=1).stdout
    assert report.startswith("CHANGED duel.json:") and "1 passed, 1 failed" in report
    assert "gun 7 damage is 2.5 at tick 1, and was 2\n" in report
    assert "FAIL sim duel.json --difficulty very/hard" in report
    assert b"2.5" in guarded.read("report/index.html")
    assert guarded("test", "--update").stdout.startswith(
        "updated golden/duel@very_hard.events.csv\n2 passed")


@pytest.mark.parametrize("golden", ["duel.events.csv", "duel@very_hard.csv"])
def test_a_missing_golden_fails_in_format_2_and_is_named_in_format_1(guarded, golden):
    (guarded.folder / "golden" / golden).unlink()
    assert f"there is no golden yet: golden/{golden}" in guarded("test", code=1).stdout
    (guarded.folder / "golden/FORMAT").unlink()
    assert "not yet guarded: " in guarded("test").stderr
    guarded.write("golden/FORMAT", "3\n")
    assert "format" in guarded("test", code=2).stderr


def test_a_case_that_names_a_difficulty_has_only_that_one(guarded):
    guarded.write("sortie.suite.json", {"cases": [
        {"files": "duel.json", "run": "sim", "args": ["--difficulty", "easy"]}]})
    assert guarded("test", "--list").stdout == "sim duel.json\n"


def test_a_partial_update_leaves_a_folder_in_format_1(guarded):
    shutil.rmtree(guarded.folder / "golden")
    guarded("test", "--update", "--filter", "sim duel.json")
    assert not (guarded.folder / "golden/FORMAT").exists()


def test_a_cases_tolerances_can_name_a_value(guarded):
    guarded.write("duel.json", guarded.read("duel.json").replace(b'"score": 50', b'"score": 51'))
    for more, code in (({"tol": {"score": 1}}, 0), ({"ignore": ["score"]}, 0), ({"abs": 0.5}, 1),
                       ({"ignore": ["scor"]}, 1)):
        case = {"files": "duel.json", "run": "sim", **more}
        guarded.write("sortie.suite.json", {"cases": [case]})
        guarded("test", code=code)


@pytest.mark.parametrize("release", ["v1", "v2"])
def test_an_old_suite_moves_to_format_2_and_keeps_its_goldens(sortie, release):
    shutil.copytree(ROOT / "tests/frozen" / release / "game", sortie.folder, dirs_exist_ok=True)
    folder = sortie.folder / "golden"
    before = contents(folder)
    assert "not yet guarded: the events of" in sortie("test", "--filter", "sim *").stderr
    sortie("test", "--update")
    after = contents(folder)
    # A picture may be drawn better than it was.
    assert all(after[name] == old for name, old in before.items() if not name.endswith(".png"))
    assert after["FORMAT"] == b"2\n" and sortie("test").stderr == ""
    next(folder.rglob("*.events.csv")).unlink()
    sortie("test", code=1)
