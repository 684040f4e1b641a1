extends RefCounted
## The 3D nodes of one scan. Each shows in every viewport whose camera is in its world, as in a split screen.

const Items := preload("items.gd")
const Shape := preload("shape.gd")
const Space := preload("space.gd")
const Stack := preload("stack.gd")
const Target := preload("target.gd")
const Targets := preload("targets.gd")
const View := preload("view.gd")

var _by_view := {}  # for each viewport's view, its nodes with their targets


## `target` is null for a blocker.
func add(node: GeometryInstance3D, target: Target, view: View) -> void:
	if view not in _by_view:
		_by_view[view] = {}
	_by_view[view][node] = target


## Gives the spaces that it has added.
func add_to(stack: Stack, items: Items, targets: Targets, faults: Dictionary) -> Array[Space]:
	var spaces: Array[Space] = []
	var unplaced := _by_view.duplicate()
	var has_boxes := false
	for view in items.views:
		var camera := view.viewport.get_camera_3d()
		if not (_by_view and view.clip and camera) or view.viewport.disable_3d:
			continue
		var nodes := {}
		for home: View in _by_view:
			if home.viewport.find_world_3d() == camera.get_world_3d():
				unplaced.erase(home)
				nodes.merge(_by_view[home])
		if not nodes:
			continue
		var space := Space.new(view, nodes, items.window.bounds.size)
		space.update(targets, faults)
		spaces.append(space)
		stack.add(space)
		if not (has_boxes or view.clip.polygon) and space.bounds.grow(1).encloses(items.views[0].clip.bounds):
			has_boxes = true
			space.sends_boxes = true
			_cover_bars(stack, space, items.window.bounds)
	for home: View in unplaced:
		for target: Target in unplaced[home].values():
			if target and home.fault:
				faults[target.node] = home.fault
	return spaces


## A box may reach into the black bars round the game's picture.
static func _cover_bars(stack: Stack, space: Space, window: Rect2) -> void:
	var picture := space.bounds
	var bars := [
		Rect2(0, 0, window.size.x, picture.position.y),
		Rect2(0, 0, picture.position.x, window.size.y),
		Rect2(0, picture.end.y, window.size.x, window.size.y - picture.end.y),
		Rect2(picture.end.x, 0, window.size.x - picture.end.x, window.size.y),
	]
	for bar: Rect2 in bars:
		if bar.size.x >= 1 and bar.size.y >= 1:
			var cover := Shape.new()
			cover.bounds = bar.grow(0.25)  # a cover is kept only if it overlaps something
			cover.order = space.order
			stack.add(cover)
