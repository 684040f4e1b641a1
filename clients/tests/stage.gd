extends Node
## The base of the tests' games. It prints the add-on's signals, and lets a test call its methods.

const CALL := "res://call.json"

var _answers := 0


func _enter_tree() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	get_tree().root.content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED
	Gaze.dwell = 0.3
	for kind: String in ["entered", "dwelt"]:
		Gaze.connect(kind, _print_event.bind(kind))
	Gaze.resting_changed.connect(func(resting: bool) -> void: print("resting ", resting))
	Gaze.calibration_ended.connect(
		func(good: bool, why: String) -> void: print("calibrated ", good, " ", why)
	)
	Gaze._session.answered.connect(func(_answer: Dictionary) -> void: _answers += 1)


func _process(_delta: float) -> void:
	if FileAccess.file_exists(CALL):
		var wanted: Array = JSON.parse_string(FileAccess.get_file_as_string(CALL))
		DirAccess.remove_absolute(CALL)
		print("reply %d " % wanted[0], JSON.stringify(await callv(wanted[1], wanted[2])))


func read(property: String) -> Variant:
	return Gaze.get(property)


func write(property: String, value: Variant) -> void:
	Gaze.set(property, INF if value is String and value == "INF" else value)


func run(method: String) -> void:
	Gaze.call(method)


func hint_at_target() -> void:
	Gaze.hint(Gaze.target)


func answers() -> int:
	return _answers


func corner() -> Array:
	return [get_tree().root.position.x, get_tree().root.position.y]


## The sentence that the add-on shows, if any.
func notice() -> String:
	return Gaze._notice.text if Gaze._notice.visible else ""


## The fields that would describe the scene to a new service.
func described() -> Dictionary:
	Gaze._session.scene.forget()
	var fields: Dictionary = Gaze._session.scene.changes()
	Gaze._session.scene.forget()
	return fields


## The middle of the shape whose key ends so, in the window's pixels, or null.
func middle(ending: String) -> Variant:
	for shape in Gaze._session.scene._stack._shapes:
		if shape.bounds.has_area() and shape.target and shape.target.key.ends_with(ending):
			return [shape.bounds.get_center().x, shape.bounds.get_center().y]
	return null


func frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


func add(node: Node, parent: Node, rect := Rect2()) -> Node:
	if rect.has_area():
		node.position = rect.position
		node.size = rect.size
	parent.add_child(node)
	return node


func mark(node: Node, title: String) -> Node:
	node.name = title
	node.add_to_group("gaze")
	return node


func button(colour: Color) -> Button:
	var made := Button.new()
	var style := StyleBoxFlat.new()
	style.bg_color = colour
	for state: String in ["normal", "hover", "pressed", "disabled"]:
		made.add_theme_stylebox_override(state, style)
	made.focus_mode = Control.FOCUS_NONE
	return made


func patch(colour: Color, filter := Control.MOUSE_FILTER_IGNORE) -> ColorRect:
	var made := ColorRect.new()
	made.color = colour
	made.mouse_filter = filter
	return made


## With a `hole`, its middle quarter is clear.
func texture(colour: Color, size: Vector2i, hole := false) -> ImageTexture:
	var image := Image.create(size.x, size.y, false, Image.FORMAT_RGBA8)
	image.fill(colour)
	if hole:
		image.fill_rect(Rect2i(size / 4, size / 2), Color.TRANSPARENT)
	return ImageTexture.create_from_image(image)


func _print_event(node: Node, kind: String) -> void:
	print(kind, " ", node.name, "" if Gaze.part == null else "#%s" % Gaze.part)
