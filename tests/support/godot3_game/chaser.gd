# Godot 3.2 has no NavigationAgent2D.
extends Node2D

const SPEED := 90.0


func _physics_process(delta: float) -> void:
	var path: PoolVector2Array = $"../../Map".get_simple_path(position, $"../../Player".position)
	for point in path:
		if point.distance_to(position) > 4:
			position = position.move_toward(point, SPEED * delta)
			return
