# recorder_godot4.gd, for Godot 3.
extends SceneTree

enum Tag { ID = 1, ROSTER, FRAME, UNKNOWN_ACTION, END }

const TICK_MARK := "sortie: tick"

var _job: Dictionary
var _take := File.new()
var _tick := 0
var _next_input := 0

var _arrivals := []
var _group_members := []
var _ids := {}
var _holders := {}
var _arrived := {}
var _numbers := {}
var _followed := {}
var _has_new_roster := false
var _nodes := []
var _transforms := []


func _init() -> void:
	var folder := OS.get_environment("SORTIE_SCRATCH")
	_take.open(folder.plus_file("job.json"), File.READ)
	_job = parse_json(_take.get_as_text())
	_take.close()
	_take.open(folder.plus_file("take"), File.WRITE)
	seed(int(_job.seed))
	connect("node_added", self, "_on_node_added")
	connect("node_removed", self, "_on_node_removed")
	connect("physics_frame", self, "_on_physics_frame")


# Godot 3 starts this script after the nodes that it was given, so the scene is brought in here.
func _initialize() -> void:
	for autoload in root.get_children():
		_on_subtree_added(autoload)
	var scene: PackedScene = load(_job.scene)
	if scene:
		call("_change_scene", scene.instance())
	else:
		disconnect("physics_frame", self, "_on_physics_frame")
		quit()


func _on_subtree_added(node: Node) -> void:
	_on_node_added(node)
	for child in node.get_children():
		_on_subtree_added(child)


func _finalize() -> void:
	_take.close()


func _on_node_added(node: Node) -> void:
	_arrivals.append(weakref(node))


func _on_node_removed(node: Node) -> void:
	if _followed.erase(node):
		_has_new_roster = true


func _on_physics_frame() -> void:
	if _tick == 0:
		_require_actions()
	_follow_arrivals()
	for i in _nodes.size():
		_transforms[i] = _nodes[i].get_global_transform()
	if _job.events:
		printerr(TICK_MARK)
	_write(Tag.FRAME, var2bytes(_transforms))
	if _tick == int(_job.ticks):
		_end(Tag.END, "")
	_send_input()
	_tick += 1


# Godot 3 delivers these at once.
func _send_input() -> void:
	while _next_input < _job.input.size() and _job.input[_next_input][0] <= _tick:
		var event := InputEventAction.new()
		event.action = _job.input[_next_input][1]
		event.strength = _job.input[_next_input][2]
		event.pressed = event.strength > 0
		Input.parse_input_event(event)
		_next_input += 1


func _require_actions() -> void:
	for row in _job.input:
		if not InputMap.has_action(row[1]):
			_end(Tag.UNKNOWN_ACTION, PoolStringArray([row[1]] + InputMap.get_actions()).join("\n"))


func _follow_arrivals() -> void:
	var members := []
	for group in _job.groups:
		members += get_nodes_in_group(group)
	if members != _group_members:
		_group_members = members
		for node in members:
			_on_node_added(node)
	for arrival in _arrivals:
		var node: Node = arrival.get_ref()
		if node is Node2D and node.is_inside_tree():
			_follow(node)
	_arrivals.clear()
	if _has_new_roster:
		_has_new_roster = false
		_nodes = _followed.keys()
		_transforms.resize(_nodes.size())
		var roster := StreamPeerBuffer.new()
		for number in _followed.values():
			roster.put_u32(number)
		_write(Tag.ROSTER, roster.data_array)


func _follow(node: Node2D) -> void:
	var id := _id_of(node)
	if node in _followed or not _is_wanted(node, id):
		return
	if not id in _numbers:
		var number := _numbers.size()
		_numbers[id] = number
		_write(Tag.ID, id.to_utf8())
	_followed[node] = _numbers[id]
	_has_new_roster = true


func _is_wanted(node: Node2D, id: String) -> bool:
	for glob in _job.nodes:
		if id.match(glob):
			return true
	for group in _job.groups:
		if node.is_in_group(group):
			return true
	if _job.nodes or _job.groups or node == current_scene or node is StaticBody2D:
		return false
	return node is CollisionObject2D or node.get_script() != null


func _id_of(node: Node) -> String:
	if node.get_instance_id() in _ids:
		return _ids[node.get_instance_id()]
	var parent := node.get_parent()
	var id := node.name
	if parent == root and node != current_scene:
		id = "../" + id
	elif parent != root and parent != current_scene:
		id = _id_of(parent) + "/" + id
	var stem := _stem_of(node)
	_arrived[stem] = _arrived.get(stem, 0) + 1
	var scene := current_scene.get_instance_id() if current_scene else 0
	var holder: Array = _holders.get(id, [0, -1])
	if "@" in node.name or holder[1] == scene or instance_from_id(holder[0]) != null:
		id = "%s#%d" % [stem, _arrived[stem]]
	else:
		_holders[id] = [node.get_instance_id(), scene]
	_ids[node.get_instance_id()] = id
	return id


func _stem_of(node: Node) -> String:
	var file := node.filename
	if not file and node.get_script():
		file = node.get_script().resource_path
	return file.get_file().get_basename() if file else node.get_class()


func _write(tag: int, bytes: PoolByteArray) -> void:
	_take.store_32(tag)
	_take.store_32(bytes.size())
	if bytes:
		_take.store_buffer(bytes)


func _end(tag: int, text: String) -> void:
	_write(tag, text.to_utf8())
	_take.close()
	OS.kill(OS.get_process_id())
