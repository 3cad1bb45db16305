"""`dodge` and `playtest` take in every difficulty and phase, and count hits as `sim` does."""
import json

import pytest

# Bullets a degree apart leave no gap that a player fits through within 340 px of the gun.
RING = {"shotWays": 360, "shotWaysAngleInterval": 1, "bulletSpeedDefault": 5}
GUN = {"kind": "gun", "difficulties": ["easy", "hard", "mild"], "ticks": 200, "shotWays": 1,
       "shotAngle": 180, "shotWaysAngleInterval": 1, "bulletSpeedDefault": 5, "shotWays@hard": 360}


def boss(*phases, ticks=300, events=(), **fields):
    """Each phase is (id, its fields, whether it fires the ring)."""
    queue = [{"tick": 0, "type": "spawn", "entryId": "boss", "enemyId": 1, "x": 192, "y": 200}]
    for name, own, fires in phases:
        queue.append({"type": "phase", "entryId": "boss", "phaseId": name, **own})
        if fires:
            queue.append({"tick": 0, "type": "arm", "entryId": "boss", "gunId": 1, "phaseId": name})
    return {"kind": "stage", "ticks": ticks, "guns": [{"gunId": 1, **RING}],
            "enemies": [{"enemyId": 1, "durability": 10}], "queue": [*queue, *events], **fields}


def calm(ticks):
    return "calm", {"untilTicks": ticks, "untilDurability": 5}, False


STORM = "storm", {"untilTicks": 200, "clearBullets": True}, True
LEAVES = [{"tick": 290, "type": "despawn", "entryId": "boss"}]
LATE_STORMS = {"after the last tick": boss(calm(400), STORM),
               "just before the last tick": boss(calm(295), STORM),
               "after a phase with no real time limit": boss(calm(10 ** 9), STORM),
               "after its enemy has left": boss(calm(400), STORM, events=LEAVES),
               "just before its enemy leaves": boss(calm(289), ("storm", {"untilTicks": 200}, True),
                                                    events=LEAVES)}


def run(sortie, command, content, *flags, code=0):
    return sortie(command, sortie.write("in.json", content), *flags, code=code)


def figures(sortie, command, content, *flags, code=0):
    return json.loads(run(sortie, command, content, "--json", *flags, code=code).stdout)


def test_dodge_answers_for_the_worst_difficulty(sortie):
    lines = run(sortie, "dodge", GUN, code=1).stdout.splitlines()
    assert [line.split()[:3] for line in lines[:3]] == [
        ["impossible", "on", "hard"], ["dodgeable", "on", "easy"], ["dodgeable", "on", "mild"]]
    assert lines[3:] == ["covered difficulties easy, hard and mild"]
    assert figures(sortie, "dodge", GUN, code=1)["difficulty"] == "hard"
    assert run(sortie, "dodge", GUN, "--difficulty", "mild").stdout.endswith("difficulty mild\n")
    assert figures(sortie, "dodge", GUN, "--seeds", "0..1", code=1)["failedSeeds"] == [0, 1]


def test_the_flags_that_replay_a_track_can_be_pasted(sortie):
    gun = {"kind": "gun", "ticks": 5, "difficulties": ["easy", "very hard"]}
    note = run(sortie, "dodge", gun, "--difficulty", "very hard", "--track", "t.csv").stderr
    assert note.endswith(" --difficulty 'very hard'\n")


def test_the_columns_of_a_table_are_difficulties_too(sortie):
    sortie.write("guns.csv", "gunId,shotWays,shotWays@hard,shotWaysAngleInterval\n1,2,360,1\n")
    assert sortie("dodge", "guns.csv", code=1).stdout.startswith("impossible on hard")


def test_a_mistake_on_a_later_difficulty_is_reported(sortie):
    assert "shotWays" in run(sortie, "dodge", {**GUN, "shotWays@mild": "many"}, code=2).stderr


def test_playtest_answers_for_the_worst_difficulty(sortie):
    worst = figures(sortie, "playtest", GUN, "--runs", 2)
    alone = figures(sortie, "playtest", GUN, "--runs", 2, "--difficulty", "hard")
    assert (worst["difficulty"], worst["runs"]) == ("hard", alone["runs"])
    assert [row["hits"] > 0 for row in worst["difficulties"]] == [False, True, False]
    limit = "--runs", 2, "--max-hits-per-minute", 1
    assert "on hard" in run(sortie, "playtest", GUN, *limit, code=1).stderr
    run(sortie, "playtest", GUN, *limit, "--difficulty", "easy")


