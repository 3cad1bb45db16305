# Logs every Node2D in the group "traced" as a trace that sortie reads. Add it as an autoload.
# It does nothing unless SORTIE_TRACE names a file; SORTIE_TICKS makes the game quit at that tick.
extends Node

var _file := File.new()
var _tick := 0

func _ready():
	var path := OS.get_environment("SORTIE_TRACE")
	if path == "":
		return
	if _file.open(path, File.WRITE) != OK:
		push_error("cannot write " + path)
		get_tree().quit(2)
		return
	_file.store_line("tick,id,x,y,rotation")
	# This signal comes before any node moves, so tick 0 is the state before the first step.
	get_tree().connect("physics_frame", self, "_record")

func _record():
	if not _file.is_open():
		return
	for node in get_tree().get_nodes_in_group("traced"):
		var at: Vector2 = node.global_position
		_file.store_csv_line(PoolStringArray([
			str(_tick), node.name, "%.4f" % at.x, "%.4f" % at.y, "%.4f" % node.global_rotation_degrees]))
	if str(_tick) == OS.get_environment("SORTIE_TICKS"):
		_file.close()
		get_tree().quit()
	_tick += 1
