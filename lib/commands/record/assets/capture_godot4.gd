# Writes down what a player does in a window, as the rows that input_godot4.gd plays, and holds the
# game to real time.
extends RefCounted

const Devices := preload("devices_godot4.gd")
const Report := preload("report_godot4.gd")
const StandIns := preload("stand_ins_godot4.gd")

const MAX_CATCH_UP := 10_000_000  # Random numbers.

var tick := 0  # The step that the next event will act in.

var _root: Window
var _frame_usec: float
var _due_usec := 0.0
var _held := {}  # The keys and joypad buttons, by their rows' action.
var _particles := {}  # The instance ids of those that have given their number back.
var _has_twin := true
var _multiplier: int
var _state_of_seed_0: int
var _inverse_multiplier: int


func _init(tree: SceneTree, frame_rate: int) -> void:
	_root = tree.root
	_frame_usec = 1e6 / frame_rate
	_root.window_input.connect(_on_window_input)
	_root.focus_exited.connect(_on_focus_exited)
	tree.node_added.connect(_on_node_added)
	# Godot's generator starts at `seed * multiplier + constant`, modulo 2^64, so any state has a seed.
	var generator := RandomNumberGenerator.new()
	generator.seed = 0
	_state_of_seed_0 = generator.state
	generator.seed = 1
	_multiplier = generator.state - _state_of_seed_0
	_inverse_multiplier = _multiplier
	for step in 5:  # Newton's method doubles the right bits each time.
		_inverse_multiplier *= 2 - _multiplier * _inverse_multiplier


# Under --fixed-fps the engine never waits. A slow frame is not made up for.
func wait_for_frame() -> void:
	_due_usec = maxf(_due_usec + _frame_usec, Time.get_ticks_usec())
	OS.delay_usec(maxi(int(_due_usec) - Time.get_ticks_usec(), 0))


# The renderer takes a global random number for each new set of particles. A replay has no renderer.
func _on_node_added(node: Node) -> void:
	if (node is GPUParticles2D or node.is_class("GPUParticles3D")) and node.get_instance_id() not in _particles:
		_particles[node.get_instance_id()] = true
		_give_number_back()


# The global state cannot be read, so a twin catches up with it. A step is `state * multiplier + increment`.
func _give_number_back() -> void:
	if not _has_twin:
		return
	var twin := StandIns.global_twin
	var next := randi()
	for count in MAX_CATCH_UP:
		var state := twin.state
		if twin.randi() == next:
			var increment := twin.state - state * _multiplier
			var earlier := (state - increment) * _inverse_multiplier
			StandIns.seed_with((earlier - _state_of_seed_0) * _inverse_multiplier)
			return
	_has_twin = false  # Something that is not rewritten has set the seed.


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
