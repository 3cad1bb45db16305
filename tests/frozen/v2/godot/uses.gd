extends SceneTree
## A game's use of the add-on. It runs in a project whose `data` is a copy of the fixtures, and
## each line that does not hold is an error in the log.


func check(holds: bool) -> void:
	if not holds:
		push_error("line %d does not hold" % get_stack()[1].line)


func _process(_delta: float) -> bool:
	check_world()
	check_untyped_calls()
	check_drawing()
	check_scene_node()
	check_stage_node()
	print("result true")
	return true


func check_world() -> void:
	var world := SortieWorld.new()
	check(world.open("res://data/scenes/low-hp-charge.json", {threads = 2, seed = 3}))
	check(world.files() == PackedStringArray(["res://data/scenes/low-hp-charge.json"]))
	var id := world.spawn("player", Vector2(5, 6), Vector2(60, 0), PI / 2)
	check(world.set_value(world.find("wingman0"), "hp", 1) and world.step())
	var agent := world.agent(id)
	check(agent.name == "player#1" and agent.position.is_equal_approx(Vector2(6, 6)))
	check(world.events()[0].type == "spawned" and world.kinds()[agent.kind].name == "player")
	var saved := world.copy()
	check(world.move(id, Vector2.ZERO) and world.remove(id) and world.agent(id).is_empty())
	check(world.agents().ids.size() == 5 and saved.agents().ids[5] == id)
	check(saved.hash() == world.hash() and saved.get_reference_count() == 1 and world.error() == "")

	var tiles := SortieAutotiler.new()
	check(tiles.open("res://data/levels/terrain.json") and tiles.terrain().offset == -0.5)
	check(tiles.is_solid(0, Vector2i.ZERO) and not tiles.is_solid(0, Vector2i.ONE))
	check({cell = Vector2i(0, 1), atlas_coords = Vector2i(0, 2), alternative = 0} in tiles.place(Vector2i.ZERO))
	check(tiles.erase(Vector2i.ZERO).size() == 4)


func check_untyped_calls() -> void:
	var world = ClassDB.instantiate("SortieWorld")
	check(world.open(&"data/stages/oracle/stage.json", {gun = 1, difficulty = "hard"}))
	check(world.move_player(3, 4) and world.step() and world.steer_player(Vector2(1, 0)))
	var copy = world.copy()
	check(copy.step() and copy.agents().positions[0] == Vector2(7, 4))
	check(copy.bullets().positions.size() == 10 and copy.get_reference_count() == 1)


func check_drawing() -> void:
	var world := SortieWorld.new()
	world.open("res://data/stages/oracle/stage.json", {gun = 5})
	world.step()
	var multimesh := MultiMesh.new()
	multimesh.use_colors = true
	check(world.draw_bullets(multimesh) == 6 and multimesh.visible_instance_count == 6)
	var bullets := world.bullets()
	var beam: float = world.kinds()[bullets.kinds[0]].length
	var buffer := multimesh.buffer
	for row in 6:
		var middle: Vector2 = bullets.positions[row] + Vector2.from_angle(bullets.rotations[row]) * beam / 2
		check(Vector2(buffer[12 * row + 3], buffer[12 * row + 7]).distance_to(middle) < 0.001)
		check(bullets.harmless[row] == 1 and buffer[12 * row + 11] < 1)
	check(world.draw_bullets(multimesh, 99) == 0 and world.draw_agents(multimesh) == 2)


func check_scene_node() -> void:
	var scene := SortieScene2D.new()
	scene.file = "res://data/scenes/guard.json"
	scene.position = Vector2(100, 0)
	var guard := Node2D.new()
	guard.name = "guard"
	scene.add_child(guard)
	var states := []
	scene.state_changed.connect(func(_id: int, state: String) -> void: states.append(state))
	scene.finished.connect(states.append.bind("finished"))
	root.add_child(scene)
	while scene.world.tick() < scene.world.last_tick():
		scene.step()
	var id := scene.world.find("guard")
	check(scene.node_of(id) == guard and guard.position.distance_to(scene.world.agent(id).position) < 0.001)
	check(states.size() > 1 and states.back() == "finished")
	scene.free()


func check_stage_node() -> void:
	var stage := SortieStage2D.new()
	stage.file = "res://data/stages/unity/stage.json"  # 6 by 7 units of 64 pixels, with y up.
	stage.keep_hash = true
	stage.player = Node2D.new()
	stage.add_child(stage.player)
	var deaths := []
	stage.enemy_destroyed.connect(func(_id: int, at: Vector2) -> void: deaths.append(at))
	root.add_child(stage)
	check(stage.player.position == Vector2(192, 400) and stage.to_pixels(Vector2.ZERO) == Vector2(192, 224))
	stage.steer_player(Vector2i.UP)
	stage.step()
	check(stage.player.position == Vector2(192, 396))
	stage.player.position = Vector2(192, 352)
	stage.step()
	check(stage.world.agents().positions[0] == Vector2(0, -2))
	var saved := stage.world.copy()
	var ends := []
	for run in 2:
		stage.restore(saved.copy())
		for tick in 1000:
			stage.step()
		ends.append(stage.world.hash())
	check(ends[0] == ends[1] and deaths.size() > 0 and deaths.size() % 2 == 0)
	stage.free()
