"""The rows of `--input` reach a game as real events, and `--capture` writes such rows."""
import json
import os
import subprocess
import time

import pytest

from driver import PROGRAM, Sortie, need
from games import changes, paths, record, write_game
from godot import engine

SETTINGS = """
[display]
window/size/viewport_width=100
window/size/viewport_height=100
window/size/window_width_override=300
window/size/window_height_override=300
window/stretch/mode="canvas_items"
[rendering]
renderer/rendering_method="gl_compatibility"
[input]
jump={"deadzone": 0.2, "events": [Object(InputEventKey,"physical_keycode":87)]}
save={"deadzone": 0.2, "events": [Object(InputEventKey,"keycode":83,"ctrl_pressed":true)]}
fire={"deadzone": 0.2, "events": [Object(InputEventMouseButton,"button_index":2)]}
left={"deadzone": 0.2, "events": [
    Object(InputEventJoypadMotion,"device":-1,"axis":0,"axis_value":-1.0)]}
bare={"deadzone": 0.2, "events": []}
"""
LISTENS = """
    signal heard(what)
    var jumps := 0
    var strength := 0.0
    var holds_w := false
    func _input(event):
        if event is InputEventKey:
            var typed = char(event.unicode) if event.pressed and event.unicode else ""
            heard.emit("%s %s%s" % [event.as_text_keycode(), typed if typed else int(event.pressed),
                " echo" if event.echo else ""])
        elif event is InputEventMouseButton:
            var at: Vector2 = event.position.round()
            heard.emit("button %d %d at %d %d%s" % [event.button_index, int(event.pressed), at.x,
                at.y, " twice" if event.double_click else ""])
        elif event is InputEventJoypadMotion:
            heard.emit("axis %d %.1f" % [event.axis, event.axis_value])
        elif event is InputEventJoypadButton:
            heard.emit("joy %d" % event.button_index)
        elif event is InputEventAction:
            heard.emit("action %s %.1f" % [event.action, event.strength])
    func _process(_d):
        jumps += int(Input.is_action_just_pressed("jump"))
    func _physics_process(_d):
        position = get_global_mouse_position()
        strength = Input.get_action_strength("jump")
        holds_w = Input.is_key_pressed(KEY_W)
    func go(): heard.emit("pressed")
    """


def control(name, kind, x, y, more="", parent="."):
    return (f'[node name="{name}" type="{kind}" parent="{parent}"]\n'
            f'offset_left = {x}\noffset_top = {y}\n'
            f"offset_right = {x + 20}\noffset_bottom = {y + 10}\n{more}\n")


MENU = ('[node name="Menu" type="CanvasLayer" parent="."]\noffset = Vector2(10, 0)\n'
        + control("Start", "Button", 50, 60, parent="Menu")
        + control("Hidden", "Button", 0, 20, "visible = false")
        + control("Locked", "Button", 0, 40, "disabled = true") + control("Away", "Button", 200, 0)
        + control("Under", "Button", 0, 80) + control("Lid", "ColorRect", 0, 80)
        + '[connection signal="pressed" from="Menu/Start" to="Ears" method="go"]\n')


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    sortie = Sortie(tmp_path_factory.mktemp("input"))
    write_game(sortie, {"Ears": LISTENS}, SETTINGS, MENU)
    return sortie


def play(game, rows, *args, code=0):
    game.write("in.csv", "tick,action,strength,x,y\n" + "\n".join(rows.split()))
    return record(game, "--input", "in.csv", *args, code=code)


def test_each_row_is_the_event_that_a_player_would_make(game):
    result = play(game, """
        0,jump,1 2,jump,0.5 3,jump,0 4,save,1 4,save,0 5,bare,1 6,left,1 7,axis:1,-0.5 7,joy:3,1
        8,key:shift+1,1 8,key:Shift+1,0 9,key:Z@W,1 10,key:Z@W,1 11,key:Z@W,0
        12,mouse:move,,30,40.5 13,fire,1 13,fire,0 14,mouse:right,1 14,mouse:right,0,31,41
        15,click:Menu/Start""", "--ticks", 18, "--events", "events.csv")
    events = game.read("events.csv").decode()
    assert changes(events, "Ears", "heard") == [
        (0, "W w"), (2, "action jump 0.5"), (2, "W 0"), (3, "action jump 0.0"), (4, "Ctrl 1"),
        (4, "Ctrl+S 1"), (4, "Ctrl+S 0"), (4, "Ctrl 0"), (5, "action bare 1.0"), (6, "axis 0 -1.0"),
        (7, "axis 1 -0.5"), (7, "joy 3"), (8, "Shift 1"), (8, "Shift+1 !"), (8, "Shift+1 0"),
        (8, "Shift 0"), (9, "Z z"), (10, "Z z echo"), (11, "Z 0"), (13, "button 2 1 at 30 41"),
        (13, "button 2 0 at 30 41"), (14, "button 2 1 at 30 41 twice"), (14, "button 2 0 at 31 41"),
        (15, "button 1 1 at 70 65"), (16, "button 1 0 at 70 65"), (16, "pressed")]
    assert changes(events, "Ears", "strength") == [
        (0, "0"), (1, "1"), (3, "0.5"), (4, "0"), (10, "1"), (12, "0")]
    assert changes(events, "Ears", "holds_w") == [(0, "false"), (1, "true"), (3, "false")]
    assert changes(events, "Ears", "jumps") == [(0, "0"), (1, "1"), (10, "2")]
    assert paths(result.stdout)["Ears"][13] == 30 + 40.5j and not result.stderr


