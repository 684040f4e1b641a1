extends RefCounted
## Godot's own hit test, and clicks. Points are in the window's pixels. The real pointer never moves.

const Target := preload("../scene/target.gd")
const INTERNAL := -2  # the device whose events Godot keeps from scripts
const NOWHERE := Vector2(-100_000, -100_000)


## Whether a click at the point would get to the target, if that takes clicks at all.
static func reaches(root: Window, target: Target, point: Vector2) -> bool:
	var node := target.node
	if not (target.takes_clicks or _is_picked(node)):
		return true
	if Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT) and root.gui_get_hovered_control():
		return false  # a control that is being dragged would jump to the point
	_hover(root, point)
	var hovered := node.get_viewport().gui_get_hovered_control()
	_hover_as_before(root)
	if not target.takes_clicks:
		return not (hovered and _stops_before(hovered, null))
	if not hovered:
		# An older Godot may hover nothing while the real pointer is outside. The shapes then decide.
		return Engine.get_version_info().hex < 0x040600
	if not (hovered == node or node.is_ancestor_of(hovered)):
		return false
	return not (target.found and node is BaseButton and _stops_before(hovered, node))


## The button is released over the point only if `is_right` holds after it has been pressed.
static func click(root: Window, point: Vector2, is_right := func() -> bool: return true) -> void:
	var windows := root.get_embedded_subwindows()
	_hover(root, point)
	_push_button(root, point, true)
	# A pop-up that the press has opened would take the release for a choice.
	var has_opened := root.get_embedded_subwindows().any(
		func(each: Window) -> bool: return each not in windows
	)
	_push_button(root, point if is_right.call() and not has_opened else NOWHERE, false)
	_hover_as_before(root)


## Whether it is a body or an area that the game lets the player click.
static func _is_picked(node: Node) -> bool:
	if not (node is CollisionObject2D or node is CollisionObject3D):
		return false
	return node.has_method(&"_input_event") or not node.input_event.get_connections().is_empty()


## Whether a click on `control` is stopped on its way up the tree, before it gets to `goal`.
static func _stops_before(control: Control, goal: Node) -> bool:
	var item: CanvasItem = control
	while item and item != goal:
		if item is Control and item.mouse_filter == Control.MOUSE_FILTER_STOP:
			return true
		item = null if item.top_level else item.get_parent() as CanvasItem
	return false


static func _hover(root: Window, point: Vector2) -> void:
	var motion := InputEventMouseMotion.new()
	motion.device = INTERNAL
	motion.position = point
	# Unless it embeds its windows, the root asks the system where the pointer is.
	var is_switched := not root.gui_embed_subwindows and DisplayServer.get_window_list().size() == 1
	if is_switched:
		root.gui_embed_subwindows = true
	root.push_input(motion)
	if is_switched:
		root.gui_embed_subwindows = false


static func _hover_as_before(root: Window) -> void:
	_hover(root, root.get_final_transform() * root.get_mouse_position())


static func _push_button(root: Window, point: Vector2, pressed: bool) -> void:
	var event := InputEventMouseButton.new()
	event.position = point
	event.button_index = MOUSE_BUTTON_LEFT
	event.button_mask = MOUSE_BUTTON_MASK_LEFT if pressed else 0
	event.pressed = pressed
	root.push_input(event)
