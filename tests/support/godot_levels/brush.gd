# Paints each of the job's `strokes`, a terrain and its cells, with Godot's own brush. It saves the
# layer before as empty.tscn, and after as brushed.tscn.
extends "res://common.gd"

# Every tile for one terrain or, with `share` below 1, some of them for each of `terrains`.
func tile_set() -> TileSet:
	var tiles := new_tile_set()
	tiles.add_terrain_set()
	tiles.set_terrain_set_mode(0, job.mode)
	for terrain in int(job.terrains):
		tiles.add_terrain(0)
		tiles.set_terrain_name(0, terrain, "T%d" % terrain)
	var source: TileSetAtlasSource = tiles.get_source(3)
	source.create_tile(Vector2i.ZERO)
	var probe := source.get_tile_data(Vector2i.ZERO, source.create_alternative_tile(Vector2i.ZERO))
	probe.terrain_set = 0
	var bits := range(16).filter(probe.is_valid_terrain_peering_bit)
	probe.terrain_set = -1
	for terrain in int(job.terrains):
		for mask in 1 << bits.size():
			if mask + 1 < 1 << bits.size() and random.randf() >= job.share: continue
			var at := Vector2i(mask % 4, 0)  # A tile has room for 4,095 alternatives.
			if not source.has_tile(at): source.create_tile(at)
			var data := source.get_tile_data(at, source.create_alternative_tile(at))
			data.terrain_set = 0
			data.terrain = terrain
			for i in bits.size():
				data.set_terrain_peering_bit(bits[i], terrain if mask >> i & 1 else terrain - 1)
	return tiles

func _initialize() -> void:
	var tiles: TileSet = tile_set() if job.has("mode") else load(job.scene).instantiate().get_node(job.layer).tile_set
	for name in ["empty", "brushed"]:
		var scene := Node2D.new()
		var ground: TileMapLayer = add(scene, TileMapLayer.new(), "Ground")
		ground.tile_set = tiles
		for stroke in job.strokes if name == "brushed" else []:
			var cells: Array[Vector2i] = []
			cells.assign(stroke[1].map(func(at): return Vector2i(at[0], at[1])))
			ground.set_cells_terrain_connect(cells, job.get("set", 0), stroke[0])
		scene.name = "Level"
		save(scene, "res://%s.tscn" % name)
	finish(null)
