# Plays an hour of ticks through the add-on's nodes, as a game would: enemies and agents come and
# go, the player weaves and fires, a snapshot is taken, and the ground is dug and built.
# It prints the resident megabytes after five minutes and after sixty, and the hits on the player.
extends SceneTree

const MINUTE := 3600

var stage: Node2D = load("res://addons/sortie/stage_2d.gd").new()
var scene: Node2D = load("res://addons/sortie/scene_2d.gd").new()
var tiles := SortieAutotiler.new()
var snapshot: SortieWorld
var guests: Array[int] = []
var spawned := 0
var early := 0.0


func _initialize() -> void:
	var marker := PackedScene.new()
	var node := Node2D.new()
	marker.pack(node)
	node.free()
	stage.file = "res://hour.json"
	stage.enemy_scenes[2] = marker
	scene.file = "res://fixtures/scenes/guard.json"
	scene.agent_scenes["guard"] = marker
	for each: Node2D in [stage, scene]:
		each.playing = false
		each.keep_hash = each == scene
		root.add_child(each)
	tiles.open("res://fixtures/levels/terrain.json")


func _process(_delta: float) -> bool:
	for tick in 60:
		stage.steer_player(Vector2i(1 if spawned % 4 < 2 else -1, 0))
		stage.step()
		scene.step()
		var cell := Vector2i(randi() % 32, randi() % 32)
		var _changes := tiles.place(cell) if tick % 2 else tiles.erase(cell)
	stage.world.spawn("raider", Vector2(randf() * 384, 0))
	spawned += 1
	guests.append(scene.world.spawn("guard", Vector2.ZERO))
	if guests.size() > 5:
		scene.world.remove(guests.pop_front())
	snapshot = stage.world.copy()
	if stage.world.tick() == 5 * MINUTE:
		early = resident_megabytes()
	if stage.world.tick() < 60 * MINUTE:
		return false
	print("game_hour %f %f %d" % [early, resident_megabytes(), stage.world.info().hits])
	return true


func resident_megabytes() -> float:
	var pages := FileAccess.open("/proc/self/statm", FileAccess.READ).get_line().get_slice(" ", 1)
	return pages.to_int() * 4096 / 1e6
