"""The bot's limits, its figures by arithmetic, and its tracks."""
import csv
import io
import json
import math
import statistics

import pytest
from PIL import Image

from dodging import score, steps
from driver import DATA

SPRAY = {"kind": "gun", "shotWays": 40, "shotWaysAngleInterval": 9, "shotTimeInterval": 5,
         "bulletSpeedDefault": 5, "shotAngularRandomize": 180, "ticks": 400}
SNIPER = {"kind": "gun", "aim": "shot", "bulletSpeedDefault": 400, "shotTimeInterval": 30}


def path_of(sortie, content, *flags):
    score(sortie, content, "--track", "t.csv", *flags, runs=1)
    return [tuple(map(float, row.split(b",")[1:])) for row in sortie.read("t.csv").split()[1:]]


def stage_of(guns, *events, ticks=400, **fields):
    """Each gun is (tick of arming, row)."""
    rows = [{**{k: v for k, v in row.items() if k not in ("kind", "ticks")}, "gunId": n + 1}
            for n, (_, row) in enumerate(guns)]
    return {"kind": "stage", "ticks": ticks, "guns": rows, "enemies": [{"enemyId": 1}], "queue": [
        {"tick": 0, "type": "spawn", "entryId": "boss", "enemyId": 1, "x": 192, "y": 96},
        *({"tick": tick, "type": "arm", "entryId": "boss", "gunId": n + 1}
          for n, (tick, _) in enumerate(guns)), *events], **fields}


def test_gentle_patterns_score_nothing_and_cruel_ones_a_lot(sortie):
    def rate(name):
        played = sortie("playtest", DATA / f"guns/{name}.json", "--json", "--runs", 6)
        return json.loads(played.stdout)["hitsPerMinute"]
    assert rate("easy") < 0.5
    assert min(rate("brutal"), rate("sniper")) > 20


def test_an_expert_is_hit_less_than_a_novice(sortie):
    novice, expert = (score(sortie, SPRAY, "--skill", skill, runs=8)
                      for skill in ("novice", "expert"))
    assert expert["hitsPerMinuteHigh"] < novice["hitsPerMinuteLow"]


def test_a_hit_leaves_the_player_safe_for_a_second(sortie):
    # Shots land at ticks 2, 32, 62 and so on. That at 62 is the last of the safe second.
    result = score(sortie, SNIPER)
    assert {(run["hits"], run["touches"], run["firstHit"]) for run in result["runs"]} == {
        (7, 20, 2)}
    assert (result["hitsPerMinute"], result["clearRate"]) == (42, 0)
    assert score(sortie, SNIPER, "--safe-ticks", 0)["hitsPerMinute"] == 120


@pytest.mark.parametrize("runs, t", [(2, 12.7062), (7, 2.4469), (32, 2.0395)])
def test_the_interval_is_students(sortie, runs, t):
    result = score(sortie, {**SPRAY, "ticks": 240}, "--skill", "novice", "--safe-ticks", 0,
                   runs=runs)
    rates = [run["hits"] * 15 for run in result["runs"]]
    half = t * statistics.stdev(rates) / math.sqrt(runs)
    assert half > 0
    assert result["hitsPerMinute"] == pytest.approx(statistics.mean(rates), abs=1e-4)
    assert result["hitsPerMinuteHigh"] - result["hitsPerMinute"] == pytest.approx(half, rel=1e-3)
    assert result["clearRate"] == pytest.approx(rates.count(0) / runs, abs=1e-4)


def test_no_hit_is_no_proof_of_none_and_one_run_has_no_interval(sortie):
    assert score(sortie, {"kind": "gun", "shotAngle": 180}, runs=6)["hitsPerMinuteHigh"] == 3
    assert score(sortie, {"kind": "gun"}, runs=1)["hitsPerMinuteHigh"] is None


@pytest.mark.parametrize("skill, reaction", [("novice", 20), ("average", 15), ("expert", 10)])
def test_changing_the_future_changes_no_move_before_it_is_seen(sortie, skill, reaction):
    rain = {"shotWays": 9, "shotWaysAngleInterval": 7, "shotAngularRandomize": 30,
            "shotTimeInterval": 12}
    ambush = {"aim": "shot", "shotWays": 5, "shotWaysAngleInterval": 2, "bulletSpeedDefault": 10,
              "shotTimeInterval": 4}
    calm = path_of(sortie, stage_of([(0, rain)]), "--skill", skill)
    other = path_of(sortie, stage_of([(0, rain), (250, ambush)]), "--skill", skill)
    # The ambush first shows at tick 251, and a move made on seeing it ends a tick after that.
    assert calm[:252 + reaction] == other[:252 + reaction]
    assert len(set(calm[:250])) > 10 and calm != other


