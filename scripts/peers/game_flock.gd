# One frame of a flock, from the step to the MultiMesh: in SortieWorld, without and with its hash,
# and in typed GDScript written for speed. That sorts packed arrays into a grid, with copies of the
# birds at the edges for the wrap, so that a bird's candidates are three runs of one array.
# It prints the three times in seconds, and the median distance between the two after ten ticks.
extends SceneTree

const Clock := preload("game_clock.gd")
const DELTA := 1.0 / 60.0
const RADIUS := 10.0
const MAX_SPEED := 10.0
const MAX_FORCE := 30.0

var side: float
var cells: int
var positions := PackedVector2Array()
var velocities := PackedVector2Array()
var buffer := PackedFloat32Array()
var multimesh := MultiMesh.new()


func _process(_delta: float) -> bool:
	var figures := []
	var world := SortieWorld.new()
	for skips_hash: bool in [true, false]:
		var drawn := MultiMesh.new()
		world.open("res://flock.json", {skip_hash = skips_hash})
		var play := func() -> void:
			world.step()
			world.draw_agents(drawn)
		figures.append(Clock.seconds_of(play, 40))

	start_from(world)
	figures.append(Clock.seconds_of(frame, 40))

	start_from(world)
	for tick in 10:
		world.step()
		frame()
	var theirs: PackedVector2Array = world.agents().positions
	var gaps := range(theirs.size()).map(func(i: int) -> float: return theirs[i].distance_to(positions[i]))
	gaps.sort()
	print("game_flock %.9f %.9f %.9f %.9f" % (figures + [gaps[gaps.size() >> 1]]))
	return true


func start_from(world: SortieWorld) -> void:
	world.open("res://flock.json")
	side = world.info().field.size.x
	cells = int(side / RADIUS)
	positions = world.agents().positions
	velocities.clear()
	for id: int in world.agents().ids:
		velocities.append(world.agent(id).velocity)
	buffer.resize(8 * positions.size())
	multimesh.instance_count = positions.size()


func frame() -> void:
	var width := cells + 2
	var per_pixel := cells / side
	var places := positions.duplicate()
	var owners := PackedInt32Array(range(positions.size()))
	for axis: Vector2 in [Vector2.RIGHT, Vector2.DOWN]:
		for i in places.size():
			var along := places[i].dot(axis)
			if along < RADIUS or along >= side - RADIUS:
				places.append(places[i] + axis * (side if along < RADIUS else -side))
				owners.append(owners[i])

	var starts := PackedInt32Array()
	starts.resize(width * width + 1)
	var cell_of := PackedInt32Array()
	cell_of.resize(places.size())
	for i in places.size():
		var cell := Vector2i(places[i] * per_pixel + Vector2.ONE).mini(width - 1)
		cell_of[i] = cell.y * width + cell.x
		starts[cell_of[i]] += 1
	for cell in width * width:
		starts[cell + 1] += starts[cell]
	var sorted := places.duplicate()
	var courses := places.duplicate()
	for i in places.size():
		var slot := starts[cell_of[i]] - 1
		starts[cell_of[i]] = slot
		sorted[slot] = places[i]
		courses[slot] = velocities[owners[i]].normalized()

	var out := buffer
	var bounds := Vector2(side, side)
	for i in positions.size():
		var at := places[i]
		var velocity := velocities[i]
		var count := 0
		var offset := Vector2.ZERO
		var course := Vector2.ZERO
		var repulsion := Vector2.ZERO
		var own := mini(cell_of[i], width * (width - 1) - 2)
		for row in range(own - width, own + width + 1, width):
			for j in range(starts[row - 1], starts[row + 2]):
				var squared := at.distance_squared_to(sorted[j])
				if squared < RADIUS * RADIUS and squared > 0.0:
					var apart := sorted[j] - at
					count += 1
					offset += apart
					course += courses[j]
					repulsion -= apart / squared
		if count > 0:
			var force := (repulsion * 10.0 + (course / count - velocity.normalized()) * 2.0
					+ (offset.normalized() * MAX_SPEED - velocity).normalized())
			velocity = (velocity + force.limit_length(MAX_FORCE) * DELTA).limit_length(MAX_SPEED)
			velocities[i] = velocity
		at = (at + velocity * DELTA).posmodv(bounds)
		positions[i] = at
		var ahead := velocity.normalized()
		var first := 8 * i
		out[first] = ahead.x
		out[first + 1] = -ahead.y
		out[first + 3] = at.x
		out[first + 4] = ahead.y
		out[first + 5] = ahead.x
		out[first + 7] = at.y
	multimesh.buffer = out
