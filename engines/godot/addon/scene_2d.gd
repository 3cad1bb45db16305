class_name SortieScene2D
extends "world_2d.gd"
## Plays a scene. It drives the nodes below it that are named like the scene's agents, and tells the
## scene where the game's own player is. The scene's coordinates are this node's.

signal agent_spawned(id: int, agent_name: String)
signal agent_removed(id: int, agent_name: String)
signal state_changed(id: int, state: String)

## The game moves this node, and the agent `player_agent` follows it.
@export var player: Node2D
## It should have no components in the file, or they would move it too.
@export var player_agent := "player"
## By the id of an entry of `agents`: what to add for an agent that has no node.
@export var agent_scenes: Dictionary[String, PackedScene] = {}
@export var rotate_nodes := true

var _nodes: Dictionary[int, Node2D] = {}  # By agent. Null for one that has none.
var _made: Dictionary[int, Node2D] = {}  # Those from `agent_scenes`.
var _kinds := []
var _player_id := 0
var _player_was := Vector2.ZERO


## Null if the agent has none.
func node_of(id: int) -> Node2D:
	return _nodes[id] if is_instance_valid(_nodes.get(id)) else null


func _show_afresh() -> bool:
	for id: int in _made.keys():
		_drop_node(id)
	_nodes.clear()
	if world.info().player:
		return _refuse("this is not a scene: play it with a SortieStage2D")
	_kinds = world.kinds()
	_player_id = world.find(player_agent)
	if is_instance_valid(player):
		if not _player_id:
			return _refuse('there is no agent "%s" to follow the player' % player_agent)
		_player_was = to_local(player.global_position)
	_show()
	return true


func _before_step() -> void:
	if not is_instance_valid(player) or not world.agent(_player_id):
		return
	# The agent coasts through the step, from where the player was to where it is.
	var now := to_local(player.global_position)
	var turn := player.global_rotation - global_rotation
	world.move(_player_id, _player_was, (now - _player_was) * _tick_rate, turn)
	_player_was = now


func _show() -> void:
	var agents := world.agents()
	var ids: PackedInt64Array = agents.ids
	var positions: PackedVector2Array = agents.positions
	var rotations: PackedFloat32Array = agents.rotations
	var by_name := {}
	for row in ids.size():
		if ids[row] not in _nodes:
			if not by_name:
				by_name = _nodes_by_name()
			_nodes[ids[row]] = _node_for(ids[row], by_name)
		var node := node_of(ids[row])
		if node and node != player:
			node.global_position = to_global(positions[row])
			if rotate_nodes:
				node.global_rotation = global_rotation + rotations[row]


func _announce(event: Dictionary) -> void:
	match event.type:
		"spawned":
			agent_spawned.emit(event.id, event.name)
		"state_changed":
			state_changed.emit(event.id, event.state)
		"removed":
			agent_removed.emit(event.id, event.name)
			if not world or not world.agent(event.id):
				_drop_node(event.id)


func _nodes_by_name() -> Dictionary:
	var found := {"": null}
	for node in find_children("*", "Node2D", true, false):
		found.get_or_add(String(node.name), node)
	return found


func _node_for(id: int, by_name: Dictionary) -> Node2D:
	var agent := world.agent(id)
	var node: Node2D = by_name.get(agent.name.validate_node_name())
	var scene: PackedScene = agent_scenes.get(_kinds[agent.kind].name)
	if not node and scene:
		node = scene.instantiate()
		node.name = agent.name.validate_node_name()
		_made[id] = node
		add_child(node)
	return node


func _drop_node(id: int) -> void:
	if is_instance_valid(_made.get(id)):
		if is_ancestor_of(_made[id]):
			_made[id].get_parent().remove_child(_made[id])  # Frees its name at once.
		_made[id].queue_free()
	_made.erase(id)
	_nodes.erase(id)
