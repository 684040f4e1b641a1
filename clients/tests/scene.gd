extends Node
## Patches of plain colour, under cameras and a stretch mode. It prints each signal.


func _ready() -> void:
	var root := get_tree().root
	var arguments := OS.get_cmdline_user_args()
	root.content_scale_mode = int(arguments[0]) as Window.ContentScaleMode
	root.content_scale_size = Vector2i(640, 400)
	Gaze.dwell = 0.3
	for kind: String in ["entered", "left", "dwelt"]:
		Gaze.connect(kind, func(node: Node) -> void: print(kind, " ", node.name))

	Gaze.condition_changed.connect(func(condition: String) -> void: print(condition))

	var camera := Camera2D.new()
	camera.position = Vector2(2000, 1000)
	camera.zoom = Vector2(2, 2)
	add_child(camera)
	var image := Image.create(40, 30, false, Image.FORMAT_RGB8)
	image.fill(Color.RED)
	var sprite := Sprite2D.new()
	sprite.texture = ImageTexture.create_from_image(image)
	sprite.position = Vector2(1890, 950)
	sprite.rotation = 0.5
	_mark(sprite, "sprite", self)

	var eye := Camera3D.new()
	add_child(eye)
	eye.look_at_from_position(Vector3(1, 2, 6), Vector3.ZERO)
	var body := Node3D.new()
	var cube := MeshInstance3D.new()
	cube.mesh = BoxMesh.new()
	cube.material_override = StandardMaterial3D.new()
	cube.material_override.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	cube.material_override.albedo_color = Color.CYAN
	body.add_child(cube)
	body.position = Vector3(-2, -1.5, 1)
	_mark(body, "body", self)

	var hud := CanvasLayer.new()
	add_child(hud)
	_mark(_patch(Color.GREEN, Vector2(520, 300)), "control", hud)
	hud.add_child(_patch(Color.MAGENTA, Vector2(520, 30)))
	_mark(_patch(Color.WHITE, Vector2(520, 30)), "covered", hud).z_index = -1
	var button := Button.new()
	button.disabled = true
	button.size = Vector2(90, 70)
	button.position = Vector2(300, 30)
	button.add_child(_patch(Color.BLUE, Vector2.ZERO))
	_mark(button, "disabled", hud)


func _patch(colour: Color, corner: Vector2) -> ColorRect:
	var patch := ColorRect.new()
	patch.color = colour
	patch.position = corner
	patch.size = Vector2(90, 70)
	return patch


func _mark(node: Node, title: String, parent: Node) -> Node:
	node.name = title
	node.add_to_group("gaze")
	parent.add_child(node)
	return node
