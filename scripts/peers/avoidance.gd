# Steps the crowd of crowd.json with NavigationServer2D, and prints the seconds spent between one
# frame's script and the next. That is the server's own step: setting velocities and moving are left out.
extends SceneTree

var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("crowd.json"))
var agents: Array[RID] = []
var at := PackedVector2Array()
var goals := PackedVector2Array()
var velocities := PackedVector2Array()
var tick := 0
var handed_over := 0
var microseconds := 0


func _initialize() -> void:
	var map := NavigationServer2D.map_create()
	NavigationServer2D.map_set_active(map, true)
	for entry: Dictionary in job.agents:
		var agent := NavigationServer2D.agent_create()
		NavigationServer2D.agent_set_map(agent, map)
		NavigationServer2D.agent_set_avoidance_enabled(agent, true)
		NavigationServer2D.agent_set_radius(agent, entry.radius)
		NavigationServer2D.agent_set_max_speed(agent, 120)
		NavigationServer2D.agent_set_neighbor_distance(agent, 100)
		NavigationServer2D.agent_set_max_neighbors(agent, 10)
		NavigationServer2D.agent_set_time_horizon_agents(agent, 1)
		NavigationServer2D.agent_set_avoidance_callback(agent, keep.bind(agents.size()))
		agents.append(agent)
		at.append(Vector2(entry.position[0], entry.position[1]))
		goals.append(Vector2(entry.components[0].target[0], entry.components[0].target[1]))
	velocities.resize(agents.size())


func keep(velocity: Vector2, i: int) -> void:
	velocities[i] = velocity


func _physics_process(_delta: float) -> bool:
	if tick > 0:
		microseconds += Time.get_ticks_usec() - handed_over
	if tick == job.ticks:
		print("avoidance ", microseconds / 1e6)
		return true
	for i in agents.size():
		at[i] += velocities[i] / 60
		NavigationServer2D.agent_set_position(agents[i], at[i])
		NavigationServer2D.agent_set_velocity(agents[i], at[i].direction_to(goals[i]) * 120)
	tick += 1
	handed_over = Time.get_ticks_usec()
	return false
