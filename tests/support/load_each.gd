# Loads each scene, resource and script below each folder of $FOLDERS, and instantiates the scenes.
# What the engine prints between two lines "== FOLDER" is about the first.
extends SceneTree


func load_below(folder: String) -> void:
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() not in ["tscn", "tres", "gd"]:
			continue
		var loaded := load(folder.path_join(file))
		if loaded == null:
			printerr("ERROR: ", file, " is null")
		elif loaded is PackedScene:
			var root: Node = loaded.instantiate()
			if root != null:
				root.free()
	for below in DirAccess.get_directories_at(folder):
		load_below(folder.path_join(below))


func _initialize() -> void:
	for folder in OS.get_environment("FOLDERS").split(" ", false):
		printerr("== ", folder)
		load_below("res://" + folder)
	printerr("== end")
	quit()
