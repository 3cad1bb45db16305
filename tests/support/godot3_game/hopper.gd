extends KinematicBody2D

var _velocity := Vector2(80, 0)


func _physics_process(delta: float) -> void:
	if is_on_wall():
		_velocity.x = -_velocity.x
	_velocity.y = -260.0 if is_on_floor() and randf() < 0.05 else _velocity.y + 900 * delta
	_velocity.y = move_and_slide(_velocity, Vector2.UP).y
