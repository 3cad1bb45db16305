# Goes round the pit to the player.
extends Node2D

const SPEED := 90.0

@onready var _player: Player = $"../../Player"
@onready var _agent: NavigationAgent2D = $NavigationAgent2D


func _physics_process(delta: float) -> void:
	_agent.target_position = _player.global_position
	if not _agent.is_navigation_finished():
		global_position = global_position.move_toward(_agent.get_next_path_position(), SPEED * delta)
