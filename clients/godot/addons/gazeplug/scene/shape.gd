extends RefCounted
## A region of the window, in its pixels. It belongs to a target, or only hides what is behind it.

const Shape := preload("shape.gd")
const Target := preload("target.gd")

## It has no area if nothing of the shape shows.
var bounds: Rect2
## Empty if the shape fills its bounds. It is filled by the even-odd rule, as the service does.
var polygon: PackedVector2Array
## Null if the shape only hides.
var target: Target
## Sort keys: the shape with the greater `order` is drawn later, and with the greater `priority` gets a click.
var order: Array
var priority: Array


## The part of a local rectangle that lies in `clip`, or null.
static func of_rect(place: Transform2D, rect: Rect2, clip: Shape) -> Shape:
	var shape := Shape.new()
	shape.fit_rect(place, rect, clip)
	return shape if shape.bounds.has_area() else null


## The part of a polygon that lies in `clip`, or null.
static func of_polygon(points: PackedVector2Array, clip: Shape) -> Shape:
	var shape := Shape.new()
	shape.fit_polygon(points, clip)
	return shape if shape.bounds.has_area() else null


static func is_upright(place: Transform2D) -> bool:
	return is_zero_approx(place.x.y) and is_zero_approx(place.y.x)


static func corners(rect: Rect2) -> PackedVector2Array:
	var low := rect.position
	var high := rect.end
	return PackedVector2Array([low, Vector2(high.x, low.y), high, Vector2(low.x, high.y)])


func fit_rect(place: Transform2D, rect: Rect2, clip: Shape) -> void:
	var area := place * rect
	if polygon:
		polygon = PackedVector2Array()
	bounds = area.intersection(clip.bounds) if area.is_finite() else Rect2()
	if bounds.has_area() and (clip.polygon or ((place.x.y or place.y.x) and not is_upright(place))):
		fit_polygon(place * corners(rect), clip)


func fit_polygon(points: PackedVector2Array, clip: Shape) -> void:
	polygon = _joined(Geometry2D.intersect_polygons(points, clip.outline()))
	bounds = Rect2(polygon[0], Vector2.ZERO) if polygon else Rect2()
	for point in polygon:
		bounds = bounds.expand(point)


func outline() -> PackedVector2Array:
	return polygon if polygon else corners(bounds)


## What lies outside `other`, which may be null.
func without(other: Shape) -> Shape:
	var rest := Shape.new()
	rest.bounds = bounds
	rest.target = target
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


## Whether something that has no shape hides all of `_wanted`, which is at the point.
func is_occluded(_wanted: Target, _point: Vector2) -> bool:
	return false


## Add the protocol's rows, and the targets that they name.
func write(rows: Array, targets: Dictionary) -> void:
	if not bounds.has_area():
		return
	var key: Variant = null
	if target:
		key = target.key
		targets[key] = target
	if polygon:
		rows.append([key, _numbers(polygon)])
	else:
		var low := Vector2i(bounds.position.round())
		var size := Vector2i(bounds.end.round()) - low
		rows.append([key, low.x, low.y, size.x, size.y])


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
