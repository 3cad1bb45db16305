extends KinematicBody2D

const SPEED := 120.0


func _physics_process(_delta: float) -> void:
	var way := Vector2(Input.get_action_strength("right") - Input.get_action_strength("left"),
			Input.get_action_strength("down") - Input.get_action_strength("up"))
	move_and_slide(way * SPEED)
	if Input.is_action_just_pressed("fire"):
		Armoury.fire(global_position)
