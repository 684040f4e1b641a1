extends "shape.gd"
## The 3D objects that one viewport's camera shows, each as its bounding box.

const View := preload("view.gd")
const Occlusion := preload("occlusion.gd")
const Parts := preload("parts.gd")
const Targets := preload("targets.gd")
const FAINTEST := 0.25
const INSET := 0.1  # of the way from a corner of a box to its centre, where a ray looks for it
const SCALE := float(1 << 30)
const LOW := [0, 0, 0]
const HIGH := [1, 1, 1]

## The service has one depth buffer, which it cannot clip. So only a space that fills the game's picture is
## sent as boxes. Any other is sent as outlines, from far to near.
var sends_boxes := false

var _view: View
var _nodes: Dictionary
var _camera: Camera3D
var _eye: Transform3D
var _frustum: Array[Plane]
var _to_clip: Projection  # from the world to the window's clip space
var _window: Vector2
var _cull_mask: int
var _targets: Array[Target] = []
var _boxes: Array[AABB] = []
var _places: Array[Transform3D] = []


## `nodes` has each node's target, or null for a blocker.
func _init(view: View, nodes: Dictionary, window: Vector2) -> void:
	_view = view
	_nodes = nodes
	_camera = view.viewport.get_camera_3d()
	_window = window
	bounds = view.clip.bounds
	polygon = view.clip.polygon
	order = view.order + [_layer_below(), 1 << 32]


## Find where the camera and the nodes are now.
func update(targets: Targets, faults: Dictionary) -> void:
	_aim()
	_targets.clear()
	_boxes.clear()
	_places.clear()
	for node: GeometryInstance3D in _nodes:
		var box := node.get_aabb()
		if not (node.is_visible_in_tree() and _shows(node, box)):
			continue
		var owner: Target = _nodes[node]
		if owner:
			owner.enabled = not _view.is_shut
		if owner and node.has_meta(&"gaze_parts"):
			for part: Parts.Part in Parts.marked(node, faults):
				_add(part.target(targets, owner), part.area, node.global_transform)
		else:
			_add(owner, box, node.global_transform)


func has_point(point: Vector2) -> bool:
	return super(point) and _nearest(point) >= 0


func target_at(point: Vector2) -> Target:
	return _targets[_nearest(point)]


func holds(wanted: Target, point: Vector2) -> bool:
	var index := _targets.find(wanted)
	while index >= 0 and _distance(index, point) == INF:
		index = _targets.find(wanted, index + 1)
	return index >= 0 and super.has_point(point)


## A box is rough, so a mesh in neither group counts only if it hides the point and also all the corners.
func is_occluded(wanted: Target, point: Vector2) -> bool:
	var counts := func(node: GeometryInstance3D) -> bool:
		return node not in _nodes and not wanted.node.is_ancestor_of(node) and _shows(node, node.get_aabb())
	var pixels := [point]
	for index in _boxes.size():
		if _targets[index] == wanted:
			for number in 8:
				var corner := (
					_places[index]
					* _boxes[index].get_endpoint(number).lerp(_boxes[index].get_center(), INSET)
				)
				if _camera.is_position_in_frustum(corner):
					pixels.append(_view.place * _camera.unproject_position(corner))
	for pixel: Vector2 in pixels:
		var index := _nearest(pixel)
		if (
			index >= 0
			and _targets[index] == wanted
			and not Occlusion.hides(_camera, _hit(index, pixel), counts)
		):
			return false
	return true


func write(rows: Array, targets: Dictionary) -> void:
	if not sends_boxes:
		_write_outlines(rows, targets)
		return
	# Whole numbers are much quicker to write as JSON. So the box's size goes into the matrix, which is then
	# scaled up. In homogeneous coordinates that changes nothing.
	var to_clip := Projection(SCALE * _to_clip.x, SCALE * _to_clip.y, SCALE * _to_clip.z, SCALE * _to_clip.w)
	for index in _boxes.size():
		var owner := _targets[index]
		var box := _boxes[index]
		var m := to_clip * Projection(_places[index] * Transform3D(Basis.from_scale(box.size), box.position))
		var numbers := PackedVector4Array([m.x, m.y, m.z, m.w]).to_byte_array().to_float32_array()
		var matrix := PackedInt64Array(Array(numbers))
		rows.append([owner.key if owner else null, LOW, HIGH, matrix])
		if owner:
			targets[owner.key] = owner


func _aim() -> void:
	_eye = _camera.get_camera_transform()
	_frustum = _camera.get_frustum()
	_cull_mask = _camera.cull_mask
	var half := _view.viewport.get_visible_rect().size / 2
	var from_clip := Transform2D(0, half * Vector2(1, -1), 0, half)
	var fit := Transform2D(0, Vector2(2, -2) / _window, 0, Vector2(-1, 1)) * _view.place * from_clip
	var basis := Basis(Vector3(fit.x.x, fit.x.y, 0), Vector3(fit.y.x, fit.y.y, 0), Vector3.BACK)
	var fit_3d := Projection(Transform3D(basis, Vector3(fit.origin.x, fit.origin.y, 0)))
	_to_clip = fit_3d * _camera.get_camera_projection() * Projection(_eye.affine_inverse())


## Whether the camera draws anything of a box in the node's own coordinates.
func _shows(node: GeometryInstance3D, box: AABB) -> bool:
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


func _add(owner: Target, box: AABB, place: Transform3D) -> void:
	_targets.append(owner)
	_boxes.append(box)
	_places.append(place)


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
	var hit: Variant = _hit(index, point)
	return INF if hit == null else _eye.origin.distance_to(hit)


## Where in the world that ray meets the box, or null.
func _hit(index: int, point: Vector2) -> Variant:
	var place := _places[index]
	if place.basis.determinant() == 0 or not (is_instance_valid(_camera) and _camera.is_inside_tree()):
		return null
	var pixel := _view.place.affine_inverse() * point
	var inverse := place.affine_inverse()
	var near := inverse * _camera.project_position(pixel, _camera.near)
	var far := inverse * _camera.project_position(pixel, _camera.far)
	var box := _boxes[index].grow(0.0001)  # a quad has no thickness
	var hit = box.intersects_segment(far, near) if box.has_point(near) else box.intersects_segment(near, far)
	return null if hit == null else place * hit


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
