extends "shape.gd"
## A cover that hides only where its node's texture is opaque.

const Paint := preload("paint.gd")

var _node: CanvasItem
var _to_window: Transform2D  # from its viewport
var _paint: Paint


func _init(node: CanvasItem, to_window: Transform2D, paint: Paint) -> void:
	_node = node
	_to_window = to_window
	_paint = paint


func has_point(point: Vector2) -> bool:
	return super(point) and _opaque_parts().any(func(part: Shape) -> bool: return part.has_point(point))


func write(rows: Array, targets: Dictionary) -> void:
	for part in _opaque_parts():
		part.target = target
		part.write(rows, targets)


func _opaque_parts() -> Array[Shape]:
	var parts: Array[Shape] = []
	if not (is_instance_valid(_node) and _node.is_inside_tree()):
		return parts
	var place := _to_window * _node.get_global_transform_with_canvas()
	for rect in _paint.opaque_rects(_node):
		var part := Shape.of_rect(place, rect, self)
		if part:
			parts.append(part)
	return parts
