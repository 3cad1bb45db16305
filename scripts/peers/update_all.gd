# Rebuilds a dual grid in one pass: each physical cell is read once, and each visual tile set once.
# It prints the least seconds of three rebuilds, leaving out the engine's start and the reading of
# the level, then the number of tiles and the sum of their atlas coordinates.
#   LEVEL=level.txt godot4 --headless -s update_all.gd
extends SceneTree

const TILES: Array[Vector2i] = [
	Vector2i(0, 0), Vector2i(0, 3), Vector2i(0, 1), Vector2i(2, 0),
	Vector2i(0, 2), Vector2i(2, 3), Vector2i(1, 0), Vector2i(3, 2),
	Vector2i(0, 0), Vector2i(1, 1), Vector2i(2, 4), Vector2i(3, 0),
	Vector2i(2, 2), Vector2i(3, 3), Vector2i(3, 1), Vector2i(4, 0)]

func update_all(physical: TileMapLayer, visual: TileMapLayer) -> void:
	var used := physical.get_used_rect()
	var width := used.size.x + 1
	var masks := PackedByteArray()
	masks.resize(width * (used.size.y + 1))
	for cell: Vector2i in physical.get_used_cells():
		var at := (cell.y - used.position.y) * width + cell.x - used.position.x
		masks[at] |= 8
		masks[at + 1] |= 2
		masks[at + width] |= 4
		masks[at + width + 1] |= 1
	var index := 0
	for y in range(used.position.y, used.end.y + 1):
		for x in range(used.position.x, used.end.x + 1):
			var mask := masks[index]
			if mask != 0:
				visual.set_cell(Vector2i(x, y), 0, TILES[mask])
			index += 1

func _init() -> void:
	var physical := TileMapLayer.new()
	var rows := FileAccess.get_file_as_string(OS.get_environment("LEVEL")).split("\n")
	for y in rows.size():
		var row := rows[y]
		for x in row.length():
			if row[x] == "#":
				physical.set_cell(Vector2i(x, y), 0, Vector2i.ZERO)

	var best := INF
	var visual := TileMapLayer.new()
	for attempt in 3:
		visual.free()
		visual = TileMapLayer.new()
		var start := Time.get_ticks_usec()
		update_all(physical, visual)
		best = minf(best, (Time.get_ticks_usec() - start) / 1e6)

	var cells := visual.get_used_cells()
	var sum := 0
	for cell in cells:
		var atlas := visual.get_cell_atlas_coords(cell)
		sum += atlas.x + 5 * atlas.y
	print("update_all ", best, " ", cells.size(), " ", sum)
	physical.free()
	visual.free()
	quit()
