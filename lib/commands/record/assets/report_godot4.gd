# What the recorder tells sortie beside the take: a JSON object a line, which play_report.cpp reads.
extends RefCounted

static var _file: FileAccess
static var _mutex := Mutex.new()


# Each line reaches the file at once, since the game may crash.
static func say(kind: String, fields: Dictionary) -> void:
	_mutex.lock()
	if _file == null:
		_file = FileAccess.open(OS.get_environment("SORTIE_SCRATCH").path_join("report"), FileAccess.WRITE)
	fields.kind = kind
	_file.store_line(JSON.stringify(fields))
	_file.flush()
	_mutex.unlock()
