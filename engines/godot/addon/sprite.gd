class_name SortieSprite
extends Resource
## How a kind of bullet is drawn from a SortieStage2D's atlas, where its art points right.

## Of the first frame, in the atlas's pixels. The other frames are to its right.
@export var region := Rect2()
## On the field, in pixels. Zero is the region's size. A laser's length is added.
@export var size := Vector2.ZERO
@export_range(1, 64, 1, "or_greater") var frames := 1
## How long each frame shows.
@export_range(1, 60, 1, "or_greater") var frame_ticks := 1
## Whether it is turned to the bullet's heading.
@export var turns := true
