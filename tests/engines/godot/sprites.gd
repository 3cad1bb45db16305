extends SceneTree
## Saves a picture of a stage after some ticks. The arguments are the stage, its atlas, the ticks
## and the picture.


func _initialize() -> void:
	var given := OS.get_cmdline_user_args()
	var view := SubViewport.new()
	view.size = Vector2i(384, 448)
	view.transparent_bg = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var stage := SortieStage2D.new()
	stage.file = given[0]
	stage.atlas = ImageTexture.create_from_image(Image.load_from_file(given[1]))
	stage.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	stage.playing = false
	view.add_child(stage)
	root.add_child(view)
	await process_frame
	for tick in int(given[2]):
		stage.step()
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	view.get_texture().get_image().save_png(given[3])
	quit()
