@tool
extends EditorPlugin


func _enter_tree() -> void:
	print("opened: ", SortieWorld.new().open("res://data/bad.json"))
