# Plays the benchmark's formations or flankers as a game that needed speed would: typed GDScript,
# plain objects in place of nodes, one loop, and whatever is constant worked out beforehand. It
# prints the least seconds of a step, over runs of 50, and where the last agent ends.
#   SCENE=scene.json godot4 --headless -s squads.gd
extends SceneTree

const DELTA := 1.0 / 60.0
const RUN := 50

class Agent:
	var position: Vector2

class Leader extends Agent:
	var rotation := 0.0
	var ahead := Vector2.RIGHT
	var turn := 0.0
	var speed := 0.0

class Follower extends Agent:
	var leader: Leader
	var behind: float
	var across: float

class Flanker extends Agent:
	var aim := Vector2.RIGHT
	var side: float
	var weight: float
	var chase := 0.0
	var retreat := 0.0
	var retreat_below := 0.0

var agents: Dictionary[String, Agent] = {}
var leaders: Array[Leader] = []
var followers: Array[Follower] = []
var flankers: Array[Flanker] = []

func step() -> void:
	for leader in leaders:
		leader.rotation += leader.turn
		leader.ahead = Vector2.from_angle(leader.rotation)
		leader.position += leader.ahead * leader.speed

	for follower in followers:
		var leader := follower.leader
		var ahead := leader.ahead
		var slot := leader.position - ahead * follower.behind - ahead.orthogonal() * follower.across
		if follower.position.distance_squared_to(leader.position) > 512.0 * 512.0:
			follower.position = slot
		else:
			follower.position = follower.position.lerp(slot, 8.0 * DELTA)

	var player := leaders[0].position
	for flanker in flankers:
		var offset := player - flanker.position
		var distance := offset.length()
		if distance < 0.001:
			continue
		var towards := offset / distance
		var aim := flanker.aim.lerp(towards, 0.15).normalized()
		flanker.aim = aim
		var forward := 1.0
		var sideways := 0.3
		if distance <= 600.0:
			var share := distance / 160.0
			forward = distance / 120.0 - 0.2 if distance < 48.0 else clampf(share - 1.0, -0.3, 1.0)
			sideways = 0.7 + 0.3 * share if share < 1.0 else 1.0
		var intent := (aim * forward + aim.orthogonal() * (flanker.side * sideways)).normalized()
		var pull := flanker.chase - flanker.retreat if distance < flanker.retreat_below else flanker.chase
		flanker.position += (intent * flanker.weight + towards * pull).normalized() * (120.0 * DELTA)

func make_leader(cruise: Dictionary) -> Leader:
	var leader := Leader.new()
	leader.turn = deg_to_rad(cruise.turn_rate) * DELTA
	leader.speed = cruise.speed * DELTA
	leaders.append(leader)
	return leader

func make_follower(formation: Dictionary) -> Follower:
	var index := int(formation.formation_index)
	var row := 0
	var across := 0.0
	match formation.formation_type:
		"horizontal_line":
			across = (index + 1) / 2.0 if index % 2 == 1 else -index / 2.0
		"triangle":
			row = int((sqrt(8.0 * index + 1.0) - 1.0) / 2.0)
			across = index - row * (row + 2) / 2.0
		"column":
			row = index
	var follower := Follower.new()
	follower.leader = agents[formation.leader]
	follower.behind = 32.0 + 48.0 * row
	follower.across = 48.0 * across
	followers.append(follower)
	return follower

func make_flanker(flank: Dictionary, other: Dictionary) -> Flanker:
	var flanker := Flanker.new()
	flanker.side = 0.7 if flank.flank_side == "clockwise" else -0.7
	flanker.weight = flank.weight
	if other.type == "chase":
		flanker.chase = other.weight
	else:
		flanker.retreat = other.weight
		flanker.retreat_below = other["when"].below
	flankers.append(flanker)
	return flanker

func _init() -> void:
	var scene: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(OS.get_environment("SCENE")))
	var agent: Agent
	for entry: Dictionary in scene.agents:
		var parts: Array = entry.components
		match parts[0].type:
			"cruise": agent = make_leader(parts[0])
			"formation": agent = make_follower(parts[0])
			"flank": agent = make_flanker(parts[0], parts[1])
		agent.position = Vector2(entry.position[0], entry.position[1])
		agents[entry.id] = agent

	var best := INF
	for run in int(scene.ticks / RUN):
		var start := Time.get_ticks_usec()
		for tick in RUN:
			step()
		best = minf(best, (Time.get_ticks_usec() - start) / 1e6 / RUN)
	print("squads ", best, " ", agent.position.x, " ", agent.position.y)
	quit()
