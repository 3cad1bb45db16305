# What a rewritten script calls in place of the engine, so that it reads ticks and seeds, and not the
# machine. overlay/rewrite.cpp has the list. Each function returns the type that the engine's does.
extends RefCounted

const Report := preload("report_godot4.gd")
const Screen := preload("screen_godot4.gd")
const Sounds := preload("sounds_godot4.gd")

const START_USEC := 1_000_000  # About what a real game has taken to start.
const START_DATE := 1_735_732_800  # Noon on 1 January 2025.
const READS_THAT_TAKE_NO_TIME := 1000

static var screen: Screen
static var sounds: Sounds
static var probes: BitMap
static var global_twin := RandomNumberGenerator.new()  # Has every seed that the global numbers have.
static var on_event: Callable  # Takes a name, and a list of arguments.

static var _frame_rate := 60
static var _date := START_DATE
static var _seeds := RandomNumberGenerator.new()
static var _waited_usec := 0
static var _last_usec := 0
static var _read_frame := 0
static var _reads := 0
static var _used := {}
static var _mutex := Mutex.new()


static func start(run_seed: int, frame_rate: int) -> void:
	seed_with(run_seed)
	# A stream of its own leaves the global numbers as they are in a game with no generator.
	_seeds.seed = run_seed ^ 0x5DEECE66D
	_date = START_DATE + run_seed % 3600
	_frame_rate = frame_rate


static func reach(probe: int) -> bool:
	probes.set_bit(probe, 0, true)
	return true


static func use(cause: int, file: String, line: int) -> void:
	_mutex.lock()
	if [file, line] not in _used:
		_used[[file, line]] = true
		Report.say("use", {"cause": cause, "file": file, "line": line, "tick": Engine.get_physics_frames()})
	_mutex.unlock()


static func is_used(cause: int, file: String, line: int) -> bool:
	use(cause, file, line)
	return true


static func seed_with(number: int) -> void:
	seed(number)
	global_twin.seed = number


static func seed_afresh() -> void:
	seed_with(_seeds.randi())


static func new_generator() -> RandomNumberGenerator:
	var generator := RandomNumberGenerator.new()
	generator.seed = _seeds.randi()
	return generator


static func object_randomize(object: Variant) -> Variant:
	if object is RandomNumberGenerator:
		object.seed = _seeds.randi()
		return null
	return object.call(&"randomize")


# The clock stands still during a frame, except under a loop that waits for it.
static func get_ticks_usec() -> int:
	var frame := Engine.get_process_frames()
	_reads = _reads + 1 if frame == _read_frame else 0
	_read_frame = frame
	@warning_ignore("integer_division")
	var now := START_USEC + frame * 1_000_000 / _frame_rate + _waited_usec
	_last_usec = maxi(_last_usec + int(_reads > READS_THAT_TAKE_NO_TIME), now)
	return _last_usec


static func get_ticks_msec() -> int:
	@warning_ignore("integer_division")
	return get_ticks_usec() / 1000


static func delay_usec(usec: int) -> void:
	if OS.get_thread_caller_id() == OS.get_main_thread_id():
		_waited_usec += maxi(usec, 0)
	OS.delay_usec(usec)


static func delay_msec(msec: int) -> void:
	delay_usec(msec * 1000)


static func get_unix_time_from_system() -> float:
	return _date + get_ticks_usec() / 1e6


static func get_datetime_dict_from_system(_utc := false) -> Dictionary:
	var date := Time.get_datetime_dict_from_unix_time(int(get_unix_time_from_system()))
	date.dst = false
	return date


static func get_date_dict_from_system(_utc := false) -> Dictionary:
	var date := Time.get_date_dict_from_unix_time(int(get_unix_time_from_system()))
	date.dst = false
	return date


static func get_time_dict_from_system(_utc := false) -> Dictionary:
	return Time.get_time_dict_from_unix_time(int(get_unix_time_from_system()))


static func get_datetime_string_from_system(_utc := false, use_space := false) -> String:
	return Time.get_datetime_string_from_unix_time(int(get_unix_time_from_system()), use_space)


static func get_date_string_from_system(_utc := false) -> String:
	return Time.get_date_string_from_unix_time(int(get_unix_time_from_system()))


static func get_time_string_from_system(_utc := false) -> String:
	return Time.get_time_string_from_unix_time(int(get_unix_time_from_system()))


static func get_time_zone_from_system() -> Dictionary:
	return {"bias": 0, "name": "UTC"}


static func get_frames_per_second() -> float:
	return _frame_rate


static func get_frames_drawn() -> int:
	return Engine.get_process_frames()


static func no_delay() -> float:
	return 0.0


static func shell_open(uri: String) -> Error:
	on_event.call("shell_open", [_portable(uri)])
	return OK


static func shell_show_in_file_manager(path: String, _open_folder := true) -> Error:
	return shell_open(path)


static func _portable(uri: String) -> String:
	for scheme: String in ["user://", "res://"]:
		uri = uri.replace(ProjectSettings.globalize_path(scheme).trim_suffix("/"), scheme.left(-1))
	return uri


# The resource is ready in the tick that asks for it.
static func load_threaded_request(path: String, type_hint := "", _use_sub_threads := false,
		cache_mode := ResourceLoader.CACHE_MODE_REUSE) -> Error:
	# Once the resource is in the cache, the other thread has no work that needs this one.
	var _held := ResourceLoader.load(path, type_hint)
	var error := ResourceLoader.load_threaded_request(path, type_hint, false, cache_mode)
	while ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		OS.delay_usec(100)
	return error


static func window_get_size(_window := 0) -> Vector2i:
	return screen.root.size


static func window_set_size(size: Vector2i, _window := 0) -> void:
	screen.root.size = size


# A full screen would have the size of whichever monitor is there.
static func window_set_mode(_mode: DisplayServer.WindowMode, _window := 0) -> void:
	pass


static func screen_get_size(_screen := -1) -> Vector2i:
	return Vector2i(1920, 1080)


static func mouse_get_position() -> Vector2i:
	return Vector2i(screen.pointer)


static func object_is_on_screen(object: Variant) -> bool:
	if object is VisibleOnScreenNotifier2D:
		return screen.is_on_screen(object)
	return object.is_on_screen()


static func object_get_playback_position(object: Variant) -> float:
	return object.get_playback_position() + sounds.time_played(object)


static func object_get_mouse_position(object: Variant) -> Vector2:
	return screen.pointer_in(object) if object is Viewport else object.get_mouse_position()


static func object_get_global_mouse_position(object: Variant) -> Vector2:
	if object is CanvasItem and object.is_inside_tree():
		return object.get_canvas_transform().affine_inverse() * screen.pointer_in(object.get_viewport())
	return object.get_global_mouse_position()


static func object_get_local_mouse_position(object: Variant) -> Vector2:
	if object is CanvasItem and object.is_inside_tree():
		return object.get_global_transform().affine_inverse() * object_get_global_mouse_position(object)
	return object.get_local_mouse_position()
