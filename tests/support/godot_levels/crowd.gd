# Steps a crowd with NavigationServer2D's avoidance. The result is the tick by which all have
# arrived, or -1.
extends SceneTree

var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(OS.get_environment("JOB")))
var agents: Array[RID] = []
var at: Array[Vector2] = []
var goals: Array[Vector2] = []
var arrived := {}
var tick := 0


func _initialize() -> void:
	var map := NavigationServer2D.map_create()
	NavigationServer2D.map_set_active(map, true)
	for wall: Array in job.walls:
		var obstacle := NavigationServer2D.obstacle_create()
		NavigationServer2D.obstacle_set_map(obstacle, map)
		NavigationServer2D.obstacle_set_avoidance_enabled(obstacle, true)
		NavigationServer2D.obstacle_set_vertices(obstacle, [point(wall[0]), point(wall[1])])
	for trip: Array in job.trips:
		var agent := NavigationServer2D.agent_create()
		NavigationServer2D.agent_set_map(agent, map)
		NavigationServer2D.agent_set_avoidance_enabled(agent, true)
		NavigationServer2D.agent_set_radius(agent, job.radius)
		NavigationServer2D.agent_set_max_speed(agent, job.speed)
		NavigationServer2D.agent_set_neighbor_distance(agent, 2 * (job.speed + job.radius))
		NavigationServer2D.agent_set_max_neighbors(agent, 10)
		NavigationServer2D.agent_set_time_horizon_agents(agent, 1)
		NavigationServer2D.agent_set_time_horizon_obstacles(agent, 0.05)
		NavigationServer2D.agent_set_avoidance_callback(agent, move.bind(agents.size()))
		agents.append(agent)
		at.append(point(trip[0]))
		goals.append(point(trip[1]))


func point(pair: Array) -> Vector2:
	return Vector2(pair[0], pair[1])


func move(velocity: Variant, i: int) -> void:
	at[i] += (velocity if velocity is Vector2 else Vector2(velocity.x, velocity.z)) / 60


# The door is at x = 0, and is made for until it is behind.
func aim(i: int) -> Vector2:
	if not job.door or at[i].x > job.radius:
		return goals[i]
	var inside: float = job.door - job.radius
	return Vector2(2 * job.radius if absf(at[i].y) <= inside else -job.radius, clampf(at[i].y, 1 - inside, inside - 1))


func _physics_process(_delta: float) -> bool:
	for i in agents.size():
		NavigationServer2D.agent_set_position(agents[i], at[i])
		NavigationServer2D.agent_set_velocity(agents[i], ((aim(i) - at[i]) * 60).limit_length(job.speed))
		if at[i].distance_to(goals[i]) <= job.radius:
			arrived[i] = true
	tick += 1
	if arrived.size() < agents.size() and tick < job.ticks:
		return false
	var result := tick if arrived.size() == agents.size() else -1
	FileAccess.open(OS.get_environment("OUT"), FileAccess.WRITE).store_string(JSON.stringify(result))
	return true
