# Draws whole scenes, without their scripts, each into its own picture.
extends "res://common.gd"

func _initialize() -> void:
	for each in job.scenes:
		var view := SubViewport.new()
		view.size = Vector2i(each.size[0], each.size[1])
		view.transparent_bg = true
		view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		root.add_child(view)
		var scene: Node = load("res://" + each.name + ".tscn").instantiate()
		view.add_child(scene)
		for frame in 2: await process_frame
		var shift := Transform2D(0, -Vector2(each.corner[0], each.corner[1]))
		view.canvas_transform = shift
		for layer in scene.find_children("*", "CanvasLayer"): layer.transform = shift * layer.transform
		for frame in 2: await RenderingServer.frame_post_draw
		view.get_texture().get_image().save_png("res://" + each.name + ".engine.png")
		view.free()
	finish(null)
