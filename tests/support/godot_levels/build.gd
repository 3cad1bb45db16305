# Saves level.tscn, which inherits a scene that instances another. All but the picture is random.
extends "res://common.gd"

func tile_set() -> TileSet:
	var tiles := new_tile_set()
	tiles.add_physics_layer()
	tiles.add_physics_layer()
	var source: TileSetAtlasSource = tiles.get_source(3)
	source.margins = Vector2i(2, 1)
	source.separation = Vector2i(1, 3)
	for x in 4:
		source.create_tile(Vector2i(x, 0), Vector2i(1, 2 if x == 3 else 1))
		for alternative in [0, source.create_alternative_tile(Vector2i(x, 0))]:
			var data := source.get_tile_data(Vector2i(x, 0), alternative)
			data.flip_h = alternative and x % 2
			data.transpose = alternative and x > 1
			data.texture_origin = Vector2i(x * 2, -x)
			data.y_sort_origin = x
			data.z_index = int(x == 2)
			for physics_layer in x % 3:
				var corners := PackedVector2Array()
				for step in 6:
					corners.append((Vector2.from_angle(step) * random.randf_range(5, 18)).round())
				data.add_collision_polygon(physics_layer)
				data.set_collision_polygon_points(physics_layer, 0, corners)
	ResourceSaver.save(tiles, "res://tiles.tres")
	return load("res://tiles.tres")

func scatter(set_cell: Callable) -> void:
	for i in 60:
		var flips := random.randi_range(0, 7) * 4096
		set_cell.call(Vector2i(random.randi_range(-5, 4), random.randi_range(-5, 4)), 3,
				Vector2i(random.randi_range(0, 4), 0), random.randi_range(0, 1) + flips)

func place(node: Node2D) -> Node2D:
	node.position = Vector2(random.randi_range(-90, 90), random.randi_range(-90, 90))
	if job.turned:
		node.rotation = random.randf_range(-3, 3)
		node.scale = Vector2(random.randf_range(0.5, 2), random.randf_range(-2, -0.5))
		node.skew = random.randf_range(-0.3, 0.3)
	return node

func layer(tiles: TileSet) -> TileMapLayer:
	var made := TileMapLayer.new()
	made.tile_set = tiles
	made.y_sort_enabled = random.randi() % 2
	scatter(made.set_cell)
	return place(made)

func _initialize() -> void:
	var tiles := tile_set()
	var room := place(Node2D.new())
	add(add(room, place(Node2D.new()), "Holder"), layer(tiles), "Walls")
	add(room, layer(tiles), "Ghost").collision_enabled = false
	add(room, layer(tiles), "Off").enabled = false
	room.name = "Room"
	save(room, "res://room.tscn")

	var base := Node2D.new()
	base.name = "Base"
	for name in ["East", "West"]:
		place(add(base, load("res://room.tscn").instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE), name))
	base.set_editable_instance(base.get_node("West"), true)
	scatter(base.get_node("West/Holder/Walls").set_cell)
	add(add(add(base, place(Node2D.new()), "Lost"), Node.new(), "Plain"), layer(tiles), "Apart")
	var legacy: TileMap = add(base, place(TileMap.new()), "Legacy")
	legacy.tile_set = tiles
	legacy.add_layer(1)
	for index in 2:
		scatter(func(at, source, atlas, alternative): legacy.set_cell(index, at, source, atlas, alternative))
	save(base, "res://base.tscn")

	FileAccess.open("res://level.tscn", FileAccess.WRITE).store_string("""[gd_scene format=4]
[ext_resource type="PackedScene" path="res://base.tscn" id="1"]
[node name="Level" instance=ExtResource("1")]
[node name="East" parent="." index="0"]
position = Vector2(170, -40)
""")
	finish(null)
