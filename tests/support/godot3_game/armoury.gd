# This folder is the yard of fixtures/game, for Godot 3.2.
extends Node


func fire(from: Vector2) -> void:
	var bullet: Area2D = preload("res://bullet.tscn").instance()
	bullet.position = from
	bullet.rotation = rand_range(-0.3, 0.3)
	get_tree().current_scene.add_child(bullet)
