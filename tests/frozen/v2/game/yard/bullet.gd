extends Area2D

const SPEED := 300.0

var _seconds_left := 0.8


func _physics_process(delta: float) -> void:
	position += transform.x * SPEED * delta
	_seconds_left -= delta
	if _seconds_left <= 0:
		queue_free()
