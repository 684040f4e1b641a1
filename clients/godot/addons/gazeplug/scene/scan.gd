extends RefCounted
## One pass over the nodes, which finds where the targets are and what hides them.
##
## Nodes of the group "gaze" are targets, and those of "gaze_blocker" only hide. Any other hides where it is
## opaque, or if it both shows and stops the mouse, as the dimmer behind a menu does.

const Controls := preload("../controls/controls.gd")
const Extent := preload("extent.gd")
const Item := preload("item.gd")
const Items := preload("items.gd")
const Paint := preload("paint.gd")
const Parts := preload("parts.gd")
const Shape := preload("shape.gd")
const Solids := preload("solids.gd")
const Stack := preload("stack.gd")
const Target := preload("target.gd")
const Targets := preload("targets.gd")
const Watched := preload("watched.gd")
const FAINTEST := 0.25

var stack := Stack.new()
## The developer's mistakes, by node.
var faults := {}
var finds_controls := false
## The add-on's own canvas layer, whose buttons no dialog shuts off.
var overlay: Node

var _items: Items
var _targets: Targets
var _paint: Paint
var _solids := Solids.new()


func _init(items: Items, targets: Targets, paint: Paint) -> void:
	_items = items
	_targets = targets
	_paint = paint


func run(nodes: Array[Node]) -> void:
	for node in nodes:
		if node.is_queued_for_deletion():
			continue
		if node is CanvasItem:
			if node.is_visible_in_tree():
				_add_flat(node)
		elif node is GeometryInstance3D:
			if node.is_visible_in_tree():
				_add_solid(node)
		elif node is Window:
			_add_window(node)
		else:
			_take_role(node, _items.of(node), false)
	_solids.add_to(stack, _items, _targets, faults)
	stack.finish(_paint)


## Note in its item whether a node is a target or a blocker. Gives whether it is either, or stands for one.
func _take_role(node: Node, item: Item, has_extent: bool) -> bool:
	var has_role := true
	if node.is_in_group(&"gaze"):
		item.holder = _target(node, item, false)
	elif node.is_in_group(&"gaze_blocker"):
		item.holder = null
	elif finds_controls and Controls.is_standard(node):
		item.holder = _target(Controls.owner_of(node), item, true)
	elif node is BaseButton:  # it is no part of a marked node round it
		item.holder = null
		has_role = false
	else:
		has_role = item.stands_in
	item.stands_in = has_role and not has_extent
	return has_role


func _target(node: Node, item: Item, found: bool) -> Target:
	var target := _targets.whole(node)
	var is_own := node.get_parent() == overlay
	target.found = found
	target.enabled = is_own or not item.view.is_shut
	if node is Control:
		target.takes_clicks = node.mouse_filter != Control.MOUSE_FILTER_IGNORE and not is_own
		if target.takes_clicks and not (item.view.gets_input and Controls.is_enabled(node)):
			target.enabled = false
		if node is BaseButton and node.disabled:
			target.enabled = false
	else:
		target.takes_clicks = found
	return target


func _add_flat(node: CanvasItem) -> void:
	var item := _items.of(node)
	var has_extent := node is Control or Extent.exists(node) or node is Controls.Steps
	var has_role := _take_role(node, item, has_extent)
	if finds_controls and not node.is_in_group(&"gaze"):
		Controls.Steps.attach(node, Watched.VISITED)
	if has_role and item.holder and item.view.fault:
		faults[item.holder.node] = item.view.fault
	if not (has_extent and item.clip):
		return
	var place := item.place(node)
	# A control whose own drawing is faded out may be the clickable area of the pictures in it.
	var opacity := item.opacity if node.get_child_count() else item.opacity * node.self_modulate.a
	if has_role and opacity < FAINTEST:
		has_role = false
		item.holder = null
	var parts: Variant = _parts(node, item.holder) if has_role and item.holder else null
	if parts == null:
		_add_whole(node, item, place, has_role)
		return
	var owner := item.holder
	item.holder = null
	_add_whole(node, item, place, false, owner)
	for part: Parts.Part in parts:
		var shape := part.shape(place, item.clip)
		if shape:
			shape.target = part.target(_targets, owner)
			_add_shape(shape, item)


## Null if the node is one whole.
func _parts(node: CanvasItem, owner: Target) -> Variant:
	if owner.found:
		return Controls.parts(node)
	return Parts.marked(node, faults) if node.has_meta(&"gaze_parts") else null


## `owner` is the target whose parts lie on the node, if any.
func _add_whole(
	node: CanvasItem, item: Item, place: Transform2D, has_role: bool, owner: Target = null
) -> void:
	var filter := Controls.mouse_filter(node) if node is Control else Control.MOUSE_FILTER_IGNORE
	var blocks := filter != Control.MOUSE_FILTER_IGNORE and item.view.gets_input
	var is_picture := not has_role and Paint.is_picture(node)
	var hides := has_role or _hides(node, item, place, filter == Control.MOUSE_FILTER_STOP and not is_picture)
	var whole := Extent.shape(node, place, item.clip) if hides or blocks else null
	if not whole:
		return
	for shape: Shape in (
		_clickable_shapes(node, place, whole) if blocks and Extent.is_irregular(node) else [whole]
	):
		shape.target = item.holder
		if hides and is_picture:
			shape.order = item.order()
			stack.add_picture(shape, node, place)
		elif hides:
			_add_shape(shape, item)
		if blocks:
			_add_blocker(shape, item, owner if owner else item.holder, hides and not is_picture)


func _hides(node: CanvasItem, item: Item, place: Transform2D, stops_mouse: bool) -> bool:
	var opacity := item.opacity * node.self_modulate.a
	if opacity < FAINTEST or opacity * _paint.opacity(node) < (FAINTEST if stops_mouse else Paint.OPAQUE):
		return false
	return node.get_parent() != overlay and (stops_mouse or not Watched.is_small(place * Extent.rect(node)))


func _add_shape(shape: Shape, item: Item) -> void:
	shape.order = item.order()
	stack.add(shape)
	if shape.target and shape.target.takes_clicks:
		shape.priority = item.priority()
		if item.click_clip != item.clip and shape.without(item.click_clip):
			shape.blockers.append(shape.without(item.click_clip))


func _add_blocker(drawn: Shape, item: Item, holder: Target, hides: bool) -> void:
	if not drawn.priority:
		drawn.priority = item.priority()
	var shape := drawn
	if item.click_clip != item.clip:
		shape = Shape.of_polygon(drawn.outline(), item.click_clip) if item.click_clip else null
	if shape:
		shape.priority = drawn.priority
		stack.note_blocker(shape, holder, hides)


static func _clickable_shapes(control: Control, place: Transform2D, whole: Shape) -> Array[Shape]:
	var shapes: Array[Shape] = []
	for rect in Extent.clickable_rects(control):
		var shape := Shape.of_rect(place, rect, whole)
		if shape:
			shapes.append(shape)
	return shapes


func _add_window(window: Window) -> void:
	var item := _items.of(window)
	if not (window.visible and window.get_parent()):
		return
	_take_role(window, item, true)
	var frame := _items.frame_of(window)
	if frame:
		frame.target = item.holder
		frame.order = item.view.order
		stack.add(frame)


func _add_solid(node: GeometryInstance3D) -> void:
	var above := _items.of(node.get_parent())
	if node.is_in_group(&"gaze"):
		_solids.add(node, _targets.whole(node), above.view)
	elif node.is_in_group(&"gaze_blocker"):
		_solids.add(node, null, above.view)
	elif above.stands_in:
		_solids.add(node, above.holder, above.view)
