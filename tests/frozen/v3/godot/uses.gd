extends SceneTree
## A shooter's use of the add-on: bombs, weapons, walls, graze, practice, muzzles and art. Each line
## that does not hold is an error in the log.

## 8 by 8 units of 64 pixels, with y up. In its second phase, the boss at the pixel (256, 128) fires
## straight down at 16 pixels a tick, toward the player at (256, 448).
const STAGE := """{"kind": "stage", "yAxis": "up",
  "field": {"width": 8, "height": 8, "pixelsPerUnit": 64}, "player": {"y": 1, "grazeRadius": 0.25},
  "bullets": [{"bulletId": 1, "sprite": {"x": 16, "width": 8, "height": 4, "frames": 3}}],
  "enemies": [{"enemyId": 1, "durability": 50, "score": 7}],
  "guns": [{"gunId": 1, "bulletId": 1, "bulletSpeedDefault": 0.25, "shotTimeInterval": 10},
           {"gunId": 2, "bulletSpeedDefault": 0.125, "shotTimeInterval": 4, "bulletTailTicks": 2}],
  "queue": [{"tick": 0, "type": "spawn", "entryId": "boss", "enemyId": 1, "x": 4, "y": 6},
    {"type": "phase", "entryId": "boss", "phaseId": "calm", "untilTicks": 60, "untilDurability": 30},
    {"type": "phase", "entryId": "boss", "phaseId": "storm", "untilTicks": 999},
    {"phaseId": "storm", "tick": 0, "type": "arm", "entryId": "boss", "gunId": 1}]}"""

var heard := []


func check(holds: bool) -> void:
	if not holds:
		push_error("line %d does not hold" % get_stack()[1].line)


func _process(_delta: float) -> bool:
	FileAccess.open("user://stage.json", FileAccess.WRITE).store_string(STAGE)
	FileAccess.open("user://gun.json", FileAccess.WRITE).store_string('{"kind": "gun", "bulletSpeedDefault": 2}')
	for part: Callable in [check_bullets, check_player, check_own_enemy, check_lone_gun]:
		var stage := SortieStage2D.new()
		stage.file = "user://stage.json"
		stage.verse = "storm"
		stage.keep_hash = true
		stage.position = Vector2(1000, 0)
		root.add_child(stage)
		heard.clear()
		part.call(stage)
		stage.free()
	print("result true")
	return true


func step(stage: SortieStage2D, ticks: int) -> void:
	for tick in ticks:
		stage.step()


func check_bullets(stage: SortieStage2D) -> void:
	stage.gun_fired.connect(func(gun: String, count: int, at: Vector2) -> void: heard.append([gun, count, at]))
	step(stage, 11)
	check(stage.world.tick() == 71 and heard.size() == 2 and heard[0] == ["gun 1", 1, Vector2(256, 128)])
	var bullets := stage.world.bullets()
	var kind: Dictionary = stage.world.kinds()[bullets.kinds[0]]
	check(bullets.ages == PackedInt64Array([10, 0]) and kind.gun == "gun 1")
	check(kind.sprite == {region = Rect2(16, 0, 8, 4), size = Vector2(8, 4) / 64, frames = 3, frame_ticks = 1, turns = true})
	var texture := ImageTexture.new()
	check(stage.world.pack_bullets(texture) == 2 and texture.get_image().get_pixel(0, 0).g == 3.5)
	check(stage.find_bullets({rect = Rect2(0, 280, 512, 1)}).ids == bullets.ids.slice(0, 1))
	check(stage.find_bullets({rect = Rect2(0, 280, 512, 1), role = "shot"}).ids.is_empty())
	check(stage.remove_bullets({center = Vector2(270, 280), radius = 10}).ids.is_empty())
	var removed := stage.remove_bullets({center = Vector2(270, 280), radius = 12, gun = 1})
	check(removed.positions == PackedVector2Array([Vector2(256, 288)]) and is_equal_approx(removed.rotations[0], PI / 2))
	check(stage.set_walls([Rect2(0, 0, 9, 9), {center = Vector2(256, 300), radius = 5}]))
	step(stage, 100)
	check(stage.world.info().hits == 0 and stage.remove_bullets().ids.size() == 2)


func check_player(stage: SortieStage2D) -> void:
	stage.player_grazed.connect(heard.append)
	stage.bullet_hit.connect(func(gun: String, id: int, _at: Vector2) -> void: heard.append([gun, id]))
	stage.enemy_destroyed.connect(func(_id: int, at: Vector2) -> void: heard.append(at))
	check(stage.world.make_safe(25))
	step(stage, 24)
	check(heard == ["gun 1"] and stage.world.info().safe_ticks == 1 and stage.world.set_graze_radius(0))
	step(stage, 10)
	check(stage.world.damage(stage.world.find("boss"), 30) and stage.step())
	check(heard == ["gun 1", ["gun 1", stage.world.info().player], Vector2(256, 128)])


func check_own_enemy(stage: SortieStage2D) -> void:
	stage.world.remove(stage.world.find("boss"))
	stage.step()
	stage.enemy_spawned.connect(func(_id: int, called: String) -> void: heard.append(called))
	var enemy := Node2D.new()
	var gun := SortieGun2D.new()
	gun.gun = "2"
	enemy.position = Vector2(1064, 64)
	enemy.add_child(gun)
	root.add_child(enemy)
	step(stage, 2)
	var saved := stage.world.copy()
	var ends := []
	for run in 2:
		stage.restore(saved.copy())
		enemy.position = Vector2(1128, 64)
		enemy.rotation = -PI / 2
		step(stage, 4)
		ends.append(stage.world.hash())
	var places: PackedVector2Array = stage.find_bullets().positions
	check(places.size() == 2 and ends[0] == ends[1] and heard.is_empty())
	check(places[0].is_equal_approx(Vector2(64, 104)) and places[1].is_equal_approx(Vector2(136, 64)))
	check(stage.world.tails().positions.size() == 5 and stage.bullets.multimesh.visible_instance_count == 5)
	stage.bullets.material = CanvasItemMaterial.new()
	gun.firing = false
	step(stage, 8)
	check(stage.world.bullets().ids.size() == 2 and stage.bullets.multimesh.visible_instance_count == 6)
	enemy.free()
	check(stage.world.agents().ids.size() == 1)


func check_lone_gun(stage: SortieStage2D) -> void:
	stage.file = "user://gun.json"
	stage.verse = ""
	stage.field_size = Vector2(1152, 648)
	stage.opened.connect(heard.append.bind("opened"))
	var gun := SortieGun2D.new()
	gun.position = Vector2(900, 500)
	stage.add_child(gun)
	check(stage.open() and heard == ["opened"])
	step(stage, 2)
	check(stage.world.bullets().positions == PackedVector2Array([Vector2(900, 502)]))
