# gdlint: disable=max-public-methods
extends "stage.gd"
## Scenes with a subject at one place. A `hidden_` or `occluded_` one gives the change that frees it.

const PLACE := Rect2(150, 180, 240, 200)
const SCREEN := Rect2(0, 0, 1100, 560)

var _scene: Node
var _mend: Variant


func _ready() -> void:
	for argument in OS.get_cmdline_user_args():
		build(argument)


func build(case: String) -> void:
	if _scene:
		_scene.free()
	get_tree().paused = false
	Gaze.finds_controls = false
	_scene = Node.new()
	_scene.name = "Scene"
	add_child(_scene)
	_mend = call(case)
	await frames(3)


func mend() -> void:
	_mend.call()
	await frames(3)


func cases(prefix: String) -> Array:
	var names := get_method_list().map(func(method: Dictionary) -> String: return method.name)
	return names.filter(func(each: String) -> bool: return each.begins_with(prefix))


func hidden_by_a_faded_parent() -> Callable:
	var parent := add(Control.new(), _scene)
	parent.modulate.a = 0
	_button(add(Node2D.new(), parent))
	return parent.set.bind("modulate", Color.WHITE)


func hidden_by_a_faded_canvas() -> Callable:
	var layer := add(CanvasLayer.new(), _scene)
	var tint := add(CanvasModulate.new(), layer)
	tint.color.a = 0
	_button(layer)
	return tint.free


func hidden_outside_an_exclusive_dialog() -> Callable:
	_button(_scene)
	return _dialog().hide


func hidden_sprite_outside_an_exclusive_dialog() -> Callable:
	mark(_sprite(_scene), "subject")
	return _dialog().hide


func hidden_under_a_picture() -> Callable:
	_button(_scene)
	return _picture(false).hide


func hidden_under_a_sprite() -> Callable:
	_button(_scene)
	return _sprite(_scene).hide


func hidden_from_clicks_by_an_invisible_control() -> Callable:
	_button(_scene).z_index = 5
	return add(Control.new(), _scene, SCREEN).hide


func hidden_from_clicks_by_a_pause() -> Callable:
	_button(_scene).process_mode = PROCESS_MODE_PAUSABLE
	get_tree().paused = true
	return get_tree().set.bind("paused", false)


func hidden_cube_under_a_dimmer() -> Callable:
	_cube(_scene)
	return add(patch(Color(0, 0, 0, 0.5), Control.MOUSE_FILTER_STOP), _scene, SCREEN).hide


func hidden_in_a_container() -> Callable:
	var viewport := _viewport(SCREEN)
	_button(viewport)
	viewport.get_parent().hide()
	return viewport.get_parent().show


func hidden_outside_the_cull_mask() -> Callable:
	var cube := _cube(_scene)
	cube.layers = 2
	get_viewport().get_camera_3d().cull_mask = 1
	return cube.set.bind("layers", 1)


func hidden_outside_the_canvas_cull_mask() -> Callable:
	var viewport := _viewport(SCREEN)
	viewport.canvas_cull_mask = 2
	_button(viewport)
	return viewport.set.bind("canvas_cull_mask", 1)


func hidden_outside_the_sub_viewport() -> Callable:
	var viewport := _viewport(Rect2(0, 0, 40, 560))
	_button(viewport)
	return viewport.set.bind("size", SCREEN.size)


func hidden_cube_outside_the_sub_viewport() -> Callable:
	var viewport := _viewport(Rect2(600, 0, 500, 560))
	var cube := _cube(viewport)
	cube.position.x = -400
	cube.scale.x = 3  # so that its right end shows
	return viewport.get_parent().set.bind("position", Vector2(230, 0))


func hidden_behind_a_y_sorted_sprite() -> Callable:
	var sorter := add(Node2D.new(), _scene)
	sorter.y_sort_enabled = true
	var front := mark(_sprite(sorter), "front")
	front.position.y += 10
	front.set_meta("gaze_dwell", INF)
	mark(_sprite(sorter), "subject")
	return front.translate.bind(Vector2(0, -20))


func occluded_by_an_unmarked_mesh() -> Callable:
	_cube(_scene)
	return _wall(Vector3(400, 400, 10)).hide


