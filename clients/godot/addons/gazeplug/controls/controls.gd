extends RefCounted
## Godot's standard controls: which they are, what parts they have, and how a press works them.

const Lists := preload("lists.gd")
const Mouse := preload("mouse.gd")
const Steps := preload("steps.gd")
const Target := preload("../scene/target.gd")

static var _has_overrides := ClassDB.class_has_method(&"Control", &"get_mouse_filter_with_override")


## Whether the node is, or draws, something that the add-on works.
static func is_standard(node: Node) -> bool:
	if node is Steps:
		return true
	if node is not Control or node.mouse_filter == Control.MOUSE_FILTER_IGNORE:
		return false
	if node is BaseButton:
		return node.button_mask & MOUSE_BUTTON_MASK_LEFT
	return node is TabBar or node is ItemList or Lists.is_menu_body(node)


## The node that the game knows a standard one by.
static func owner_of(node: Node) -> Node:
	if node is Steps:
		return node.get_parent()
	return node.get_window() if Lists.is_menu_body(node) else node


## Of a standard node; null if it is one whole.
static func parts(node: Node) -> Variant:
	if node is BaseButton:
		return null
	if node is Steps:
		return node.parts()
	if node is TabBar:
		return Lists.tabs(node)
	return Lists.items(node) if node is ItemList else Lists.menu_items(node)


## With what an ancestor's `mouse_behavior_recursive` makes of it, from Godot 4.5.
static func mouse_filter(control: Control) -> Control.MouseFilter:
	return control.call(&"get_mouse_filter_with_override") if _has_overrides else control.mouse_filter


## Whether Godot would hand a click to a control that takes them. It does not while that is paused.
static func is_enabled(control: Control) -> bool:
	return control.can_process() and mouse_filter(control) != Control.MOUSE_FILTER_IGNORE


## Do what a click at a point of the window would.
static func work(target: Target, point: Vector2) -> void:
	var node := target.node
	var root := node.get_tree().root
	if target.part is Vector2:
		Steps.take(node, target.part)
	elif node is PopupMenu:
		Mouse.click(root, point, func() -> bool: return node.get_focused_item() == target.part)
	elif node is not ItemList or node.get_item_at_position(_local(node, point), true) == target.part:
		Mouse.click(root, point)


static func _local(control: Control, point: Vector2) -> Vector2:
	var place := control.get_viewport().get_screen_transform() * control.get_global_transform_with_canvas()
	return place.affine_inverse() * point
