# Rebuilds a dual grid as a game does it: clear the visual layer, then work out the four tiles round
# every physical cell. It prints the seconds that this took, leaving out the engine's start and the
# reading of the level, then the number of tiles and the sum of their atlas coordinates.
#   LEVEL=level.txt godot3-server -s update_all.gd
extends SceneTree

const TILES = [
	Vector2(0, 0), Vector2(0, 3), Vector2(0, 1), Vector2(2, 0),
	Vector2(0, 2), Vector2(2, 3), Vector2(1, 0), Vector2(3, 2),
	Vector2(0, 0), Vector2(1, 1), Vector2(2, 4), Vector2(3, 0),
	Vector2(2, 2), Vector2(3, 3), Vector2(3, 1), Vector2(4, 0)]

var physical := TileMap.new()
var visual := TileMap.new()

func update_tile(x: int, y: int) -> void:
	var mask := 0
	if physical.get_cell(x - 1, y - 1) >= 0: mask |= 1
	if physical.get_cell(x - 1, y) >= 0: mask |= 2
	if physical.get_cell(x, y - 1) >= 0: mask |= 4
	if physical.get_cell(x, y) >= 0: mask |= 8
	visual.set_cell(x, y, 0, false, false, false, TILES[mask])

func update_all() -> void:
	visual.clear()
	for cell in physical.get_used_cells():
		var x := int(cell.x)
		var y := int(cell.y)
		update_tile(x, y)
		update_tile(x + 1, y)
		update_tile(x, y + 1)
		update_tile(x + 1, y + 1)

func _init() -> void:
	var file := File.new()
	file.open(OS.get_environment("LEVEL"), File.READ)
	var rows := file.get_as_text().split("\n")
	for y in rows.size():
		var row := rows[y]
		for x in row.length():
			if row[x] == "#": physical.set_cell(x, y, 0)

	var start := OS.get_ticks_usec()
	update_all()
	var seconds := (OS.get_ticks_usec() - start) / 1e6

	var cells := visual.get_used_cells()
	var sum := 0
	for cell in cells:
		var atlas := visual.get_cell_autotile_coord(cell.x, cell.y)
		sum += int(atlas.x + 5 * atlas.y)
	print("update_all ", seconds, " ", cells.size(), " ", sum)
	physical.free()
	visual.free()
	quit()