func occluded_by_a_csg_shape() -> Callable:
	_cube(_scene)
	var wall := add(CSGBox3D.new(), _scene)
	wall.size = Vector3(400, 400, 10)
	wall.position = Vector3(-280, 0, 100)
	return wall.hide


func hidden_by_its_own_modulation() -> Callable:
	var faded := _button(_scene)
	faded.self_modulate.a = 0
	add(AudioStreamPlayer.new(), faded)
	return faded.set.bind("self_modulate", Color.WHITE)


func hidden_with_its_canvas_layer() -> Callable:
	var layer := add(CanvasLayer.new(), _scene)
	_button(layer)
	layer.hide()
	return layer.show


func hidden_in_a_faded_container() -> Callable:
	var viewport := _viewport(SCREEN)
	_cube(viewport)
	viewport.get_parent().modulate.a = 0
	return viewport.get_parent().set.bind("modulate", Color.WHITE)


func hidden_by_scrolling() -> Callable:
	var scroller := add(ScrollContainer.new(), _scene, Rect2(150, 0, 260, 60))
	_button(scroller).custom_minimum_size = Vector2(240, 380)
	return scroller.set.bind("size", Vector2(260, 380))


func hidden_under_a_textured_polygon() -> Callable:
	_button(_scene)
	var polygon := add(Polygon2D.new(), _scene)
	polygon.polygon = [Vector2(0, 0), Vector2(1100, 0), Vector2(0, 1100)]
	polygon.texture = texture(Color.GRAY, Vector2i(32, 32))
	return polygon.hide


func hidden_under_an_atlas_picture() -> Callable:
	_button(_scene)
	var picture := _picture(false)
	var atlas := AtlasTexture.new()
	atlas.atlas = texture(Color.GRAY, Vector2i(64, 64), true)
	atlas.region = Rect2(0, 0, 16, 16)
	picture.texture = atlas
	return atlas.set.bind("region", Rect2(24, 24, 16, 16))


func shown_cube_behind_glass() -> void:
	_cube(_scene)
	var glass := StandardMaterial3D.new()
	glass.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	glass.albedo_color.a = 0.3
	_wall(Vector3(400, 400, 10)).material_override = glass


func shown_cube_behind_a_post() -> void:
	_cube(_scene)
	_wall(Vector3(120, 400, 10))


func shown_cube_in_a_room_that_is_seen_from_outside() -> void:
	_cube(_scene)
	_wall(Vector3(400, 400, 400)).mesh.flip_faces = true


func shown_through_a_2d_camera() -> void:
	var camera := add(Camera2D.new(), _scene)
	camera.position = Vector2(5000, 3000)
	camera.zoom = Vector2(2, 2)
	camera.make_current.call_deferred()  # Godot may miss it in a frame in which nodes were freed
	var sprite := mark(_sprite(_scene), "subject")
	sprite.position = camera.position + (PLACE.get_center() - SCREEN.get_center()) / 2
	sprite.scale /= 2


func shown_as_the_picture_in_a_clear_button() -> void:
	var clear := _button(_scene)
	clear.self_modulate.a = 0
	add(patch(Color.RED), clear, Rect2(Vector2.ZERO, PLACE.size))


func shown_alone() -> void:
	_button(_scene)


func shown_under_a_tint() -> void:
	_button(_scene)
	add(patch(Color(0.9, 0.5, 0, 0.5)), _scene, SCREEN)


func shown_under_a_faded_curtain() -> void:
	_button(_scene)
	var fade := add(Node2D.new(), _scene)
	fade.modulate.a = 0
	add(patch(Color.BLACK), fade, SCREEN)


func shown_under_an_empty_panel() -> void:
	_button(_scene)
	var panel := add(PanelContainer.new(), _scene, SCREEN)
	panel.add_theme_stylebox_override("panel", StyleBoxEmpty.new())
	panel.mouse_filter = Control.MOUSE_FILTER_IGNORE


func shown_through_a_hole_in_a_picture() -> void:
	_button(_scene)
	_picture(true)


