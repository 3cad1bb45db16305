# Plays the rows of an input file.
extends RefCounted

const Devices := preload("devices_godot4.gd")
const Report := preload("report_godot4.gd")

enum Column { TICK, ACTION, STRENGTH, X, Y }

const DEVICES: Array[String] = ["key", "mouse", "joy", "axis", "click"]

# A row cannot be played. The report says why.
signal refused

var _tree: SceneTree
var _rows: Array
var _next := 0
var _devices := Devices.new()
var _bindings := {}  # From a held action to the event that holds it.
var _is_clicking := false
var _click: InputEventMouseButton  # The press of a click that is on its way, with its row and control.
var _click_row := 0
var _clicked: Control


func _init(tree: SceneTree, rows: Array) -> void:
	_tree = tree
	_rows = rows
	tree.root.window_input.connect(_on_window_input)


# Refuses a key or a button that no game has. A game may add an action at any time.
func check_devices() -> void:
	var checked := {}
	for row in _rows.size():
		var action: String = _rows[row][Column.ACTION]
		if action not in checked and _device_of(action):
			checked[action] = true
			_codes_of(row)


# Refuses the unknown actions of rows that the run did not reach.
func check_unplayed() -> void:
	for row in range(_next, _rows.size()):
		if not _device_of(_rows[row][Column.ACTION]):
			_require_action(row)


# Sends the rows up to `tick`. A click takes a tick, and must wait for the first frame's layout.
func send_until(tick: int) -> void:
	if _is_clicking:
		_is_clicking = false
		_devices.mouse_button(MOUSE_BUTTON_LEFT, false)
	while _next < _rows.size() and _rows[_next][Column.TICK] <= tick:
		var is_click := _device_of(_rows[_next][Column.ACTION]) == "click"
		if is_click and (_is_clicking or tick == 0):
			return
		_send(_next)
		_next += 1


func _device_of(action: String) -> String:
	var device := action.get_slice(":", 0)
	return device if ":" in action and device in DEVICES and not InputMap.has_action(action) else ""


func _name_of(row: int) -> String:
	var action: String = _rows[row][Column.ACTION]
	return action.substr(action.find(":") + 1)


func _send(row: int) -> void:
	var action: String = _rows[row][Column.ACTION]
	var strength: float = _rows[row][Column.STRENGTH]
	if _rows[row][Column.X] != null:
		var place := Vector2(_rows[row][Column.X], _rows[row][Column.Y])
		_devices.move_pointer(_snapped(_tree.root.get_final_transform() * place), action == "mouse:move")
	match _device_of(action):
		"key":
			_send_keys(_codes_of(row), strength > 0)
		"mouse":
			if action != "mouse:move":
				_devices.mouse_button(_codes_of(row)[0], strength > 0)
		"joy":
			_devices.joy_button(_codes_of(row)[0], strength > 0)
		"axis":
			_devices.joy_axis(_codes_of(row)[0], strength)
		"click":
			if strength > 0:
				_start_click(row)
		_:
			_require_action(row)
			_send_action(action, strength)


# A place that was captured from a whole pixel of the window comes back to it.
func _snapped(place: Vector2) -> Vector2:
	return place.round() if place.distance_to(place.round()) < 0.01 else place


# The numbers of a row's button or axis, or for each of its keys a code and a place.
func _codes_of(row: int) -> Array:
	var name := _name_of(row)
	var device := _device_of(_rows[row][Column.ACTION])
	match device:
		"key":
			return Array(name.split("+")).map(_key_codes.bind(row))
		"mouse":
			if name not in Devices.MOUSE_BUTTONS and name != "move":
				_refuse(row, 'the mouse has no button "%s"' % name, name, Devices.MOUSE_BUTTONS + ["move"], "names")
			return [Devices.MOUSE_BUTTONS.find(name) + 1]
		"joy", "axis":
			var count: int = JOY_BUTTON_MAX if device == "joy" else JOY_AXIS_MAX
			if not name.is_valid_int() or int(name) not in range(count):
				var part := "a button" if device == "joy" else "an axis"
				_refuse(row, 'expected the number of %s from 0 to %d, not "%s"' % [part, count - 1, name])
			return [int(name)]
	return []


func _key_codes(written: String, row: int) -> Array:
	var codes: Array = []
	for name in written.split("@", true, 1):
		codes.append(Devices.key_named(name))
		if codes[-1] == KEY_NONE:
			var known := (range(KEY_SPECIAL + 1, KEY_SPECIAL + 256) + range(KEY_SPACE, KEY_ASCIITILDE + 1)).map(_known_key)
			_refuse(row, 'there is no key "%s"' % name, name, known.filter(func(each: String) -> bool: return each != ""), "keys")
	return [codes[0], codes[-1]]


func _known_key(code: Key) -> String:
	Engine.print_error_messages = false  # The engine complains of a code that has no name.
	var name := Devices.key_name(code)
	Engine.print_error_messages = true
	return name if Devices.key_named(name) == code else ""


# A press of a key that has been down since an earlier tick is an echo, as when a player holds it.
func _send_keys(keys: Array, pressed: bool) -> void:
	if not pressed:
		keys.reverse()
	for codes: Array in keys:
		var is_echo := pressed and _devices.is_down(codes[0]) and Input.is_key_pressed(codes[0])
		_devices.key(codes[0], codes[1], pressed, is_echo)