@pytest.mark.parametrize("when", LATE_STORMS)
def test_a_late_phase_is_checked(sortie, when):
    stage = LATE_STORMS[when]
    for flags in [], ["--verse", "storm"]:
        assert run(sortie, "dodge", stage, *flags, code=1).stdout.startswith(
            'impossible in "storm"')
        failed = run(sortie, "playtest", stage, "--runs", 2, "--max-hits-per-minute", 30, *flags,
                     code=1)
        assert "not covered" not in failed.stdout
    run(sortie, "dodge", stage, "--verse", "calm")


def test_bullets_are_followed_after_the_last_phase(sortie):
    run(sortie, "dodge", boss(calm(400), ("storm", {"untilTicks": 5}, True)), code=1)


@pytest.mark.parametrize("command", ["dodge", "playtest"])
def test_a_phase_that_is_left_out_is_named(sortie, command):
    cut = run(sortie, command, LATE_STORMS["after the last tick"], "--ticks", 100).stdout
    assert cut.endswith('not covered, as --ticks ends the run first: phase "storm"\n')
    # No damage can end this first phase, so no player meets the second.
    never = boss(("calm", {"untilTicks": 400}, False), STORM, events=LEAVES)
    assert figures(sortie, command, never)["unplayedPhases"] == [
        {"id": "storm", "difficulty": None}]
    assert "no run reaches" in run(sortie, command, never, "--verse", "storm", code=2).stderr
    assert '"storm"' in run(sortie, command, never, "--verse", "strom", code=2).stderr


def test_a_witness_past_the_last_tick_replays_with_the_flags_named(sortie):
    stage = boss(calm(400), STORM)
    stage["guns"][0].update(shotWays=12, shotWaysAngleInterval=30)
    assert "--ticks 600" in run(sortie, "dodge", stage, "--witness", "w.csv").stderr
    replay = sortie("sim", "in.json", "--player-track", "w.csv", "--ticks", 600, "--summary")
    assert json.loads(replay.stdout)["hits"] == 0 < json.loads(replay.stdout)["fired"]


def test_a_phase_is_scored_over_its_own_time(sortie):
    twins = boss(STORM, ("again", *STORM[1:]), ticks=2000)
    verses = figures(sortie, "playtest", twins, "--runs", 2)["verses"]
    for verse in verses:
        assert verse["hits"] > 0
        assert verse["hitsPerMinute"] == pytest.approx(verse["hits"] / (2 * 200 / 3600), abs=1e-3)
    alone = figures(sortie, "playtest", twins, "--runs", 2, "--verse", "again")
    assert all(alone[key] == verses[1][key] for key in ("hits", "hitsPerMinute"))


def test_phases_that_overlap_each_keep_their_time(sortie):
    helper = [{"tick": 50, "type": "spawn", "entryId": "imp", "enemyId": 1, "x": 9, "y": 9},
              {"type": "phase", "entryId": "imp", "phaseId": "wait", "untilTicks": 20}]
    storm = figures(sortie, "playtest", boss(STORM, events=helper), "--runs", 1)["verses"][0]
    assert storm["hitsPerMinute"] == pytest.approx(storm["hits"] * 3600 / 200) != 0


BEAM = {"kind": "gun", "ticks": 300, "burstCount": 1, "bulletLength": 500, "bulletSpeedDefault": 0,
        "bulletLifetime": 600}


def test_a_laser_hits_each_time_that_the_player_meets_it(sortie):
    # The beam is the line x = 192. The player starts in it, and then crosses it twice.
    sortie.write("t.csv", "tick,x,y\n0,192,400\n50,192,400\n70,250,400\n170,150,400\n270,250,400\n")
    replay = "--player-track", "t.csv"
    assert json.loads(run(sortie, "sim", BEAM, "--summary", *replay).stdout)["hits"] == 3
    played = figures(sortie, "playtest", BEAM, "--runs", 1, "--safe-ticks", 10, *replay)["runs"][0]
    assert (played["hits"], played["touches"]) == (3, 3)


def test_a_bullet_that_stays_on_the_player_hits_once(sortie):
    leech = {"kind": "gun", "ticks": 900, "burstCount": 1, "bulletSpeedDefault": 1,
             "bulletHomingSpeed": 90}
    played = figures(sortie, "playtest", leech, "--runs", 1, "--speed", 0)["runs"][0]
    assert (played["hits"], played["touches"]) == (1, 1)
