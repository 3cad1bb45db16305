"""Enemies, the queue, hits and budgets."""
import json

import pytest
from pytest import approx

from driver import FIXTURES
from stages import arm, event, spawn


def linear(x, y, **fields):
    return [{"type": "linear", "velocity": [x, y], **fields}]


def write(sortie, *queue, gun=None, enemy=None, **settings):
    return sortie.write(
        "stage.json", {
            "kind": "stage", "guns": [{"gunId": 1, **(gun or {})}],
            "enemies": [{"enemyId": 1, **(enemy or {})}], "queue": queue, **settings
        })


def path_of(sortie, stage, entry="a", ticks=4):
    rows = sortie.rows(stage, "--only", entry, "--ticks", ticks, "--precision", 9)
    return [complex(row["x"], row["y"]) for row in rows]


def births(sortie, stage, *flags):
    first = {}
    for row in sortie.rows(stage, *flags):
        if "/" in row["id"]:
            first.setdefault(row["id"], row)
    return first


def summary(sortie, stage, *flags):
    return json.loads(sortie("sim", stage, "--summary", *flags).stdout)


def test_rows_are_in_order_of_creation_and_guns_follow_their_owner(sortie):
    stage = write(sortie, arm(tick=1, xOffset=-12, yOffset=8), spawn("b", 2),
                  spawn(motion=linear(0, 1)), arm(tick=2), player={"guns": [{"gunId": 1}]})
    assert sortie("sim", stage, "--ticks", 3, "--every", 3, "--precision", 0, "--columns",
                  "tick,id,kind,x,y,rotation").stdout.split()[1:] == [
                      "0,player,player,192,400,-90", "3,player,player,192,400,-90",
                      "3,a,enemy,100,103,90", "3,player/1/1,shot,192,396,-90",
                      "3,a/1/1,bullet,88,112,90", "3,b,enemy,100,100,90",
                      "3,a/2/1,bullet,100,103,90"
                  ]


def test_adding_an_enemy_changes_no_other_guns_names_or_draws(sortie):
    gun = {"shotAngularRandomize": 30, "bulletSpeedRandomize": 1}
    before = sortie.rows(write(sortie, spawn(), arm(), gun=gun), "--only", "a/*")
    stage = write(sortie, spawn("b"), arm("b"), spawn(), arm(), gun=gun)
    assert sortie.rows(stage, "--only", "a/*") == before
    assert sortie.rows(stage, "--only", "b/*")[0]["vx"] != before[0]["vx"]


def test_a_gun_counts_only_the_steps_for_which_it_is_triggered(sortie):
    stage = write(sortie, spawn(), arm(), event("trigger", tick=5, isTriggered=False),
                  event("trigger", tick=25, isTriggered=True, angle=0),
                  gun={"shotTimeInterval": 10, "shotAngularSpeed": 1})
    born = births(sortie, stage, "--ticks", 45).values()
    assert [(row["tick"], row["rotation"]) for row in born] == [(1, 90), (31, 10), (41, 20)]


def test_no_interval_shortens_only_the_rest_after_a_burst(sortie):
    stage = write(sortie, spawn(), arm(), event("trigger", tick=2, isNoInterval=True),
                  gun={"shotBlazeCount": 2, "shotBlazeInterval": 3})
    assert [row["tick"] for row in births(sortie, stage, "--ticks", 9).values()] == [1, 4, 5, 8, 9]


def test_disarm_takes_off_one_gun_or_all(sortie):
    stage = write(sortie, spawn(), arm(), arm(gunId=2), event("disarm", tick=1, gunId=1),
                  event("disarm", tick=2), arm(tick=3),
                  guns=[{"gunId": n, "shotTimeInterval": 1} for n in (1, 2)])
    assert list(births(sortie, stage, "--ticks", 4)) == ["a/1/1", "a/2/1", "a/2/2", "a/3/1"]