func _require_action(row: int) -> void:
	var action: String = _rows[row][Column.ACTION]
	if InputMap.has_action(action):
		return
	var known := Array(InputMap.get_actions())
	if ":" in action:
		known += DEVICES.map(func(device: String) -> String: return device + ":" + _name_of(row))
	_refuse(row, 'the project has no input action "%s"' % action, action, known, "actions")


func _send_action(action: String, strength: float) -> void:
	var held: InputEvent = _bindings.get(action)
	var binding := held if strength == 0 and held else _binding_of(action, strength)
	_send_binding(binding, strength)
	# The action stays pressed while it passes from one event to the other.
	if held and strength > 0 and held.get_class() != binding.get_class():
		_send_binding(held, 0)
	_bindings[action] = binding if strength > 0 else null


func _binding_of(action: String, strength: float) -> InputEvent:
	if strength == 1:
		for event in InputMap.action_get_events(action):
			if event is InputEventKey and _key_of(event) != KEY_NONE or event is InputEventMouseButton:
				return event
			if event is InputEventJoypadButton or event is InputEventJoypadMotion:
				return event
	var plain := InputEventAction.new()
	plain.action = action
	return plain


func _key_of(event: InputEventKey) -> Key:
	return event.keycode if event.keycode else event.physical_keycode if event.physical_keycode else event.key_label


func _send_binding(binding: InputEvent, strength: float) -> void:
	var pressed := strength > 0
	if pressed:
		_send_modifiers(binding, true)
	if binding is InputEventKey:
		_devices.key(_key_of(binding), _key_of(binding), pressed, false, binding.location)
	elif binding is InputEventMouseButton:
		_devices.mouse_button(binding.button_index, pressed)
	elif binding is InputEventJoypadButton:
		_devices.joy_button(binding.button_index, pressed, maxi(binding.device, 0))
	elif binding is InputEventJoypadMotion:
		_devices.joy_axis(binding.axis, signf(binding.axis_value) * strength, maxi(binding.device, 0))
	else:
		var event: InputEventAction = binding.duplicate()
		event.strength = strength
		event.pressed = pressed
		_devices.send(event)
	if not pressed:
		_send_modifiers(binding, false)


func _send_modifiers(binding: InputEvent, pressed: bool) -> void:
	for mask: int in Devices.MODIFIERS:
		var code: Key = Devices.MODIFIERS[mask]
		if binding is InputEventWithModifiers and binding.get_modifiers_mask() & mask and _devices.is_down(code) != pressed:
			_devices.key(code, code, pressed)


func _start_click(row: int) -> void:
	var path := _name_of(row)
	var scene: Node = _tree.current_scene if _tree.current_scene else _tree.root
	var control := scene.get_node_or_null(path) as Control
	if control == null:
		var known := _tree.root.find_children("*", "BaseButton", true, false) + scene.find_children("*", "Control", true, false)
		var paths := {}
		for node in known:
			paths[str(scene.get_path_to(node))] = true
		_refuse(row, 'the scene has no control "%s" at tick %d' % [path, _rows[row][Column.TICK]], path, paths.keys(), "controls")
		return
	var place := control.get_viewport().get_screen_transform() * control.get_global_transform_with_canvas() * (control.size / 2)
	if not control.is_visible_in_tree() or not control.get_window().visible:
		_refuse_click(row, "is hidden")
	elif control is BaseButton and control.disabled:
		_refuse_click(row, "is disabled")
	elif control.mouse_filter == Control.MOUSE_FILTER_IGNORE:
		_refuse_click(row, "ignores the mouse")
	elif not control.can_process():
		_refuse_click(row, "is paused")
	elif not _tree.root.get_visible_rect().has_point(_tree.root.get_final_transform().affine_inverse() * place):
		_refuse_click(row, "is off the screen")
	_devices.move_pointer(place, true)
	_click = _devices.mouse_button(MOUSE_BUTTON_LEFT, true)
	_click_row = row
	_clicked = control
	_is_clicking = true


# By now the pointer has moved, so the engine knows which control is under it.
func _on_window_input(event: InputEvent) -> void:
	if event != _click or not is_instance_valid(_clicked) or not _clicked.is_inside_tree():
		return
	var over := _clicked.get_viewport().gui_get_hovered_control()
	var reached: Node = over
	while reached and reached != _clicked and not (reached is Control and reached.mouse_filter == Control.MOUSE_FILTER_STOP):
		reached = reached.get_parent()
	if reached != _clicked:
		var cover := ' by "%s"' % _tree.current_scene.get_path_to(over) if over and _tree.current_scene else " or clipped"
		_refuse_click(_click_row, "is covered" + cover)


func _refuse_click(row: int, why: String) -> void:
	_refuse(row, 'at tick %d the control "%s" %s' % [_rows[row][Column.TICK], _name_of(row), why])


func _refuse(row: int, message: String, word := "", known := [], plural := "") -> void:
	Report.say("refusal", {"row": row, "message": message, "word": word, "known": known, "plural": plural})
	refused.emit()
