# What a window would tell the game: its size, where the pointer is, and what is on the screen.
extends RefCounted

const FAINTEST_DRAWN := 0.007  # The renderer passes over an item with less alpha.
const ENABLED_MODES: Array[Node.ProcessMode] = [
	Node.PROCESS_MODE_INHERIT, Node.PROCESS_MODE_ALWAYS, Node.PROCESS_MODE_WHEN_PAUSED
]

var root: Window
var has_window := DisplayServer.get_name() != "headless"
var pointer := Vector2.ZERO  # In the window's pixels, where the last event left it.

var _notifiers := {}  # From each one in the tree to whether it is on the screen.
var _shown: Array[VisibleOnScreenNotifier2D] = []  # In the order that they came into view.


func _init(tree: SceneTree) -> void:
	root = tree.root
	root.window_input.connect(_on_window_input)
	tree.node_added.connect(_on_node_added)
	tree.node_removed.connect(_on_node_removed)
	if has_window:
		return
	# As it enters the tree, the root shrinks to its smallest size.
	root.tree_entered.connect(root.set_min_size.bind(root.min_size))
	root.min_size = Vector2i(_window_length("width"), _window_length("height"))


func is_on_screen(notifier: VisibleOnScreenNotifier2D) -> bool:
	return _notifiers.get(notifier, false)


func pointer_in(viewport: Viewport) -> Vector2:
	if viewport is SubViewport and viewport.get_parent() is not SubViewportContainer:
		return viewport.get_mouse_position()
	return viewport.get_screen_transform().affine_inverse() * pointer


# Sends the signals that drawing a frame would, in the renderer's order.
func draw() -> void:
	if has_window:
		_notify()
		# A capture must play as its replay will, so the renderer's own notifiers are turned off.
		for notifier: VisibleOnScreenNotifier2D in _notifiers:
			RenderingServer.canvas_item_set_visibility_notifier(notifier.get_canvas_item(), false, Rect2(), Callable(), Callable())
		return
	RenderingServer.frame_pre_draw.emit()
	if _notifiers:
		_notify()
	RenderingServer.frame_post_draw.emit()


func _window_length(side: String) -> int:
	var override: int = ProjectSettings.get_setting_with_override("display/window/size/window_%s_override" % side)
	return override if override > 0 else ProjectSettings.get_setting_with_override("display/window/size/viewport_" + side)


func _on_window_input(event: InputEvent) -> void:
	if event is InputEventMouse:
		pointer = event.global_position


func _on_node_added(node: Node) -> void:
	if node is VisibleOnScreenNotifier2D:
		_notifiers[node] = false


func _on_node_removed(node: Node) -> void:
	if _notifiers.erase(node):
		_shown.erase(node)


func _notify() -> void:
	var changed: Array = []
	var entering: Array[VisibleOnScreenNotifier2D] = []
	for notifier in _shown:
		if not _is_drawn(notifier):
			changed.append(notifier)
	for notifier: VisibleOnScreenNotifier2D in _notifiers:
		if not _notifiers[notifier] and _is_drawn(notifier):
			entering.append(notifier)
	entering.sort_custom(func(a: Node, b: Node) -> bool: return b.is_greater_than(a))
	_shown.append_array(entering)
	changed.append_array(entering)
	changed.reverse()
	for notifier: Variant in changed:
		if is_instance_valid(notifier) and notifier in _notifiers:
			_set_on_screen(notifier, not _notifiers[notifier])


func _is_drawn(notifier: VisibleOnScreenNotifier2D) -> bool:
	var viewport := notifier.get_viewport()
	# The renderer stretches the rectangle to hold the node's origin.
	var bounds := viewport.global_canvas_transform * notifier.get_global_transform_with_canvas() * notifier.rect.expand(Vector2.ZERO)
	if not viewport.get_visible_rect().intersects(bounds, true) or not notifier.is_visible_in_tree():
		return false
	var alpha := 1.0
	var item: CanvasItem = notifier
	while item:
		if not item.visibility_layer & viewport.canvas_cull_mask:
			return false
		alpha *= item.modulate.a
		item = null if item.top_level else item.get_parent() as CanvasItem
	return alpha >= FAINTEST_DRAWN


func _set_on_screen(notifier: VisibleOnScreenNotifier2D, is_on: bool) -> void:
	_notifiers[notifier] = is_on
	if not is_on:
		_shown.erase(notifier)
	var enabler := notifier as VisibleOnScreenEnabler2D
	var enabled := enabler.get_node_or_null(enabler.enable_node_path) if enabler else null
	var mode := ENABLED_MODES[enabler.enable_mode] if enabler and is_on else Node.PROCESS_MODE_DISABLED
	notifier.emit_signal(&"screen_entered" if is_on else &"screen_exited")
	if is_instance_valid(enabled):
		enabled.process_mode = mode
