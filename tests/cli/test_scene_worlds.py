"""Formations, scripts, events, the ground, expectations and summaries."""
import json

import pytest
from pytest import approx

from driver import FIXTURES, ROOT
from scenes import agent, event, part, play, scene


def follower(name, leader="boss", count=None, **fields):
    made = agent(name, part("formation", leader=leader, **{"move_speed": 60, **fields}))
    return made | ({"count": count} if count else {})


@pytest.mark.parametrize("fields, slots", [
    ({}, [-32, -32 + 48j, -32 - 48j, -32 + 96j]),
    ({"formation_type": "TRIANGLE"}, [-32, -80 - 24j, -80 + 24j, -128 - 48j]),
    ({"formation_type": 2, "formation_index": 1}, [-80, -128, -176, -224]),
    ({"formation_type": "wedge"}, [-32, -80 + 48j, -80 - 48j, -128 + 96j]),
    ({"formation_type": "circle"}, [-32, 32j, 32, -32j]),
    ({"formation_type": "circle", "ring_size": 2}, [-32, 32, -80, 80]),
    ({"formation_type": "grid", "columns": 2}, [-32 - 24j, -32 + 24j, -80 - 24j, -80 + 24j]),
    ({"formation_type": "custom", "slots": [[1, 2], [3, 4], [5, 6], [7, 8]]},
     [1 + 2j, 3 + 4j, 5 + 6j, 7 + 8j]),
])
def test_slots_turn_with_the_leader_or_are_mirrored(sortie, fields, slots):
    paths = play(sortie, follower("a", count=4, **fields), agent("boss", rotation=90),
                 follower("b", count=4, use_leader_rotation=False, **fields), ticks=1)
    for index, slot in enumerate(slots):
        assert paths[f"a{index}"][1].at == approx(slot * 1j, abs=1e-4)
        assert paths[f"b{index}"][1].at == approx(slot.conjugate(), abs=1e-4)


def test_leaders_are_placed_first_whatever_the_order(sortie):
    paths = play(sortie, follower("c", "b"), follower("b", "a", face_leader_direction=True),
                 follower("a"), agent("boss", velocity=[60, 0]), ticks=1)
    assert paths["c"][1].at == approx(1 - 96)


def test_a_formation_changes_at_run_time(sortie):
    path = play(sortie, agent("boss"), agent("other", position=[0, 100], rotation=180),
                follower("a", count=2, face_leader_direction=True), ticks=6, events=[
                    event(4, "a1", enabled=False), event(4, "other", position=[0, 0]),
                    event(1, "a1", formation_index=2), event(2, "a?", formation_type="column"),
                    event(3, "a", leader="other"), event(5, "a1", enabled=True)])["a1"]
    assert [path[tick].at for tick in range(1, 7)] == approx(
        [-32 + 48j, -32 - 48j, -128, 128 + 100j, 128 + 100j, 128], abs=1e-3)
    assert abs(path[6].rotation) == approx(180, abs=1e-3)


def test_when_the_leader_goes_only_forces_coast(sortie):
    paths = play(sortie, agent("boss", position=[300, 0], velocity=[50, 0]),
                 follower("a", move_speed=2) | {"velocity": [5, 5]},
                 agent("b", part("chase", target="boss")), agent("c", part("seek", target="boss")),
                 agent("d", part("cruise", speed=9, when={"distance_to": "boss", "at_least": 0})),
                 ticks=20, events=[{"tick": 10, "agent": "boss", "remove": True}])
    assert max(paths["boss"]) == 10
    for name in "abd":
        assert paths[name][10].velocity != 0 and paths[name][20][:2] == (paths[name][10].at, 0)
    assert paths["c"][20].velocity == paths["c"][10].velocity != 0


def test_a_spawn_shows_after_its_tick_and_keeps_its_state_past_a_removal(sortie):
    spawn = {"tick": 5, "spawn": agent("new", part("wander"))}
    both = play(sortie, agent("old", part("wander")), ticks=40,
                events=[{"tick": 20, "agent": "old", "remove": True}, spawn])
    assert min(both["new"]) == 6
    assert both["new"] == play(sortie, ticks=40, events=[spawn])["new"]


