# The main loop under which `sortie record` plays a scene in Godot 4. It reads job.json and writes
# a take, whose format take.cpp describes. recorder_godot3.gd does the same, in the same order.
extends SceneTree

enum Tag { ID = 1, ROSTER, FRAME, UNKNOWN_ACTION, END, NOTES }

# Printed among the engine's errors, to tell which tick each is from.
const TICK_MARK := "sortie: tick"

var _job: Dictionary
var _take: FileAccess
var _watcher: Object  # Null unless the job asks for events.
var _tick := 0
var _next_input := 0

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


func _init() -> void:
	var folder := OS.get_environment("SORTIE_SCRATCH")
	_job = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("job.json")))
	_take = FileAccess.open(folder.path_join("take"), FileAccess.WRITE)
	Engine.print_error_messages = true
	seed(int(_job.seed))
	node_added.connect(func(node: Node) -> void: _arrivals.append(node))
	node_removed.connect(_on_node_removed)
	physics_frame.connect(_on_physics_frame)
	if _job.events:
		var watcher: GDScript = load(folder.path_join("watcher.gd"))
		_watcher = watcher.new(self, _ids)


func _initialize() -> void:
	_queue_input()


func _finalize() -> void:
	_take.close()


func _on_node_removed(node: Node) -> void:
	if _followed.erase(node):
		_has_new_roster = true


# This comes before the nodes' own `_physics_process`.
func _on_physics_frame() -> void:
	if _tick == 0:
		_require_actions()
	_follow_arrivals()
	for i in _nodes.size():
		_transforms[i] = _nodes[i].global_transform
	if _watcher:
		var notes: PackedByteArray = _watcher.call(&"notes_of_tick")
		_write(Tag.NOTES, notes)
		printerr(TICK_MARK)
	_write(Tag.FRAME, var_to_bytes(_transforms))
	if _tick == int(_job.ticks):
		_end(Tag.END, "")
	_tick += 1
	_queue_input()


# The engine delivers these between this frame and the next, as it would a key's.
func _queue_input() -> void:
	while _next_input < _job.input.size() and _job.input[_next_input][0] <= _tick:
		var event := InputEventAction.new()
		event.action = _job.input[_next_input][1]
		event.strength = _job.input[_next_input][2]
		event.pressed = event.strength > 0
		var accumulates := Input.use_accumulated_input
		Input.use_accumulated_input = true
		Input.parse_input_event(event)
		Input.use_accumulated_input = accumulates
		_next_input += 1


# Not sooner, since a game may add its actions as it starts.
func _require_actions() -> void:
	for row: Array in _job.input:
		if not InputMap.has_action(row[1]):
			_end(Tag.UNKNOWN_ACTION, "\n".join([row[1]] + InputMap.get_actions()))


func _follow_arrivals() -> void:
	var members: Array[Node] = []
	for group: String in _job.groups:
		members += get_nodes_in_group(group)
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
	if node in _followed or not _is_wanted(node, id):
		return
	if id not in _numbers:
		_numbers[id] = _numbers.size()
		_write(Tag.ID, id.to_utf8_buffer())
	_followed[node] = _numbers[id]
	_has_new_roster = true


func _is_wanted(node: Node2D, id: String) -> bool:
	if _job.nodes or _job.groups:
		return _job.nodes.any(func(glob: String) -> bool: return id.match(glob)) or _job.groups.any(node.is_in_group)
	if node == current_scene or (node is StaticBody2D and not node is AnimatableBody2D):
		return false
	return node is CollisionObject2D or node.get_script() != null


func _id_of(node: Node) -> String:
	if node.get_instance_id() in _ids:
		return _ids[node.get_instance_id()]
	var parent := node.get_parent()
	var id := String(node.name)
	if parent == root and node != current_scene:
		id = "../" + id
	elif parent != root and parent != current_scene:
		id = _id_of(parent) + "/" + id
	var stem := _stem_of(node)
	_arrived[stem] = _arrived.get(stem, 0) + 1
	var scene := current_scene.get_instance_id() if current_scene else 0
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


# A game can refuse to quit, or hang as it does.
func _end(tag: Tag, text: String) -> void:
	_write(tag, text.to_utf8_buffer())
	_take.close()
	OS.kill(OS.get_process_id())