func shown_ignoring_the_mouse_under_an_invisible_control() -> void:
	mark(add(patch(Color.RED), _scene, PLACE), "subject")
	add(Control.new(), _scene, SCREEN)


func shown_in_an_exclusive_dialog() -> void:
	var dialog := _dialog()
	dialog.position = PLACE.position
	_button(dialog).position = Vector2.ZERO


## Godot shuts off only a dialog's parent, so a click reaches this one.
func shown_in_a_window_beside_an_exclusive_dialog() -> void:
	_button(add(Window.new(), _scene, PLACE)).position = Vector2.ZERO
	_dialog()


func shown_cube_in_a_sub_viewport_over_a_colour() -> void:
	add(patch(Color.NAVY_BLUE, Control.MOUSE_FILTER_STOP), _scene, SCREEN)
	_cube(_viewport(SCREEN))


func shown_cube_in_half_of_a_split_screen() -> void:
	var viewport := _viewport(Rect2(0, 0, 550, 560))
	viewport.own_world_3d = false
	var cube := _cube(viewport)
	cube.position.x = 0
	cube.reparent(_scene)


func shown_among_meshes_off_screen() -> void:
	var cube := _cube(_scene)
	for number in 1700:
		var other := mark(add(cube.duplicate(), _scene), "other%d" % number)
		other.position += Vector3(2000, 0, 0) if number % 2 else Vector3(0, 0, 2000)


func shown_moving_fast() -> void:
	var sprite := mark(_sprite(_scene), "subject")
	var swing := sprite.create_tween().set_loops()
	swing.tween_property(sprite, "position:x", 30, 0.2).as_relative()
	swing.tween_property(sprite, "position:x", -30, 0.2).as_relative()


func hidden_in_the_corner_of_a_round_button() -> Callable:
	var script := GDScript.new()
	script.source_code = "extends Button\nfunc _has_point(at): return at.distance_to(size / 2) < 60"
	script.reload()
	var round_button := _button(_scene)
	round_button.set_script(script)
	round_button.position += Vector2(110, 90)
	return round_button.set.bind("position", PLACE.position)


func crowd() -> void:
	var cube := _cube(_scene)
	cube.name = "first"
	cube.position.x = 300
	cube.scale /= 10
	for number in 1700:
		mark(add(cube.duplicate(), _scene), "other%d" % number)
	_button(_scene)


func panel_on_a_quad() -> void:
	var viewport := add(SubViewport.new(), _scene)
	viewport.name = "Panel"
	_button(viewport)
	mark(add(Line2D.new(), _scene), "line")
	_control()


func bad_objects() -> void:
	var faults := {"gaze_certainty": 80, "gaze_repeat": 0, "gaze_dwell": NAN, "gaze_parts": "left"}
	for setting: String in faults:
		var bad := mark(add(button(Color.RED), _scene, PLACE), setting)
		bad.position.y = 100 * faults.keys().find(setting)
		bad.size.y = 100
		bad.set_meta(setting, faults[setting])
	var never := mark(add(button(Color.BLUE), _scene, Rect2(480, 180, 160, 200)), "never")
	never.set_meta("gaze_dwell", "never")
	_control()


func two_buttons() -> void:
	_button(_scene).set_meta("gaze_tags", PackedStringArray(["menu"]))
	_control().set_meta("gaze_name", "The other one")
	add(button(Color.BLUE), _scene, Rect2(480, 0, 100, 60)).add_to_group("gaze")


## A click on the subject puts another button in its place.
func pages() -> void:
	var first := _button(_scene)
	first.pressed.connect(first.queue_free)
	first.pressed.connect(func() -> void: mark(add(button(Color.BLUE), _scene, PLACE), "next"))
	_control()


## Each press replaces the whole page with one that has an unmarked button in the same place.
func run_of_pages() -> void:
	Gaze.finds_controls = true
	var page := add(Node.new(), _scene)
	var next := add(button(Color.RED), page, PLACE)
	next.pressed.connect(print.bind("turned"))
	next.pressed.connect(page.queue_free)
	next.pressed.connect(run_of_pages)


