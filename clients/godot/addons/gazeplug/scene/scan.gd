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
const Picture := preload("picture.gd")
const Shape := preload("shape.gd")
const Solids := preload("solids.gd")
const Stack := preload("stack.gd")
const Target := preload("target.gd")
const Targets := preload("targets.gd")
const Tracker := preload("tracker.gd")
const Watched := preload("watched.gd")
const FAINTEST := 0.25

var stack := Stack.new()
## The developer's mistakes, by node.
var faults := {}
var finds_controls := false
## The add-on's own canvas layer, whose buttons no dialog shuts off.
var overlay: Node

var _items: Items
var _tracker: Tracker
var _targets: Targets
var _paint: Paint
var _solids := Solids.new()


func _init(items: Items, targets: Targets, paint: Paint) -> void:
	_items = items
	_targets = targets
	_paint = paint


## Gives what keeps the stack up to date afterwards.
func run(nodes: Array[Node]) -> Tracker:
	_tracker = Tracker.new()
	for node in nodes:
		if node.is_queued_for_deletion():
			continue
		if node is CanvasItem:
			if node.is_visible_in_tree():
				_add_flat(node)
			else:
				_tracker.note_hidden(node)
		elif node is GeometryInstance3D:
			_add_solid(node)
		elif node is Window:
			_add_window(node)
		else:
			_take_role(node, _items.of(node), false)
	_tracker.start(_items, _solids.add_to(stack, _items, _targets, faults))
	stack.finish()
	return _tracker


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
	var has_extent := node is Control or node is Controls.Steps or Watched.has_area(node)
	var has_role := _take_role(node, item, has_extent)
	if finds_controls and not (node.is_in_group(&"gaze") or node.is_in_group(&"gaze_blocker")):
		Controls.Steps.attach(node, Watched.VISITED)
	if has_role and item.holder and item.view.fault:
		faults[item.holder.node] = item.view.fault
	if not (has_extent and item.clip):
		return
	var place := item.place(node)
	if has_role and item.opacity * node.self_modulate.a < FAINTEST and not _shows_children(node, item):
		has_role = false
		item.holder = null
	var parts: Variant = _parts(node, item.holder) if has_role and item.holder else null
	if parts == null:
		_add_whole(node, item, place, has_role)
		return
	var owner := item.holder
	item.holder = null
	_add_whole(node, item, place, false, owner)
	item.is_pinned = true
	_tracker.watch_drawing(node)
	for part: Parts.Part in parts:
		var shape := part.shape(place, item.clip)
		if shape:
			shape.target = part.target(_targets, owner)
			_add_shape(shape, item)


## A control whose own drawing is faded out may be the clickable area of the pictures in it.
static func _shows_children(node: CanvasItem, item: Item) -> bool:
	var is_drawn := func(child: Node) -> bool: return child is CanvasItem and child.visible
	return item.opacity >= FAINTEST and node is not CanvasGroup and node.get_children().any(is_drawn)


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
	if node is BaseButton or (node is ColorRect and not has_role):
		_tracker.watch_drawing(node)
	if not (hides or blocks):
		return
	item.shape = Extent.fit(
		Picture.new(node, item.view.place, _paint) if is_picture else Shape.new(), node, place, item.clip
	)
	var shapes: Array[Shape] = [item.shape]
	if blocks and Extent.is_irregular(node):
		item.is_pinned = true
		shapes = _clickable_shapes(node, place, item.shape)
	for shape in shapes:
		shape.target = item.holder
		if hides:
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
		if item.click_clip != item.clip:
			item.is_pinned = true
			stack.note_beyond_clicks(shape, shape.without(item.click_clip))


func _add_blocker(drawn: Shape, item: Item, holder: Target, hides: bool) -> void:
	if not drawn.priority:
		drawn.priority = item.priority()
	var shape := drawn
	if item.click_clip != item.clip:
		item.is_pinned = true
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
