# Draws a scene's tile layers, and nothing else, into engine.png, at twice its size.
extends "res://common.gd"

func strip(node: Node) -> void:
	node.set_script(null)
	if node is CanvasItem: node.material = null
	for child in node.get_children():
		if child is TileMapLayer or child is TileMap or ["TileMap", "TileMapLayer"].any(
				func(type): return child.find_children("*", type, true, false).size() > 0):
			strip(child)
		else:
			child.free()

func _initialize() -> void:
	var scene: Node = load(job.scene).instantiate()
	strip(scene)
	var view := SubViewport.new()
	view.size = Vector2i(job.size[0], job.size[1])
	view.transparent_bg = true
	view.canvas_item_default_texture_filter = Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(view)
	view.add_child(scene)
	await process_frame
	view.canvas_transform = Transform2D(0, -Vector2(job.corner[0], job.corner[1])).scaled(Vector2(2, 2))
	for frame in 3: await RenderingServer.frame_post_draw
	view.get_texture().get_image().save_png("res://engine.png")
	finish(null)
