# A platformer's enemy: it falls, hops at random, and turns round at a wall.
extends CharacterBody2D

const GRAVITY := 900.0
const SPEED := 80.0

var _direction := 1.0


func _physics_process(delta: float) -> void:
	if is_on_wall():
		_direction = get_wall_normal().x
	velocity = Vector2(_direction * SPEED, velocity.y + GRAVITY * delta)
	if is_on_floor() and randf() < 0.05:
		velocity.y = -260
	move_and_slide()