@pytest.mark.parametrize(
    "motion, enemy, path",
    [
        (linear(1, 0, acceleration=[0, 1]), {}, [1 + 1j, 2 + 3j, 3 + 6j, 4 + 10j]),
        (linear(16, 0, friction=0.5), {}, [8, 12, 14, 15]),
        (linear(1, 16, friction={"x": 1, "y": 0.5, "z": 0}), {},
         [1 + 8j, 2 + 12j, 3 + 14j, 4 + 15j]),
        ([{"type": "circular", "radius": 10, "angularSpeed": 90}], {},
         [-10 + 10j, -20, -10 - 10j, 0]),
        ([{"type": "circular", "radius": 10, "angularSpeed": -90, "phase": 90}], {},
         [10 - 10j, -20j, -10 - 10j, 0]),
        # v: 8, 8 + 4 - 4, 8 + 0 - 4, 4 - 2 - 2.
        ([{"type": "spring", "anchor": [116, 100], "stiffness": 0.5, "damping": 0.5}], {},
         [8, 16, 20, 20]),
        ([{"type": "spring", "velocity": [4, 0], "stiffness": 1}], {}, [4, 4, 0, -4]),
        ([{"type": "attracted", "target": [400, 500], "acceleration": 5}], {},
         [3 + 4j, 9 + 12j, 18 + 24j, 30 + 40j]),
        ([{"type": "attracted", "acceleration": 1}], {}, [1j, 3j, 6j, 10j]),
        (linear(6, 0) + linear(0, 8), {"maxSpeed": 5}, [3 + 4j, 6 + 8j, 9 + 12j, 12 + 16j]),
    ])
def test_motion(sortie, motion, enemy, path):
    stage = write(sortie, spawn(motion=motion), enemy=enemy, player={"x": 100})
    assert path_of(sortie, stage) == approx([100 + 100j + point for point in path])


def test_a_motion_event_starts_afresh(sortie):
    stage = write(sortie, spawn(motion=linear(1, 0)),
                  event("motion", tick=1, motion=linear(0, 1) + linear(0, 1)),
                  event("motion", tick=3, motion=[]))
    assert path_of(sortie, stage) == [101 + 100j, 101 + 102j, 101 + 104j, 101 + 104j]


def test_joints_move_with_their_parents_and_go_with_them(sortie):
    stage = write(sortie, spawn(motion=linear(1, 0)),
                  spawn("b", parent="a", xOffset=10, motion=linear(0, 1)),
                  spawn("c", parent="b", yOffset=5), arm("c"), event("despawn", tick=2),
                  gun={"shotTimeInterval": 1})
    assert path_of(sortie, stage, "c") == [111 + 106j, 112 + 107j]
    assert list(births(sortie, stage)) == ["c/1/1", "c/1/2"]


def test_a_long_chain_of_joints(sortie):
    chain = [spawn(n + 1, parent=n, xOffset=0.001) for n in range(1, 50000)]
    assert path_of(sortie, write(sortie, spawn(1), *chain), "50000", 1) == approx([149.999 + 100j])


@pytest.mark.parametrize("rotate, muzzle", [(False, (113, 100)), (True, (97, 110))])
def test_offsets_turn_only_on_request(sortie, rotate, muzzle):
    stage = write(sortie, spawn(), spawn("b", parent="a", xOffset=10, angle=180),
                  arm("b", xOffset=3), rotateOffsets=rotate)
    born = births(sortie, stage, "--ticks", 1)["b/1/1"]
    assert (born["x"], born["y"]) == muzzle


def test_an_enemy_goes_only_after_it_has_entered_and_left(sortie):
    stage = write(sortie, spawn(y=-200, motion=linear(0, 10)), enemy={"radius": 12})
    heights = [point.imag for point in path_of(sortie, stage, ticks=100)]
    assert (heights[0], heights[-1]) == (-190, 460)


def test_an_enemy_with_no_components_is_skipped_as_in_the_game(sortie):
    stage = write(sortie, spawn(), arm(), enemy={"componentIds": []})
    assert {row["id"] for row in sortie.rows(stage, "--ticks", 2)} == {"player"}


