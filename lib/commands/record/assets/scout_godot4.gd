# Notes what a play reaches, for `sortie explore`: a line of "TICK, KIND, TEXT" apart by tabs for each
# thing, the first time. explore/attempt.cpp reads them. The scout only looks, and changes nothing.
extends RefCounted

const Improviser := preload("improviser_godot4.gd")
const StandIns := preload("stand_ins_godot4.gd")

const CELLS_IN_A_SCREEN := 10.0
const CELL_IN_3D := 2.0  # Metres.
const FALL_SECONDS := 6  # A game may wait this long before it brings a player back.
const HANG_SECONDS := 15
const MAX_ARGUMENTS := 8

var tick := 0
var player: Node  # Null while there is none.
var is_falling := false  # With nothing at all below.
var buttons := {}  # Those in the tree.
var targets := {}  # The areas and moving bodies in the tree.
var improviser: Improviser

var _tree: SceneTree
var _job: Dictionary
var _file := FileAccess.open(OS.get_environment("SORTIE_SCRATCH").path_join("scout"), FileAccess.WRITE)
var _noted := {}
var _probes := PackedByteArray()
var _arrivals: Array = []
var _candidates := {}  # From each node that may be the player to how likely that is.
var _reads_input := {}  # By script.
var _saved_names := {}  # For the nodes in the tree that a scene file holds.
var _departures: Array[String] = []
var _scene: Node
var _level := ""  # The scene file of the ground that the player is on.
var _goal: Node2D
var _cell := ""
var _last_floor := Vector2.INF
var _last_y := 0.0
var _falling_ticks := 0
var _watchdog := Thread.new()


func _init(tree: SceneTree, job: Dictionary, rows: Array) -> void:
	_tree = tree
	_job = job
	improviser = Improviser.new(tree, job, rows)
	tree.node_added.connect(_on_node_added)
	tree.node_removed.connect(_on_node_removed)
	tree.root.tree_exiting.connect(func() -> void: tick = -1)
	_watchdog.start(_watch_for_hang)


func note(kind: String, text: String) -> void:
	var line := kind + "\t" + text.replace("\n", " ")
	if line not in _noted:
		_noted[line] = true
		_file.store_line("%d\t%s" % [tick, line])


# For the start of each tick. True if the play has nothing more to show.
func look(now: int) -> bool:
	tick = now
	_note_lines()
	var is_new_scene := not is_same(_tree.current_scene, _scene)
	if is_new_scene:
		_scene = _tree.current_scene
		_level = _scene.scene_file_path if _scene else ""
	# All that a scene holds goes with it, which is no news.
	if not is_new_scene and _departures.size() < 8:
		for name in _departures:
			note("gone", name)
	_departures.clear()
	for node: Variant in _arrivals:
		if is_instance_valid(node) and node.is_inside_tree():
			_meet(node)
	_arrivals.clear()
	if not is_instance_valid(player) or not player.is_inside_tree():
		_choose_player()
	if player is Node2D:
		_follow_player(player)
	elif player is Node3D:
		note("cell", "%s %s" % [_level, Vector3i((player.global_position / CELL_IN_3D).floor())])
	_file.flush()
	return _falling_ticks > FALL_SECONDS * Engine.physics_ticks_per_second


func _watch_for_hang() -> void:
	var last := 0
	var waits := 0
	while tick >= 0:
		OS.delay_msec(100)
		waits = waits + 1 if tick == last and tick > 0 else 0
		last = tick
		if waits > HANG_SECONDS * 10:
			note("hang", "")
			_file.flush()
			OS.kill(OS.get_process_id())


func _note_lines() -> void:
	if StandIns.probes == null:
		return
	var bits: PackedByteArray = StandIns.probes.data.data
	if bits == _probes:
		return
	_probes.resize(bits.size())
	for byte in bits.size():
		var fresh := bits[byte] & ~_probes[byte]
		for bit in 8 if fresh else 0:
			if fresh >> bit & 1:
				note("line", str(byte * 8 + bit))
	_probes = bits.duplicate()


func _on_node_added(node: Node) -> void:
	_arrivals.append(node)


func _on_node_removed(node: Node) -> void:
	buttons.erase(node)
	targets.erase(node)
	_candidates.erase(node)
	if node in _saved_names:
		_departures.append(_saved_names[node])
		_saved_names.erase(node)


