extends SceneTree
## Makes every mistake that a game can, and prints the message of each.


func _process(_delta: float) -> bool:
	var messages := []
	var world := SortieWorld.new()
	for mistake: Callable in [
			world.step, world.copy, world.events, world.bullets, world.hash,
			world.open.bind("res://data/none.json"),
			world.open.bind("res://data/bad.json"),
			world.open.bind("res://data"),
			world.open.bind("res://data/guns/fan.json", {sead = 1}),
			world.open.bind("res://data/guns/fan.json", {overrides = 1})]:
		mistake.call()
		messages.append(world.error())
	world.open("res://data/guns/fan.json")
	for mistake: Callable in [
			world.draw_bullets.bind(null),
			world.pack_bullets.bind(null),
			world.remove_bullets.bind({centre = Vector2.ZERO}),
			world.remove_bullets.bind({radius = 9}),
			world.find_bullets.bind({role = "mine"}),
			world.set_walls.bind([Vector2.ZERO]),
			world.arm.bind("9", Vector2.ZERO)]:
		mistake.call()
		messages.append(world.error())
	for node: Node in [SortieStage2D.new(), SortieScene2D.new(), SortieTiles2D.new()]:
		node.file = "res://data/bad.json"
		node.failed.connect(messages.append)
		root.add_child(node)
	print("result ", JSON.stringify(messages))
	return true
