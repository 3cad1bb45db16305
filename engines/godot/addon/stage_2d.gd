class_name SortieStage2D
extends "world_2d.gd"
## Plays a stage, a gun or BulletML. It draws the bullets through one MultiMesh, adds the game's
## enemy scenes, and signals what happens. The field's top left corner is at this node, and the
## places that it takes and gives are in its pixels.

signal player_hit(damage: float)
signal player_grazed(gun: String)
## `gun` is such as "gun 7", or "gun 7 child" for one that is written inside that.
signal gun_fired(gun: String, count: int, at: Vector2)
## Comes with each player_hit and enemy_hit that is a bullet's.
signal bullet_hit(gun: String, id: int, at: Vector2)
signal enemy_spawned(id: int, enemy_name: String)
signal enemy_hit(id: int, damage: float)
signal enemy_destroyed(id: int, at: Vector2)
signal phase_began(id: int, phase: String)
signal phase_ended(id: int, phase: String)

const BulletArt := preload("bullet_art.gd")
const Sprite := preload("sprite.gd")
const Gun := preload("gun_2d.gd")

## Empty for the file's first.
@export var difficulty := ""
## A verse or a phase to start at, for practice.
@export var verse := ""
## In the file's units. Bullets end outside the field. Zero is the file's own size.
@export var field_size := Vector2.ZERO
## It is put at the stage's start. Then the game moves it, or calls steer_player.
@export var player: Node2D
## By enemyId. Each is added when its enemy spawns, and freed when that goes.
@export var enemy_scenes: Dictionary[int, PackedScene] = {}
@export var rotate_enemies := false
## Whether the player's guns fire.
@export var firing := true
## The picture that sprites are cut from.
@export var atlas: Texture2D:
	set(value):
		atlas = value
		bullets.texture = value
		_describe_art()
## By bulletId, in place of the `sprite` in the file's table.
@export var sprites: Dictionary[int, Sprite] = {}:
	set(value):
		sprites = value
		_describe_art()

## Give it a texture or a material of your own.
var bullets := MultiMeshInstance2D.new()

var _to_pixels := Transform2D.IDENTITY
var _kinds := []
var _enemies: Dictionary[int, Node2D] = {}
var _player_id := 0
var _player_was := Vector2.ZERO
var _is_stale := false  # Bullets have been removed since they were drawn.
var _art := BulletArt.new(bullets)


func _init() -> void:
	super()
	add_child(bullets, false, INTERNAL_MODE_BACK)


## Moves the player in the next tick, by one of the moves that `sortie dodge` tries. Each part of
## `direction` is -1, 0 or 1, and y is down the screen.
func steer_player(direction: Vector2i, focus := false) -> void:
	if world:
		world.steer_player(direction * Vector2i(_to_pixels.x.sign() + _to_pixels.y.sign()), focus)


## As SortieWorld.find_bullets, in pixels: those that touched a circle or a box in the last step.
func find_bullets(filter := {}) -> Dictionary:
	return _rows_in_pixels(world.find_bullets(_in_units(filter))) if world else {}


## As SortieWorld.remove_bullets, in pixels. By default it removes all of the enemies' bullets.
func remove_bullets(filter := {}) -> Dictionary:
	if not world:
		return {}
	var removed := _rows_in_pixels(world.remove_bullets(_in_units(filter)))
	if removed.ids and not _is_stale:
		_is_stale = true
		_draw_if_stale.call_deferred()
	return removed


## As SortieWorld.set_walls, in pixels. They are the world's, so set them again when `opened` comes.
func set_walls(walls: Array, role := "any") -> bool:
	return world != null and world.set_walls(walls.map(_in_units), role)


## Null if the enemy has none.
func node_of(id: int) -> Node2D:
	return _enemies[id] if is_instance_valid(_enemies.get(id)) else null


## From the file's units to this node's pixels.
func to_pixels(point: Vector2) -> Vector2:
	return _to_pixels * point


func from_pixels(point: Vector2) -> Vector2:
	return _to_pixels.affine_inverse() * point


## `sortie record` calls this in each tick, since bullets are no nodes for it to follow.
func _sortie_bullets() -> Array:
	if not world:
		return []
	var rows := world.bullets()
	var guns := PackedStringArray(_kinds.map(func(kind: Dictionary) -> String: return kind.gun))
	return [bullets.global_transform, guns, rows.ids, rows.kinds, rows.positions, rows.rotations]


func _own_options() -> Dictionary:
	return {difficulty = difficulty, verse = verse, field = field_size}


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
	_describe_art()
	for gun: Gun in _guns():
		gun._look_for_muzzle(world)
	_show()
	return true


func _before_step() -> void:
	world.hold_fire(not firing)
	if is_instance_valid(player) and player.position != _player_was:
		var to := from_pixels(to_local(player.global_position))
		world.move_player(to.x, to.y)
	for gun: Gun in _guns():
		gun._follow(world, bullets.global_transform.affine_inverse())


func _show() -> void:
	_is_stale = false
	_art.draw(world)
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
	if event.type == "hit" and event.gun:
		bullet_hit.emit(event.gun, event.id, to_pixels(event.position))
	match event.type:
		"fired":
			gun_fired.emit(event.gun, int(event.amount), to_pixels(event.position))
		"grazed":
			player_grazed.emit(event.gun)
		"spawned" when _kinds[event.kind].role == "enemy":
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
	var is_muzzle: bool = _kinds[kind].role != "enemy"
	var scene: PackedScene = null if is_muzzle else enemy_scenes.get(_kinds[kind].table_id)
	_enemies[id] = scene.instantiate() if scene else null
	if scene:
		_enemies[id].position = at
		add_child(_enemies[id])


func _drop_node(id: int) -> void:
	if node_of(id):
		_enemies[id].queue_free()
	_enemies.erase(id)


func _describe_art() -> void:
	if world:
		_art.describe(world, atlas, sprites)


func _draw_if_stale() -> void:
	if _is_stale and world:
		_art.draw(world)
	_is_stale = false


func _guns() -> Array[Node]:
	var own: Array[Node] = []
	for gun: Gun in get_tree().get_nodes_in_group(Gun.GROUP) if is_inside_tree() else own:
		if not is_instance_valid(gun.stage):
			gun.stage = self
		if gun.stage == self:
			own.append(gun)
	return own


## A filter or a wall, from pixels. What has the wrong type is left for the world to refuse.
func _in_units(given: Variant) -> Variant:
	if given is Rect2 or given is Rect2i:
		return _to_pixels.affine_inverse() * Rect2(given)
	if given is Vector2 or given is Vector2i:
		return from_pixels(given)
	if given is float or given is int:
		return given / _to_pixels.x.x
	if given is not Dictionary:
		return given
	var converted: Dictionary = given.duplicate()
	for key: Variant in given:
		if key in ["center", "radius", "rect"]:
			converted[key] = _in_units(given[key])
	return converted


func _rows_in_pixels(rows: Dictionary) -> Dictionary:
	rows.positions = _to_pixels * (rows.positions as PackedVector2Array)
	if _to_pixels.y.y < 0:
		rows.rotations = PackedFloat32Array(
				Array(rows.rotations).map(func(turn: float) -> float: return -turn))
	return rows
