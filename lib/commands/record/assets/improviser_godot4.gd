# Makes up input for `sortie explore`, as rows that input_godot4.gd then plays. Each play has a style
# of its own, since one mix of keys never suits a whole game.
extends RefCounted

const Report := preload("report_godot4.gd")

const WAYS := {
	"left": Vector2.LEFT, "right": Vector2.RIGHT, "up": Vector2.UP, "down": Vector2.DOWN,
	"forward": Vector2.UP, "back": Vector2.DOWN, "backward": Vector2.DOWN,
	"north": Vector2.UP, "south": Vector2.DOWN, "west": Vector2.LEFT, "east": Vector2.RIGHT
}
const KEY_WAYS := {"key:A": Vector2.LEFT, "key:D": Vector2.RIGHT, "key:W": Vector2.UP, "key:S": Vector2.DOWN}
# Controls that interrupt a game, and so are pressed seldom.
const INTERRUPTING: Array[String] = [
	"pause", "quit", "exit", "escape", "cancel", "menu", "restart", "reset", "reload_", "retry", "screen",
	"debug", "toggle", "option", "setting", "credit", "back"
]
const STARTING: Array[String] = ["start", "play", "new", "continue", "resume", "begin", "next"]


class Tap:
	var action: String
	var chance: float  # Of a press, in each tick.
	var longest: int  # Ticks.
	var interrupts: bool


var goal: Node2D  # What `--reach` asks for, once it is in the tree.

var _tree: SceneTree
var _job: Dictionary
var _rows: Array
var _random := RandomNumberGenerator.new()
var _tick := 0
var _releases := {}  # From each held action to the tick that ends it.
var _ways := {}  # From each action that steers to its direction.
var _taps: Array[Tap] = []
var _jumps: Array[String] = []
var _action_count := 0

var _bias := Vector2.ZERO
var _seek_chance := 0.0
var _rest_chance := 0.0
var _click_chance := 0.0
var _target: Node2D
var _is_pursuing := false
var _is_resting := false
var _next_turn := 0
var _turn_limit := 0  # Detours put off the next turn no further than this.
var _detour_end := 0
var _stalls := 0
var _next_button := 0
var _last_position := Vector2.ZERO


func _init(tree: SceneTree, job: Dictionary, rows: Array) -> void:
	_tree = tree
	_job = job
	_rows = rows
	_random.seed = int(job.seed)
	for row: Array in rows:
		_releases.erase(row[1])
		if row[2] != 0 and row[1] != "mouse:move":
			_releases[row[1]] = job.from + _random.randi_range(0, 12)
	_bias = _pick([Vector2.ZERO, Vector2.RIGHT, Vector2.LEFT, Vector2.RIGHT, Vector2.UP, Vector2.DOWN])
	_seek_chance = _pick([0.0, 0.4, 0.9, 0.9])
	_rest_chance = _pick([0.0, 0.0, 0.1, 0.4])
	_click_chance = _pick([0.01, 0.04, 0.1]) if job.uses_mouse else 0.0
	_next_button = job.from + _random.randi_range(2, 30)


# Adds the rows of one tick. `scout` knows what the game holds.
func improvise(tick: int, scout: Object) -> void:
	if tick < _job.from or tick == _tick:
		return
	_tick = tick
	if tick % 30 == 0 or _action_count == 0:
		_learn_controls()
	for action: String in _releases.keys():
		if _releases[action] <= tick or scout.is_falling and action not in _ways:
			_releases.erase(action)
			_add(action, 0)
	# A player who sinks with no key held is not just walking south.
	if scout.is_falling:
		_steer(Vector2.ZERO, 0)
		return
	var player: Node2D = scout.player if is_instance_valid(scout.player) and scout.player is Node2D else null
	var is_halted: bool = _tree.paused or not is_instance_valid(scout.player)
	if tick >= _next_button:
		_next_button = tick + _random.randi_range(15, 50)
		if is_halted or _random.randf() < 0.25:
			_click_button(scout)
	if tick >= _next_turn:
		_turn(player, scout.targets)
	if player and tick % 3 == 0 and player.is_inside_tree():
		_pursue(player)
	if _is_resting:
		return
	for tap in _taps:
		var chance := 0.01 if tap.interrupts and _tree.paused else tap.chance
		if tap.action not in _releases and _random.randf() < chance:
			if tap.action.begins_with("mouse:") or (_job.uses_mouse and _random.randf() < 0.5):
				_point(scout.targets)
			_hold(tap.action, _random.randi_range(1, tap.longest))
	if _random.randf() < _click_chance:
		_point(scout.targets)


