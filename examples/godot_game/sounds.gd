extends Node
## A sound for each name, made when it is first played. Each gun gets the next note of a scale.

const RATE := 22050
const SCALE: Array[int] = [0, 3, 5, 7, 10, 12, 15, 17, 19, 22]  ## Semitones.
## Hertz at the start, hertz at the end, seconds and loudness.
const EFFECTS: Dictionary[String, Vector4] = {
	"graze": Vector4(2400, 3000, 0.03, 0.08),
	"hit": Vector4(440, 40, 0.5, 0.4),
	"bomb": Vector4(60, 700, 0.7, 0.35),
}

var _guns := 0


func play(sound: String) -> void:
	if not has_node(sound):
		var player := AudioStreamPlayer.new()
		player.name = sound
		player.stream = _tone(EFFECTS[sound] if sound in EFFECTS else _next_gun())
		add_child(player)
	(get_node(sound) as AudioStreamPlayer).play()


func _next_gun() -> Vector4:
	var hertz := 330.0 * 2.0 ** (SCALE[_guns % SCALE.size()] / 12.0)
	_guns += 1
	return Vector4(hertz, hertz * 0.7, 0.07, 0.1)


## A triangle wave that slides in pitch and dies away.
static func _tone(shape: Vector4) -> AudioStreamWAV:
	var count := int(shape.z * RATE)
	var bytes := PackedByteArray()
	bytes.resize(2 * count)
	var cycles := 0.0
	for index in count:
		var share := float(index) / count
		cycles += lerpf(shape.x, shape.y, share) / RATE
		var wave := 4.0 * pingpong(cycles + 0.25, 0.5) - 1.0
		bytes.encode_s16(2 * index, int(32767 * wave * shape.w * (1.0 - share)))
	var stream := AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.mix_rate = RATE
	stream.data = bytes
	return stream
