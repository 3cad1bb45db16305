# Notes a game's values, signals and changes of scene for the recorder, which writes them into its
# take. notes.cpp reads them. Nothing here calls the game's own code.
extends RefCounted

# As `Event::Type` numbers them.
enum EventType { REMOVAL = 2, SIGNAL = 6, SCENE = 7 }
enum Note { SHAPE, THING, VALUES, EVENT }

const MAX_TEXT := 200
const MAX_DEPTH := 2  # Of scripted resources that hold each other.
const MAX_ARGUMENTS := 8
const NUMBER_TYPES: Array[int] = [
	TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_VECTOR2, TYPE_VECTOR2I, TYPE_VECTOR3, TYPE_VECTOR3I, TYPE_COLOR
]
# What `plain` does, with no call for the usual kinds of value.
const INLINE_PLAIN := ("{v} if typeof({v}) < TYPE_STRING or (typeof({v}) == TYPE_STRING and len({v}) <= {max})"
		+ " else len({v}) if typeof({v}) >= TYPE_DICTIONARY else w.call(&'plain', {v}, depth)")
# By class: the values that the engine holds, and the methods that give them.
const ENGINE_VALUES: Dictionary = {
	"Label": ["text", "get_text"],
	"Label3D": ["text", "get_text"],
	"RichTextLabel": ["text", "get_parsed_text"],
	"Button": ["text", "get_text"],
	"ProgressBar": ["value", "get_value", "max_value", "get_max"],
	"TextureProgressBar": ["value", "get_value", "max_value", "get_max"],
	"AnimationPlayer": ["animation", "get_assigned_animation"],
	"AnimatedSprite2D": ["animation", "get_animation"],
	"Timer": ["wait_time", "get_wait_time"],
}
# Every node has these classes' signals, which are too many to listen to on the chance.
const COMMON_CLASSES: Array[String] = ["Control", "Node3D", "CanvasItem", "Node"]


class Listener:
	var node: int
	var name: String
	var needs_connection: bool


var _tree: SceneTree
var _trace_ids: Dictionary  # The recorder's, by instance id.
var _stem_of: Callable  # The recorder's, which names a node that has no name of its own.
var _notes: Array = []
var _scene := 0

var _arrivals: Array[int] = []
var _departures: Dictionary = {}  # From an instance id to the node's last values.
var _emissions: Array[Array] = []
var _ids: Dictionary = {}  # By instance id, while the node is in the tree.
var _holders: Dictionary = {}  # From an id to that instance id.
var _renamed: Dictionary = {}  # By stem: how many have been numbered.
var _listened: Dictionary = {}  # Instance ids, while the node is in the tree.

var _readers: Dictionary = {}  # By class and script. Null for those with no values.
var _signals: Dictionary = {}  # By class: its common signals, and the others.
var _scripts: Dictionary = {}  # Those whose constants have been noted.
var _shapes := 0
var _things := 0
var _watched: Dictionary = {}  # From an instance id to [number, node, reader, last values].

var _comments := RegEx.create_from_string(r"(?s)\"\"\".*?\"\"\"|\"(?:\\.|[^\"\\])*\"|'(?:\\.|[^'\\])*'|#[^\n]*")
var _variables := RegEx.create_from_string(r"(?m)^(?:@[^\n]*?\s)?var\s+([\p{L}\p{N}_]+)([^\n]*(?:\n+[ \t][^\n]*)*)")
var _getter := RegEx.create_from_string(r"[\s:,]get\s*(?:\(\s*\)\s*)?[:=]")
var _id_name := RegEx.create_from_string(r"(?:^|_)(?:id|ID|uid|rid)(?:_|$)|I[dD]$")


func _init(tree: SceneTree, trace_ids: Dictionary, stem_of: Callable) -> void:
	_stem_of = stem_of
	_tree = tree
	_trace_ids = trace_ids
	tree.node_added.connect(_on_node_added)
	tree.node_removed.connect(_on_node_removed)


# Adds an event that is no signal of a node's.
func note(type: int, name: String, arguments: Array) -> void:
	_notes.append_array([Note.EVENT, type, "", name, arguments])


