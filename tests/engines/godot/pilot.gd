extends SceneTree
## Plays the example by its keys, and prints how it went. The argument names a JSON file that has
## `keys`, a list for each tick of the actions held in it, and may have a path for a `picture`.

var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]))
var game: Node = load("res://main.tscn").instantiate()
var tick := 0
var hit_ticks := []
var phases := []
var enemies := {}


func _initialize() -> void:
	root.add_child(game)
	var stage := game.get_node("Stage")
	stage.player_hit.connect(func(_damage: float) -> void: hit_ticks.append(stage.world.tick()))
	stage.phase_began.connect(func(_id: int, phase: String) -> void: phases.append(phase))
	stage.enemy_spawned.connect(func(id: int, called: String) -> void:
		enemies[called] = stage.node_of(id).scene_file_path if stage.node_of(id) else "")
	stage.stepped.connect(func() -> void: tick += 1)


func _physics_process(_delta: float) -> bool:
	if tick >= job["keys"].size() or not game.lives:
		if not paused:
			paused = true
			finish()
		return false
	for action in ["ui_left", "ui_right", "ui_up", "ui_down", "focus", "fire", "dig", "build", "bomb"]:
		if action in job["keys"][tick]:
			Input.action_press(action)
		else:
			Input.action_release(action)
	return false


func cells(layer: TileMapLayer) -> Array:
	return layer.get_used_cells().map(func(cell: Vector2i) -> Array:
		var atlas := layer.get_cell_atlas_coords(cell)
		return [cell.x, cell.y, atlas.x, atlas.y])


func finish() -> void:
	if "picture" in job:
		RenderingServer.render_loop_enabled = true
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(job.picture)
	var place := func(node: Node2D) -> Array: return [node.position.x, node.position.y]
	print("result ", JSON.stringify({
		hash = game.stage.world.hash(), hit_ticks = hit_ticks, phases = phases, enemies = enemies,
		ship = place.call(game.ship), wingmen = game.get_node("Wingmen").get_children().map(place),
		lives = game.lives, bombs = game.bombs, bonus = game.bonus, info = game.stage.world.info(),
		sounds = game.sounds.get_children().map(func(player: Node) -> String: return player.name),
		boss = game.stage.world.agent(game.stage.world.find("oracle")),
		drawn = game.stage.bullets.multimesh.visible_instance_count,
		physical = cells(game.ground.physical), visual = cells(game.ground.visual)}))
	quit()
