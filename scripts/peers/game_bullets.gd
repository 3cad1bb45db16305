# One frame of a ring of bullets, from the step to the renderer: in SortieStage2D, without and with
# its hash, and in typed GDScript written for speed. That keeps packed arrays, fills a gap from the
# end, tests the swept path only near the player, and writes only two floats of each instance.
# It prints the three times in seconds, those of a bare step and of a query, and both sides' live
# bullets.
extends SceneTree

const Clock := preload("game_clock.gd")
const SIDE := 800.0
const WAYS := 250
const SPEED := 2.2
const RADII := 5.0
const ROOM := 53_000
const WARM_TICKS := 300

var positions := PackedVector2Array()
var velocities := PackedVector2Array()
var ring := PackedVector2Array()
var buffer := PackedFloat32Array()
var multimesh := MultiMesh.new()
var live := 0
var player := Vector2(400, 752)
var hits := 0


func _process(_delta: float) -> bool:
	var figures := []
	var parts := []
	var drawn := 0
	for keeps_hash: bool in [false, true]:
		var stage: Node2D = load("res://addons/sortie/stage_2d.gd").new()
		stage.file = "res://ring.json"
		stage.keep_hash = keeps_hash
		root.add_child(stage)
		for tick in WARM_TICKS:
			stage.step()
		figures.append(Clock.seconds_of(stage.step, 600))
		drawn = stage.bullets.multimesh.visible_instance_count
		if not keeps_hash:
			var body := {center = Vector2(500, 550), radius = 12.0}
			assert(stage.find_bullets(body).ids.size() > 10)
			parts = [Clock.seconds_of(stage.world.step, 600),
					Clock.seconds_of(stage.find_bullets.bind(body), 600)]
		stage.free()
	set_up()
	for tick in WARM_TICKS:
		frame()
	figures.append(Clock.seconds_of(frame, 60))
	print("game_bullets %.9f %.9f %.9f %.9f %.9f %d %d" % (figures + parts + [drawn, live]))
	return true


func set_up() -> void:
	positions.resize(ROOM)
	velocities.resize(ROOM)
	buffer.resize(8 * ROOM)
	multimesh.instance_count = ROOM
	multimesh.custom_aabb = AABB(Vector3.ZERO, Vector3(SIDE, SIDE, 1))  # Spares a pass for the bounds.
	for i in ROOM:
		buffer[8 * i] = 6.0
		buffer[8 * i + 5] = 6.0
	for way in WAYS:
		ring.append(Vector2.from_angle(PI / 2 + TAU * (way - (WAYS - 1) / 2.0) / WAYS) * SPEED)


func frame() -> void:
	var at := positions
	var moves := velocities
	var out := buffer
	var field := Rect2(0, 0, SIDE, SIDE)
	var ship := player
	var near := (RADII + SPEED) * (RADII + SPEED)
	var count := live
	# Backwards, so that the bullet which fills a gap has moved already.
	for i in range(count - 1, -1, -1):
		var place := at[i] + moves[i]
		if place.distance_squared_to(ship) < near:
			var closest := Geometry2D.get_closest_point_to_segment(ship, at[i], place)
			hits += int(closest.distance_to(ship) <= RADII)
		if not field.has_point(place):
			count -= 1
			place = at[count]
			moves[i] = moves[count]
		at[i] = place
		out[8 * i + 3] = place.x
		out[8 * i + 7] = place.y
	for move in ring:
		at[count] = Vector2(SIDE / 2, SIDE / 2)
		moves[count] = move
		out[8 * count + 3] = SIDE / 2
		out[8 * count + 7] = SIDE / 2
		count += 1
	live = count
	multimesh.visible_instance_count = count
	multimesh.buffer = out