# All that has happened since the last call.
func notes_of_tick() -> PackedByteArray:
	var scene := _tree.current_scene
	if scene and scene.get_instance_id() != _scene:
		_scene = scene.get_instance_id()
		note(EventType.SCENE, scene.scene_file_path, [])
	# A node that takes the name of one that has left also takes its id.
	for node: int in _departures.keys():
		if _in_tree(node):
			_departures.erase(node)
		elif node in _ids:
			_holders.erase(_ids[node])
	for node: int in _arrivals:
		if _in_tree(node):
			_id_of(_in_tree(node))
	_note_emissions()
	_note_departures()
	for node: int in _arrivals:
		if _in_tree(node) and node not in _watched:
			_watch(_in_tree(node))
	_arrivals.clear()
	for entry: Array in _watched.values():
		var reader: Callable = entry[2]
		var values: Array = reader.call(entry[1], self, 0)
		if values != entry[3]:
			entry[3] = values
			_notes.append(Note.VALUES)
			_notes.append(entry[0])
			_notes.append(values)
	var bytes := var_to_bytes(_notes)
	_notes.clear()
	return bytes


# A bounded form of any value, which is the same in every run. Null for what has no such form.
func plain(value: Variant, depth: int) -> Variant:
	var type := typeof(value)
	if type in NUMBER_TYPES:
		return value
	if type == TYPE_STRING or type == TYPE_STRING_NAME or type == TYPE_NODE_PATH:
		var text := str(value)
		if text.length() <= MAX_TEXT:
			return text
		return "%s... (%d characters, hash %08x)" % [text.left(MAX_TEXT), text.length(), text.hash()]
	if type >= TYPE_DICTIONARY:
		return len(value)
	if type == TYPE_OBJECT and depth < MAX_DEPTH and is_instance_valid(value) and value is RefCounted:
		var object: Object = value
		var reader: Variant = _reader_of(object)
		if reader != null:
			var read: Callable = reader
			return read.call(object, self, depth + 1)
	return null


# The same, for a value that may be an instance id.
func plain_id(value: Variant, depth: int) -> Variant:
	if value is int and (value >= 1 << 32 or value <= -(1 << 32)):
		return "(an id)"
	return plain(value, depth)


# The members of a scripted object, read without calling any getter.
func stored(object: Object) -> Dictionary:
	return inst_to_dict(object)


func _in_tree(instance_id: int) -> Node:
	var node := instance_from_id(instance_id) as Node
	return node if node and node.is_inside_tree() else null


func _on_node_added(node: Node) -> void:
	if node == _tree.root:
		return
	_arrivals.append(node.get_instance_id())
	if node.get_instance_id() in _listened:
		return
	_listened[node.get_instance_id()] = true
	var script := node.get_script() as Script
	if script:
		for declared: Dictionary in script.get_script_signal_list():
			_listen(node, str(declared.name), len(declared.args), false)
	for declared: Dictionary in _signals_of(node.get_class())[1]:
		_listen(node, str(declared.name), len(declared.args), true)


func _on_node_removed(node: Node) -> void:
	var entry: Array = _watched.get(node.get_instance_id(), [])
	var values: Array = []
	if entry:
		var reader: Callable = entry[2]
		values = reader.call(node, self, 0)
	_departures[node.get_instance_id()] = values


func _note_departures() -> void:
	for node: int in _departures:
		if node in _watched:
			_notes.append_array([Note.VALUES, _watched[node][0], _departures[node]])
			_notes.append_array([Note.EVENT, EventType.REMOVAL, _ids[node], "", [_watched[node][0]]])
			_watched.erase(node)
		_ids.erase(node)
		if not is_instance_id_valid(node):
			_listened.erase(node)
	_departures.clear()


func _watch(node: Node) -> void:
	# The engine drops a one-shot connection, as `await` makes, before any listener can see it.
	for list: Array in _signals_of(node.get_class()):
		for declared: Dictionary in list:
			if _has_connection(node, str(declared.name)):
				_listen(node, str(declared.name), len(declared.args), false)
	var reader: Variant = _reader_of(node)
	if reader == null:
		return
	_notes.append_array([Note.THING, _id_of(node)])
	_watched[node.get_instance_id()] = [_things, node, reader, []]
	_things += 1


