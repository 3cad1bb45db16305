# Bakes a navigation mesh round outlines. The result is the length of each trip's path, or -1 if it
# does not join its ends.
extends SceneTree

var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(OS.get_environment("JOB")))
var map := NavigationServer2D.map_create()
var frames := 0


func points(pairs: Array) -> PackedVector2Array:
	return PackedVector2Array(pairs.map(func(pair: Array) -> Vector2: return Vector2(pair[0], pair[1])))


func _initialize() -> void:
	var source := NavigationMeshSourceGeometryData2D.new()
	source.add_traversable_outline(points([[-99, -99], [600, -99], [600, 600], [-99, 600]]))
	for outline: Array in job.outlines:
		source.add_obstruction_outline(points(outline))
	var mesh := NavigationPolygon.new()
	mesh.agent_radius = job.radius
	NavigationServer2D.bake_from_source_geometry_data(mesh, source)
	NavigationServer2D.map_set_use_async_iterations(map, false)
	NavigationServer2D.map_set_active(map, true)
	var region := NavigationServer2D.region_create()
	NavigationServer2D.region_set_use_async_iterations(region, false)
	NavigationServer2D.region_set_map(region, map)
	NavigationServer2D.region_set_navigation_polygon(region, mesh)


func length_of(trip: Array) -> float:
	var ends := points(trip)
	var path := NavigationServer2D.map_get_path(map, ends[0], ends[1], true)
	if path.is_empty() or path[0].distance_to(ends[0]) + path[-1].distance_to(ends[1]) > 0.01:
		return -1
	var length := 0.0
	for i in path.size() - 1:
		length += path[i].distance_to(path[i + 1])
	return length


func _physics_process(_delta: float) -> bool:
	frames += 1
	if frames < 4:
		return false
	FileAccess.open(OS.get_environment("OUT"), FileAccess.WRITE).store_string(JSON.stringify(job.trips.map(length_of)))
	return true