func _pick(choices: Array) -> Variant:
	return choices[_random.randi() % choices.size()]


func _has_word(text: String, words: Array[String]) -> bool:
	return words.any(func(word: String) -> bool: return word in text.to_lower())


# A game may add actions at any time.
func _learn_controls() -> void:
	var actions := InputMap.get_actions()
	if actions.size() == _action_count:
		return
	_action_count = actions.size()
	_taps.clear()
	_jumps.clear()
	for action: String in actions:
		if action in _job.words:
			_learn(action, 1.0)
		elif not action.begins_with("ui_"):
			# A script may build the name of an action from parts.
			_learn(action, 0.1)
	for key: String in _job.keys:
		var code := OS.find_keycode_from_string(key)
		if code != KEY_NONE:
			_learn("key:" + OS.get_keycode_string(code), 0.5)
	if _job.uses_mouse:
		_learn("mouse:left", 1.0)
		_learn("mouse:right", 0.2)
	if _job.takes_any_key:
		_learn("key:Enter", 0.2)


func _learn(action: String, weight: float) -> void:
	var way: Vector2 = KEY_WAYS.get(action, Vector2.ZERO)
	for word in action.trim_prefix("key:").to_snake_case().split("_"):
		way = WAYS.get(word, way)
	if way and weight >= 0.5 and "mouse" not in action and "click" not in action:
		_ways[action] = way
		return
	var tap := Tap.new()
	tap.action = action
	tap.interrupts = _has_word(action, INTERRUPTING)
	tap.chance = weight * (_pick([0.0, 0.0, 0.0, 0.002]) if tap.interrupts else _pick([0.0, 0.01, 0.04, 0.15]))
	tap.longest = 2 if tap.interrupts else _pick([4, 25, 25, 90])
	_taps.append(tap)
	if "jump" in action.to_lower() and weight >= 0.5:
		_jumps.append(action)


# Chooses what to do for the next second or two.
func _turn(player: Node2D, targets: Dictionary) -> void:
	var ticks := _random.randi_range(8, _pick([25, 70, 160]))
	_target = null
	_turn_limit = _tick + 450
	_detour_end = 0
	_is_resting = _random.randf() < _rest_chance
	if player and not _is_resting and _random.randf() < _seek_chance:
		_target = _near_target(player, targets)
	_is_pursuing = _target != null
	var way := Vector2(_random.randi_range(-1, 1), _random.randi_range(-1, 1))
	if _bias and _random.randf() < 0.7:
		way = _bias + way * _bias.orthogonal().abs()
	_next_turn = _tick + (_random.randi_range(60, 200) if _target else ticks)
	_steer(Vector2.ZERO if _is_resting else way, _next_turn - _tick)


# The nearest of a few that are drawn at random.
func _near_target(player: Node2D, targets: Dictionary) -> Node2D:
	if is_instance_valid(goal) and _random.randf() < 0.4:
		return goal
	var nodes := targets.keys()
	var nearest: Node2D
	for _draw in (_pick([1, 4, 16]) if nodes else 0):
		var node: Node2D = _pick(nodes)
		if node == player or player.is_ancestor_of(node) or not node.is_visible_in_tree():
			continue
		var at := player.global_position
		if nearest == null or at.distance_to(node.global_position) < at.distance_to(nearest.global_position):
			nearest = node
	return nearest


