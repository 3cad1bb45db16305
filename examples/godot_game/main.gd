extends Node2D
## Reads the keys and keeps the score. The boss, the wingmen and the ground are all in `data`.

var hits := 0
var phase := ""

@onready var stage: SortieStage2D = $Stage
@onready var ground: SortieTiles2D = $Ground
@onready var ship: Node2D = $Ship


func _ready() -> void:
	stage.player_hit.connect(_on_player_hit)
	stage.phase_began.connect(func(_id: int, began: String) -> void: phase = began)
	stage.stepped.connect(_show_status)
	stage.failed.connect($Status.set_text)


func _physics_process(delta: float) -> void:
	var direction := Vector2(Input.get_axis("ui_left", "ui_right"), Input.get_axis("ui_up", "ui_down"))
	stage.steer_player(direction.sign(), Input.is_action_pressed("focus"))
	stage.firing = Input.is_action_pressed("fire")
	if Input.is_action_pressed("dig"):
		ground.dig(ground.cell_at(ship.global_position))
	elif Input.is_action_pressed("build"):
		ground.build(ground.cell_at(ship.global_position), 0, Vector2i(2, 1))
	ship.modulate = ship.modulate.lerp(Color.WHITE, 4.0 * delta)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept"):
		get_tree().reload_current_scene()


func _on_player_hit(_damage: float) -> void:
	hits += 1
	ship.modulate = Color.RED


func _show_status() -> void:
	var boss := stage.world.agent(stage.world.find("oracle"))
	var fight := "%s  %d" % [phase, boss.durability] if boss else "destroyed: Enter plays again"
	$Status.text = "%s\nscore %d  hits %d" % [fight, stage.world.info().score, hits]
