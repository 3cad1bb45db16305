# Plays a scene in Godot 4 for `sortie record`. It reads job.json and writes a take, whose format
# take.cpp describes. recorder_godot3.gd writes the same take.
extends RefCounted

const Report := preload("report_godot4.gd")
const Screen := preload("screen_godot4.gd")
const Sounds := preload("sounds_godot4.gd")
const StandIns := preload("stand_ins_godot4.gd")

enum Tag { ID = 1, ROSTER, FRAME, UNKNOWN_ACTION, END, NOTES, BULLETS }

# Printed among the engine's errors, to tell which tick each is from.
const TICK_MARK := "sortie: tick"

var _tree: SceneTree
var _folder := OS.get_environment("SORTIE_SCRATCH")
var _job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(_folder.path_join("job.json")))
var _take := FileAccess.open(_folder.path_join("take"), FileAccess.WRITE)
var _screen: Screen
var _sounds: Sounds
var _input: Object  # Null unless the job has input.
var _watcher: Object  # Null unless the job asks for events.
var _capture: Object  # Null unless a person plays.
var _scout: Object  # Null unless `explore` plays.
var _tick := 0  # The next to be written.
var _tick_rate := 0
var _unmatched_nodes: Array = _job.nodes.duplicate()
var _unmatched_groups: Array = _job.groups.duplicate()

var _arrivals: Array[Node] = []
var _group_members: Array[Node] = []
var _ids := {}  # By instance id.
var _holders := {}  # By id: the instance ids of the node that has it, and of its scene.
var _arrived := {}  # By stem: how many have come.
var _numbers := {}  # By id, for those in the take.
var _followed := {}  # From a node to its number.
var _has_new_roster := false
var _nodes: Array[Node2D] = []
var _transforms := []
var _stages := {}  # From each of the add-on's stages to its id.


# This comes before the game's autoloads are made.
func _init(tree: SceneTree) -> void:
	_tree = tree
	Engine.print_error_messages = true
	_screen = Screen.new(tree)
	_sounds = Sounds.new(tree, _job.tick_rate)
	StandIns.screen = _screen
	StandIns.sounds = _sounds
	StandIns.on_event = _on_event
	if _job.probes:
		StandIns.probes = _own("probes.tres")
		StandIns.probes.create(Vector2i(_job.probes, 1))
	tree.node_added.connect(_on_node_added)
	tree.node_removed.connect(_on_node_removed)
	tree.physics_frame.connect(_on_physics_frame)
	tree.process_frame.connect(_on_process_frame)
	tree.root.tree_exiting.connect(_take.flush)
	if _job.input or _job.scout:
		_input = _own("input_godot4.gd").new(tree, _job.input)
		_input.refused.connect(_stop)
		tree.root.ready.connect(_on_game_ready)
	if _job.events:
		_watcher = _own("watcher_godot4.gd").new(tree, _ids, _stem_of)
	if _job.scout:
		_scout = _own("scout_godot4.gd").new(tree, JSON.parse_string(_job.scout), _job.input)
	if _job.is_captured:
		_capture = _own("capture_godot4.gd").new(tree, _job.tick_rate)
		tree.root.close_requested.connect(_end)
	StandIns.start(int(_job.seed), _job.tick_rate)


func _own(file: String) -> Resource:
	return load(get_script().resource_path.get_base_dir().path_join(file))


func _on_event(name: String, arguments: Array) -> void:
	if _watcher:
		_watcher.note(_watcher.EventType.SIGNAL, name, arguments)


func _on_game_ready() -> void:
	_input.check_devices()
	_input.send_until(0)


func _on_node_added(node: Node) -> void:
	_arrivals.append(node)


func _on_node_removed(node: Node) -> void:
	_stages.erase(node)
	if _followed.erase(node):
		_has_new_roster = true


# This comes before the nodes' own `_physics_process`.
func _on_physics_frame() -> void:
	if _tick_rate != Engine.physics_ticks_per_second:
		_on_new_tick_rate()
	_follow_arrivals()
	for i in _nodes.size():
		_transforms[i] = _nodes[i].global_transform
	if _watcher:
		var notes: PackedByteArray = _watcher.call(&"notes_of_tick")
		_write(Tag.NOTES, notes)
	if _watcher or _scout:
		printerr(TICK_MARK)
	for stage: Node in _stages:
		_write_bullets(_stages[stage], stage.call(&"_sortie_bullets"))
	_write(Tag.FRAME, var_to_bytes(_transforms))
	if (_scout and _scout.look(_tick)) or _tick == int(_job.ticks):
		_end()
	_tick += 1
	if _capture:
		_capture.tick = _tick
		_take.flush()


func _on_new_tick_rate() -> void:
	_tick_rate = Engine.physics_ticks_per_second
	Report.say("new_tick_rate" if _tick > 0 else "start", {"tick_rate": _tick_rate, "tick": _tick})
	if _tick == 0 and _tick_rate != _job.tick_rate and not _job.is_rate_known:
		_stop()


