# Asks the physics server about a whole scene. "probes" has [x, y, collision layers] for seeded points
# round its tiles and shapes. "moves" has where a round CharacterBody2D ends each of the job's moves.
extends "res://common.gd"

func probes(scene: Node) -> Array:
	var spots := []
	for node in scene.find_children("*", "Node2D", true, false):
		if node is CollisionShape2D and node.shape:
			spots.append([node, node.shape.get_rect().grow(8)])
		elif node is CollisionPolygon2D:
			for corner in node.polygon: spots.append([node, Rect2(corner, Vector2()).grow(24)])
	var cells := []
	for layer in scene.find_children("*", "TileMapLayer", true, false):
		for cell in layer.get_used_cells() if layer.tile_set else []:
			cells.append([layer, Rect2(layer.map_to_local(cell), Vector2()).grow(layer.tile_set.tile_size.x)])
	var found := []
	var query := PhysicsPointQueryParameters2D.new()
	for group in [spots, cells]:
		for i in 1500 if group else 0:
			var spot: Array = group[random.randi() % group.size()]
			var within: Vector2 = spot[1].position + spot[1].size * Vector2(random.randf(), random.randf())
			query.position = (spot[0].global_transform * within).snappedf(0.01)
			var layers := 0
			for hit in root.world_2d.direct_space_state.intersect_point(query):
				if hit.collider is StaticBody2D or hit.collider is TileMapLayer or hit.collider is TileMap:
					layers |= PhysicsServer2D.body_get_collision_layer(hit.rid)
			found.append([query.position.x, query.position.y, layers])
	return found

func moves() -> Array:
	var bodies := []
	for move in job.get("moves", []):
		var body := CharacterBody2D.new()
		var shape := CollisionShape2D.new()
		shape.shape = CircleShape2D.new()
		shape.shape.radius = job.radius
		body.add_child(shape)
		body.collision_layer = 0
		body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
		body.position = Vector2(move[0], move[1])
		root.add_child(body)
		bodies.append(body)
	for tick in job.get("ticks", 0):
		await physics_frame
		for i in bodies.size():
			bodies[i].velocity = Vector2(job.moves[i][2], job.moves[i][3])
			bodies[i].move_and_slide()
	return bodies.map(func(body): return [body.position.x, body.position.y])

func _initialize() -> void:
	var scene: Node = load(job.scene).instantiate()
	for node in scene.find_children("*", "", true, false) + [scene]:
		node.set_script(null)
		if node is AnimationPlayer: node.autoplay = ""
		if node is RigidBody2D: node.freeze = true
	root.add_child(scene)
	for frame in 3: await physics_frame
	finish({"probes": probes(scene), "moves": await moves()})
