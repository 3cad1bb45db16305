# The Godot 4 form of trace_recorder_godot3.gd, used in the same way.
extends Node

var _file: FileAccess
var _tick := 0

func _ready() -> void:
	if OS.get_environment("SORTIE_TRACE").is_empty():
		return
	_file = FileAccess.open(OS.get_environment("SORTIE_TRACE"), FileAccess.WRITE)
	if _file == null:
		push_error("cannot write the trace: " + error_string(FileAccess.get_open_error()))
		get_tree().quit(2)
		return
	_file.store_line("tick,id,x,y,rotation")
	get_tree().physics_frame.connect(_record)

func _record() -> void:
	for node in get_tree().get_nodes_in_group("traced"):
		var row := PackedStringArray([str(_tick), str(node.name)])
		for value in [node.global_position.x, node.global_position.y, node.global_rotation_degrees]:
			row.append("%.4f" % value)
		_file.store_csv_line(row)
	if str(_tick) == OS.get_environment("SORTIE_TICKS"):
		get_tree().physics_frame.disconnect(_record)
		_file.close()
		get_tree().quit()
	_tick += 1
