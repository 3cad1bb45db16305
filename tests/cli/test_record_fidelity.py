"""A recording is of the game that players get. The judge is Godot itself, in a window."""
import json

import pytest

from driver import Sortie
from games import changes, paths, record, script, write_game
from godot import engine, run_godot

TICKS = 70
SETTINGS = """
[display]
window/size/viewport_width=160
window/size/viewport_height=120
window/size/window_width_override=200
window/size/window_height_override=120
window/stretch/mode="canvas_items"
window/stretch/aspect="expand"
"""
LEAVES = """
    var seen := VisibleOnScreenNotifier2D.new()
    func _ready():
        position = Vector2(-45, 20)
        {}
        add_child(seen)
        seen.screen_entered.connect(func(): position.y += 1)
        seen.screen_exited.connect(func(): position.y += 10)
    func _physics_process(_d):
        position.x += 7
        rotation = float(seen.is_on_screen())
    """
SOUNDS = """
    var sound := {}.new()
    var tick := 0
    func _ready():
        sound.stream = AudioStreamWAV.new()
        var silence := PackedByteArray()
        silence.resize(11025)
        sound.stream.data = silence
        add_child(sound)
        sound.finished.connect(func(): position.x += 1)
    func _physics_process(_d):
        tick += 1
        if tick == 2: sound.play()
        {}
    """
EXACT = {
    "Size": """
        func _ready(): position = get_viewport_rect().size
        func _physics_process(_d): position = Vector2(DisplayServer.window_get_size())
        """,
    "Leaves": LEAVES.format("pass"),
    "Hidden": LEAVES.format("hide()"),
    "Faded": LEAVES.format("modulate.a = 0"),
    "Offset": LEAVES.format("seen.rect = Rect2(30, 0, 20, 5)"),
    "Enabled": """
        func _ready():
            position = Vector2(150, 20)
            add_child(VisibleOnScreenEnabler2D.new())
        func _physics_process(_d): position.x += 3
        """,
    "Drawn": """
        func _ready():
            for i in 5:
                await RenderingServer.frame_post_draw
                position.x += 1
        """,
    "Sparks": """
        func _ready():
            for sparks in [CPUParticles2D.new(), GPUParticles2D.new()]:
                sparks.one_shot = true
                sparks.lifetime = 0.3
                sparks.finished.connect(func(): position.x += 1)
                add_child(sparks)
                sparks.restart()
        """}
WITHIN_A_TICK = {
    "Sound": SOUNDS.format("AudioStreamPlayer", "pass"),
    "Placed": SOUNDS.format("AudioStreamPlayer2D", "pass"),
    "Slow": SOUNDS.format("AudioStreamPlayer", "sound.pitch_scale = 0.5"),
    "Again": SOUNDS.format("AudioStreamPlayer", "if tick == 10: sound.play(0.1)"),
    "Stopped": SOUNDS.format("AudioStreamPlayer", "if tick == 10: sound.stop()"),
    "Paused": SOUNDS.format("AudioStreamPlayer", "sound.stream_paused = tick in range(5, 25)"),
    "Chord": SOUNDS.format("AudioStreamPlayer",
                           "sound.max_polyphony = 2; if tick == 9: sound.play()"),
    "Loops": SOUNDS.format("AudioStreamPlayer",
                           "sound.stream.loop_end = 11000; sound.stream.loop_mode = 1"),
    "Beat": SOUNDS.format("AudioStreamPlayer",
                          "if sound.get_playback_position() > 0.1: position.y = 1")}
NAVIGATES = """
    var agent := NavigationAgent2D.new()
    func _ready():
        var region := NavigationRegion2D.new()
        region.navigation_polygon = NavigationPolygon.new()
        region.navigation_polygon.vertices = [Vector2(0, 0), Vector2(90, 0), Vector2(90, 20),
            Vector2(0, 20), Vector2(90, 90), Vector2(70, 90), Vector2(70, 20)]
        region.navigation_polygon.add_polygon([0, 1, 2, 6, 3])
        region.navigation_polygon.add_polygon([6, 2, 4, 5])
        get_parent().add_child.call_deferred(region)
        position = Vector2(5, 10)
        add_child(agent)
    func _physics_process(_d):
        if Engine.get_physics_frames() < 20: return
        agent.target_position = Vector2(80, 80)
        position = position.move_toward(agent.get_next_path_position(), 3)
    """
