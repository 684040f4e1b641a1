extends RefCounted
## Keeps a scan's shapes where their nodes are. Most of the time nodes only move, and following them costs
## far less than another scan. It also notices the usual changes that do need one.

const Item := preload("item.gd")
const Items := preload("items.gd")
const Space := preload("space.gd")
const Targets := preload("targets.gd")

## Whether the last `follow` found a shape in a new place.
var has_moved := false

var _items: Items
var _spaces: Array[Space]
var _hidden: Array[CanvasItem] = []
var _flat: Array[Item] = []
var _viewports := []
var _is_redrawn := false


func note_hidden(node: CanvasItem) -> void:
	_hidden.append(node)


## For a node that redraws itself when it is disabled, scrolled or coloured anew.
func watch_drawing(node: CanvasItem) -> void:
	if not node.draw.is_connected(_on_draw):
		node.draw.connect(_on_draw)


## Call it at the end of the scan.
func start(items: Items, spaces: Array[Space]) -> void:
	_items = items
	_spaces = spaces
	_viewports = _state_of_viewports()
	for item: Item in items.by_node.values():
		if item.canvas_item:
			item.remember()
			_flat.append(item)


func knows(node: Node) -> bool:
	return node in _items.by_node


## Move the shapes. Gives false if more has changed, and another scan is needed.
func follow(targets: Targets, faults: Dictionary) -> bool:
	if _is_redrawn or _state_of_viewports() != _viewports:
		return false
	for node in _hidden:
		if node.is_visible_in_tree():
			return false
	has_moved = not _spaces.is_empty()
	for item in _flat:
		var change := item.catch_up()
		if change == Item.Change.OTHER:
			return false
		has_moved = has_moved or change == Item.Change.MOVED
	for space in _spaces:
		space.update(targets, faults)
	return true


func _state_of_viewports() -> Array:
	var state := []
	for view in _items.views:
		var viewport := view.viewport
		state.append([viewport.get(&"visible"), viewport.get(&"size"), viewport.get_camera_3d()])
		if view.place != Transform2D.IDENTITY or view.clip:
			state.append([viewport.get_screen_transform(), viewport.get_embedded_subwindows()])
	return state


func _on_draw() -> void:
	_is_redrawn = true
