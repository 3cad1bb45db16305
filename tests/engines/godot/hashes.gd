extends SceneTree
## Prints the hash that each file on the command line ends on.


func _initialize() -> void:
	for path in OS.get_cmdline_user_args():
		var world := SortieWorld.new()
		if world.open(path):
			while world.tick() < world.last_tick() and world.step():
				pass
			print("result ", JSON.stringify(world.hash()))
	quit()
