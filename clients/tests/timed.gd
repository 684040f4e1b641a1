extends Node
## For the benchmark: 100 moving objects, 2D or 3D. It prints each entry's time, and the add-on's cost.

var _frames := 0
var _spent := 0
var _things: Array[Node] = []


func _ready() -> void:
	var solid := OS.get_cmdline_user_args()[0] == "3D"
	get_tree().root.content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED
	Gaze.entered.connect(func(_node: Node) -> void: print("entered ", Time.get_unix_time_from_system()))
	Gaze.markers = false
	Gaze.set_process(false)
	var camera := Camera3D.new()
	camera.set_orthogonal(560, 1, 1000)
	camera.position = Vector3(550, 280, 100)
	if solid:
		add_child(camera)
	for number in 100:
		var thing: Node = MeshInstance3D.new() if solid else ColorRect.new()
		var place := Vector2(110 * (number % 10), 56 * floori(number / 10.0))
		if solid:
			thing.mesh = BoxMesh.new()
			thing.mesh.size = Vector3(110, 56, 10)
			thing.position = Vector3(place.x + 50, place.y + 25, 0)
		else:
			thing.size = Vector2(110, 56)
			thing.position = place
		thing.add_to_group("gaze")
		add_child(thing)
		_things.append(thing)


func _process(delta: float) -> void:
	for thing in _things:
		thing.position.x += 0.1 * sin(_frames / 30.0)
	var began := Time.get_ticks_usec()
	Gaze._process(delta)
	if Gaze.focus:
		_spent += Time.get_ticks_usec() - began
		_frames += 1
		if _frames % 60 == 0:
			print("cost ", _spent / 1000.0 / _frames, " ", Engine.get_frames_per_second())