def test_shots_wear_down_the_first_enemy_in_their_way(sortie):
    # Each shot crosses the whole field in one step.
    stage = write(sortie, spawn("far", x=192), spawn("near", x=192, y=200),
                  spawn("arm", parent="near", xOffset=60),
                  gun={"bulletSpeedDefault": 1000, "shotTimeInterval": 10, "damage": 2},
                  enemy={"durability": 3, "score": 50}, player={"guns": [{"gunId": 1}]})
    assert [len(path_of(sortie, stage, entry, 100))
            for entry in ("near", "arm", "far")] == [11, 11, 31]
    figures = summary(sortie, stage)
    assert (figures["score"], figures["destroyed"], figures["hits"]) == (100, 2, 0)
    assert summary(sortie, stage, "--hold-fire")["fired"] == 0


def test_pair_tests_are_bounded(sortie):
    stage = write(sortie, spawn(x=192), enemy={"durability": 99}, player={"guns": [{"gunId": 1}]})
    assert "--max-work" in sortie("sim", stage, "--summary", "--max-work", 2, code=2).stderr


def test_figures_by_verse(sortie):
    verses = [{"tick": tick, "type": "verse", "verseId": name}
              for tick, name in [(60, "boss"), (0, 1)]]
    figures = summary(sortie, write(sortie, spawn(x=192), arm(), *verses), "--ticks", 200)
    assert [[
        verse[name] for name in ("id", "tick", "fired", "peak", "peakTick", "hits", "firstHitTick")
    ] for verse in figures["verses"]] == [["1", 0, 2, 2, 31, 0, None],
                                          ["boss", 60, 5, 7, 181, 2, 149]]


def test_spawns_mark_the_verses_of_a_queue_with_no_verse_events(sortie):
    stage = write(sortie, spawn(verseId=1), spawn("b", 5, verseId=1), spawn("c", 9, verseId=2))
    assert [(verse["id"], verse["tick"])
            for verse in summary(sortie, stage)["verses"]] == [("1", 0), ("2", 9)]


@pytest.mark.parametrize("budget, enough, words", [
    ("maxBullets", 14,
     "at tick 31, 14 bullets are alive, over the maxBullets of 13: from gun 2 (12) and gun 1 (2)"),
    ("maxBulletsPerTick", 7,
     "at tick 1, 7 bullets are fired, over the maxBulletsPerTick of 6: from gun 2 (6) and"),
    ("maxEnemies", 2,
     "at tick 11, 2 enemies are alive, over the maxEnemies of 1: from enemy 1 (2)"),
    ("maxBulletSpeed", 3,
     "at tick 1, a bullet's speed is 3, over the maxBulletSpeed of 2: from gun 2 (6)"),
])
def test_a_broken_budget_names_the_tick_and_the_guns(sortie, budget, enough, words):

    def stage(most):
        return write(
            sortie, spawn(), arm(), arm(gunId=2), spawn("b", 10, parent="a"), ticks=40,
            guns=[{"gunId": 1},
                  {"gunId": 2, "shotWays": 6, "shotWaysAngleInterval": 7,
                   "bulletSpeedDefault": 3}], budgets={budget: most})

    assert sortie.codes("--run", stage(enough)) == []
    result = sortie("sim", stage(enough - 1), code=1)
    assert words in result.stderr and result.stdout.splitlines()[-1].startswith("40,")
    found, = sortie.diagnostics("--run", "stage.json")
    assert (found["code"], found["pointer"]) == ("over-budget", f"/budgets/{budget}")


def test_a_budget_covers_the_guns_of_an_enemy_that_a_shooting_player_kills_first(sortie):
    def boss(budget):
        return write(sortie, spawn(x=192), arm(tick=209), ticks=210, enemy={"durability": 1},
                     guns=[{"gunId": 1, "shotWays": 150, "shotWaysAngleInterval": 2},
                           {"gunId": 2, "bulletSpeedDefault": 12, "shotTimeInterval": 4}],
                     player={"guns": [{"gunId": 2}]}, budgets={"maxBullets": budget})

    found, = sortie.diagnostics("--run", boss(149))
    assert found["code"] == "over-budget" and "holds fire" in found["message"]
    assert sortie.codes("--run", boss(300)) == []