func _pursue(player: Node2D) -> void:
	var moved := player.global_position - _last_position
	_last_position = player.global_position
	if not is_instance_valid(_target) or not _target.is_inside_tree():
		# A target that has just been taken makes way for the next.
		_next_turn = _tick if _is_pursuing else _next_turn
		return
	var way := _target.global_position - player.global_position
	var has_stopped := absf(moved.x) < 0.5
	_stalls = _stalls + 1 if moved.dot(way.normalized()) < 0.5 else 0
	if _stalls > 6 and _tick >= _detour_end:
		# A wall is in the way, so follow it for a while.
		_detour_end = _tick + _random.randi_range(20, 110)
		_next_turn = maxi(_next_turn, mini(_detour_end + 90, _turn_limit))
		var ahead := Vector2(signf(way.x), 0) if absf(way.x) > absf(way.y) else Vector2(0, signf(way.y))
		_steer(ahead.orthogonal() * _pick([-1, 1]) + ahead * _pick([-1, 0, 1, 1]), _detour_end - _tick)
	if _tick < _detour_end:
		_stalls = 0
	else:
		_steer(Vector2(signf(way.x) if absf(way.x) > 4 else 0.0, signf(way.y) if absf(way.y) > 4 else 0.0), 6)
	if (way.y < -16 or (has_stopped and absf(way.x) > 16)) and _random.randf() < 0.4:
		for jump in _jumps:
			if jump not in _releases:
				_hold(jump, _random.randi_range(8, 30))


func _steer(way: Vector2, ticks: int) -> void:
	for action: String in _ways:
		if way.dot(_ways[action]) > 0:
			_hold(action, ticks)
		elif _releases.erase(action):
			_add(action, 0)


func _hold(action: String, ticks: int, place := Vector2.INF) -> void:
	if action not in _releases:
		_add(action, 1, place)
	_releases[action] = _tick + ticks


func _point(targets: Dictionary) -> void:
	var screen := _tree.root.get_visible_rect()
	var place := screen.size * Vector2(_random.randf(), _random.randf())
	for _draw in (4 if targets and _random.randf() < 0.6 else 0):
		var node: Node2D = _pick(targets.keys())
		var seen := node.get_global_transform_with_canvas().origin
		place = seen if screen.has_point(seen) else place
	_add("mouse:move", 1, place)


func _click_button(scout: Object) -> void:
	var places: Array[Vector2] = []
	var names: Array[String] = []
	var weights := PackedFloat32Array()
	for button: BaseButton in scout.buttons:
		if not button.is_visible_in_tree() or button.disabled or not button.can_process() or not button.get_window().visible:
			continue
		var on_screen := button.get_viewport().get_screen_transform() * button.get_global_transform_with_canvas()
		var place := _tree.root.get_final_transform().affine_inverse() * on_screen * (button.size / 2)
		if not _tree.root.get_visible_rect().has_point(place):
			continue
		var label := "%s %s" % [button.name, button.text if button is Button else ""]
		places.append(place)
		names.append(label if "@" not in label else "")
		weights.append(0.05 if _has_word(label, ["quit", "exit"]) else 4.0 if _has_word(label, STARTING) else 1.0)
	if places and "mouse:left" not in _releases:
		var chosen := _random.rand_weighted(weights)
		_hold("mouse:left", 2, places[chosen])
		scout.note("button", names[chosen])


func _add(action: String, strength: float, place := Vector2.INF) -> void:
	var row := {"tick": _tick, "action": action, "strength": strength}
	if place.is_finite():
		row.place = [roundf(place.x), roundf(place.y)]
	_rows.append([_tick, action, strength] + row.get("place", [null, null]))
	Report.say("input", row)
