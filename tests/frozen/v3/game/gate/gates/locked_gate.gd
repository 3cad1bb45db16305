extends "res://gates/gate.gd"


func open() -> void:
	if not $Leaf/Lock.visible:
		super()
