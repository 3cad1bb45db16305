extends RefCounted
## Draws a world's bullets through a MultiMeshInstance2D. Each frame writes only a texture of 16
## bytes a bullet, which bullets.gdshader reads. A game's own material gets whole instances instead.

const Sprite := preload("sprite.gd")
const SHAPES: Array[String] = ["round", "needle", "ring", "beam"]
const UNMOVED: PackedFloat32Array = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]

var _node: MultiMeshInstance2D
var _material := ShaderMaterial.new()
var _texels := ImageTexture.new()
var _unmoved_count := 0  # Of the MultiMesh's instances, while none has a transform.


func _init(node: MultiMeshInstance2D) -> void:
	_node = node
	_material.shader = preload("bullets.gdshader")
	_material.set_shader_parameter("texels", _texels)
	node.material = _material
	node.multimesh = MultiMesh.new()
	node.multimesh.use_custom_data = true
	node.multimesh.mesh = _unit_square()


## Gives the shader a row of four texels for each kind: (colour, shape), (length, width, from its
## position to its centre, width of its tail), its first frame in UV, and (frames, ticks, turns, 0).
func describe(world: SortieWorld, atlas: Texture2D, sprites: Dictionary) -> void:
	var info := world.info()
	var rows := PackedFloat32Array()
	var kinds := world.kinds()
	for kind: Dictionary in kinds:
		var shape := SHAPES.find("beam" if kind.length > 0 else kind.shape)
		var width: float = 2.0 * kind.radius if kind.radius > 0 else 1.0
		var size := Vector2(width * (2 if SHAPES[shape] == "needle" else 1), width)
		var region := Rect2()
		var motion := Vector3(1, 1, SHAPES[shape] in ["needle", "beam"])
		var sprite := _sprite_of(kind, sprites.get(kind.table_id), info.pixels_per_unit)
		if atlas and sprite:
			size = sprite.size
			region = Transform2D.IDENTITY.scaled(Vector2.ONE / atlas.get_size()) * sprite.region
			motion = Vector3(maxi(sprite.frames, 1), maxi(sprite.frame_ticks, 1),
					sprite.turns or kind.length > 0)
		rows.append_array([kind.color.r, kind.color.g, kind.color.b, shape,
				size.x + kind.length, size.y, kind.length / 2, width,
				region.position.x, region.position.y, region.size.x, region.size.y,
				motion.x, motion.y, motion.z, 0])
	var image := Image.create_from_data(4, kinds.size(), false, Image.FORMAT_RGBAF, rows.to_byte_array())
	_material.set_shader_parameter("kinds", ImageTexture.create_from_image(image))
	_material.set_shader_parameter("has_atlas", atlas != null)
	_material.set_shader_parameter("y_up", info.y_up)


func draw(world: SortieWorld) -> void:
	var multimesh := _node.multimesh
	if _node.material != _material:
		_unmoved_count = 0
		world.draw_bullets(multimesh)
		return
	var count := world.pack_bullets(_texels)
	if count > _unmoved_count:
		var buffer := UNMOVED.duplicate()
		_unmoved_count = 1
		while _unmoved_count < maxi(count, 1024):
			buffer = buffer + buffer
			_unmoved_count *= 2
		multimesh.visible_instance_count = 0
		multimesh.instance_count = _unmoved_count
		multimesh.buffer = buffer
	multimesh.visible_instance_count = count


## As in SortieWorld.kinds, with its size in the file's units. The game's own wins over the file's.
static func _sprite_of(kind: Dictionary, own: Sprite, pixels_per_unit: float) -> Dictionary:
	if not own:
		return kind.sprite
	return {region = own.region, size = (own.size if own.size else own.region.size) / pixels_per_unit,
			frames = own.frames, frame_ticks = own.frame_ticks, turns = own.turns}


static func _unit_square() -> Mesh:
	var corners: PackedVector2Array = [Vector2(0, 0), Vector2(1, 0), Vector2(0, 1), Vector2(1, 1)]
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = Transform2D(0, Vector2(-0.5, -0.5)) * corners
	arrays[Mesh.ARRAY_TEX_UV] = corners
	arrays[Mesh.ARRAY_INDEX] = PackedInt32Array([0, 1, 2, 2, 1, 3])
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh
