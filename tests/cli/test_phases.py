"""Phases, waves and difficulties."""
import json

import pytest

from driver import FIXTURES

BOSS = {"tick": 0, "type": "spawn", "entryId": "boss", "enemyId": 1, "x": 192, "y": 100}
GUNS = [{"gunId": 1, "shotTimeInterval": 10, "shotAngle": 60, "bulletSpeedDefault": 0.5},
        # From y = 400 at 300 a tick, a shot of tick t hits in tick t + 1.
        {"gunId": 9, "shotTimeInterval": 10, "bulletSpeedDefault": 300, "damage": 30}]


def phase(name, ticks, **fields):
    return {"type": "phase", "entryId": "boss", "phaseId": name, "untilTicks": ticks, **fields}


def arm(tick, **fields):
    return {"tick": tick, "type": "arm", "entryId": "boss", "gunId": 1, **fields}


def stage(sortie, *queue, guns=GUNS, enemy=None, **fields):
    return sortie.write("s.json", {
        "kind": "stage", "ticks": 200, "allow": ["suspect-units"], "guns": guns,
        "enemies": [{"enemyId": 1, "durability": 100, **(enemy or {})}],
        "player": {"guns": [{"gunId": 9}]}, "queue": list(queue), **fields})


def lives(sortie, *args):
    """The first and last tick of each id."""
    spans = {}
    for row in sortie.rows(*args):
        spans[row["id"]] = spans.get(row["id"], (row["tick"],))[0], row["tick"]
    return {name: span for name, span in spans.items() if not name.startswith("player")}


def starts(sortie, *args):
    summary = json.loads(sortie("sim", *args, "--summary").stdout)
    return {verse["id"]: verse["tick"] for verse in summary["verses"]}


def test_phases_end_on_their_mark_or_their_time_and_none_is_skipped(sortie):
    name = stage(sortie, BOSS, phase("a", 50, tick=0, untilDurability=90),
                 phase("b", 50, untilDurability=85), phase("c", 50, untilDurability=30),
                 phase("d", 40), arm(0, phaseId="d"))
    # Hits land at 2, 12, 22 and so on: 100 to 90, to 85, to 55 and 30, and then to 0.
    assert starts(sortie, name) == {"a": 0, "b": 2, "c": 12, "d": 32}
    assert lives(sortie, name)["boss"] == (1, 41)
    assert starts(sortie, name, "--hold-fire") == {"a": 0, "b": 50, "c": 100, "d": 150}


@pytest.mark.parametrize("clears, last", [(True, 34), (False, 200)])
def test_a_phases_guns_go_with_it(sortie, clears, last):
    name = stage(sortie, BOSS, phase("a", 25, tick=10, clearBullets=clears), phase("b", 99),
                 arm(3, phaseId="a"))
    assert lives(sortie, name, "--hold-fire") == {
        "boss": (1, 200), "boss/1/1": (14, last), "boss/1/2": (24, last), "boss/1/3": (34, last)}


def test_an_event_of_a_phase_that_has_ended_is_dropped(sortie):
    minion = {**BOSS, "entryId": "minion", "x": 50, "tick": 20}
    name = stage(sortie, BOSS, phase("a", 50, untilDurability=90),
                 phase("b", 50, untilDurability=1),
                 {**minion, "phaseId": "a"}, {**minion, "entryId": "early", "phaseId": "b"},
                 {**minion, "entryId": "late", "tick": 40}, arm(60, entryId="early"))
    assert {name: span[0] for name, span in lives(sortie, name).items() if "/" not in name} == {
        "boss": 1, "early": 23, "late": 41}
    assert lives(sortie, name)["early/1/1"][0] == 61
    assert lives(sortie, name, "--hold-fire")["minion"][0] == 21


def test_a_wave_is_its_rows_written_out(sortie):
    def rows(suffix="", later=0, right=0, **wave):
        return [{**BOSS, "entryId": f"s{suffix}", "tick": later, "x": 20 + right, **wave},
                {"tick": later, "type": "spawn", "entryId": f"t{suffix}", "enemyId": 1,
                 "parent": f"s{suffix}", "yOffset": 9},
                arm(4 + later, entryId=f"t{suffix}"),
                {"tick": 90 + later, "type": "despawn", "entryId": f"s{suffix}"}]

    written = sortie("sim", stage(sortie, *(row for i in range(3)
                                            for row in rows(i, 15 * i, 40 * i))))
    assert sortie("sim", stage(sortie, *rows(repeat=3, every=15,
                                             xStep=40))).stdout == written.stdout


@pytest.mark.parametrize("names, code", [(63, "out-of-range"), (64, "limit")])
def test_no_difficulty_of_a_table_goes_unchecked(sortie, names, code):
    row = {"gunId": 1, **{f"shotWays@d{i}": -1 if i == 5 else 1 for i in range(names)}}
    assert sortie.codes(sortie.write("t.json", {"kind": "table", "guns": [row]})) == [code]


def test_a_difficulty_replaces_fields_and_chooses_events(sortie):
    sortie.write("g.csv", "gunId,shotWays,shotWays@hard,shotWaysAngleInterval,burstCount\n"
                          "1,2,7,10,1\n9,1,,,1\n")
    name = stage(sortie, BOSS, arm(0), {**BOSS, "entryId": "twin", "difficulties": ["hard"]},
                 arm(0, entryId="twin"), guns="g.csv", difficulties=["easy", "hard"])
    table = sortie("sweep", name, "--hold-fire", "--vary",
                   "difficulty=easy,hard").stdout.splitlines()
    fired = table[0].split(",").index("fired")
    assert [line.split(",")[fired] for line in table[1:]] == ["2", "14"]
    assert sortie("sim", name).stdout == sortie("sim", name, "--difficulty", "easy").stdout
    for ways, chosen, bullets in ((3, "hard", 6), (3, "easy", 2)):
        summary = sortie("sim", name, "--hold-fire", "--summary", "--difficulty", chosen,
                         "--set", f"guns.1.shotWays@hard={ways}").stdout
        assert json.loads(summary)["fired"] == bullets
    assert sortie.codes(name, "g.csv") == sortie.codes("g.csv") == []
    assert 'did you mean "hard"' in sortie("sim", name, "--difficulty", "herd", code=2).stderr