def test_conditions_all_hold_and_a_given_velocity_coasts_until_then(sortie):
    when = [{"value": "hp", "below": 30}, {"distance_to": [0, 0], "at_least": 2.5}]
    path = play(sortie, agent("a", part("chase", target=[3, 99], when=when), velocity=[60, 0],
                              values={"hp": 30}),
                ticks=6, events=[event(1, "a", **{"values.hp": 29}),
                                 event(5, "a", values={"hp": 30})])["a"]
    assert [path[tick].velocity for tick in range(1, 7)] == approx(
        [60, 60, 60, 120j, 120j, 0], abs=1e-3)


def test_events_choose_by_group_and_by_component_name(sortie):
    parts = part("chase", name="east", target=[1e3, 0]), part("chase", target=[0, 1e3])
    paths = play(sortie, agent("a", *parts, groups=["g"]), agent("b", *parts), ticks=1, events=[
        {"tick": 0, "group": "g", "component": "east", "set": {"enabled": False, "move_speed": 7}}])
    assert paths["a"][1].velocity == 7j and abs(paths["b"][1].velocity) == approx(120)


def test_a_path_keeps_its_speed_round_corners(sortie):
    route = {"points": [[10, 0], [13, 0], [13, 0], [13, 4]], "speed": 120}
    paths = play(sortie, agent("once", part("path", **route)),
                 agent("loop", part("path", loop=True, face=False, **route)),
                 agent("joins", part("path", **route), position=[5, 0]), ticks=7)
    assert [each.at for each in paths["once"].values()] == approx(
        [10, 12, 13 + 1j, 13 + 3j] + [13 + 4j] * 4)
    assert paths["once"][7][1:] == (0, 90)
    assert paths["loop"][7][::2] == approx((12, 0))
    assert [paths["joins"][tick].at for tick in (2, 3)] == approx([9, 11])


def test_a_track_replays_a_trace_and_holds_its_end(sortie):
    first = play(sortie, agent("a", part("cruise", speed=90, turn_rate=70), position=[5, 5]),
                 agent("b"), ticks=20)["a"]
    sortie("sim", "s.json", "-o", "run.csv")
    again = play(sortie, agent("ghost", part("track", file="run.csv", id="a")), ticks=30)["ghost"]
    assert all(again[tick] == approx(first[tick], abs=0.01) for tick in first)
    assert again[30] == (again[20].at, 0, again[20].rotation)


@pytest.mark.parametrize("mode, at, velocity", [
    ("wrap", 10, 600), ("clamp", 100, 0), ("bounce", 90, -600)])
def test_bounds(sortie, mode, at, velocity):
    paths = play(sortie, agent("a", position=[55, 0], velocity=[600, 0]),
                 agent("b", part("cruise", speed=600), position=[55, 0]),
                 ticks=11, tick_rate=120, bounds={"size": [100, 50], "mode": mode})
    for path in paths.values():
        assert path[11][:2] == approx((at, velocity), abs=1e-2)


def test_a_follower_wraps_after_its_leader(sortie):
    play(sortie, agent("boss", position=[50, 9], velocity=[100, 0]), follower("a", move_speed=8),
         bounds={"size": [200, 50]},
         expect=[{"agent": "a", "speed": {"min": 99, "max": 101}, "from": 60},
                 {"agent": "a", "in_slot": 12, "from": 60}])


def test_scatter_fills_its_shape_evenly(sortie):
    paths = play(sortie, agent("d", count=400, position=[9, 0], scatter={"radius": 10, "speed": 3}),
                 agent("r", count=400, scatter={"size": [40, 2]}), ticks=0)
    disc = [paths[f"d{i}"][0] for i in range(400)]
    assert 9.5 < max(abs(each.at - 9) for each in disc) <= 10
    assert 70 < sum(abs(each.at - 9) < 5 for each in disc) < 130
    assert all(abs(each.velocity) == approx(3, abs=1e-4) for each in disc)
    assert abs(sum(each.velocity for each in disc)) / 400 < 0.4
    box = [paths[f"r{i}"][0].at for i in range(400)]
    assert 19 < max(abs(at.real) for at in box) <= 20 and max(abs(at.imag) for at in box) <= 1


