# What the scripts that build and draw levels share. They read JOB, and write to OUT, both JSON.
extends SceneTree

const SIZE := Vector2i(32, 24)
var job: Variant = JSON.parse_string(FileAccess.get_file_as_string(OS.get_environment("JOB")))
var random := RandomNumberGenerator.new()

# Reads pictures without the editor's import.
class Pictures extends ResourceFormatLoader:
	func _get_recognized_extensions(): return PackedStringArray(["png", "svg", "webp", "jpg"])
	func _handles_type(_type): return true
	func _get_resource_type(path):
		return "ImageTexture" if path.get_extension() in _get_recognized_extensions() else ""
	func _load(path, _original, _threads, _cache):
		var texture := ImageTexture.create_from_image(Image.load_from_file(ProjectSettings.globalize_path(path)))
		return texture

func _init() -> void:
	ResourceLoader.add_resource_format_loader(Pictures.new(), true)
	ResourceLoader.set_abort_on_missing_resources(false)
	random.seed = job.get("seed", 0)

func finish(result: Variant) -> void:
	FileAccess.open(OS.get_environment("OUT"), FileAccess.WRITE).store_string(JSON.stringify(result))
	quit()

func new_tile_set() -> TileSet:
	var tiles := TileSet.new()
	tiles.tile_shape = job.shape
	tiles.tile_layout = job.layout
	tiles.tile_offset_axis = job.axis
	tiles.tile_size = SIZE
	var source := TileSetAtlasSource.new()
	source.texture = load("res://art.png")
	source.texture_region_size = SIZE
	tiles.add_source(source, 3)
	return tiles

func add(parent: Node, child: Node, name: String) -> Node:
	child.name = name
	parent.add_child(child)
	child.owner = parent.owner if parent.owner else parent
	return child

func save(scene: Node, path: String) -> void:
	var packed := PackedScene.new()
	packed.pack(scene)
	ResourceSaver.save(packed, path)
	scene.free()