func locked_once_looked_at() -> void:
	var subject := _button(_scene)
	subject.set_meta("gaze_dwell", 2)
	Gaze.entered.connect(func(_node: Node) -> void: subject.set_meta("gaze_dwell", "never"), CONNECT_ONE_SHOT)


func set_on_subject(setting: String, value: Variant) -> void:
	_scene.get_node("subject").set_meta(setting, value)


func parts() -> void:
	var map := mark(add(Node2D.new(), _scene), "map")
	map.position = PLACE.get_center()
	var east := PackedVector2Array([Vector2(20, -100), Vector2(120, 0), Vector2(20, 100)])
	map.set_meta("gaze_parts", {"west": Rect2(-120, -100, 100, 200), "east": east})
	var cube := mark(_cube(_scene), "giant")
	cube.position.x = 300
	cube.set_meta("gaze_parts", {"head": AABB(Vector3(-120, 20, -5), Vector3(240, 80, 10))})


## As the manual has it, straight from `_ready`.
func calibrating_at_once() -> void:
	print("needs ", Gaze.needs_calibration)
	Gaze.calibrate(Gaze.needs_calibration)


func on_wayland() -> void:
	Gaze._session.placement.system = "Wayland"
	two_buttons()


func disabled() -> void:
	Gaze.enabled = false


## The fields for a window and its monitor, each as x, y, width and height, and the primary monitor's corner.
func placed(system: String, window: Array, monitor: Array, primary: Array) -> Dictionary:
	return Gaze._session.placement.describe(
		system,
		Rect2i(window[0], window[1], window[2], window[3]),
		Rect2i(monitor[0], monitor[1], monitor[2], monitor[3]),
		Vector2i(primary[0], primary[1])
	)


## Cover the subject between the service's decision and the press.
func covered_at_the_last_moment() -> Callable:
	_button(_scene)
	var cover := add(Control.new(), _scene, SCREEN)
	cover.hide()
	var on_answer := func(answer: Dictionary) -> void:
		cover.visible = answer.get("events", []).any(
			func(event: Dictionary) -> bool: return event.kind == "dwell"
		)
		if cover.visible:
			print("covered")
	Gaze._session.answered.connect(on_answer)
	return Gaze._session.answered.disconnect.bind(on_answer)


func _button(parent: Node) -> Button:
	return mark(add(button(Color.RED), parent, PLACE), "subject")


func _control() -> Button:
	return mark(add(button(Color.GREEN), _scene, Rect2(730, 180, 240, 200)), "control")


func _sprite(parent: Node) -> Sprite2D:
	var sprite := add(Sprite2D.new(), parent)
	sprite.texture = texture(Color.RED, PLACE.size)
	sprite.position = PLACE.get_center()
	return sprite


func _picture(hole: bool) -> TextureRect:
	var picture := add(TextureRect.new(), _scene, PLACE.grow(100))
	picture.texture = texture(Color.GRAY, Vector2i(32, 32), hole)
	picture.mouse_filter = Control.MOUSE_FILTER_IGNORE
	return picture


## An unmarked mesh before the cube.
func _wall(size: Vector3) -> MeshInstance3D:
	var wall := add(MeshInstance3D.new(), _scene)
	wall.mesh = BoxMesh.new()
	wall.mesh.size = size
	wall.position = Vector3(-280, 0, 100)
	return wall


func _dialog() -> Window:
	var dialog := Window.new()
	dialog.transient = true
	dialog.exclusive = true
	return add(dialog, _scene, Rect2(700, 180, 240, 200))


func _viewport(rect: Rect2) -> SubViewport:
	var viewport := SubViewport.new()
	viewport.size = rect.size
	viewport.own_world_3d = true
	return add(viewport, add(SubViewportContainer.new(), _scene, rect))


## A unit of its world is a pixel.
func _cube(parent: Node) -> MeshInstance3D:
	var camera := add(Camera3D.new(), parent)
	camera.set_orthogonal(560, 1, 1000)
	camera.position.z = 500
	camera.make_current()
	var cube := add(MeshInstance3D.new(), parent)
	cube.mesh = BoxMesh.new()
	cube.mesh.size = Vector3(240, 200, 10)
	cube.position.x = -280
	return mark(cube, "subject")
