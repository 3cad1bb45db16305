extends Node2D

const GATE := preload("res://gates/gate.tscn")

@export var first_gate: Node2D
@export_file("*.tscn") var next_room := ""

@onready var tally: Label = %Tally


func _ready() -> void:
	add_child(GATE.instantiate())


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("open"):
		first_gate.open()


func _on_gate_opened() -> void:
	Score.opened += 1
	tally.text = str(Score.opened)
	tally.label_settings = load("res://tally.tres")
	if Score.opened == 2:
		get_tree().change_scene_to_file("res://ending.tscn")
