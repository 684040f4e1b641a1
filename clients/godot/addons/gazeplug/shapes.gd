extends RefCounted
## Finds where nodes are in the window's pixels, whatever the cameras and the stretch mode.
##
## Nodes of the group "gaze" are objects. Those of "gaze_blocker" only hide what is behind them, as
## do panels, buttons, colour rectangles and pop-up windows that are in neither.

const DRAWN := &"_gaze_drawn"  # both kinds, so that the tree sorts them together
const FAINTEST := 0.25
const OVER_CANVASES := 1 << 30
const SETTINGS := {
	&"gaze_dwell": "dwell", &"gaze_repeat": "repeat", &"gaze_certainty": "certainty", &"gaze_tags": "tags"
}

var _told := {}  # each key's settings, as the service knows them
var _views := {}  # for one scan: each viewport's transform and projection
var _boxes := []
var _flat := {}  # rows by their layer and z index
var _window: Vector2


func watch(tree: SceneTree) -> void:
	tree.node_added.connect(_note)
	tree.root.find_children("*", "", true, false).map(_note)


func forget() -> void:
	_told.clear()


## The node of a key, unless it has gone, is hidden or is disabled.
func usable(key: Variant) -> Node:
	var id := int(key) if key is String else 0
	var node: Node = instance_from_id(id) if is_instance_id_valid(id) else null
	if node and _is_shown(node) and not (node is BaseButton and node.disabled):
		return node
	return null


## The fields of a frame's message.
func scan(tree: SceneTree) -> Dictionary:
	var objects := []
	var gone := _told.duplicate()
	for node in tree.get_nodes_in_group(&"gaze") + tree.get_nodes_in_group(&"gaze_blocker"):
		node.add_to_group(DRAWN)
	_window = tree.root.size
	_views.clear()
	_boxes = []
	_flat.clear()
	for node in tree.get_nodes_in_group(DRAWN):
		if not _is_shown(node):
			continue
		if node.is_in_group(&"gaze"):
			var key := str(node.get_instance_id())
			var settings := _settings(node)
			if not gone.erase(key) or _told[key] != settings:
				_told[key] = settings
				objects.append([key, settings])
			_add(node, key)
		elif node.is_in_group(&"gaze_blocker") or _blocks(node):
			_add(node, null)
	for key: String in gone:
		_told.erase(key)
		objects.append([key, null])
	var depths := _flat.keys()
	depths.sort()
	for depth: int in depths:
		_boxes.append_array(_flat[depth])
	return {"shapes": _boxes, "objects": objects}


func _note(node: Node) -> void:
	if node is Panel or node is PanelContainer or node is BaseButton or node is ColorRect or node is Window:
		node.add_to_group(DRAWN)


func _blocks(node: Node) -> bool:
	if node is Window:
		return node.is_embedded()
	if node is not Control or (node is ColorRect and (node.color.a < FAINTEST or node.material)):
		return false
	var above := node.get_parent()
	while above and not above.is_in_group(&"gaze"):  # a part of an object does not hide it
		above = above.get_parent()
	return (not above or node is BaseButton) and node.self_modulate.a * node.modulate.a >= FAINTEST


func _is_shown(node: Node) -> bool:
	if not node.is_inside_tree() or node.is_queued_for_deletion():
		return false
	if node is CanvasItem or node is Node3D:
		return node.is_visible_in_tree() and node.get_window().visible
	return node is Window and node.visible


## A disabled button stays an object, so that a look at it is not taken for one at its neighbour.
func _settings(node: Node) -> Dictionary:
	var settings := {}
	for name in node.get_meta_list():
		if name in SETTINGS:
			settings[SETTINGS[name]] = node.get_meta(name)
	if (node is BaseButton and node.disabled) or str(settings.get("dwell")) == "inf":
		settings.dwell = "never"
	return settings


