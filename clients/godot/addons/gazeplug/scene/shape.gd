extends RefCounted
## A region of the window, in its pixels. It belongs to a target, or only hides what is behind it.

const Shape := preload("shape.gd")
const Target := preload("target.gd")

var bounds: Rect2
## Empty if the shape fills its bounds. It is filled by the even-odd rule, as the service does.
var polygon: PackedVector2Array
## Null if the shape only hides.
var target: Target
## Sort keys: the shape with the greater `order` is drawn later, and with the greater `priority` gets a click.
var order: Array
var priority: Array
## The shapes that take clicks meant for this one, though they do not hide it.
var blockers: Array


## The part of a local rectangle that lies in `clip`, or null.
static func of_rect(place: Transform2D, rect: Rect2, clip: Shape) -> Shape:
	var area := place * rect
	if not (area.intersects(clip.bounds) and area.is_finite()):
		return null
	if clip.polygon or not is_upright(place):
		return of_polygon(place * corners(rect), clip)
	var shape := Shape.new()
	shape.bounds = area.intersection(clip.bounds)
	return shape if shape.bounds.has_area() else null


## The part of a polygon that lies in `clip`, or null.
static func of_polygon(points: PackedVector2Array, clip: Shape) -> Shape:
	var shape := Shape.new()
	shape.polygon = _joined(Geometry2D.intersect_polygons(points, clip.outline()))
	if not shape.polygon:
		return null
	shape.bounds = Rect2(shape.polygon[0], Vector2.ZERO)
	for point in shape.polygon:
		shape.bounds = shape.bounds.expand(point)
	return shape


static func is_upright(place: Transform2D) -> bool:
	return is_zero_approx(place.x.y) and is_zero_approx(place.y.x)


static func corners(rect: Rect2) -> PackedVector2Array:
	var low := rect.position
	var high := rect.end
	return PackedVector2Array([low, Vector2(high.x, low.y), high, Vector2(low.x, high.y)])


func outline() -> PackedVector2Array:
	return polygon if polygon else corners(bounds)


## What lies outside `other`, which may be null.
func without(other: Shape) -> Shape:
	var rest := Shape.new()
	rest.bounds = bounds
	rest.polygon = _joined(Geometry2D.clip_polygons(outline(), other.outline())) if other else outline()
	return rest if rest.polygon else null


func has_point(point: Vector2) -> bool:
	if not polygon:
		return bounds.has_point(point)
	return bounds.has_point(point) and _crossings(point) % 2 == 1


## Whose the shape is at a point that it has.
func target_at(_point: Vector2) -> Target:
	return target


## Whether `wanted` has this shape at the point, covered or not.
func holds(wanted: Target, point: Vector2) -> bool:
	return wanted == target and has_point(point)


## Add the protocol's rows, and the targets that they name.
func write(rows: Array, targets: Dictionary) -> void:
	if not target:
		rows.append(_row(null))
	elif not blockers:
		rows.append(_row(target.key))
		targets[target.key] = target
	else:
		rows.append(_row(null))
		var free: Shape = self
		for blocker: Shape in blockers:
			free = free.without(blocker) if free else null
		if free:
			rows.append(free._row(target.key))
			targets[target.key] = target


func _row(key: Variant) -> Array:
	if polygon:
		return [key, _numbers(polygon)]
	var low := Vector2i(bounds.position.round())
	var size := Vector2i(bounds.end.round()) - low
	return [key, low.x, low.y, size.x, size.y]


## Of the ray to the right of a point with the polygon's edges.
func _crossings(point: Vector2) -> int:
	var count := 0
	var from := polygon[-1]
	for to in polygon:
		if (from.y > point.y) != (to.y > point.y):
			count += int(point.x < remap(point.y, from.y, to.y, from.x, to.x))
		from = to
	return count


## Outlines and holes as one polygon. The way to each ring and back is run twice, and so encloses nothing.
static func _joined(rings: Array[PackedVector2Array]) -> PackedVector2Array:
	if rings.size() == 1:
		return rings[0]
	var joined := PackedVector2Array()
	for ring in rings:
		joined += ring
		joined.append(ring[0])
		joined.append(joined[0])
	return joined


## Whole numbers are much quicker to write as JSON.
static func _numbers(points: PackedVector2Array) -> PackedInt32Array:
	var numbers := PackedInt32Array()
	for point in points:
		numbers.append(roundi(point.x))
		numbers.append(roundi(point.y))
	return numbers
