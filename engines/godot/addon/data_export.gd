@tool
extends EditorExportPlugin
## Godot leaves CSV and XML out of an export, and turns a .tscn into binary. This adds every file
## in the data folders as it is, and whatever those name elsewhere, such as a scene's level.

const SETTING := "sortie/export/data_folders"
const DEFAULT_FOLDERS: PackedStringArray = ["res://data"]

var _added: Dictionary[String, bool] = {}


func _get_name() -> String:
	return "sortie"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_added.clear()
	for folder: String in ProjectSettings.get_setting(SETTING, DEFAULT_FOLDERS):
		if DirAccess.dir_exists_absolute(folder):
			_add_folder(folder)
		else:
			push_warning("sortie: %s names %s, which is not a folder" % [SETTING, folder])


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path in _added and path.get_extension() == "json":
		skip()  # Godot would add the same bytes again.


func _add_folder(folder: String) -> void:
	for inner in DirAccess.get_directories_at(folder):
		_add_folder(folder.path_join(inner))
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() in ["import", "uid", "translation"]:
			continue
		_add(folder.path_join(file))
		if file.get_extension() != "json":
			continue
		var world := SortieWorld.new()
		world.open(folder.path_join(file), {quiet = true, skip_hash = true})
		for path in world.files():
			_add(path)


func _add(path: String) -> void:
	if path not in _added:
		_added[path] = true
		add_file(path, FileAccess.get_file_as_bytes(path), false)
