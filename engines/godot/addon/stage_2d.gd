class_name SortieStage2D
extends "world_2d.gd"
## Plays a stage, a gun or BulletML. It draws the bullets through one MultiMesh, adds the game's
## enemy scenes, and signals what happens. The field's top left corner is at this node, and the
## positions in signals are in its pixels.

signal player_hit(damage: float)
signal enemy_spawned(id: int, enemy_name: String)
signal enemy_hit(id: int, damage: float)
signal enemy_destroyed(id: int, at: Vector2)
signal phase_began(id: int, phase: String)
signal phase_ended(id: int, phase: String)

## Empty for the file's first.
@export var difficulty := ""
## It is put at the stage's start. Then the game moves it, or calls steer_player.
@export var player: Node2D
## By enemyId. Each is added when its enemy spawns, and freed when that goes.
@export var enemy_scenes: Dictionary[int, PackedScene] = {}
@export var rotate_enemies := false
## Whether the player's guns fire.
@export var firing := true

## Give it a texture or a material of your own.
var bullets := MultiMeshInstance2D.new()

var _to_pixels := Transform2D.IDENTITY
var _kinds := []
var _enemies: Dictionary[int, Node2D] = {}
var _player_id := 0
var _player_was := Vector2.ZERO
var _default_material := ShaderMaterial.new()


func _init() -> void:
	super()
	_default_material.shader = preload("bullets.gdshader")
	bullets.material = _default_material
	bullets.multimesh = MultiMesh.new()
	bullets.multimesh.use_custom_data = true
	bullets.multimesh.mesh = _unit_square()
	add_child(bullets, false, INTERNAL_MODE_BACK)


## Moves the player in the next tick, by one of the moves that `sortie dodge` tries. Each part of
## `direction` is -1, 0 or 1, and y is down the screen.
func steer_player(direction: Vector2i, focus := false) -> void:
	if world:
		world.steer_player(direction * Vector2i(_to_pixels.x.sign() + _to_pixels.y.sign()), focus)


## Null if the enemy has none.
func node_of(id: int) -> Node2D:
	return _enemies[id] if is_instance_valid(_enemies.get(id)) else null


## From the file's units to this node's pixels.
func to_pixels(point: Vector2) -> Vector2:
	return _to_pixels * point


func from_pixels(point: Vector2) -> Vector2:
	return _to_pixels.affine_inverse() * point


func _own_options() -> Dictionary:
	return {difficulty = difficulty}


func _show_afresh() -> bool:
	for id: int in _enemies.keys():
		_drop_node(id)
	var info := world.info()
	_player_id = info.player
	if not _player_id:
		return _refuse("this is a scene: play it with a SortieScene2D")
	var field: Rect2 = info.field
	var zoom: Vector2 = Vector2(1, -1 if info.y_up else 1) * info.pixels_per_unit
	var corner := Vector2(field.position.x, field.end.y if info.y_up else field.position.y)
	_to_pixels = Transform2D(Vector2(zoom.x, 0), Vector2(0, zoom.y), -corner * zoom)
	bullets.transform = _to_pixels
	# Spares the renderer a pass over every bullet, to find their bounds.
	var area := field.grow(field.size.length())
	bullets.multimesh.custom_aabb = AABB(
			Vector3(area.position.x, area.position.y, -1), Vector3(area.size.x, area.size.y, 2))
	_kinds = world.kinds()
	var palette := Image.create_empty(_kinds.size(), 1, false, Image.FORMAT_RGBA8)
	for kind in _kinds.size():
		palette.set_pixel(kind, 0, _kinds[kind].color)
	_default_material.set_shader_parameter("palette", ImageTexture.create_from_image(palette))
	_show()
	return true


func _before_step() -> void:
	world.hold_fire(not firing)
	if is_instance_valid(player) and player.position != _player_was:
		var to := from_pixels(to_local(player.global_position))
		world.move_player(to.x, to.y)


func _show() -> void:
	world.draw_bullets(bullets.multimesh)
	var agents := world.agents()
	var ids: PackedInt64Array = agents.ids
	var positions: PackedVector2Array = agents.positions
	for row in ids.size():
		var is_player := ids[row] == _player_id
		if not is_player and ids[row] not in _enemies:
			_add_node(ids[row], agents.kinds[row], to_pixels(positions[row]))
		var node: Node2D = player if is_player and is_instance_valid(player) else node_of(ids[row])
		if not node:
			continue
		node.global_position = to_global(to_pixels(positions[row]))
		if is_player:
			_player_was = node.position
		elif rotate_enemies:
			node.rotation = agents.rotations[row] * signf(_to_pixels.y.y)


func _announce(event: Dictionary) -> void:
	match event.type:
		"spawned":
			enemy_spawned.emit(event.id, event.name)
		"hit" when event.id == _player_id:
			player_hit.emit(event.amount)
		"hit":
			enemy_hit.emit(event.id, event.amount)
		"destroyed":
			enemy_destroyed.emit(event.id, to_pixels(event.position))
		"removed":
			_drop_node(event.id)
		"phase_began":
			phase_began.emit(event.id, event.state)
		"phase_ended":
			phase_ended.emit(event.id, event.state)


func _add_node(id: int, kind: int, at: Vector2) -> void:
	var scene: PackedScene = enemy_scenes.get(_kinds[kind].table_id)
	_enemies[id] = scene.instantiate() if scene else null
	if scene:
		_enemies[id].position = at
		add_child(_enemies[id])


func _drop_node(id: int) -> void:
	if node_of(id):
		_enemies[id].queue_free()
	_enemies.erase(id)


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
