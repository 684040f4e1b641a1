extends "shape.gd"
## The 3D objects that one viewport's camera shows, each as its bounding box.

const View := preload("view.gd")
const FAINTEST := 0.25

## The service has one depth buffer, which it cannot clip. So only a space that fills the game's picture is
## sent as boxes. Any other is sent as outlines, from far to near.
var sends_boxes := false

var _view: View
var _camera: Camera3D
var _eye: Transform3D
var _frustum: Array[Plane]
var _to_clip: Projection  # from the world to the window's clip space
var _window: Vector2
var _cull_mask: int
var _targets: Array[Target] = []
var _boxes: Array[AABB] = []
var _places: Array[Transform3D] = []


func _init(view: View, camera: Camera3D, window: Vector2) -> void:
	_view = view
	_camera = camera
	_window = window
	_eye = camera.get_camera_transform()
	_frustum = camera.get_frustum()
	_cull_mask = camera.cull_mask
	bounds = view.clip.bounds
	polygon = view.clip.polygon
	order = view.order + [_layer_below(), 1 << 32]

	var half := view.viewport.get_visible_rect().size / 2
	var from_clip := Transform2D(0, half * Vector2(1, -1), 0, half)
	var fit := Transform2D(0, Vector2(2, -2) / window, 0, Vector2(-1, 1)) * view.place * from_clip
	var basis := Basis(Vector3(fit.x.x, fit.x.y, 0), Vector3(fit.y.x, fit.y.y, 0), Vector3.BACK)
	var fit_3d := Projection(Transform3D(basis, Vector3(fit.origin.x, fit.origin.y, 0)))
	_to_clip = fit_3d * camera.get_camera_projection() * Projection(_eye.affine_inverse())


## Whether the camera draws anything of a box in the node's own coordinates.
func shows(node: GeometryInstance3D, box: AABB) -> bool:
	var spanned := node.global_transform * box
	var centre := spanned.get_center()
	var half := spanned.size / 2
	for plane in _frustum:
		if plane.distance_to(centre) > half.dot(plane.normal.abs()):
			return false
	var distance := centre.distance_to(_eye.origin)
	return (
		node.layers & _cull_mask
		and node.cast_shadow != GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
		and distance >= node.visibility_range_begin
		and (node.visibility_range_end == 0 or distance <= node.visibility_range_end)
		and _view.opacity * _opacity(node) >= FAINTEST
	)


func add(owner: Target, box: AABB, place: Transform3D) -> void:
	_targets.append(owner)
	_boxes.append(box)
	_places.append(place)


func has_point(point: Vector2) -> bool:
	return super(point) and _nearest(point) >= 0


func target_at(point: Vector2) -> Target:
	return _targets[_nearest(point)]


func holds(wanted: Target, point: Vector2) -> bool:
	var index := _targets.find(wanted)
	while index >= 0 and _distance(index, point) == INF:
		index = _targets.find(wanted, index + 1)
	return index >= 0 and super.has_point(point)


func write(rows: Array, targets: Dictionary) -> void:
	if not sends_boxes:
		_write_outlines(rows, targets)
		return
	for index in _boxes.size():
		var owner := _targets[index]
		# With the box's size in the matrix its corners are whole numbers, which are quicker to write as JSON.
		var box := _boxes[index]
		var unit := Transform3D(Basis.from_scale(box.size), box.position)
		var m := _to_clip * Projection(_places[index] * unit)
		var matrix := PackedVector4Array([m.x, m.y, m.z, m.w]).to_byte_array().to_float32_array()
		rows.append([owner.key if owner else null, [0, 0, 0], [1, 1, 1], matrix])
		if owner:
			targets[owner.key] = owner


func _write_outlines(rows: Array, targets: Dictionary) -> void:
	var by_depth := []
	for index in _boxes.size():
		by_depth.append([(_places[index] * _boxes[index].get_center() * _eye).z, index])
	by_depth.sort()
	for each: Array in by_depth:
		var shape := Shape.of_polygon(_hull(each[1]), _view.clip)
		if shape:
			shape.target = _targets[each[1]]
			shape.write(rows, targets)


## The outline of what lies of a box beyond the near plane.
func _hull(index: int) -> PackedVector2Array:
	var matrix := _to_clip * Projection(_places[index])
	var corners: Array[Vector4] = []
	for number in 8:
		var corner := _boxes[index].get_endpoint(number)
		corners.append(matrix * Vector4(corner.x, corner.y, corner.z, 1))
	var points := PackedVector2Array()
	for number in 8:
		var from := corners[number]
		var ahead := from.z + from.w
		if ahead >= 0:
			points.append(_pixel(from))
			continue
		for axis: int in [1, 2, 4]:
			var to := corners[number ^ axis]
			if to.z + to.w > 0:
				points.append(_pixel(from.lerp(to, ahead / (ahead - to.z - to.w))))
	return Geometry2D.convex_hull(points) if points.size() > 2 else PackedVector2Array()


func _pixel(point: Vector4) -> Vector2:
	return (Vector2(point.x, -point.y) / point.w + Vector2.ONE) * _window / 2


func _nearest(point: Vector2) -> int:
	var distances := range(_boxes.size()).map(_distance.bind(point))
	return distances.find(distances.min()) if distances and distances.min() < INF else -1


## From the camera to a box, along the ray through a pixel of the window.
func _distance(index: int, point: Vector2) -> float:
	var place := _places[index]
	if place.basis.determinant() == 0 or not (is_instance_valid(_camera) and _camera.is_inside_tree()):
		return INF
	var pixel := _view.place.affine_inverse() * point
	var inverse := place.affine_inverse()
	var near := inverse * _camera.project_position(pixel, _camera.near)
	var far := inverse * _camera.project_position(pixel, _camera.far)
	var box := _boxes[index].grow(0.0001)  # a quad has no thickness
	var hit = box.intersects_segment(far, near) if box.has_point(near) else box.intersects_segment(near, far)
	return INF if hit == null else _eye.origin.distance_to(place * hit)


## The highest canvas layer that is drawn behind the 3D scene.
func _layer_below() -> int:
	var environment := _camera.environment if _camera.environment else _camera.get_world_3d().environment
	if environment and environment.background_mode == Environment.BG_CANVAS:
		return environment.background_canvas_max_layer
	return -(1 << 32)


static func _opacity(node: GeometryInstance3D) -> float:
	var opacity := 1.0 - node.transparency
	var material := node.material_override
	if node is MeshInstance3D:
		var is_single: bool = node.get_surface_override_material_count() == 1
		material = node.get_active_material(0) if is_single else material
	elif node is SpriteBase3D or node is Label3D:
		opacity *= node.modulate.a
	if material is BaseMaterial3D and material.transparency:
		opacity *= material.albedo_color.a
	return opacity
