extends RefCounted
## Paints a sprite for each kind of bullet, so that any stage can be played. A real game would load
## its atlas, and name the regions in the bullet table or in the inspector.

const CELL := 32
const FRAMES := 4
const FRAME_TICKS := 5
const GLOW := 2.0  ## A sprite is this many times as wide as its hitbox.


static func dress(stage: SortieStage2D) -> void:
	var by_id := {}
	for kind: Dictionary in stage.world.kinds():
		if kind.gun:
			by_id.get_or_add(kind.table_id, kind)
	var image := Image.create_empty(CELL * FRAMES, CELL * maxi(by_id.size(), 1), false, Image.FORMAT_RGBA8)
	var sprites: Dictionary[int, SortieSprite] = {}
	for id: int in by_id:
		var kind: Dictionary = by_id[id]
		var width: float = 2.0 * GLOW * maxf(kind.radius * stage.world.info().pixels_per_unit, 1.0)
		var sprite := SortieSprite.new()
		sprite.region = Rect2(0, CELL * sprites.size(), CELL, CELL)
		sprite.size = Vector2(width * (1.6 if kind.shape == "needle" else 1.0), width)
		sprite.frames = FRAMES
		sprite.frame_ticks = FRAME_TICKS
		_paint(image, CELL * sprites.size(), kind)
		sprites[id] = sprite
	stage.atlas = ImageTexture.create_from_image(image)
	stage.sprites = sprites


static func _paint(image: Image, top: int, kind: Dictionary) -> void:
	for frame in FRAMES:
		for y in CELL:
			for x in CELL:
				var at := (Vector2(x, y) + Vector2(0.5, 0.5)) * 2.0 / CELL - Vector2.ONE
				var reach := _reach(kind, at, TAU * frame / FRAMES)
				var color := Color.WHITE.lerp(kind.color, smoothstep(0.4, 0.8, reach))
				var glow := 0.4 * (1.0 - smoothstep(1.0, 1.7, reach))
				color.a = maxf(1.0 - smoothstep(0.9, 1.1, reach), glow)
				image.set_pixel(CELL * frame + x, top + y, color)


## How far a point of a cell is out from the sprite's bright core: 1 at its edge.
static func _reach(kind: Dictionary, at: Vector2, beat: float) -> float:
	if kind.length > 0:
		return absf(at.y) * GLOW * (1.0 + 0.1 * sin(beat))
	match kind.shape:
		"needle":
			return absf(at.x) * 1.3 + absf(at.y) * (2.6 + at.x + 0.3 * sin(beat))
		"ring":
			return at.length() * GLOW / (0.95 + 0.2 * cos(5.0 * at.angle() + beat))
	return at.length() * GLOW * (1.0 + 0.08 * sin(beat))
