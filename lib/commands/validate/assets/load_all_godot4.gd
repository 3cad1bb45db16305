# Loads each file that files.txt lists, and instantiates the scenes. The engine prints any errors.
extends SceneTree

# Printed before each file and after the last, to tell which file an error is from.
const MARK := "sortie: tick"


# The first frame comes after the autoloads are ready.
func _process(_delta: float) -> bool:
	quit()  # After this frame, even if an error cuts it short.
	var folder := OS.get_environment("SORTIE_SCRATCH")
	var progress := FileAccess.open(folder + "/progress", FileAccess.WRITE)
	var kept: Array[Resource] = []
	for path in FileAccess.get_file_as_string(folder + "/files.txt").split("\n", false):
		printerr(MARK)
		kept.append(load(path))
		var scene := kept.back() as PackedScene
		var root: Node = scene.instantiate() if scene != null else null
		if root != null:
			root.free()
		progress.store_8(0)
		progress.flush()
	printerr(MARK)
	return false
