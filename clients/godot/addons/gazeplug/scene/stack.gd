extends RefCounted
## The shapes of one scan, from back to front.

const Shape := preload("shape.gd")
const Space := preload("space.gd")
const Target := preload("target.gd")
const Paint := preload("paint.gd")
const NUDGES := [0.06, 0.25, 0.5, 1.0]  # shares of the slack

var _shapes: Array[Shape] = []
var _is_sorted := true
var _pictures := {}  # for shapes whose opaque parts are not yet known: the node, its place and its clip
var _blockers := {}  # the shapes of controls that take clicks, each with the target that it is a part of
var _unseen := {}  # those of them that do not hide all that is under them


## A shape must have its `order`, and also its `priority` if it takes clicks.
func add(shape: Shape) -> void:
	_is_sorted = _is_sorted and not (_shapes and shape.order < _shapes[-1].order)
	_shapes.append(shape)


## Add a shape that hides only where its node's texture is opaque.
func add_picture(shape: Shape, node: CanvasItem, place: Transform2D) -> void:
	add(shape)
	_pictures[shape] = [node, place]


## Note the shape of a control that takes clicks, though not from `holder`. It `hides` if it has been added.
func note_blocker(shape: Shape, holder: Target, hides: bool) -> void:
	_blockers[shape] = holder
	if not hides:
		_unseen[shape] = holder


## Call it once all has been added. Covers that lie over no target are dropped.
func finish(paint: Paint) -> void:
	if not _is_sorted:
		_sort()
	_find_blockers()
	var kept: Array[Shape] = []
	var reach := Rect2()
	for shape in _shapes:
		if shape in _pictures:
			if reach.intersects(shape.bounds) and kept.any(_is_target_under.bind(shape)):
				kept.append_array(_opaque_parts(shape, paint))
		elif shape.target or shape is Space:
			reach = reach.merge(shape.bounds) if reach.has_area() else shape.bounds
			kept.append(shape)
		elif reach.intersects(shape.bounds):
			kept.append(shape)
	_shapes = kept


## Add the protocol's rows, and the targets that they name by key.
func write(rows: Array, targets: Dictionary) -> void:
	for shape in _shapes:
		shape.write(rows, targets)


## The target that is seen at a point.
func target_at(point: Vector2) -> Target:
	for index in range(_shapes.size() - 1, -1, -1):
		if _shapes[index].has_point(point):
			return _shapes[index].target_at(point)
	return null


## Whether the middle of a target can be seen.
func shows(target: Target) -> bool:
	for shape in _shapes:
		if shape.target == target and target_at(shape.bounds.get_center()) == target:
			return true
	return false


## The point itself if it is on the target. Or else one within `slack` that is, since the target may have
## moved since the service saw it. Otherwise null.
func point_on(target: Target, point: Vector2, slack: float) -> Variant:
	var own := _shapes.filter(func(shape: Shape) -> bool: return shape.target == target or shape is Space)
	var tried := [point]
	for share: float in NUDGES:
		for eighth in 8:
			tried.append(point + Vector2.from_angle(TAU * eighth / 8) * share * slack)
	for near: Vector2 in tried:
		for shape: Shape in own:
			if shape.holds(target, near):
				return near
	return null


func _sort() -> void:
	var keys := []
	for index in _shapes.size():
		keys.append([_shapes[index].order, index])
	keys.sort()
	_shapes.assign(keys.map(func(key: Array) -> Shape: return _shapes[key[1]]))


## Where the order of drawing is that of input, whatever hides a target already cuts it.
func _find_blockers() -> void:
	var highest := []  # the priority of what is drawn so far
	for shape in _shapes:
		var is_outranked := shape.priority < highest
		if not is_outranked:
			highest = shape.priority
		if not (shape.priority and shape.target and shape.target.takes_clicks):
			continue
		var bounds := shape.bounds
		for blocker: Shape in _blockers if is_outranked else _unseen:
			if bounds.intersects(blocker.bounds) and shape.priority < blocker.priority:
				var holder: Target = _blockers[blocker]
				if not (holder and holder.node == shape.target.node):
					shape.blockers.append(blocker)


static func _is_target_under(shape: Shape, cover: Shape) -> bool:
	var is_other := shape is Space or (shape.target and shape.target != cover.target)
	return is_other and shape.bounds.intersects(cover.bounds)


func _opaque_parts(picture: Shape, paint: Paint) -> Array[Shape]:
	var parts: Array[Shape] = []
	for rect in paint.opaque_rects(_pictures[picture][0]):
		var part := Shape.of_rect(_pictures[picture][1], rect, picture)
		if part:
			part.target = picture.target
			parts.append(part)
	return parts
