# Times Godot's terrain brush on the cells of large.tscn. It saves them with one tile in all as
# stale.tscn, and as the brush leaves them as brushed.tscn.
extends SceneTree

func save(scene: Node, path: String) -> void:
	var packed := PackedScene.new()
	packed.pack(scene)
	ResourceSaver.save(packed, path)

func _initialize() -> void:
	var scene: Node = load("res://large.tscn").instantiate()
	var rock: TileMapLayer = scene.get_node("Rock")
	var cells := rock.get_used_cells()
	for at in cells:
		rock.set_cell(at, 0, Vector2i.ZERO)
	save(scene, "res://stale.tscn")
	rock.clear()
	var start := Time.get_ticks_usec()
	rock.set_cells_terrain_connect(cells, 0, 0)
	print("\nterrain_brush %d %f" % [cells.size(), (Time.get_ticks_usec() - start) / 1e6])
	save(scene, "res://brushed.tscn")
	scene.free()