JUDGE = """
    extends SceneTree
    var places := {}
    var tick := 0
    func _physics_process(_d):
        for node in current_scene.get_children():
            var rows: Array = places.get_or_add(node.name, [])
            rows.append([node.position.x, node.position.y, node.rotation])
        tick += 1
        if tick > %d:
            var file := FileAccess.open("res://judged.json", FileAccess.WRITE)
            file.store_string(JSON.stringify(places))
            return true
    """ % TICKS


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    """The rows of one scene by sortie, and by the engine in a window. A movie keeps the engine's
    mixer in step with its frames, however busy the machine is."""
    sortie = Sortie(tmp_path_factory.mktemp("judged"))
    write_game(sortie, {**EXACT, **WITHIN_A_TICK, "Navigates": NAVIGATES}, SETTINGS)
    sortie.write("game/judge.gd", script(JUDGE))
    result = record(sortie, "--ticks", TICKS, "--repeat", 2, "--columns", "tick,id,x,y,rotation")
    assert not result.stderr
    ours = {}
    for row in result.stdout.splitlines()[1:]:
        _, name, x, y, rotation = row.split(",")
        ours.setdefault(name, []).append(
            (round(float(x), 2), round(float(y), 2), float(rotation) != 0))
    run_godot(sortie.folder / "game", "--write-movie", "movie.avi", "--fixed-fps", 60,
              "-s", "judge.gd", "res://main.tscn", draws=True, tolerate="leaked|still in use",
              seconds=100)
    return ours, {name: [(round(x, 2), round(y, 2), rotation != 0) for x, y, rotation in rows]
                  for name, rows in json.loads(sortie.read("game/judged.json")).items()}


@pytest.mark.parametrize("name", [*EXACT, "Navigates"])
def test_the_screen_and_navigation_are_a_windows(judged, name):
    ours, theirs = judged
    assert ours[name] == theirs[name]


@pytest.mark.parametrize("name", WITHIN_A_TICK)
def test_a_sound_ends_within_a_tick_of_the_mixers(judged, name):
    ours, theirs = judged
    assert set(ours[name]) == set(theirs[name])
    for place in set(ours[name]):
        assert abs(ours[name].index(place) - theirs[name].index(place)) <= 1


def test_the_judge_saw_each_thing_happen(judged):
    ends = {name: rows[-1][:2] for name, rows in judged[1].items()}
    assert (ends["Size"], ends["Leaves"][1], ends["Hidden"][1]) == ((200, 120), 31, 20)
    counts = {"Sound": 1, "Stopped": 0, "Chord": 2, "Loops": 0, "Sparks": 2, "Drawn": 5}
    assert {name: ends[name][0] for name in counts} == counts
    assert 210 < ends["Enabled"][0] < 220 and ends["Navigates"][1] > 60


def test_clocks_count_ticks_and_generators_follow_the_seed(sortie):
    write_game(sortie, {"Clock": """
        var start := Time.get_ticks_msec()
        var date := Time.get_unix_time_from_system()
        var year: int = Time.get_date_dict_from_system().year
        func _physics_process(_d):
            position.x = Time.get_ticks_msec() - start
            position.y = Time.get_unix_time_from_system() - date
        """, "Waits": """
        func _process(_d):
            var until := Time.get_ticks_usec() + 500
            while Engine.get_process_frames() == 30 and Time.get_ticks_usec() < until: pass
        """, "Dice": """
        static var shared := RandomNumberGenerator.new()
        var all := [RandomNumberGenerator.new()]
        var text := "randomize() Time.get_ticks_msec()"
        func _ready():
            randomize()
            all[0].\\
                randomize()
            position = Vector2(randf() + all[0].randf(), shared.randf())
        """, "Loads": """
        func _ready():
            ResourceLoader.load_threaded_request("res://other.tscn")
            position.x = ResourceLoader.load_threaded_get_status("res://other.tscn")
            add_child(ResourceLoader.load_threaded_get("res://other.tscn").instantiate())
            OS.shell_open("file://" + ProjectSettings.globalize_path("user://shots"))
        """})
    sortie.write("game/other.tscn", '[gd_scene format=3]\n[sub_resource type="GDScript" id="1"]\n'
                 'script/source = "extends Node2D\nfunc _ready():\n\tname = \\"In\\"\n'
                 '\tposition.x = RandomNumberGenerator.new().randf()\n"\n'
                 '[node name="Built" type="Node2D"]\nscript = SubResource("1")\n')
    result = record(sortie, "--ticks", 61, "--repeat", 2, "--events", "events.csv")
    first, other = paths(result.stdout), paths(record(sortie, "--ticks", 0, "--seed", 1).stdout)
    assert not result.stderr
    assert [first["Clock"][tick] for tick in (1, 7, 61)] == [0, 100 + 0.1j, 1000 + 1j]
    assert first["Dice"][0].real != other["Dice"][0].real
    assert first["Dice"][0].imag != other["Dice"][0].imag
    assert first["Loads/In"][0] != other["Loads/In"][0] and first["Loads"][0] == 3
    events = sortie.read("events.csv").decode()
    assert changes(events, "Dice", "text") == [(0, "randomize() Time.get_ticks_msec()")]
    assert changes(events, "Clock", "year") == [(0, "2025")] and "sortie" not in events
    assert changes(events, "", "shell_open") == [(0, "file://user://shots")]