@pytest.mark.parametrize("rows, invert", [("#####\n#...#\n#####\n", False),
                                          (".....\n.###.\n.....\n", True)])
def test_a_level_is_walls_with_no_seams_to_catch_on(sortie, rows, invert):
    level = {"file": sortie.write("room.txt", rows), "tile_size": 10, "origin": [100, 0]}
    path = play(sortie, agent("a", part("chase", target=[900, 900]), position=[115, 15], radius=2),
                level={**level, "invert": invert}, ticks=60)["a"]
    assert path[60].at == approx(138 + 18j, abs=1e-3)
    assert sortie.codes("s.json") == []
    assert sortie.codes("s.json", "--set", f"level.invert={json.dumps(not invert)}") == [
        "starts-in-wall"]


@pytest.mark.parametrize("file, more, side", [
    ("island.tscn", {}, 24), ("island.tmx", {}, 24), ("cave.tmj", {}, 24), ("cave.ldtk", {}, 24),
    ("island.txt", {}, 16), ("island.tmx", {"tile_size": 10}, 10)])
def test_a_level_s_cells_are_as_large_as_it_says(sortie, file, more, side):
    """In all of these, column 4 starts at row 0."""
    ball = agent("a", position=[4.5 * side, -10], velocity=[0, 60], radius=1)
    rat = agent("b", position=[-10, 5], velocity=[600, 0], radius=1)
    level = {"file": str(FIXTURES / "levels" / file), **more}
    rows = play(sortie, ball, rat, level=level, ticks=30)
    assert abs(rows["a"][30].at - complex(4.5 * side, -1)) < 0.1
    assert abs(rows["b"][30].at - complex((4 * side if "island" in file else 0) - 1, 5)) < 0.1


def test_from_takes_a_godot_nodes_fields_unless_the_file_gives_them(sortie):
    def saved(spacing):
        sortie.write("ally.tscn", '[gd_scene format=3]\n[node name="Ally" type="Node2D"]\n'
                     '[node name="Move" type="Node" parent="."]\nscript = ExtResource("1")\n'
                     'leader_path = NodePath("../../Boss")\nformation_type = 2\n'
                     f'formation_index = 2\nspacing = {spacing}\nmove_speed = 1.0\n')
    saved(10.0)
    ally = agent("a", part("formation", move_speed=60, **{"from": "ally.tscn#Move"}), count=2)
    assert play(sortie, agent("boss"), ally, ticks=1)["a1"][1].at == -62
    saved('"wide"')
    assert [(found["file"], found["line"]) for found in sortie.diagnostics("s.json")] == [
        ("ally.tscn", 8)]


def godot_scene(instanced, *lines):
    return "\n".join(["[gd_scene format=3]", f'[ext_resource path="res://{instanced}" id="i"]',
                      *lines, ""])


@pytest.mark.parametrize("node, spacing", [
    ("move.tscn#Move", 10), ("ally.tscn#Move", 20), ("plain.tscn#Move", 20),
    ("elite.tscn#AI/Move", 30), ("camp.tscn#Guard/AI/Move", 30)])
def test_from_follows_inherited_and_instanced_scenes(sortie, node, spacing):
    sortie.write("project.godot", "")
    instance = 'instance=ExtResource("i")]'
    for name, text in {
        "move": godot_scene("", '[node name="Move" type="Node"]', "formation_type = 2",
                            "formation_index = 1", "move_speed = 60.0", "spacing = 10.0"),
        "ally": godot_scene("move.tscn", '[node name="Ally"]', '[node name="AI" parent="."]',
                            '[node name="Move" parent="AI" ' + instance, "spacing = 20.0"),
        "plain": godot_scene("ally.tscn", '[node name="Plain" ' + instance),
        "elite": godot_scene("plain.tscn", '[node name="Elite" ' + instance,
                             '[node name="Move" parent="AI"]', "spacing = 30.0"),
        "camp": godot_scene("elite.tscn", '[node name="Camp"]',
                            '[node name="Guard" parent="." ' + instance)}.items():
        sortie.write(f"{name}.tscn", text)
    ally = agent("a", part("formation", leader="boss", **{"from": f"res://{node}"}))
    assert play(sortie, agent("boss"), ally, ticks=1)["a"][1].at == -32 - spacing


