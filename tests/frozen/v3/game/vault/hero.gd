extends Node2D

signal opened(coins: int)

const SPEED := 2

var coins := 0


func _physics_process(_delta: float) -> void:
	position.x += SPEED * Input.get_axis("ui_left", "ui_right")
	position.y += float(Input.is_key_pressed(KEY_S))


func _on_open_pressed() -> void:
	coins += 10
	opened.emit(coins)