def test_unity_space(sortie):
    stage = write(sortie, spawn(x=0, y=2, motion=linear(6, 0)), arm(),
                  yAxis="up", speedUnit="second",
                  field={"width": 4, "height": 8, "origin": [-2, -4], "pixelsPerUnit": 64},
                  gun={"bulletSpeedDefault": 30, "bulletAcceleration": 360, "shotAngle": 0})
    player, enemy, bullet = sortie.rows(stage, "--ticks", 2)[-3:]
    assert (player["x"], player["y"], player["rotation"]) == (0, -4 + 48 / 64, 90)
    assert (enemy["x"], enemy["rotation"]) == (0.2, -90)
    assert (bullet["x"], bullet["y"]) == (0.1, 1.4)
    # 2 - 0.5 n - 0.05 n (n + 1) stays above -4 - 32 / 64 up to n = 7.
    assert len(path_of(sortie, stage, "a/1/1", 20)) == 8


@pytest.mark.parametrize("component", [
    {"type": "chase"}, {"type": "seek", "target": "player"},
    {"type": "flank", "flank_side": "clockwise"},
    {"type": "formation", "leader": "player", "formation_index": 1}])
def test_an_untuned_steered_enemy_moves_alike_in_any_unit(sortie, component):
    def path(pixels):
        field = {"width": 384 / pixels, "height": 448 / pixels, "pixelsPerUnit": pixels}
        stage = write(sortie, spawn(x=96 / pixels, y=64 / pixels, components=[component]),
                      field=field)
        return [at * pixels for at in path_of(sortie, stage, ticks=120)]

    assert path(64) == approx(path(1), abs=1e-3)


def test_a_gun_of_a_unity_stage_plays_alone_as_it_looks_on_screen(sortie):
    stage = write(sortie, spawn(), arm(), yAxis="up", speedUnit="second",
                  field={"pixelsPerUnit": 60}, gun={"bulletSpeedDefault": 3, "shotAngle": 90})
    row = sortie.rows(stage, "--gun", 1, "--ticks", 2)[-1]
    assert (row["id"], row["x"], row["y"]) == ("1", 195, 96)


@pytest.mark.parametrize("color, same_as", [
    ({"r": 255, "g": 128, "b": 0, "a": 255}, "#ff8000"),
    ({"r": 2.0, "g": 0.0, "b": 0.0, "a": 1.0}, "#ff0000")])
def test_unitys_byte_and_hdr_colours(sortie, color, same_as):
    def picture(value):
        stage = write(sortie, spawn(), arm(), gun={"bulletId": 1}, ticks=30,
                      bullets=[{"bulletId": 1, "color": value}])
        sortie("preview", stage, "-o", "s.png")
        return sortie.read("s.png")

    assert picture(color) == picture(same_as) != picture("#0000ff")


def test_a_pattern_as_a_gun_follows_its_owner_and_adds_its_own_motion(sortie):
    sortie.write(
        "drift.xml", """<bulletml><action label="top">
      <changeSpeed><speed>1</speed><term>0</term></changeSpeed>
      <repeat><times>3</times><action>
        <fire><direction type="absolute">90</direction><speed>4 * $rank</speed><bullet/></fire>
        <wait>2</wait>
      </action></repeat></action></bulletml>""")
    stage = write(sortie, spawn(motion=linear(1, 0)), arm(tick=5, xOffset=10),
                  gun={"bulletml": "drift.xml", "rank": 0.25})
    assert [(name, row["tick"], row["x"], row["y"], row["vx"])
            for name, row in births(sortie, stage).items()] == [("a/1/1", 6, 116, 100, 1),
                                                                ("a/1/2", 8, 118, 101, 1),
                                                                ("a/1/3", 10, 120, 103, 1)]
    assert births(sortie, stage, "--rank", 1)["a/1/1"]["vx"] == 4


