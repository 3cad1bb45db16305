class_name SortieTiles2D
extends Node2D
## Keeps a visual TileMapLayer in step with a physical one, as `sortie tiles build` would draw it.
## A tileset file with several terrains takes one node for each.

## After a physical cell has been dug, built or refreshed.
signal cell_changed(cell: Vector2i)
## The file is bad. The message is in the log too.
signal failed(message: String)

## A tileset file.
@export_file("*.json") var file := ""
## Which of its `terrains`, from 0.
@export var terrain := 0
@export var physical: TileMapLayer
## Its position is set, half a tile off the physical layer's if the layout is a dual grid.
@export var visual: TileMapLayer

var _autotiler: SortieAutotiler
var _source_id := 0


func _ready() -> void:
	if file:
		open()


## Reads the file, and draws the terrain afresh from the whole physical layer.
func open() -> bool:
	_autotiler = null
	if not physical or not visual or not visual.tile_set:
		var message := "%s needs a physical layer, and a visual one with a tile set" % name
		push_error(message)
		failed.emit(message)
		return false
	var opened := SortieAutotiler.new()
	if not opened.open(file, terrain):
		failed.emit(opened.error())
		return false
	_autotiler = opened
	var about := opened.terrain()
	_source_id = about.source_id if about.source_id >= 0 else visual.tile_set.get_source_id(0)
	visual.global_position = physical.to_global(Vector2(visual.tile_set.tile_size) * about.offset)
	for cell in visual.get_used_cells_by_id(_source_id):
		visual.erase_cell(cell)
	for cell in physical.get_used_cells():
		_redraw(cell)
	return true


func dig(cell: Vector2i) -> void:
	physical.erase_cell(cell)
	refresh(cell)


## Sets a physical cell, as TileMapLayer.set_cell does.
func build(cell: Vector2i, source_id := 0, atlas_coords := Vector2i.ZERO) -> void:
	physical.set_cell(cell, source_id, atlas_coords)
	refresh(cell)


## Call this after changing a physical cell in any other way. Godot does not say which changed.
func refresh(cell: Vector2i) -> void:
	if _autotiler:
		_redraw(cell)
		cell_changed.emit(cell)


func is_solid(cell: Vector2i) -> bool:
	var source_id := physical.get_cell_source_id(cell) if _autotiler else -1
	return source_id >= 0 and _autotiler.is_solid(source_id, physical.get_cell_atlas_coords(cell))


## The physical cell under a global position.
func cell_at(point: Vector2) -> Vector2i:
	return physical.local_to_map(physical.to_local(point))


func _redraw(cell: Vector2i) -> void:
	for change: Dictionary in _autotiler.place(cell) if is_solid(cell) else _autotiler.erase(cell):
		if change.atlas_coords.x >= 0:
			visual.set_cell(change.cell, _source_id, change.atlas_coords, change.alternative)
		elif visual.get_cell_source_id(change.cell) == _source_id:
			visual.erase_cell(change.cell)