## A node that has no extent of its own, such as a body, stands for its children.
func _add(node: Node, key: Variant) -> void:
	if node is Control:
		_add_rect(node, key, Rect2(Vector2.ZERO, node.size))
	elif node is Sprite2D:
		_add_rect(node, key, node.get_rect())
	elif node is AnimatedSprite2D and node.sprite_frames:
		var texture: Texture2D = node.sprite_frames.get_frame_texture(node.animation, node.frame)
		var size := texture.get_size() if texture else Vector2.ZERO
		_add_rect(node, key, Rect2(node.offset - size * (0.5 if node.centered else 0.0), size))
	elif node is CollisionShape2D and node.shape:
		_add_rect(node, key, node.shape.get_rect())
	elif node is Polygon2D:
		_add_polygon(node, key, _to_window(node).translated_local(node.offset) * node.polygon)
	elif node is GeometryInstance3D:
		_add_box(node, key)
	elif node is Window:
		var embedder := node.get_parent().get_viewport()
		var area: Rect2 = _view(embedder)[0] * Rect2(node.position, node.size)
		_rows(OVER_CANVASES - (1 << 24)).append(
			[key, area.position.x, area.position.y, area.size.x, area.size.y]
		)
	else:
		for child in node.get_children():
			if _is_shown(child) and not child.is_in_group(&"gaze"):
				_add(child, key)


func _add_rect(item: CanvasItem, key: Variant, rect: Rect2) -> void:
	var place := _to_window(item)
	if not (is_zero_approx(place.x.y) and is_zero_approx(place.y.x)):
		var corners := [rect.position, Vector2(rect.end.x, rect.position.y), rect.end]
		corners.append(Vector2(rect.position.x, rect.end.y))
		_add_polygon(item, key, place * PackedVector2Array(corners))
		return
	var area := place * rect
	var above := item.get_parent()
	while above is Control:
		if above.clip_contents:
			area = area.intersection(_to_window(above) * Rect2(Vector2.ZERO, above.size))
		above = above.get_parent()
	var pixels := Rect2i(area.intersection(Rect2(Vector2.ZERO, _window)))
	if pixels.has_area():
		_rows(_depth(item)).append([key, pixels.position.x, pixels.position.y, pixels.size.x, pixels.size.y])


func _add_polygon(item: CanvasItem, key: Variant, points: PackedVector2Array) -> void:
	if points.size() >= 3:
		_rows(_depth(item)).append([key, points.to_byte_array().to_float32_array()])


func _add_box(node: GeometryInstance3D, key: Variant) -> void:
	var view := _view(node.get_viewport())
	if view.size() > 1:
		var bounds := node.get_aabb()
		var m: Projection = view[1] * Projection(node.global_transform)
		var matrix := PackedVector4Array([m.x, m.y, m.z, m.w]).to_byte_array().to_float32_array()
		var low := bounds.position
		var high := bounds.end
		_boxes.append([key, [low.x, low.y, low.z], [high.x, high.y, high.z], matrix])


func _rows(depth: int) -> Array:
	return _flat.get_or_add(depth, [])


func _depth(item: CanvasItem) -> int:
	var layer := item.get_canvas_layer_node()
	var depth := (
		(layer.layer << 14 if layer else 0) + (OVER_CANVASES if item.get_window().is_embedded() else 0)
	)
	while item:
		depth += item.z_index
		item = item.get_parent() as CanvasItem if item.z_as_relative else null
	return depth


func _to_window(item: CanvasItem) -> Transform2D:
	return _view(item.get_viewport())[0] * item.get_global_transform_with_canvas()


## From a viewport to the window's pixels; and from the world to the window's clip space, if it has a camera.
func _view(viewport: Viewport) -> Array:
	if viewport not in _views:
		var place := viewport.get_screen_transform()
		var camera := viewport.get_camera_3d()
		_views[viewport] = [place]
		if camera:
			var area := place * Rect2(Vector2.ZERO, viewport.get_visible_rect().size)
			var scale := area.size / _window
			var shift := 2 * area.get_center() / _window - Vector2.ONE
			var fit := Transform3D(
				Basis.from_scale(Vector3(scale.x, scale.y, 1)), Vector3(shift.x, -shift.y, 0)
			)
			var eye := Projection(camera.get_camera_transform().affine_inverse())
			_views[viewport].append(Projection(fit) * camera.get_camera_projection() * eye)
	return _views[viewport]