func _id_of(node: Node) -> String:
	var key := node.get_instance_id()
	if key in _ids:
		return _ids[key]
	var parent := node.get_parent()
	var id := String(node.name)
	if parent == _tree.root and node != _tree.current_scene:
		id = "../" + id
	elif parent and parent != _tree.root and parent != _tree.current_scene:
		id = _id_of(parent) + "/" + id
	if key in _trace_ids:
		id = _trace_ids[key]
	elif "@" in node.name or id in _holders:
		var stem: String = _stem_of.call(node)
		_renamed[stem] = _renamed.get(stem, 0) + 1
		id = "%s#%d" % [stem, _renamed[stem]]
	while id in _holders:
		id += "'"
	_holders[id] = key
	_ids[key] = id
	return id


func _signals_of(type: String) -> Array:
	if type not in _signals:
		var lists: Array = [[], []]
		var base := type
		while base != "Object":
			var list: Array = lists[0 if base in COMMON_CLASSES else 1]
			list.append_array(ClassDB.class_get_signal_list(base, true))
			base = ClassDB.get_parent_class(base)
		_signals[type] = lists
	return _signals[type]


func _listen(node: Node, name: String, arguments: int, needs_connection: bool) -> void:
	var listener := Listener.new()
	listener.node = node.get_instance_id()
	listener.name = name
	listener.needs_connection = needs_connection
	if node.is_connected(name, _on_signal):
		node.disconnect(name, _on_signal)
	if arguments <= MAX_ARGUMENTS:
		node.connect(name, _on_signal.bind(listener))


# Whether the game has connected the signal, and not only the engine.
func _has_connection(node: Node, name: String) -> bool:
	for connection: Dictionary in node.get_signal_connection_list(name):
		var callable: Callable = connection.callable
		var target := callable.get_object()
		if target == self or target == null:
			continue
		if connection.flags & CONNECT_PERSIST or target is Script or target.is_class("GDScriptFunctionState"):
			return true
		# The engine's own connections are to C++ methods, which no script can call by name.
		if target.has_method(callable.get_method()) or "::" not in str(callable) or "lambda" in str(callable):
			return true
	return false


# The listener comes after the signal's own arguments.
func _on_signal(a: Variant, b: Variant = null, c: Variant = null, d: Variant = null, e: Variant = null,
		f: Variant = null, g: Variant = null, h: Variant = null, i: Variant = null) -> void:
	if OS.get_thread_caller_id() != OS.get_main_thread_id():
		return
	var arguments: Array = [a, b, c, d, e, f, g, h, i]
	while typeof(arguments.back()) == TYPE_NIL:
		arguments.pop_back()
	var listener: Listener = arguments.pop_back()
	var node := instance_from_id(listener.node) as Node
	if node and (not listener.needs_connection or _has_connection(node, listener.name)):
		_emissions.append([_argument(node), listener.name, arguments.map(_argument)])


# A node has no id until the tick ends, so it is kept as [instance id, what to call it if it is gone].
func _argument(value: Variant) -> Variant:
	if typeof(value) != TYPE_OBJECT:
		var form: Variant = plain_id(value, MAX_DEPTH)
		return form if form != null or value == null else type_string(typeof(value))
	if not is_instance_valid(value):
		return null
	if value is Node:
		var node: Node = value
		return [node.get_instance_id(), _stem_of.call(node) if "@" in node.name else String(node.name)]
	var object: Object = value
	var path: String = object.call(&"get_path") if object is Resource else ""
	return path if path and "::" not in path else object.get_class()


func _named(argument: Variant) -> Variant:
	return _ids.get(argument[0], argument[1]) if argument is Array else argument


func _note_emissions() -> void:
	for emission: Array in _emissions:
		var arguments: Array = emission[2]
		_notes.append_array([Note.EVENT, EventType.SIGNAL, _named(emission[0]), emission[1], arguments.map(_named)])
	_emissions.clear()


