# Loads every script and scene of the project, and prints how many.
extends SceneTree


func _initialize() -> void:
	var loaded: Array[Resource] = []
	for folder in DirAccess.get_directories_at("res://"):
		for file in DirAccess.get_files_at("res://" + folder):
			if file.get_extension() in ["gd", "tscn"]:
				loaded.append(load("res://%s/%s" % [folder, file]))
	print("load_project %d" % (loaded.size() - loaded.count(null)))
	quit()
