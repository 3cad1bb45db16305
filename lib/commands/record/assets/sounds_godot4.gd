# Plays sounds by the tick. The mixer, which keeps to the wall clock, is held still.
extends RefCounted

const HELD_SPEED := 1.0 / (1 << 30)  # Rounds to no samples at all, and 0 is refused.


class Sound:
	var playback: AudioStreamPlayback
	var length: float  # Seconds. 0 for a stream with no end of its own.
	var loops: bool
	var loop_start: float
	var played := 0.0


var _frame_seconds: float
var _speed := 1.0  # What the game has asked of the mixer.
var _players := {}  # From an instance id to its sounds, the latest last.
var _due: Array[int] = []


func _init(tree: SceneTree, frame_rate: int) -> void:
	_frame_seconds = 1.0 / frame_rate
	AudioServer.playback_speed_scale = HELD_SPEED
	tree.node_added.connect(_on_node_added)


# Seconds to add to the position at which the mixer holds a player.
func time_played(player: Object) -> float:
	var sounds: Array = _players.get(player.get_instance_id(), [])
	if sounds and player.has_stream_playback() and player.get_stream_playback() == sounds[-1].playback:
		return sounds[-1].played
	return 0.0


# For the end of a frame.
func advance() -> void:
	if AudioServer.playback_speed_scale != HELD_SPEED:
		_speed = AudioServer.playback_speed_scale
		AudioServer.playback_speed_scale = HELD_SPEED
	for id: int in _players.keys():
		var player := instance_from_id(id)
		if player == null:
			_players.erase(id)
		elif player.has_stream_playback():
			_advance(player, _players[id])
		elif _players[id]:
			_players[id].clear()


# For the start of a frame's processing, which is when a real player learns that it has finished.
func finish_due() -> void:
	while _due:
		var id: int = _due.pop_front()
		var player := instance_from_id(id)
		if player == null or not player.has_stream_playback() or not _players[id]:
			continue
		var sounds: Array = _players[id]
		# The game may have started the sound again since the last frame ended.
		var is_latest: bool = player.get_stream_playback() == sounds[-1].playback
		sounds.pop_front()
		if is_latest and sounds.is_empty():
			player.stop()
		if is_latest or player.max_polyphony > 1:
			player.finished.emit()


func _on_node_added(node: Node) -> void:
	if node is AudioStreamPlayer or node is AudioStreamPlayer2D or node is AudioStreamPlayer3D:
		_players.get_or_add(node.get_instance_id(), [])


func _advance(player: Node, sounds: Array) -> void:
	var playback: AudioStreamPlayback = player.get_stream_playback()
	if sounds.is_empty() or sounds[-1].playback != playback:
		sounds.append(_new_sound(player, playback))
		if sounds.size() > player.max_polyphony:
			sounds.pop_front()
		# A player with a place starts its sound only at its next physics step.
		if player is not AudioStreamPlayer:
			return
	if not player.is_inside_tree() or not player.can_process() or player.stream_paused:
		return
	var start: float = player.get_playback_position()
	for sound: Sound in sounds:
		sound.played += _frame_seconds * player.pitch_scale * _speed
		if sound.length <= 0 or start + sound.played < sound.length:
			continue
		if sound.loops:
			sound.played -= sound.length - sound.loop_start
		elif sound == sounds[0]:
			_due.append(player.get_instance_id())


func _new_sound(player: Node, playback: AudioStreamPlayback) -> Sound:
	var stream: AudioStream = player.stream
	var sound := Sound.new()
	var override: Variant = player.get(&"parameters/looping")
	sound.playback = playback
	sound.length = stream.get_length()
	sound.loops = override if override is bool else _loops(stream)
	if stream is AudioStreamWAV:
		sound.loop_start = float(stream.loop_begin) / stream.mix_rate
	elif &"loop_offset" in stream:
		sound.loop_start = stream.loop_offset
	return sound


func _loops(stream: AudioStream) -> bool:
	if stream is AudioStreamWAV:
		return stream.loop_mode != AudioStreamWAV.LOOP_DISABLED
	if stream is AudioStreamRandomizer:
		return range(stream.streams_count).any(func(i: int) -> bool: return _loops(stream.get_stream(i)))
	if stream and stream.is_class("AudioStreamSynchronized"):
		return range(stream.stream_count).any(func(i: int) -> bool: return _loops(stream.get_sync_stream(i)))
	return stream != null and stream.get(&"loop") == true