func _reader_of(object: Object) -> Variant:
	var key: Array = [object.get_class(), object.get_script()]
	if key not in _readers:
		_note_constants(object.get_script() as GDScript)
		var reader := _compile_reader(object)
		# The callable does not keep its script alive.
		_readers[key] = [Callable(reader, &"read"), reader] if reader else [null]
	return _readers[key][0]


# A script's numbers are listed once, under its path, when the first object that has it comes.
func _note_constants(script: GDScript) -> void:
	if script == null or script in _scripts or not script.resource_path.ends_with(".gd"):
		return
	_scripts[script] = true
	_note_constants(script.get_base_script() as GDScript)
	var constants := script.get_script_constant_map()
	var names: Array = []
	var values: Array = [_shapes]
	for name: String in constants:
		if typeof(constants[name]) in NUMBER_TYPES and not name.lstrip("_").to_lower().begins_with("sortie"):
			names.append(name)
			values.append(constants[name])
	if names:
		_notes.append_array([Note.SHAPE, names, Note.THING, script.resource_path, Note.VALUES, _things, values])
		_shapes += 1
		_things += 1


# A function made for one class and script reads their values several times faster than a loop does.
func _compile_reader(object: Object) -> GDScript:
	var reads: Dictionary = _reads_of(object.get_script() as GDScript)
	for type: String in ENGINE_VALUES:
		var pairs: Array = ENGINE_VALUES[type] if object.is_class(type) else []
		for index: int in range(0, pairs.size(), 2):
			reads[pairs[index]] = "w.call(&'plain', o.call(&'%s'), depth)" % pairs[index + 1]
	if reads.is_empty():
		return null
	var names: Array = reads.keys()
	names.sort()
	var source := "static func read(o: Object, w: Object, depth: int) -> Array:\n"
	source += "\tvar _unused: Variant = w if depth < 0 else null\n"
	var results: PackedStringArray = [str(_shapes)]
	for name: String in names:
		var read: String = reads[name]
		if "members[" in read and "var members" not in source:
			source += "\tvar members: Dictionary = w.call(&'stored', o)\n"
		if read.begins_with("?"):
			var held := "v%d" % results.size()
			source += "\tvar %s: Variant = %s\n" % [held, read.substr(1)]
			read = INLINE_PLAIN.format({"v": held, "max": MAX_TEXT})
		results.append(read)
	var reader := GDScript.new()
	reader.source_code = source + "\treturn [%s]\n" % ", ".join(results)
	reader.reload()
	_notes.append_array([Note.SHAPE, names])
	_shapes += 1
	return reader


# By variable: the code that reads it. `?` starts one whose type is known only then.
func _reads_of(script: GDScript) -> Dictionary:
	var reads: Dictionary = {}
	if script == null or not script.has_source_code():
		return reads
	var code := ""
	var base: Script = script
	while base:
		code += _comments.sub(base.source_code, "\"\"", true).replace("\r", "") + "\n"
		base = base.get_base_script()
	var getters: Dictionary = {}
	for found: RegExMatch in _variables.search_all(code):
		if _getter.search(found.get_string(2)):
			getters[found.get_string(1)] = true
	for property: Dictionary in script.get_script_property_list():
		var name: String = property.name
		var type: int = property.type
		var held: String = property["class_name"]
		if not property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE or name.lstrip("_").begins_with("sortie_"):
			continue
		if type == TYPE_OBJECT and ClassDB.class_exists(held) and ClassDB.is_parent_class(held, "Node"):
			continue
		var read := "o.get(&'%s')" % name
		if name in getters:
			# A getter that never returns its variable works a value out, and there is none to read.
			var is_stored := RegEx.create_from_string(r"return\s+%s\b" % name).search(code) != null
			if not is_stored or "::" in script.resource_path or not script.resource_path:
				continue
			read = "members['%s']" % name
		if _id_name.search(name):
			read = "w.call(&'plain_id', %s, depth)" % read
		elif type not in NUMBER_TYPES:
			read = "?" + read
		reads[name] = read
	return reads
