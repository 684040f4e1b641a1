extends "stage.gd"
## Seeded scenes of buttons, covers, clips, transforms, layers, sub-viewports and dialogs. Each button has a
## colour of its own, so that the picture says which is seen at a point, and a click says which is reached.

const FILTERS := [Control.MOUSE_FILTER_STOP, Control.MOUSE_FILTER_PASS, Control.MOUSE_FILTER_IGNORE]

var _random := RandomNumberGenerator.new()
var _scene: Node
var _names := {}  # by colour
var _tints: Array[Control] = []
var _clicked: Variant


func build(number: int) -> void:
	if _scene:
		_scene.free()
	_random.seed = number
	_names.clear()
	_tints.clear()
	get_tree().root.content_scale_size = Vector2i(1000, 600)
	get_tree().root.content_scale_mode = (number % 2) as Window.ContentScaleMode
	_scene = add(Node.new(), self)
	_fill(_scene, Vector2(1000, 560), 12, 3)
	if _chance(0.3):
		var dialog := Window.new()
		dialog.transient = true
		dialog.exclusive = _chance(0.5)
		dialog.unresizable = true
		dialog.borderless = true
		_fill(add(dialog, _scene, Rect2(_point(Vector2(500, 250)), Vector2(420, 300))), dialog.size, 4, 1)
	await frames(3)


## The button that shows at each point, if any. A tint lets what is behind it show.
func seen(points: Array) -> Array:
	for tint in _tints:
		tint.hide()
	await frames(3)
	var picture := DisplayServer.screen_get_image(0)
	for tint in _tints:
		tint.show()
	var corner := get_tree().root.position
	return points.map(
		func(point: Array) -> Variant:
			return _names.get(_level(picture.get_pixelv(corner + Vector2i(point[0], point[1]))))
	)


## The button that a click at each point presses, if any. It goes the way of the system's own.
func clicked(points: Array) -> Array:
	var names := []
	for point: Array in points:
		_clicked = null
		var motion := InputEventMouseMotion.new()
		motion.position = Vector2(point[0] + 0.5, point[1] + 0.5)
		Input.parse_input_event(motion)
		for pressed: bool in [true, false]:
			var event := InputEventMouseButton.new()
			event.position = motion.position
			event.button_index = MOUSE_BUTTON_LEFT
			event.pressed = pressed
			Input.parse_input_event(event)
		Input.flush_buffered_events()
		names.append(_clicked)
	return names


## For each point, every button on which a press with that anchor would land.
func landings(points: Array) -> Array:
	var scene = Gaze._session.scene
	scene.changes()
	var names := []
	for point: Array in points:
		var anchor := Vector2(point[0] + 0.5, point[1] + 0.5)
		var near: Array = scene.targets.told().filter(
			func(target) -> bool: return scene._stack.point_on(target, anchor, 0) != null
		)
		near = near.filter(func(target) -> bool: return scene.landing(target, anchor, 0) != null)
		names.append(near.map(func(target) -> String: return target.node.name))
	return names


## Change one node. Gives whether the add-on then needed no scan, its shapes, and those of a new scan.
func stirred() -> Array:
	var scene = Gaze._session.scene
	scene.changes()
	var tracker = scene._tracker
	var items := _scene.find_children("*", "CanvasItem", true, false)
	var item: CanvasItem = items[_random.randi() % items.size()]
	match _random.randi_range(0, 7):
		0:
			item.visible = not item.visible
		1:
			item.modulate.a = 1 - item.modulate.a
		2:
			item.z_index += 1
		3:
			item.rotation += 0.5
		4:
			item.get_parent().move_child(item, 0)
		5:
			item.set("size", Vector2(120, 120) + _point(Vector2(200, 200)))
		_:
			item.position += _point(Vector2(600, 400)) - Vector2(300, 200)
	scene.changes()
	return [tracker == scene._tracker, scene._rows, described().shapes]


func _fill(parent: Node, room: Vector2, count: int, depth: int) -> void:
	for each in count:
		var rect := Rect2(_point(room * 0.9) - room * 0.05, Vector2(70, 70) + _point(room * 0.3))
		var kind := _random.randi_range(0, 9 if depth else 5)
		var node := _button(rect, parent) if kind < 4 else _cover(rect, parent) if kind < 6 else null
		node = node if node else _group(rect.grow(60), parent, depth - 1)
		if node is CanvasItem:
			node.rotation = _random.randf_range(-1, 1) if _chance(0.25) else 0.0
			node.scale = Vector2(0.6, 0.6) + _point(Vector2.ONE) if _chance(0.2) else Vector2.ONE
			node.z_index = _random.randi_range(-2, 2) if _chance(0.25) else 0
			node.z_as_relative = not _chance(0.1)
			node.show_behind_parent = _chance(0.15)
			node.top_level = _chance(0.07)
			node.modulate.a = 0.0 if _chance(0.07) else 1.0
			node.visible = not _chance(0.05)


func _button(rect: Rect2, parent: Node) -> Node:
	var number := _names.size() + 1
	var colour := Color8(255, 16 * (number % 16), 16 * floori(number / 16.0))
	var made := mark(add(button(colour), parent, rect), "b%d" % number)
	_names[_level(colour)] = made.name
	made.disabled = _chance(0.1)
	made.pressed.connect(_on_pressed.bind(made.name))
	return made


func _cover(rect: Rect2, parent: Node) -> Node:
	var cover: Control
	rect = rect.grow(20)  # larger than a cursor, which hides nothing
	match _random.randi_range(0, 3):
		0:
			cover = patch(Color.DIM_GRAY)
		1:
			cover = TextureRect.new()
			cover.texture = texture(Color.DIM_GRAY, Vector2i(32, 32), _chance(0.5))
			cover.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
		2:
			cover = Control.new()
		3:
			_tints.append(patch(Color(0, 0, 1, 0.4)))
			return add(_tints[-1], parent, rect)
	cover.mouse_filter = FILTERS[_random.randi_range(0, 2)]
	return add(cover, parent, rect)


func _group(rect: Rect2, parent: Node, depth: int) -> Node:
	var group: Node
	var inside: Node
	match _random.randi_range(0, 4):
		0, 1:
			group = add(patch(Color.DARK_GREEN) if _chance(0.5) else Control.new(), parent, rect)
			group.mouse_filter = FILTERS[_random.randi_range(0, 2)]
			group.clip_contents = _chance(0.6)
		2:
			group = add(Node2D.new(), parent)
			group.position = rect.position
			group.y_sort_enabled = _chance(0.7)
		3:
			group = add(CanvasLayer.new(), parent)
			group.layer = _random.randi_range(-1, 2)
			group.offset = rect.position
		4:
			group = add(SubViewportContainer.new(), parent, rect)
			group.stretch = true
			group.stretch_shrink = _random.randi_range(1, 2)
			group.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
			inside = add(SubViewport.new(), group)
			inside.transparent_bg = _chance(0.5)
	_fill(inside if inside else group, rect.size, 3, depth)
	return group


func _on_pressed(title: String) -> void:
	_clicked = title
	print("clicked ", title)


func _level(colour: Color) -> Vector3i:
	return Vector3i((Vector3(colour.r8, colour.g8, colour.b8) / 4).round())


func _chance(probability: float) -> bool:
	return _random.randf() < probability


func _point(room: Vector2) -> Vector2:
	return (room * Vector2(_random.randf(), _random.randf())).round()
