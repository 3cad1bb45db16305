extends Node2D
## What SortieScene2D and SortieStage2D share: a world that is opened, and stepped in time.

## The file has been opened, or opened again.
signal opened
## After each tick, once the nodes have moved.
signal stepped
## The world has reached its file's last tick. It plays on.
signal finished
## The file is bad, or the run cannot go on. The message is in the log too.
signal failed(message: String)

const FRAMES_BETWEEN_LOOKS := 15

@export_file("*.json", "*.xml", "*.csv") var file := ""
## Each is a --set, PATH=VALUE.
@export var overrides: PackedStringArray = []
## Below 0, the file's own.
@export var random_seed := -1
## Keeps world.hash(), which slows each step.
@export var keep_hash := false
## Steps at the file's tick rate. Without it, call step().
@export var playing := true
## Starts again whenever the file changes, or one that it names. For a designer at work.
@export var reopen_on_change := false

## Null until a file is open, and after a failure. To roll back, give restore() a world.copy().
var world: SortieWorld

var _tick_rate := 60.0
var _ticks_owed := 0.0
var _last_options := {}
var _watched := PackedStringArray()
var _watched_digests := []


func _init() -> void:
	process_physics_priority = 1  # After the game has moved its player.


func _ready() -> void:
	if file and not world:
		open()


func _physics_process(delta: float) -> void:
	if reopen_on_change and Engine.get_physics_frames() % FRAMES_BETWEEN_LOOKS == 0:
		_look_for_change()
	if not playing or not world:
		return
	_ticks_owed += delta * _tick_rate
	while _ticks_owed > 0.999 and playing and step():
		_ticks_owed = maxf(_ticks_owed - 1.0, 0.0)


## Plays the file from its start. `options` are those of SortieWorld.open, and win over the node's.
func open(options := {}) -> bool:
	var all := _own_options().merged({overrides = overrides, skip_hash = not keep_hash})
	if random_seed >= 0:
		all.seed = random_seed
	var fresh := SortieWorld.new()
	var is_open := fresh.open(file, all.merged(options, true))
	_last_options = options
	# A load that fails may stop before some of the files, so it forgets none.
	if is_open:
		_watched.clear()
	for path in fresh.files() + PackedStringArray([file]):
		if path not in _watched:
			_watched.append(path)
	_watched_digests = _digests() if reopen_on_change else []
	if not is_open:
		return _fail(fresh.error())
	if not restore(fresh):
		return false
	opened.emit()
	return true


## Goes on from another world, which the node then owns.
func restore(other: SortieWorld) -> bool:
	world = other
	_tick_rate = world.info().tick_rate
	_ticks_owed = 0.0
	return _show_afresh()


## Plays one tick. False if there is no world, or it has failed.
func step() -> bool:
	if not world:
		return false
	var current := world  # A signal's handler may replace it.
	_before_step()
	if not current.step():
		return _fail(current.error())
	_show()
	for event: Dictionary in current.events():
		if world == current:
			_announce(event)
	stepped.emit()
	if world == current and current.tick() == current.last_tick():
		finished.emit()
	return true


func _look_for_change() -> void:
	if not _watched_digests:
		_watched_digests = _digests()
	elif _watched_digests != _digests():
		open(_last_options)


# A file's time is in whole seconds, which would miss the second of two quick saves.
func _digests() -> Array:
	return Array(_watched).map(func(path: String) -> String: return FileAccess.get_md5(path))


func _fail(message: String) -> bool:
	world = null
	failed.emit(message)
	return false


func _refuse(reason: String) -> bool:
	var message := "%s: error[usage]: %s" % [file, reason]
	push_error(message)
	return _fail(message)


func _own_options() -> Dictionary:
	return {}


func _show_afresh() -> bool:
	return true


func _before_step() -> void:
	pass


func _show() -> void:
	pass


func _announce(_event: Dictionary) -> void:
	pass