@pytest.mark.parametrize("gap", [3, 10])
def test_the_bot_has_dodges_moves_and_changes_them_no_faster_than_it_may(sortie, gap):
    field = ["--field", "4000x4000", "--origin", "2000,1700", "--player", "2000,2000"]
    path = path_of(sortie, SPRAY, "--input-gap", gap, *field)
    for here, there in zip(path, path[1:]):
        assert any(math.dist(there, end) < 1e-9 for end in steps(here, (4, 2), (4000, 4000)))
    moves = [(round(b[0] - a[0], 6), round(b[1] - a[1], 6)) for a, b in zip(path, path[1:])]
    changes = [tick for tick in range(1, len(moves)) if moves[tick] != moves[tick - 1]]
    assert gap <= min(b - a for a, b in zip(changes, changes[1:])) < 2 * gap


@pytest.mark.parametrize("run", [1, 3])
def test_a_saved_run_replays_to_the_same_hits(sortie, run):
    stage = stage_of([(0, SPRAY), (0, {"aim": "shot", "bulletSpeedDefault": 12})], seed=5)
    played = score(sortie, stage, "--skill", "novice", "--track", "t.csv", "--run", run)
    played = played["runs"][run - 1]
    assert played["seed"] == 4 + run and played["hits"] > 0
    replay = ["--player-track", "t.csv", "--seed", played["seed"]]
    assert score(sortie, stage, *replay, runs=1)["runs"] == [{**played, "run": 1}]
    summary = json.loads(sortie("sim", "case.json", "--summary", *replay).stdout)
    assert (summary["hits"], summary["firstHitTick"]) == (played["touches"], played["firstHit"])


def test_threads_change_nothing(sortie):
    one, *more = (score(sortie, SPRAY, "--threads", n, runs=5) for n in (1, 2, 7))
    assert more == [one, one]


def test_each_run_plays_as_a_file_loaded_with_its_seed(sortie):
    # The gun and the enemy's steering each draw on the seed.
    stage = stage_of([(0, SPRAY)])
    stage["queue"][0]["components"] = [{"type": "wander"}]
    played = score(sortie, stage, "--track", "t.csv", "--run", 3, runs=3)["runs"][2]
    track = sortie.read("t.csv")
    [alone] = score(sortie, stage, "--track", "t.csv", "--seed", played["seed"], runs=1)["runs"]
    assert {**alone, "run": 3} == played
    assert sortie.read("t.csv") == track


@pytest.mark.parametrize("bullet", [{}, {"color": "#1234ff"}])
def test_the_plot_gives_a_gun_the_colour_of_its_preview(sortie, bullet):
    stage = stage_of([(300, {"shotAngle": 180}), (301, {**SNIPER, "bulletId": 1})],
                     bullets=[{"bulletId": 1, "radius": 8, **bullet}])
    score(sortie, stage, "--plot", "hits.png")
    sortie("preview", "case.json", "--tick", 302, "--bare", "-o", "still.png")
    plot, still = (Image.open(io.BytesIO(sortie.read(name))).convert("RGB")
                   for name in ("hits.png", "still.png"))

    def commonest_bright(image):
        return max(each for each in image.getcolors(1 << 24) if max(each[1]) > 200)[1]
    assert commonest_bright(plot) == commonest_bright(still) != (0xff, 0x5c, 0x8a)