func _on_process_frame() -> void:
	_sounds.finish_due()
	# A call that a timer defers comes after all of the frame's work, just before it would be drawn.
	_tree.create_timer(0).timeout.connect(_on_frame_end, CONNECT_DEFERRED)


func _on_frame_end() -> void:
	_screen.draw()
	_sounds.advance()
	if _scout:
		_scout.improviser.improvise(_tick, _scout)
	if _input:
		_input.send_until(_tick)
	if _capture:
		_capture.wait_for_frame()


func _follow_arrivals() -> void:
	var members: Array[Node] = []
	for group: String in _job.groups:
		members += _tree.get_nodes_in_group(group)
	if members != _group_members:
		_group_members = members
		_arrivals.append_array(members)
	for node: Variant in _arrivals:
		if is_instance_valid(node) and node is Node2D and node.is_inside_tree():
			_follow(node)
	_arrivals.clear()
	if _has_new_roster:
		_has_new_roster = false
		_nodes.assign(_followed.keys())
		_transforms.resize(_nodes.size())
		_write(Tag.ROSTER, PackedInt32Array(_followed.values()).to_byte_array())


func _follow(node: Node2D) -> void:
	var id := _id_of(node)
	var is_wanted := _is_wanted(node, id)
	if node.has_method(&"_sortie_bullets") and (is_wanted or not (_job.nodes or _job.groups)):
		_stages[node] = id
	if not is_wanted or node in _followed:
		return
	if id not in _numbers:
		_numbers[id] = _numbers.size()
		_write(Tag.ID, id.to_utf8_buffer())
	_followed[node] = _numbers[id]
	_has_new_roster = true


func _is_wanted(node: Node2D, id: String) -> bool:
	if _unmatched_nodes or _unmatched_groups:
		_unmatched_nodes = _unmatched_nodes.filter(func(glob: String) -> bool: return not id.match(glob))
		_unmatched_groups = _unmatched_groups.filter(func(group: String) -> bool: return not node.is_in_group(group))
	if _job.nodes or _job.groups:
		return _job.nodes.any(func(glob: String) -> bool: return id.match(glob)) or _job.groups.any(node.is_in_group)
	if node == _tree.current_scene or (node is StaticBody2D and not node is AnimatableBody2D):
		return false
	return node is CollisionObject2D or node.get_script() != null


func _id_of(node: Node) -> String:
	if node.get_instance_id() in _ids:
		return _ids[node.get_instance_id()]
	var parent := node.get_parent()
	var id := String(node.name)
	if parent == _tree.root and node != _tree.current_scene:
		id = "../" + id
	elif parent != _tree.root and parent != _tree.current_scene:
		id = _id_of(parent) + "/" + id
	var stem := _stem_of(node)
	_arrived[stem] = _arrived.get(stem, 0) + 1
	var scene := _tree.current_scene.get_instance_id() if _tree.current_scene else 0
	var holder: Array = _holders.get(id, [0, -1])
	if "@" in node.name or holder[1] == scene or is_instance_id_valid(holder[0]):
		id = "%s#%d" % [stem, _arrived[stem]]
	else:
		_holders[id] = [node.get_instance_id(), scene]
	_ids[node.get_instance_id()] = id
	return id


func _stem_of(node: Node) -> String:
	var file := node.scene_file_path
	if not file and node.get_script():
		file = node.get_script().resource_path
	return file.get_file().get_basename() if file else node.get_class()


func _write(tag: Tag, bytes: PackedByteArray) -> void:
	_take.store_32(tag)
	_take.store_32(bytes.size())
	_take.store_buffer(bytes)


# The columns are a transform, each kind's gun, and then ids, kinds, positions and rotations.
func _write_bullets(id: String, columns: Array) -> void:
	if not columns:
		return
	var to_global: Transform2D = columns[0]
	var names := "\n".join(PackedStringArray([id]) + columns[1]).to_utf8_buffer()
	var axes := PackedVector2Array([to_global.x, to_global.y, to_global.origin])
	var bytes := PackedInt32Array([names.size()]).to_byte_array() + names + axes.to_byte_array()
	for column: Variant in columns.slice(2):
		bytes += column.to_byte_array()
	_write(Tag.BULLETS, bytes)


func _end() -> void:
	if _input:
		_input.check_unplayed()
	Report.say("unmatched", {"nodes": _unmatched_nodes, "groups": _unmatched_groups})
	if _job.probes:
		FileAccess.open(_folder.path_join("probes"), FileAccess.WRITE).store_buffer(StandIns.probes.data.data)
	_write(Tag.END, PackedByteArray())
	_stop()


# A game can refuse to quit, or hang as it does.
func _stop() -> void:
	_take.close()
	OS.kill(OS.get_process_id())
