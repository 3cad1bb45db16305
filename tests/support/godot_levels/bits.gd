# For each of the job's scenes, its layer's cells: the terrain of each, and at each side and corner
# where that is and its terrain.
extends "res://common.gd"

# Two sides meet at a corner, which lies midway among the cells that share it.
func place_of(layer: TileMapLayer, at: Vector2i, bit: int, sides: Array) -> Vector2:
	var center := layer.map_to_local(at)
	var beyond := func(side): return layer.map_to_local(layer.get_neighbor_cell(at, side))
	if bit % 2 == 0: return (center + beyond.call(bit)) / 2
	var corners := range(1, 16, 2).filter(layer.get_cell_tile_data(at).is_valid_terrain_peering_bit)
	var after := (corners.find(bit) + int(corners[0] != 1)) % sides.size()
	var pair: Vector2 = beyond.call(sides[after - 1]) + beyond.call(sides[after])
	return pair / 2 if sides.size() == 4 else (center + pair) / 3

func _initialize() -> void:
	var result := {}
	for path in job.scenes:
		var scene: Node = load(path).instantiate()
		var layer: TileMapLayer = scene.get_node("Ground")
		var shape := layer.tile_set.tile_shape
		var sides: Array = [0, 4, 8, 12] if shape == 0 else [2, 6, 10, 14] if shape == 1 else [2, 4, 6, 10, 12, 14] if layer.tile_set.tile_offset_axis else [0, 2, 6, 8, 10, 14]
		result[path] = []
		for at in layer.get_used_cells():
			var data := layer.get_cell_tile_data(at)
			var bits := range(16).filter(data.is_valid_terrain_peering_bit).map(func(bit):
				return [str(Vector2i((place_of(layer, at, bit, sides) * 6).round())), data.get_terrain_peering_bit(bit)])
			result[path].append([at.x, at.y, data.terrain, bits])
		scene.free()
	finish(result)