func _meet(node: Node) -> void:
	var script := node.get_script() as Script
	if node.scene_file_path:
		note("scene", node.scene_file_path)
		if node.scene_file_path == _job.reach:
			note("reached", "")
	if node is BaseButton:
		buttons[node] = true
	elif node is TileMapLayer or node.is_class("TileMap"):
		var top := node
		while top.owner:
			top = top.owner
		_level = top.scene_file_path if top.scene_file_path else _level
	elif node is CollisionObject2D and (node is not StaticBody2D or script):
		targets[node] = true
		if node.owner and node.owner.scene_file_path and (node.owner.owner or node.owner == _scene):
			_saved_names[node] = "%s %s" % [_scene.scene_file_path, _scene.get_path_to(node)] if _scene else ""
	if _job.reach and node is Node2D and _scene and (node.name == _job.reach or str(_scene.get_path_to(node)) == _job.reach):
		_goal = node
		improviser.goal = node
		note("goal", "")
	if script:
		for declared: Dictionary in script.get_script_signal_list():
			if len(declared.args) <= MAX_ARGUMENTS and not node.is_connected(declared.name, _on_signal):
				node.connect(declared.name, _on_signal.bind("%s %s" % [script.resource_path, declared.name]), CONNECT_ONE_SHOT)
	if (node is Node2D or node is Node3D) and node is not Camera2D and node is not Camera3D:
		var likelihood := _likelihood_of_player(node, script)
		if likelihood >= 3:
			_candidates[node] = likelihood
			if is_instance_valid(player) and likelihood > _candidates.get(player, 0):
				player = null


# The signal's name comes last. A game may emit with fewer arguments than it declares.
func _on_signal(a: Variant, b: Variant = null, c: Variant = null, d: Variant = null, e: Variant = null,
		f: Variant = null, g: Variant = null, h: Variant = null, i: Variant = null) -> void:
	var arguments: Array = [a, b, c, d, e, f, g, h, i]
	while typeof(arguments.back()) != TYPE_STRING:
		arguments.pop_back()
	note("signal", arguments.back())


func _likelihood_of_player(node: Node, script: Script) -> int:
	var names := "%s %s %s" % [node.name, node.get_groups(), script.resource_path.get_file() if script else ""]
	var is_named := "player" in names.to_lower() or "hero" in names.to_lower()
	var is_body := node is PhysicsBody2D or node is PhysicsBody3D
	if script and script not in _reads_input:
		_reads_input[script] = "Input." in script.source_code or "_input(" in script.source_code
	var likelihood := (3 if _reads_input.get(script, false) else 0) + (2 if is_named else 0)
	if is_body or node is Area2D:
		likelihood += 2 if is_body else 1
		likelihood += 1 if node.get_children().any(func(child: Node) -> bool: return child is Camera2D) else 0
	return likelihood if script and (node != _scene or is_body) and not node.is_class("AudioStreamPlayer2D") else 0


func _choose_player() -> void:
	player = null
	_last_floor = Vector2.INF
	_falling_ticks = 0
	is_falling = false
	for node: Node in _candidates:
		if player == null or _candidates[node] > _candidates[player]:
			player = node
	if player:
		note("player", "alone" if player == _scene else "")


func _follow_player(body: Node2D) -> void:
	var at := body.global_position
	if not at.is_finite():
		return
	var side := body.get_viewport_rect().size.y / CELLS_IN_A_SCREEN / maxf(body.get_canvas_transform().get_scale().y, 0.01)
	side = nearest_po2(clampi(int(side * 0.75), 8, 1024))
	var walker := body as CharacterBody2D
	var is_on_floor := walker != null and walker.is_on_floor()
	if is_on_floor or (body is RigidBody2D and absf(at.y - _last_y) < 0.01):
		_last_floor = at
	var cell := "%s %d %d" % [_level, floori(at.x / side), floori(at.y / side)]
	if at.y <= _last_y or not _last_floor.is_finite():
		is_falling = false
	elif cell != _cell and not is_falling:
		is_falling = not _has_anything_below(body)
	_cell = cell
	_last_y = at.y
	_falling_ticks = _falling_ticks + 1 if is_falling else 0
	if _falling_ticks == FALL_SECONDS * Engine.physics_ticks_per_second:
		note("fall", "%d %d %s" % [_last_floor.x, _last_floor.y, _level])
	if not is_falling:
		note("floor" if is_on_floor else "cell", cell)
	if tick % 4 == 0 and tick >= _job.from and _falling_ticks < 30:
		_file.store_line("%d\tat\t%d %d %s" % [tick, at.x, at.y, _level])
	if is_instance_valid(_goal) and _goal.is_inside_tree() and _is_at(body, _goal, side):
		note("reached", "")


func _is_at(body: Node2D, goal: Node2D, side: float) -> bool:
	if goal is Area2D and goal.monitoring and body is PhysicsBody2D and goal.overlaps_body(body):
		return true
	return body.global_position.distance_to(goal.global_position) <= side / 2


func _has_anything_below(body: Node2D) -> bool:
	const REACH := 100000.0
	var query := PhysicsShapeQueryParameters2D.new()
	var box := RectangleShape2D.new()
	box.size = Vector2(600, REACH)
	query.shape = box
	query.transform = Transform2D(0, body.global_position + Vector2(0, REACH / 2))
	query.collide_with_areas = true
	for hit: Dictionary in body.get_world_2d().direct_space_state.intersect_shape(query, 64):
		var other := hit.collider as Node
		if other != body and (other == null or not body.is_ancestor_of(other)):
			return true
	return false