@pytest.mark.parametrize("lines, codes", [
    (['[node name="A"]', "script = 1"], []), (['[node name="A"]'], ["empty-from"]),
    (['[node name="A"]', "script = 1", "hp = 3"], ["empty-from"]),
    (['[node name="A" instance=ExtResource("i")]'], ["invalid-value"]),
    (['[node name="A" instance=ExtResource("j")]'], ["invalid-value"])])
def test_from_does_not_fall_back_on_defaults_in_silence(sortie, lines, codes):
    sortie.write("project.godot", "")
    sortie.write("a.tscn", godot_scene("a.tscn", *lines))
    chaser = agent("a", part("chase", **{"from": "res://a.tscn#A"}))
    name = sortie.write("s.json", {"agents": [agent("hero"), chaser]})
    assert sortie.codes(name) == codes
    (sortie.folder / "project.godot").unlink()
    assert sortie.codes(name) == ["missing-file"]


SAVED = """[gd_scene format=3]
[node name="Enemy" type="Node2D"]
[node name="Flank" type="Node" parent="." node_paths=PackedStringArray("target")]
target = NodePath("../Hero")
max_engage_distance = inf
[node name="Route" type="Node" parent="."]
points = PackedVector2Array(0, 0, 100, 0, 100, 50)
[node name="Squad" type="Node" parent="."]
leader = NodePath("%Hero")
formation_type = "custom"
slots = PackedVector2Array(1, 2, 30, 40)
"""


@pytest.mark.parametrize("node, kind, fields", [
    ("Flank", "flank", {"target": "hero", "max_engage_distance": 1e30}),
    ("Route", "path", {"points": [[0, 0], [100, 0], [100, 50]]}),
    ("Squad", "formation", {"leader": "hero", "formation_type": "custom",
                            "slots": [[1, 2], [30, 40]]})])
def test_saved_properties_play_as_written_ones(sortie, node, kind, fields):
    def trace(component):
        return sortie("sim", sortie.write("s.json", {"ticks": 30, "agents": [
            {"id": "hero", "position": [900, 0]},
            {"id": "e", "components": [{"type": kind, **component}]}]})).stdout

    sortie.write("e.tscn", SAVED)
    assert trace({"from": f"e.tscn#{node}"}) == trace(fields)


def test_a_path_needs_points_from_somewhere(sortie):
    sortie.write("e.tscn", SAVED)
    path = {"type": "path", "from": "e.tscn#Flank"}
    assert "missing-key" in sortie.codes(
        sortie.write("s.json", {"agents": [{"id": "a", "count": 2, "components": [path]}]}))


MOVERS = (agent("boss", velocity=[60, 0]), follower("a", move_speed=30) | {"position": [-33, 0]},
          agent("post", position=[20, 3], groups=["g"]))


@pytest.mark.parametrize("passes, fails, words", [
    ({"agent": "a", "in_slot": 1.1}, {"in_slot": 0.9, "from": 4}, 'tick 4, "a" is 1.0000 px'),
    ({"agent": "a", "in_slot": 2}, {"agent": "*"}, 'tick 0, "boss" is in no formation'),
    ({"agent": "boss", "distance_to": {"target": [0, 0], "max": 10.5}, "to": 10}, {"to": 11},
     'tick 11, "boss" is 11.0000 px from (0, 0)'),
    ({"group": "g", "distance_to": {"target": "boss", "min": 3}},
     {"distance_to": {"target": "boss", "min": 3.1}}, 'tick 20, "post" is 3.0000 px from "boss"'),
    ({"agent": "*", "min_separation": 3}, {"min_separation": 5.1},
     'tick 16, "boss" is 5.0000 px from "post"'),
    ({"agent": "boss", "reaches": {"target": "post", "within": 3}}, {"to": 16},
     '"boss" never reaches "post"; at tick 16 it is nearest, at 5.0000'),
    ({"agent": "boss", "inside": [0, -1, 31, 2]}, {"inside": {"size": [9.5, 1]}},
     'tick 10, "boss" is at (10.0000, 0.0000)'),
    ({"agent": "a", "never_crosses_walls": True}, {"agent": "boss"},
     'tick 25, "boss" crosses a wall at (25.0000, 0.0000)'),
    ({"agent": "boss", "speed": {"min": 60, "max": 60}}, {"speed": {"max": 59}},
     'tick 0, "boss" moves at 60.0000'),
])
def test_an_expectation_passes_and_fails(sortie, passes, fails, words):
    def write(expectation):
        return sortie.write("s.json", scene(*MOVERS, ticks=30, walls=[[[25, -5], [25, 5]]],
                                            expect=[expectation]))
    whole = sortie("sim", write(passes)).stdout
    missed = sortie("sim", write({**passes, **fails}), code=1)
    assert words in missed.stderr and missed.stdout == whole
    assert sortie.codes("s.json", "--run") == ["missed-expectation"]


