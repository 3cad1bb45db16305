extends Node2D
## Reads the keys, and keeps the lives, the bombs and the score. The boss, the wingmen and the ground
## are all in `data`. After `--`, the command line may have --stage=PATH, --difficulty= and --verse=.

const Art := preload("art.gd")

const LIVES := 3
const BOMBS := 3
const SAFE_TICKS := 120
const BOMB_TICKS := 40
const BOMB_GROWTH := 6.0  ## Pixels a tick.
const BOMB_DAMAGE := 1.0  ## In each tick, to each enemy that it has reached.
const GRAZE_PIXELS := 16.0
const POINTS := 10  ## For a graze, and for an item.

var lives := LIVES
var bombs := BOMBS
var bonus := 0
var phase := ""

var _blast_center := Vector2.ZERO
var _blast_age := BOMB_TICKS
var _items := PackedVector2Array()

@onready var stage: SortieStage2D = $Stage
@onready var ground: SortieTiles2D = $Ground
@onready var ship: Node2D = $Ship
@onready var sounds: Node = $Sounds
@onready var status: Label = $Status


func _ready() -> void:
	stage.opened.connect(_on_opened)
	stage.player_hit.connect(_on_player_hit)
	stage.player_grazed.connect(_on_player_grazed)
	stage.gun_fired.connect(func(gun: String, _count: int, _at: Vector2) -> void: sounds.play(gun))
	stage.phase_began.connect(func(_id: int, began: String) -> void: phase = began)
	stage.stepped.connect(_on_stepped)
	stage.failed.connect(status.set_text)
	_read_command_line()
	stage.open()


func _physics_process(_delta: float) -> void:
	var direction := Vector2(Input.get_axis("ui_left", "ui_right"), Input.get_axis("ui_up", "ui_down"))
	stage.steer_player(direction.sign(), Input.is_action_pressed("focus"))
	stage.firing = Input.is_action_pressed("fire")
	if Input.is_action_pressed("bomb"):
		_drop_bomb()
	if Input.is_action_pressed("dig"):
		ground.dig(ground.cell_at(ship.global_position))
	elif Input.is_action_pressed("build"):
		ground.build(ground.cell_at(ship.global_position), 0, Vector2i(2, 1))


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept"):
		stage.open()


func _draw() -> void:
	if not stage.world:
		return
	if _blast_age < BOMB_TICKS:
		var fade := 1.0 - float(_blast_age) / BOMB_TICKS
		draw_circle(_blast_center, _blast_age * BOMB_GROWTH, Color(0.6, 0.8, 1, 0.25 * fade))
		draw_circle(_blast_center, _blast_age * BOMB_GROWTH, Color(1, 1, 1, fade), false, 2.0, true)
	for item in _items:
		draw_rect(Rect2(item - Vector2(1.5, 1.5), Vector2(3, 3)), Color.AQUAMARINE)
	# Another stage's enemies have no scenes here.
	var agents := stage.world.agents()
	var kinds := stage.world.kinds()
	for row: int in agents.ids.size():
		var kind: Dictionary = kinds[agents.kinds[row]]
		if kind.role == "enemy" and not stage.node_of(agents.ids[row]):
			draw_circle(stage.to_pixels(agents.positions[row]), kind.radius * _zoom(), kind.color, false, 2.0, true)


func _read_command_line() -> void:
	stage.file = "res://data/oracle/stage.json"
	var given := {}
	for argument in OS.get_cmdline_user_args():
		given[argument.get_slice("=", 0)] = argument.substr(argument.find("=") + 1)
	if "--stage" in given:
		var path: String = given["--stage"]
		# Godot has moved into the project's folder, but the shell's is still in the environment.
		stage.file = path if path.is_absolute_path() else OS.get_environment("PWD").path_join(path)
		stage.difficulty = ""
		stage.enemy_scenes = {}
		ground.hide()
	stage.difficulty = given.get("--difficulty", stage.difficulty)
	stage.verse = given.get("--verse", "")


func _on_opened() -> void:
	var info := stage.world.info()
	lives = LIVES
	bombs = BOMBS
	bonus = 0
	phase = ""
	_blast_age = BOMB_TICKS
	_items.clear()
	stage.playing = true
	Engine.physics_ticks_per_second = roundi(info.tick_rate)
	get_window().content_scale_size = info.field.size * _zoom()
	$Keys.position.y = info.field.size.y * _zoom() - 16
	status.size.x = info.field.size.x * _zoom() - 12
	if not info.graze_radius:
		stage.world.set_graze_radius(GRAZE_PIXELS / _zoom())
	Art.dress(stage)


func _on_player_hit(_damage: float) -> void:
	if stage.world.info().safe_ticks:
		return  # Another bullet has hit in this same tick.
	lives -= 1
	bombs = BOMBS
	sounds.play("hit")
	stage.remove_bullets()
	stage.world.make_safe(SAFE_TICKS)
	stage.playing = lives > 0


func _on_player_grazed(_gun: String) -> void:
	bonus += POINTS
	sounds.play("graze")


func _drop_bomb() -> void:
	if stage.world and stage.playing and bombs > 0 and _blast_age == BOMB_TICKS:
		bombs -= 1
		_blast_center = ship.position
		_blast_age = 0
		sounds.play("bomb")
		stage.world.make_safe(maxi(BOMB_TICKS, stage.world.info().safe_ticks))


func _on_stepped() -> void:
	if _blast_age < BOMB_TICKS:
		_blast_age += 1
		_blast(_blast_age * BOMB_GROWTH)
	for index in range(_items.size() - 1, -1, -1):
		_items[index] = _items[index].move_toward(ship.position, 4.0)
		if _items[index] == ship.position:
			_items.remove_at(index)
			bonus += POINTS
	var info := stage.world.info()
	ship.modulate.a = 0.3 if info.safe_ticks & 4 else 1.0
	var boss := stage.world.agent(stage.world.find("oracle"))
	var fight := "%s  %d" % [phase, boss.durability] if boss else phase
	status.text = "score %d   graze %d   lives %d   bombs %d\n%s" % [info.score + bonus, info.grazes,
			lives, bombs, fight if lives else "game over: Enter plays again"]
	queue_redraw()


func _blast(radius: float) -> void:
	_items += stage.remove_bullets({center = _blast_center, radius = radius}).positions
	var kinds := stage.world.kinds()
	for id: int in stage.world.agents().ids:
		var agent := stage.world.agent(id)  # A joint may just have gone with its parent.
		if (agent and kinds[agent.kind].role == "enemy"
				and stage.to_pixels(agent.position).distance_to(_blast_center) <= radius):
			stage.world.damage(id, BOMB_DAMAGE)


## Pixels in one of the file's units.
func _zoom() -> float:
	return stage.world.info().pixels_per_unit
