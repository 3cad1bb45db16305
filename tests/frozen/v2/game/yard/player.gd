class_name Player
extends CharacterBody2D

const SPEED := 120.0


func _physics_process(_delta: float) -> void:
	velocity = Input.get_vector("left", "right", "up", "down", 0) * SPEED
	move_and_slide()
	if Input.is_action_just_pressed("fire"):
		Armoury.fire(global_position)