def test_the_zeros_of_a_dumped_struct_name_no_entry_and_no_phase(sortie):
    zeros = {"entryId": 0, "parent": 0, "phaseId": 0}

    def dumped(**first):
        return stage(sortie, {**BOSS, **zeros, **first}, {**BOSS, **zeros, "entryId": 5},
                     {**zeros, "tick": 3, "type": "verse", "verseId": "v"},
                     difficulties=["easy", "hard"], player={})

    for first, ids in (({"difficulties": ["hard"]}, {"5"}), ({"repeat": 2}, {"00", "01", "5"})):
        assert set(lives(sortie, dumped(**first))) == ids
        assert starts(sortie, dumped(**first)) == {"v": 3}


def test_a_wave_of_joints_steps_its_offsets_whatever_its_parent_is_called(sortie):
    joints = {"tick": 0, "type": "spawn", "entryId": "j", "enemyId": 1, "parent": "0",
              "xOffset": 10, "repeat": 2, "xStep": 10}
    rows = sortie.rows(stage(sortie, {**BOSS, "entryId": "0"}, joints), "--ticks", 1)
    assert [row["x"] for row in rows if row["id"].startswith("j")] == [202, 212]


def test_every_difficulty_is_checked_and_held_to_its_budget(sortie):
    def found(ways):
        guns = [{**GUNS[0], "shotWays@hard": ways, "shotWaysAngleInterval@hard": 1}, GUNS[1]]
        return sortie.diagnostics("--run", stage(sortie, BOSS, arm(0), guns=guns,
                                                 difficulties=["easy", "hard"],
                                                 budgets={"maxBullets": 30}))

    wrong, = found("many")
    assert wrong["code"] == "wrong-type" and wrong["message"].endswith("(on hard)")
    over, = found(3)
    assert over["message"].endswith("if the player holds fire (on hard)")


def test_an_event_that_no_run_reaches_draws_a_warning(sortie):
    leaves = {**BOSS, "motion": [{"velocity": [0, -9]}]}
    idle, = sortie.diagnostics("--run", stage(sortie, leaves, arm(0), arm(150)))
    assert idle["code"] == "idle-event" and idle["pointer"] == "/queue/2"
    assert sortie.codes("--run", stage(sortie, BOSS, arm(150))) == []


@pytest.mark.parametrize("rows, code", [
    ([phase("a", 9, untilDurability=50), phase("b", 9, untilDurability=60)], "phase-order"),
    ([phase("a", 9, untilDurability=100)], "phase-order"),
    ([phase("a", 9), phase("a", 9)], "duplicate-id"), ([arm(0, phaseId="a")], "unknown-phase"),
    ([phase("a", 9), arm(9, phaseId="a")], "late-event"),
    ([phase("a", 9), phase("b", 9, tick=40)], "no-effect"),
    ([{"type": "phase", "entryId": "boss", "phaseId": "a"}], "missing-key"),
    ([arm(1, difficulties=["hard"]), arm(0)], "unknown-difficulty")])
def test_a_likely_mistake(sortie, rows, code):
    assert sortie.codes(stage(sortie, BOSS, arm(0), *rows)) == [code]


def test_a_custom_event_in_any_case_sets_no_variable(sortie):
    custom = {"tick": 0, "type": "Custom", "variables": "mood = 3"}
    assert sortie.codes(stage(sortie, BOSS, arm(0), custom)) == []


def test_a_body_hits_once_as_it_passes(sortie):
    rammer = {**BOSS, "motion": [{"velocity": [0, 70]}]}
    name = stage(sortie, rammer, arm(190), enemy={"contactDamage": 5, "radius": 8})
    summary = json.loads(sortie("sim", name, "--hold-fire", "--summary").stdout)
    assert (summary["hits"], summary["damage"], summary["firstHitTick"]) == (1, 5, 5)


def test_an_attached_laser_moves_and_goes_with_its_gun(sortie):
    laser = {"gunId": 1, "burstCount": 1, "bulletSpeedDefault": 0, "bulletLength": 50,
             "bulletAttached": True}
    name = stage(sortie, {**BOSS, "motion": [{"velocity": [2, 0]}]}, arm(0),
                 {**arm(20), "type": "disarm"}, guns=[laser, GUNS[1]])
    rows = [row for row in sortie.rows(name, "--hold-fire") if row["id"] == "boss/1/1"]
    assert [(row["tick"], row["x"]) for row in rows] == [(t, 192 + 2 * t) for t in range(1, 21)]


def test_the_players_shots_home_on_the_nearest_enemy(sortie):
    missile = {"gunId": 9, "burstCount": 1, "bulletSpeedDefault": 5, "bulletHomingSpeed": 9,
               "damage": 100}
    name = stage(sortie, BOSS, {**BOSS, "entryId": "near", "x": 40, "y": 300}, guns=[missile])
    spans = lives(sortie, name)
    assert spans["near"][1] < 60 and spans["boss"][1] == 200


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
def test_the_boss_fixture_has_four_phases_and_can_be_survived(sortie, difficulty):
    name = FIXTURES / "stages/oracle/stage.json"
    assert len(starts(sortie, name, "--difficulty", difficulty)) == 4
    sortie("dodge", name, "--difficulty", difficulty)
