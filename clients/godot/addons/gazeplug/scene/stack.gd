extends RefCounted
## The shapes of one scan, from back to front.

const Picture := preload("picture.gd")
const Shape := preload("shape.gd")
const Space := preload("space.gd")
const Target := preload("target.gd")
const NUDGES := [0.06, 0.25, 0.5, 1.0]  # shares of the slack

var _shapes: Array[Shape] = []
var _is_sorted := true
var _has_covers := false
var _blockers := {}  # the shapes of controls that take clicks, each with the target that it is a part of
var _unseen := {}  # those of them that do not hide all that is under them
var _rivals := {}  # for a shape that takes clicks, the blockers that may take them without hiding it
var _beyond_clicks := {}


## A shape must have its `order`, and also its `priority` if it takes clicks.
func add(shape: Shape) -> void:
	_is_sorted = _is_sorted and not (_shapes and shape.order < _shapes[-1].order)
	_has_covers = _has_covers or not shape.target or shape is Picture
	_shapes.append(shape)


## Note the shape of a control that takes clicks, though not from `holder`. It `hides` if it has been added.
func note_blocker(shape: Shape, holder: Target, hides: bool) -> void:
	_blockers[shape] = holder
	if not hides:
		_unseen[shape] = holder


## Note the part of a shape that is drawn, but clipped away for clicks. It may be null.
func note_beyond_clicks(shape: Shape, part: Shape) -> void:
	if part:
		_beyond_clicks[shape] = part


## Call it once all has been added. Shapes may move afterwards.
func finish() -> void:
	if not _is_sorted:
		_sort()
	# Where the order of drawing is that of input, only a control that is not seen can take a click unseen.
	var highest := []
	for shape in _shapes:
		var is_outranked := shape.priority < highest
		if not is_outranked:
			highest = shape.priority
		if shape.target and shape.target.takes_clicks and shape.priority:
			var rivals := _blockers if is_outranked else _unseen
			if rivals or shape in _beyond_clicks:
				_rivals[shape] = rivals


## Add the protocol's rows, and the targets that they name by key. Covers over no target are left out.
func write(rows: Array, targets: Dictionary) -> void:
	if not (_has_covers or _rivals):
		for shape in _shapes:
			shape.write(rows, targets)
		return
	var reach := Rect2()
	for shape in _shapes:
		if not shape.bounds.has_area():
			continue
		if _has_covers:
			if shape is Picture:
				if not (reach.intersects(shape.bounds) and _lies_over_target(shape)):
					continue  # its texture need not be read
			elif shape.target or shape is Space:
				reach = reach.merge(shape.bounds) if reach.has_area() else shape.bounds
			elif not reach.intersects(shape.bounds):
				continue
		if _rivals and shape in _rivals:
			_write_reachable(shape, rows, targets)
		else:
			shape.write(rows, targets)


## The target that is seen at a point.
func target_at(point: Vector2) -> Target:
	var shape := _front_at(point)
	return shape.target_at(point) if shape else null


## Whether a target is seen at a point, by a slower test that also counts the meshes in neither group.
func is_seen(target: Target, point: Vector2) -> bool:
	var shape := _front_at(point)
	return shape and shape.target_at(point) == target and not shape.is_occluded(target, point)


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


func _front_at(point: Vector2) -> Shape:
	for index in range(_shapes.size() - 1, -1, -1):
		if _shapes[index].has_point(point):
			return _shapes[index]
	return null


func _sort() -> void:
	var keys := []
	for index in _shapes.size():
		keys.append([_shapes[index].order, index])
	keys.sort()
	_shapes.assign(keys.map(func(key: Array) -> Shape: return _shapes[key[1]]))


## What a click would not reach of a target only hides.
func _write_reachable(shape: Shape, rows: Array, targets: Dictionary) -> void:
	var bounds := shape.bounds
	var free := shape.without(_beyond_clicks[shape]) if shape in _beyond_clicks else shape
	for blocker: Shape in _rivals[shape]:
		if bounds.intersects(blocker.bounds) and free and shape.priority < blocker.priority:
			var holder: Target = _blockers[blocker]
			if not (holder and holder.node == shape.target.node):
				free = free.without(blocker)
	if free != shape:
		var cover := shape.without(null)
		cover.target = null
		cover.write(rows, targets)
	if free:
		free.write(rows, targets)


func _lies_over_target(cover: Shape) -> bool:
	for shape in _shapes:
		if shape == cover:
			break
		if shape.bounds.intersects(cover.bounds):
			if shape is Space or (shape.target and shape.target != cover.target):
				return true
	return false
