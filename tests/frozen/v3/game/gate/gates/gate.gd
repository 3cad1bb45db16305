class_name Gate
extends StaticBody2D

signal opened

@onready var swing: AnimationPlayer = $Swing


func open() -> void:
	swing.play("open")
	get_node("Shape").disabled = true
	opened.emit()
