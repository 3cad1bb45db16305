class_name SortieGun2D
extends Node2D
## One of a stage's guns, on an enemy of the game's own. Moving this node moves the muzzle, and not
## the bullets in flight. The gun goes when the node leaves the tree.

const GROUP := &"sortie_guns"

## A SortieStage2D, which fires and draws the bullets. Without one, the first that steps.
@export var stage: Node2D:
	set(value):
		_disarm()
		stage = value
## A gunId. It may be empty if the stage's file has only one gun.
@export var gun := "":
	set(value):
		gun = value
		_disarm()
## While this is off, the gun waits.
@export var firing := true
## Degrees from the node's x axis. At 90 it fires down the screen, as `sortie preview` shows it.
@export_range(-180, 180) var angle := 90.0

## Of its muzzle in the stage's world; 0 until the stage's next step.
var id := 0

var _is_refused := false  # So that a wrong name is logged once.


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		add_to_group(GROUP)
	elif what == NOTIFICATION_EXIT_TREE:
		_disarm()


## The stage calls this before each step. `to_field` leads from global pixels to the file's units.
func _follow(world: SortieWorld, to_field: Transform2D) -> void:
	var pose := to_field * global_transform
	var heading := pose.basis_xform(Vector2.from_angle(deg_to_rad(angle))).angle()
	if id and not world.move(id, pose.origin, Vector2.ZERO, heading):
		id = 0
	if not id and not _is_refused:
		id = world.arm(gun, pose.origin, heading)
		_is_refused = not id
	if id:
		world.set_trigger(id, firing and can_process())


## The stage calls this when it has another world, which may have this muzzle if it is a copy.
func _look_for_muzzle(world: SortieWorld) -> void:
	_is_refused = false
	if not world.agent(id):
		id = 0


func _disarm() -> void:
	if is_instance_valid(stage) and stage.world and stage.world.agent(id):
		stage.world.remove(id)
	id = 0
	_is_refused = false