def test_an_expectation_cannot_pass_by_checking_nothing(sortie):
    name = sortie.write("s.json", scene(agent("a"), ticks=30,
                                        expect=[{"agent": "a", "speed": {"max": 1}, "from": 20}]))
    sortie("sim", name)
    assert "empty-expectation" in sortie("sim", name, "--ticks", 19, code=1).stderr
    assert "empty-expectation" in sortie(
        "sim", name, "--set", 'events=[{"tick": 3, "agent": "a", "remove": true}]', code=1).stderr


def test_a_wall_is_crossed_on_the_way_to_a_wrapping_edge(sortie):
    def write(wall):
        return sortie.write("s.json", {
            "ticks": 3, "bounds": {"size": [100, 100], "mode": "wrap"},
            "walls": [{"from": [wall, 0], "to": [wall, 100]}],
            "agents": [{"id": "a", "position": [85, 50], "velocity": [600, 0]}],
            "expect": [{"agent": "a", "never_crosses_walls": True}]})

    for wall, code in ((97, 1), (3, 1), (50, 0)):
        sortie("sim", write(wall), code=code)


def test_the_summary_and_the_slot_columns(sortie):
    name = sortie.write("s.json", scene(*MOVERS, ticks=30,
                                        events=[event(25, "boss", velocity=[0, 0])]))
    summary = json.loads(sortie("sim", name, "--summary").stdout)
    assert (summary["ticks"], summary["steps"], summary["peak"]) == (30, 90, 3)
    assert summary["agents"][0] == {"id": "boss", "count": 1, "path_length": 25, "top_speed": 60,
                                    "closest_approach": 3, "settling_tick": 25}
    assert [each["settling_tick"] for each in summary["agents"][1:]] == [None, 0]
    rows = sortie.rows(name, "--columns", "id,slot_x,slot_y", "--ticks", 1)
    assert [row["slot_x"] for row in rows] == ["", -32, "", "", -31, ""]


def test_debug_draw_marks_the_plot(sortie):
    for name, component in (("triangle-escort", "ally.components.formation"),
                            ("flanker-and-platform", "enemy.components.flank")):
        for flag in ("true", "false"):
            sortie("sim", FIXTURES / f"scenes/{name}.json", "--plot", f"{flag}.png", "--set",
                   f"agents.{component}.debug_draw={flag}")
        assert sortie.read("true.png") != sortie.read("false.png")


def test_spelling_out_every_default_changes_nothing(sortie):
    definitions = json.loads((ROOT / "schemas/scene.schema.json").read_bytes())["definitions"]

    def full(name, given):
        return {key: field["default"] for key, field in definitions[name]["properties"].items()
                if "default" in field} | given

    needs = {"target": "boss", "leader": "boss", "points": [[0, 0], [9, 9]], "file": "run.csv"}
    sortie.write("run.csv", "tick,x,y\n0,0,0\n9,5,5\n")
    parts = [part(kind, **{key: value for key, value in needs.items()
                           if key in definitions[kind]["properties"]})
             for kind in definitions["component_type"]["anyOf"][0]["enum"]]
    short = [agent(each["type"], each) for each in parts]
    long = [full("agent", agent(each["type"], full(each["type"], each))) for each in parts]
    boss = agent("boss", position=[200, 50])
    assert play(sortie, boss, *short, ticks=90) == play(sortie, boss, *long, ticks=90, tick_rate=60)
