# A US keyboard, a mouse and a joypad. Their events reach the game between this frame and the next,
# as a real device's would.
extends RefCounted

const MOUSE_BUTTONS: Array[String] = [
	"left", "right", "middle", "wheel_up", "wheel_down", "wheel_left", "wheel_right", "extra1", "extra2"
]
const MODIFIERS := {KEY_MASK_CTRL: KEY_CTRL, KEY_MASK_SHIFT: KEY_SHIFT, KEY_MASK_ALT: KEY_ALT, KEY_MASK_META: KEY_META}
const UNSHIFTED := "`1234567890-=[]\\;',./"
const SHIFTED := "~!@#$%^&*()_+{}|:\"<>?"
const DOUBLE_CLICK_SECONDS := 0.4
const DOUBLE_CLICK_PIXELS := 5.0

var _keys := {}  # Those that are down.
var _buttons := 0  # The mask of the mouse's.
var _pointer := Vector2.ZERO
var _has_pointer := false
var _last_click: InputEventMouseButton
var _last_click_tick := 0


# The engine's name for Meta differs between systems.
static func key_name(code: Key) -> String:
	return "Meta" if code == KEY_META else OS.get_keycode_string(code)


# KEY_NONE if there is no such key.
static func key_named(name: String) -> Key:
	if name.length() == 1:
		return name.to_upper().unicode_at(0) as Key
	return KEY_META if name.to_lower() == "meta" else OS.find_keycode_from_string(name)


func is_down(code: Key) -> bool:
	return code in _keys


# `place` is the key's name on a US keyboard.
func key(code: Key, place: Key, pressed: bool, is_echo := false, location := KEY_LOCATION_UNSPECIFIED) -> void:
	var event := InputEventKey.new()
	event.keycode = code
	event.physical_keycode = place
	event.key_label = code
	event.location = location
	event.pressed = pressed
	event.echo = is_echo
	_keys.erase(code)
	_add_modifiers(event)
	if pressed:
		_keys[code] = true
		event.unicode = _character_of(event)
	send(event)


# To a place in the window's pixels.
func move_pointer(to: Vector2, even_if_there := false) -> void:
	if _has_pointer and to == _pointer and not even_if_there:
		return
	var event := InputEventMouseMotion.new()
	event.relative = to - _pointer if _has_pointer else Vector2.ZERO
	event.screen_relative = event.relative
	event.velocity = event.relative * Engine.physics_ticks_per_second
	event.screen_velocity = event.velocity
	_pointer = to
	_has_pointer = true
	_send_mouse(event)


func mouse_button(button: MouseButton, pressed: bool) -> InputEventMouseButton:
	var event := InputEventMouseButton.new()
	event.button_index = button
	event.pressed = pressed
	var bit := 1 << (button - 1)
	_buttons = _buttons | bit if pressed else _buttons & ~bit
	if pressed and (button <= MOUSE_BUTTON_MIDDLE or button >= MOUSE_BUTTON_XBUTTON1):
		var ticks := Engine.get_physics_frames() - _last_click_tick
		event.double_click = (_last_click != null and _last_click.button_index == button
				and ticks < DOUBLE_CLICK_SECONDS * Engine.physics_ticks_per_second
				and _last_click.position.distance_to(_pointer) < DOUBLE_CLICK_PIXELS)
		_last_click = null if event.double_click else event
		_last_click_tick = Engine.get_physics_frames()
	_send_mouse(event)
	return event


func joy_button(button: JoyButton, pressed: bool, device := 0) -> void:
	var event := InputEventJoypadButton.new()
	event.device = device
	event.button_index = button
	event.pressed = pressed
	send(event)


func joy_axis(axis: JoyAxis, value: float, device := 0) -> void:
	var event := InputEventJoypadMotion.new()
	event.device = device
	event.axis = axis
	event.axis_value = value
	send(event)


func send(event: InputEvent) -> void:
	var accumulates := Input.use_accumulated_input
	Input.use_accumulated_input = true
	Input.parse_input_event(event)
	Input.use_accumulated_input = accumulates


func _send_mouse(event: InputEventMouse) -> void:
	event.position = _pointer
	event.global_position = _pointer
	event.button_mask = _buttons
	_add_modifiers(event)
	send(event)


func _add_modifiers(event: InputEventWithModifiers) -> void:
	event.ctrl_pressed = is_down(KEY_CTRL)
	event.shift_pressed = is_down(KEY_SHIFT)
	event.alt_pressed = is_down(KEY_ALT)
	event.meta_pressed = is_down(KEY_META)


func _character_of(event: InputEventKey) -> int:
	if event.keycode >= KEY_KP_0 and event.keycode <= KEY_KP_9:
		return KEY_0 + event.keycode - KEY_KP_0
	if event.keycode >= KEY_SPECIAL or event.ctrl_pressed:
		return 0
	var character := char(event.keycode)
	if event.shift_pressed and character in UNSHIFTED:
		return SHIFTED.unicode_at(UNSHIFTED.find(character))
	return (character if event.shift_pressed else character.to_lower()).unicode_at(0)
