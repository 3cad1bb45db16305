@tool
extends EditorPlugin
## Only exporting needs this plugin. The classes and the nodes work without it.

const DataExport := preload("data_export.gd")

var _export := DataExport.new()


func _enter_tree() -> void:
	if not ProjectSettings.has_setting(DataExport.SETTING):
		ProjectSettings.set_setting(DataExport.SETTING, DataExport.DEFAULT_FOLDERS)
	ProjectSettings.set_initial_value(DataExport.SETTING, DataExport.DEFAULT_FOLDERS)
	ProjectSettings.set_as_basic(DataExport.SETTING, true)
	add_export_plugin(_export)


func _exit_tree() -> void:
	remove_export_plugin(_export)
