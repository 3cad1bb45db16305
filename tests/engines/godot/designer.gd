extends SceneTree
## Plays the example on the file of `--stage=`, saves that again in several ways, and prints the
## bullets of a first shot, or the message, after each.

var game: Node = load("res://main.tscn").instantiate()


func _initialize() -> void:
	root.add_child(game)
	await process_frame
	var seen := [game.stage.world.bullets().ids.size()]
	for ways in ["5", "[", "7"]:
		var file := FileAccess.open(game.stage.file, FileAccess.WRITE)
		file.store_string('{"kind": "gun", "shotTimeInterval": 99, "shotWays": %s}' % ways)
		file.close()
		await create_timer(0.4).timeout
		seen.append(game.stage.world.bullets().ids.size() if game.stage.world else game.status.text)
	print("result ", JSON.stringify(seen))
	quit()
