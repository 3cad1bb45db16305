# An autoload that fires bullets, with a random spread.
extends Node

const BULLET := preload("res://bullet.tscn")
const SPREAD := 0.3


func fire(from: Vector2) -> void:
	var bullet: Area2D = BULLET.instantiate()
	bullet.position = from
	bullet.rotation = randf_range(-SPREAD, SPREAD)
	get_tree().current_scene.add_child(bullet)