def test_turning_the_owner_of_a_pattern_draws_a_warning(sortie):
    sortie.write("b.xml",
                 '<bulletml><action label="top"><fire><bullet/></fire></action></bulletml>')
    stage = write(sortie, spawn(), arm(), event("trigger", tick=5, angle=30),
                  gun={"bulletml": "b.xml"})
    assert sortie.codes(stage) == ["no-effect"]


def test_components_move_an_enemy_as_they_move_an_agent(sortie):
    parts = {
        "a": [{"type": "cruise", "speed": 30,
               "turn_rate": 20}], "b": [{"type": "formation", "leader": "a", "formation_index": 1}],
        "c": [{"type": "flank", "target": "player", "flank_side": "clockwise"}]
    }
    stage = write(sortie, *(spawn(name, components=each) for name, each in parts.items()),
                  spawn("joint", parent="b", xOffset=4))
    scene = sortie.write(
        "scene.json", {
            "kind": "scene", "agents": [{
                "id": "player", "position": [192, 400]
            }, *({"id": name, "position": [100, 100], "rotation": 90, "components": each}
                 for name, each in parts.items())]
        })
    for name in parts:
        assert path_of(sortie, stage, name, 60) == path_of(sortie, scene, name, 60)[1:]
    assert path_of(sortie, stage, "joint",
                   60) == approx([p + 4 for p in path_of(sortie, stage, "b", 60)])


def test_a_follower_keeps_its_slot_behind_a_leader_with_motion_until_told_otherwise(sortie):
    follow = [{"type": "formation", "leader": "a", "move_speed": 60}]
    stage = write(sortie, spawn(motion=linear(0, 1)), spawn("b", components=follow),
                  event("motion", "b", 2, motion=linear(5, 0)))
    assert path_of(sortie, stage, "b") == approx([100 + 69j, 100 + 70j, 105 + 70j, 110 + 70j],
                                                 abs=1e-4)


def test_a_runaway_spring_stops_the_run_with_the_tick_and_the_id(sortie):
    stage = write(
        sortie,
        spawn(x=-1000, y=-1000,
              motion=[{"type": "spring", "anchor": [-999, -1000], "stiffness": 99}]))
    error = sortie("sim", stage, "--summary", code=2).stderr
    assert "not-finite" in error and '"a"' in error and "at tick" in error


FLOOD = {"shotWays": 600000, "shotWaysAngleInterval": 0.0001}


@pytest.mark.parametrize("queue, gun, tick", [
    ([spawn(), arm()], FLOOD, 31),
    ([spawn(motion=linear(1, 0)), arm(tick=100)], FLOOD, 131),
    ([spawn(), arm(), spawn("b", 5), arm("b", 5)], {**FLOOD, "shotTimeInterval": 999}, 6),
    ([spawn(isNoInterval=True), arm()], {**FLOOD, "shotTimeInterval": 999}, 2)])
def test_guns_that_must_overfill_the_field_are_refused_before_the_first_row(
        sortie, queue, gun, tick):
    done = sortie("sim", write(sortie, *queue, gun=gun), code=2)
    assert f"at tick {tick} this gun would pass the limit of 1,000,000" in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("end, settings", [
    ([event("disarm", tick=30)], {}), ([event("despawn", tick=30)], {}),
    ([event("trigger", tick=30, isTriggered=False)], {}),
    ([], {"player": {"x": 100, "guns": [{"gunId": 2}]}})])
def test_a_gun_that_is_stopped_in_time_is_played(sortie, end, settings):
    guns = [{"gunId": 1, **FLOOD}, {"gunId": 2, "bulletSpeedDefault": 20}]
    stage = write(sortie, spawn(), arm(), *end, guns=guns, ticks=35, **settings)
    assert 600000 <= summary(sortie, stage)["peak"] <= 600001


def test_a_run_that_was_not_sure_to_overfill_stops_at_the_shot(sortie):
    # Fired the other way, the first shot would have left by then.
    stage = write(sortie, spawn(y=0), arm(), gun=FLOOD)
    assert "at tick 31 this gun would pass" in sortie("sim", stage, "--summary", code=2).stderr


