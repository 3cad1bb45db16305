# Loads each file that files.txt lists, and instances the scenes. The engine prints any errors.
extends SceneTree

# Printed before each file and after the last, to tell which file an error is from.
const MARK := "sortie: tick"


# The first frame comes after the autoloads are ready.
func _idle(_delta: float) -> bool:
	quit()  # After this frame, even if an error cuts it short.
	var folder := OS.get_environment("SORTIE_SCRATCH")
	var list := File.new()
	var progress := File.new()
	if list.open(folder + "/files.txt", File.READ) != OK:
		return false
	var kept := []
	for path in list.get_as_text().split("\n", false):
		printerr(MARK)
		kept.append(load(path))
		var scene := kept.back() as PackedScene
		var root: Node = scene.instance() if scene != null else null
		if root != null:
			root.free()
		var mode := File.WRITE if kept.size() == 1 else File.READ_WRITE
		if progress.open(folder + "/progress", mode) == OK:
			progress.seek_end()
			progress.store_8(0)
			progress.close()
	printerr(MARK)
	return false