@pytest.mark.parametrize("settings, ready", [
    ("[physics]\ncommon/physics_ticks_per_second.pc=120", "pass"),
    ("", "Engine.physics_ticks_per_second = 120")])
def test_the_tick_rate_is_the_engines(sortie, settings, ready):
    write_game(sortie, {"Thing": f"func _ready(): {ready}\n"
                        "func _process(delta): position.x += 120 * delta\n"}, settings)
    assert record(sortie, "--ticks", 2, "--columns", "tick,x,vx").stdout.split()[2:] == [
        "1,1.0000,120.0000", "2,2.0000,120.0000"]


def test_a_games_own_main_loop_runs_under_strict_warnings(sortie):
    strict = "".join(f"gdscript/warnings/{name}=2\n" for name in (
        "untyped_declaration", "unsafe_method_access", "unsafe_property_access",
        "unsafe_call_argument", "unsafe_cast", "unreachable_code", "standalone_expression"))
    strict += "gdscript/warnings/directory_rules={}"
    write_game(sortie, {"Thing": """
        var worker: Thread = Thread.new()
        func _physics_process(_d: float) -> void:
            var loop: MyLoop = get_tree()
            randomize()
            position.x += loop.speed + 0 * Time.get_ticks_msec()
        """}, f'run/main_loop_type="MyLoop"\n[debug]\n{strict}')
    sortie.write("game/loop.gd", "class_name MyLoop\nextends SceneTree\nvar speed: float\n"
                 "func _initialize() -> void: speed = 5\n")
    assert paths(record(sortie, "--ticks", 2, "--coverage", "lcov").stdout)["Thing"][2] == 10


def test_what_cannot_be_faithful_is_named_where_it_runs(sortie):
    write_game(sortie, {"Thing": """
        var worker := Thread.new()
        func never(): Input.warp_mouse(Vector2.ZERO)
        func _physics_process(_d):
            if Engine.get_physics_frames() == 3:
                position.x = OS.get_process_id()
            elif Engine.get_physics_frames() == 5:
                Engine.physics_ticks_per_second = 30
        """})
    sortie.write("game/Dice.cs", "// DateTime.Now\nvar dice = new Random();\n")
    dotnet = sortie.folder / sortie.write("dotnet", '#!/bin/sh\ncase "$*" in *--version) '
                                          f'echo 4.6.mono.x;; *) exec {engine(4)[0]} "$@";; esac')
    dotnet.chmod(0o755)
    said = record(sortie, "--ticks", 9, "--repeat", 2, "--engine", dotnet, "--nodes", "Thing",
                  "--nodes", "Thnig", "--group", "enmies", code=1).stderr
    for expected in ["game/thing.gd:2: warning[unfaithful]: the game runs a thread",
                     "game/thing.gd:6: warning[unfaithful]", "game/Dice.cs:2: warning[unfaithful]",
                     "changes to 30 ticks a second at tick 5",
                     "game/thing.gd:6: error[unrepeatable]",
                     'matches --nodes "Thnig"', 'in the group "enmies"']:
        assert expected in said
    assert said.count("warning[") == 6


def test_a_menu_alone_is_a_good_run(sortie):
    write_game(sortie, {}, scene='[node name="Start" type="Button" parent="."]\ntext = "Go"\n')
    result = record(sortie, "--ticks", 2, "--events", "events.csv", "--plot", "plot.png")
    assert len(result.stdout.splitlines()) == 1 and not result.stderr
    assert changes(sortie.read("events.csv").decode(), "Start", "text") == [(0, "Go")]