ARMED = [spawn(), arm()]
CRUISE = [{"type": "cruise", "speed": 9}]


@pytest.mark.parametrize("code, pointer, queue, settings", [
    ("unknown-enemy", "/queue/0/enemyId", [spawn(enemyId=7), arm()], {}),
    ("unknown-gun", "/queue/1/gunId", [spawn(), arm(gunId=7)], {}),
    ("unknown-gun", "/player/guns/0/gunId", ARMED, {"player": {"guns": [{"gunId": 7}]}}),
    ("unknown-bullet", "/guns/0/bulletId", ARMED,
     {"gun": {"bulletId": 7}, "bullets": [{"bulletId": 1}]}),
    ("unknown-component", "/enemies/0/componentIds/1", ARMED,
     {"enemy": {"componentIds": [1, 7]}, "components": [1, 2]}),
    ("unknown-parent", "/queue/2/parent", [*ARMED, spawn("b", parent="x", xOffset=3)], {}),
    ("unknown-entry", "/queue/1/entryId", [spawn(), arm("x")], {}),
    ("unknown-entry", "/queue/0/motion/0/target",
     [spawn(motion=[{"type": "attracted", "target": "x"}]),
      arm()], {}),
    ("unknown-event-type", "/queue/1/type", [spawn(), {**arm(), "type": 1}, {**arm(), "type": 1}
                                             ], {}),
    ("duplicate-id", "/queue/2/entryId", [spawn(7), arm(7), spawn("7")], {}),
    ("duplicate-id", "/queue/2/entryId", [*ARMED, spawn("player")], {}),
    ("duplicate-id", "/guns/1/gunId", ARMED, {"guns": [{"gunId": 1}, {"gunId": 1}]}),
    ("duplicate-id", "/queue/3/verseId",
     [*ARMED, *[{"tick": 0, "type": "verse", "verseId": 1}] * 2], {}),
    ("before-spawn", "/queue/1/entryId", [spawn(tick=5), arm(tick=4)], {}),
    ("before-spawn", "/queue/0/entryId", [arm(), spawn()], {}),
    ("before-spawn", "/queue/0/parent", [spawn("b", parent="a"), *ARMED], {}),
    ("after-despawn", "/queue/2/entryId", [spawn(), event("despawn", tick=3),
                                           arm(tick=4)], {}),
    ("after-despawn", "/queue/3/entryId",
     [spawn(), spawn("b", parent="a"),
      event("despawn"), arm("b", 4)], {}),
    ("parent-cycle", "/queue/0/parent",
     [spawn(parent="c"), spawn("b", parent="a"),
      spawn("c", parent="b"),
      arm()], {}),
    ("parent-cycle", "/queue/0/parent", [spawn(parent="a"), arm()], {}),
    ("conflicting-fields", "/queue/0/components",
     [spawn(motion=linear(0, 1), components=CRUISE),
      arm()], {}),
    ("conflicting-fields", "/queue/2/entryId", [*ARMED, event("despawn", "player")], {}),
    ("invalid-value", "/queue/1/enemyId", [spawn(), arm(enemyId=1)], {}),
    ("missing-key", "/queue/0/motion/0", [spawn(motion=[{"radius": 9}]), arm()], {}),
    ("missing-file", "/guns/0/bulletml", ARMED, {"gun": {"bulletml": "none.xml"}}),
    ("empty-components", "/enemies/0/componentIds", ARMED, {"enemy": {"componentIds": []}}),
    ("unused-row", "/bullets/0/bulletId", ARMED, {"bullets": [{"bulletId": 1}]}),
    ("unused-row", "/guns/1/gunId", ARMED, {"guns": [{"gunId": 1}, {"gunId": 2}]}),
    ("unused-row", "/enemies/0/enemyId", ARMED, {"enemies": [{"enemyId": 2}, {"enemyId": 1}]}),
    ("late-event", "/queue/1/tick", [spawn(), arm(tick=600)], {}),
    ("never-armed", "/queue/2/entryId", [*ARMED, spawn("b")], {}),
    ("no-effect", "/queue/0/xOffset", [spawn(xOffset=3), arm()], {}),
    ("no-effect", "/queue/1/entryId", [spawn(), event("disarm"), arm()], {}),
    ("no-effect", "/queue/3/entryId",
     [*ARMED, event("despawn", tick=1), event("trigger", tick=2)], {}),
    ("suspect-units", "/guns/0/bulletSpeedDefault", ARMED, {"gun": {"bulletSpeedDefault": 113}}),
    ("suspect-units", "/field", [spawn(x=1, y=1), arm()],
     {"field": {"width": 6, "height": 7}, "gun": {"bulletSpeedDefault": 3}}),
    ("duplicate-id", "/guns/1/gunId", [*ARMED, arm(gunId=2)], {"guns": [{"gunId": 1}] * 2}),
    ("never-on-screen", "/queue/0", [spawn(y=-50, motion=linear(0, -1)),
                                     arm()], {}),
])
def test_rules_that_fire(sortie, code, pointer, queue, settings):
    found = sortie.diagnostics("--run", write(sortie, *queue, **settings))
    assert [(each["code"], each["pointer"]) for each in found] == [(code, pointer)]


