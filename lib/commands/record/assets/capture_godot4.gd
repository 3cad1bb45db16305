# Writes down what a player does in a window, as the rows that input_godot4.gd plays, and holds the
# game to real time.
extends RefCounted

const Devices := preload("devices_godot4.gd")
const Report := preload("report_godot4.gd")

var tick := 0  # The step that the next event will act in.

var _root: Window
var _frame_usec: float
var _due_usec := 0.0
var _held := {}  # The keys and joypad buttons, by their rows' action.


func _init(tree: SceneTree, frame_rate: int) -> void:
	_root = tree.root
	_frame_usec = 1e6 / frame_rate
	_root.window_input.connect(_on_window_input)
	_root.focus_exited.connect(_on_focus_exited)


# Under --fixed-fps the engine never waits. A slow frame is not made up for.
func wait_for_frame() -> void:
	_due_usec = maxf(_due_usec + _frame_usec, Time.get_ticks_usec())
	OS.delay_usec(maxi(int(_due_usec) - Time.get_ticks_usec(), 0))


func _on_window_input(event: InputEvent) -> void:
	if event.device == InputEvent.DEVICE_ID_EMULATION:
		return
	if event is InputEventKey and (event.keycode or event.physical_keycode):
		var name := Devices.key_name(event.keycode if event.keycode else event.physical_keycode)
		if event.keycode and event.physical_keycode and event.physical_keycode != event.keycode:
			name += "@" + Devices.key_name(event.physical_keycode)
		_write_press("key:" + name, event.pressed)
	elif event is InputEventMouseButton:
		_write("mouse:" + Devices.MOUSE_BUTTONS[event.button_index - 1], float(event.pressed), event)
	elif event is InputEventMouseMotion:
		_write("mouse:move", 1, event)
	elif event is InputEventJoypadButton:
		_write_press("joy:%d" % event.button_index, event.pressed)
	elif event is InputEventJoypadMotion:
		_write("axis:%d" % event.axis, event.axis_value)


# The engine lets go of everything when its window loses the focus, and sends no event.
func _on_focus_exited() -> void:
	for action: String in _held.keys():
		_write_press(action, false)


func _write_press(action: String, pressed: bool) -> void:
	_held.erase(action)
	if pressed:
		_held[action] = true
	_write(action, float(pressed))


func _write(action: String, strength: float, mouse: InputEventMouse = null) -> void:
	var row := {"tick": tick, "action": action, "strength": strength}
	if mouse:
		var place := _root.get_final_transform().affine_inverse() * mouse.position
		row.place = [place.x, place.y]
	Report.say("input", row)