@pytest.mark.parametrize("row, message", [
    ("900,key:Spcae,1", 'did you mean "Space"?'), ("1,mouse:lfet,1", 'did you mean "left"?'),
    ("1,joy:A,1", "the number of a button"), ("900,kye:Space,1", 'did you mean "key:Space"?'),
    ("1,click:Menu/Strat", 'did you mean "Menu/Start"?'), ("0,click:Hidden", '"Hidden" is hidden'),
    ("1,click:Locked", "is disabled"), ("1,click:Under", 'is covered by "Lid"'),
    ("1,click:Away", "is off the screen"), ("1,mouse:move,1", "expected a place"),
    ("1,axis:0,-2", "from -1 to 1")])
def test_a_row_that_cannot_be_played_is_an_error_at_its_place(game, row, message):
    said = play(game, "0,jump,0 " + row, "--ticks", 3, code=2).stderr
    assert said.startswith("in.csv:3:") and message in said


@pytest.fixture
def display():
    """The environment of a program on an X server of the test's own."""
    reading, writing = os.pipe()
    command = [need("Xvfb"), "-displayfd", str(writing), "-screen", "0", "300x300x24"]
    with subprocess.Popen(command, pass_fds=[writing], stderr=subprocess.DEVNULL) as server:
        os.close(writing)
        with open(reading) as number:
            yield {**os.environ, "DISPLAY": ":" + number.readline().strip()}
        server.terminate()


def test_a_capture_of_real_keys_and_clicks_replays_to_the_same_run(sortie, display):
    ready = sortie.folder / "ready"
    write_game(sortie, {"Ears": LISTENS, "Quits": f"""
        func _ready():
            seed(7)
            add_child(GPUParticles2D.new())  # The renderer takes a global random number for these.
            get_child(0).process_material = ParticleProcessMaterial.new()
            add_child(VisibleOnScreenNotifier2D.new())
            get_child(1).screen_entered.connect(func(): position.y += randf())
        func _process(_d):
            position.x = randf()
            if Engine.get_process_frames() == 3:
                FileAccess.open({json.dumps(str(ready))}, FileAccess.WRITE)
            if Input.is_key_pressed(KEY_Q): get_tree().quit()
        """}, SETTINGS, MENU)

    def xdotool(words):
        subprocess.run([need("xdotool"), *words.split()], env=display, check=True, timeout=30)

    command = [PROGRAM, "record", "game", "--capture", "walk.csv", "--events", "events.csv",
               "--engine", engine(4)[0], "--timeout", "100"]
    with subprocess.Popen(command, cwd=sortie.folder, env=display, stderr=subprocess.PIPE,
                          text=True) as capture:
        while not ready.exists() and capture.poll() is None:
            time.sleep(0.05)
        xdotool("mousemove 40 50 search --onlyvisible --class . windowfocus --sync")
        xdotool("keydown w sleep 0.1 mousemove 100 91 sleep 0.1 keyup w key shift+1 "
                "mousemove 210 195 sleep 0.1 mousedown 1 sleep 0.1 mouseup 1 click 4 "
                "sleep 0.1 keydown q")
        said = capture.communicate()[1]
    assert capture.returncode == 0 and "the replay without a window gave the same run" in said, said
    heard = [what for _, what in changes(sortie.read("events.csv").decode(), "Ears", "heard")]
    assert set(heard) >= {"W w", "Shift+1 !", "button 1 1 at 70 65", "pressed",
                          "button 4 1 at 70 65"}
    ticks = said.split("--ticks ")[1].split()[0]
    again = record(sortie, "--input", "walk.csv", "--ticks", ticks, "--events", "-")
    assert again.stdout.encode() == sortie.read("events.csv")


def test_a_capture_with_no_display_says_so_and_writes_nothing(game):
    nothing = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "XDG_RUNTIME_DIR": ""}
    assert "needs a display" in record(game, "--capture", "walk.csv", env=nothing, code=2).stderr
    assert not (game.folder / "walk.csv").exists()