def test_verses_and_guns_are_scored_apart(sortie):
    stage = stage_of([(0, {"name": "drip", "shotAngle": 180}), (300, {**SNIPER, "name": "<b>"})],
                     {"tick": 0, "type": "verse", "verseId": "calm"},
                     {"tick": 300, "type": "verse", "verseId": "end", "name": "Last word"},
                     ticks=600)
    result = score(sortie, stage, "--plot", "hits.png")
    # Hits at ticks 302, 392, 482 and 572, in a twelfth of a minute.
    assert [(v["id"], v["name"], v["hitsPerMinute"], v["clearRate"]) for v in result["verses"]] == [
        ("calm", "", 0, 1), ("end", "Last word", 48, 0)]
    assert result["guns"] == [{"id": 2, "name": "<b>", "hits": 16, "share": 1}]
    assert 'gun 2 "<b>": 4 hits (100%)' in sortie("playtest", "case.json", "--runs", 1).stdout
    assert sortie.read("hits.png").startswith(b"\x89PNG")


def test_the_bot_leaves_a_lasers_warning(sortie):
    laser = {"kind": "gun", "aim": "shot", "bulletLength": 600, "bulletSpeedDefault": 0,
             "bulletWarnTicks": 45, "bulletLifetime": 70, "shotTimeInterval": 100}
    warned, surprised = (score(sortie, {**laser, "bulletWarnTicks": ticks}, runs=16)
                         for ticks in (45, 5))
    assert warned["hitsPerMinuteHigh"] < surprised["hitsPerMinuteLow"] / 3


def test_a_body_that_stays_on_the_player_hits_once(sortie):
    stage = stage_of([(0, {"shotAngle": 180})], ticks=200)
    stage["enemies"] = [{"enemyId": 1, "name": "moon", "radius": 2000, "contactDamage": 1}]
    assert score(sortie, stage, runs=1)["bodies"] == [
        {"id": 1, "name": "moon", "hits": 1, "share": 1}]


def test_a_bot_that_shoots_lines_up_and_ends_the_danger(sortie):
    stage = stage_of([(200, SNIPER)], player={"x": 60})
    stage["guns"].append({"gunId": 9, "bulletSpeedDefault": 12, "shotTimeInterval": 3})
    stage["enemies"][0]["radius"] = 30
    stage["queue"].append({"tick": 0, "type": "arm", "entryId": "player", "gunId": 9})
    assert score(sortie, stage)["hits"] > 0
    assert score(sortie, stage, "--shoot")["hits"] == 0


def test_the_gate_alone_and_in_a_suite(sortie):
    name = sortie.write("sniper.json", SNIPER)
    sortie("playtest", name, "--runs", 2, "--max-hits-per-minute", 42)
    assert "too-hard" in sortie("playtest", name, "--runs", 2, "--max-hits-per-minute", 41.9,
                                code=1).stderr
    sortie.write("sortie.suite.json", {"kind": "suite", "cases": [
        {"files": name, "run": "playtest", "args": ["--runs", "2", "--max-hits-per-minute", limit]}
        for limit in ("50", "5")]})
    assert sortie("test", code=1).stdout.endswith("1 passed, 1 failed\n")


def test_a_sweep_adds_the_figures(sortie):
    table = sortie("sweep", sortie.write("sniper.json", SNIPER), "--vary",
                   "bulletSpeedDefault=2,400", "--playtest", "--runs", 2).stdout
    assert [(row["hitsPerMinute"], row["clearRate"])
            for row in csv.DictReader(io.StringIO(table))] == [("0", "1"), ("42", "0")]
    assert "--playtest" in sortie("sweep", "sniper.json", "--seeds", "0..1", "--runs", 2,
                                  code=2).stderr


def test_a_sweep_scores_a_variant_that_fails_a_check(sortie):
    sortie("init", "stage", "-o", "stage.json")
    table = sortie("sweep", "stage.json", "--vary", "budgets.maxBullets=1,9999", "--playtest",
                   "--runs", 1, code=1).stdout
    over, within = csv.DictReader(io.StringIO(table))
    assert (over["outcome"], within["outcome"]) == ("over-budget", "ok")
    assert over["hitsPerMinute"] == within["hitsPerMinute"] != ""


@pytest.mark.parametrize("flags", [
    ["--runs", "0"], ["--skill", "god"], ["--run", "2"], ["--track", "t.csv", "--run", "33"],
    ["--plot", "p.gif"], ["--track", "-"], ["--shoot", "--hold-fire"], ["--player", "900,0"],
    ["--runs", "10000", "--ticks", "1000000"]])
def test_bad_flags(sortie, flags):
    sortie("playtest", sortie.write("gun.json", {"kind": "gun"}), *flags, code=2)
    assert not (sortie.folder / "t.csv").exists()
