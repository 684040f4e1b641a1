extends RefCounted
## Parts of a node that are targets of their own.

const Shape := preload("shape.gd")
const Target := preload("target.gd")
const Targets := preload("targets.gd")
const FLAT_RULE := "gaze_parts must be a Dictionary from names to a Rect2 or a PackedVector2Array."
const SOLID_RULE := "gaze_parts must be a Dictionary from names to an AABB."


class Part:
	var label: String
	## What the game reads as `Gaze.part`.
	var value: Variant
	## A rectangle, a polygon or a box, in the node's own coordinates.
	var area: Variant
	var enabled := true
	## Settings for which the node has no metadata.
	var defaults := {}

	func _init(called: String, of: Variant, at: Variant, is_enabled := true) -> void:
		label = called
		value = of
		area = at
		enabled = is_enabled

	func shape(place: Transform2D, clip: Shape) -> Shape:
		if area is Rect2:
			return Shape.of_rect(place, area, clip)
		return Shape.of_polygon(place * area, clip)

	func target(targets: Targets, whole: Target) -> Target:
		var own := targets.part(whole, label, value)
		own.enabled = own.enabled and enabled
		own.defaults = defaults
		return own


## Those of the metadata "gaze_parts". What is not valid is left out, and noted in `faults`.
static func marked(node: Node, faults: Dictionary) -> Array[Part]:
	var parts: Array[Part] = []
	var areas: Variant = node.get_meta(&"gaze_parts")
	var rule := SOLID_RULE if node is Node3D else FLAT_RULE
	if areas is not Dictionary:
		faults[node] = rule
		return parts
	for name: Variant in areas:
		if _is_valid(areas[name], node is Node3D):
			parts.append(Part.new(str(name), name, areas[name]))
		else:
			faults[node] = 'Its part "%s" is %s. %s' % [name, areas[name], rule]
	return parts


static func _is_valid(area: Variant, is_solid: bool) -> bool:
	if area is PackedVector2Array and not is_solid:
		return area.size() >= 3 and Array(area).all(func(point: Vector2) -> bool: return point.is_finite())
	var is_right_type: bool = area is AABB if is_solid else area is Rect2
	return is_right_type and area.is_finite() and area == area.abs()