def test_a_stage_on_the_right_side_of_every_rule(sortie):
    stage = write(sortie, arm("claw", 599), spawn(7, y=-50, motion=linear(0, 0.5)),
                  spawn("claw", parent="7", xOffset=3), spawn("b", components=CRUISE, motion=[]),
                  {**arm("b", 4), "type": 1, "enemyId": 0, "parent": ""},
                  event("disarm", "b", 4), event("despawn", "b", 4),
                  event("trigger", "player", angle=0), {"tick": 0, "type": "verse", "verseId": 1},
                  {"tick": 1, "type": "custom", "anything": [1]}, enums={"1": "arm"},
                  gun={"bulletId": 1}, bullets=[{"bulletId": 1}], enemy={"componentIds": [1, 2]},
                  components=[1, {"componentId": 2, "name": "Shield"}])
    assert sortie.codes("--run", stage) == []


@pytest.mark.parametrize("speed, settings", [
    (112, {}), (113, {"speedUnit": "second"}),
    (1, {"field": {"width": 6, "height": 7, "pixelsPerUnit": 64}})])
def test_units_that_are_not_suspect(sortie, speed, settings):
    assert sortie.codes(write(sortie, *ARMED, gun={"bulletSpeedDefault": speed}, **settings)) == []


def test_an_unknown_id_lists_the_known_ones(sortie):
    stage = write(sortie, spawn(), arm(gunId=7), guns=[{"gunId": n} for n in (9, 1, 2)])
    report = sortie("validate", stage, code=1).stdout
    assert "error[unknown-gun]: no gun has gunId 7" in report and "guns are 1, 2 and 9" in report


def test_an_entry_cannot_have_the_id_of_a_bullet(sortie):
    found = sortie.diagnostics(write(sortie, *ARMED, spawn("a/1/1")))
    assert any(each["severity"] == "error" and "a/1/1" in each["message"] for each in found)


def test_unrelated_mistakes_are_all_reported(sortie):
    stage = write(sortie, spawn(x="left"), arm(gunId=7), spawn("b", enemyId=8), arm("c"),
                  bullets=[{"bulletId": 4}])
    assert sorted(sortie.codes(stage)) == [
        "unknown-enemy", "unknown-entry", "unknown-gun", "unused-row", "wrong-type"
    ]


def test_a_player_can_survive_the_citadel_whether_or_not_it_shoots(sortie):
    stage = FIXTURES / "stages/citadel.json"
    sortie("dodge", stage, "--witness", "path.csv")
    assert summary(sortie, stage)["hits"] > 0
    for flags in ([], ["--hold-fire"]):
        assert summary(sortie, stage, "--player-track", "path.csv", *flags)["hits"] == 0
