extends Node3D
## Pop the cubes by looking at them. Start `gazeplug serve` first.

const CUBES := 6
const WITH_EYES := "Look at a cube to pop it. %d left.\nIf a dot leaves it, follow that dot."
const WITH_POINTER := (
	"Point at a cube to pop it. %d left. If a dot leaves it, follow that dot by moving the pointer.\n"
	+ "The pointer stands in for your eyes, and is made as inaccurate as a webcam on purpose."
)

var _time := 0.0


func _ready() -> void:
	Gaze.finds_controls = true  # the buttons need no more than this
	Gaze.dwelt.connect(_on_dwelt)
	$Recentre.pressed.connect(func() -> void: Gaze.calibrate(Gaze.needs_calibration))
	$Again.pressed.connect(_deal)
	_deal()


func _process(delta: float) -> void:
	_time += delta
	for cube: MeshInstance3D in $Cubes.get_children():
		var angle: float = 0.25 * _time + TAU * cube.get_meta("number") / CUBES
		cube.position = Vector3(5 * cos(angle), 0.3 + 1.9 * sin(angle), 0)
		cube.rotation = Vector3(angle, 2 * angle, 0)
		cube.material_override.emission_enabled = cube == Gaze.target
	$Caption.text = _caption()


func _caption() -> String:
	if not Gaze.focus:
		return "Waiting for gazeplug serve."
	if Gaze.resting:
		return "Resting. Nothing is pressed until you stay on Wake for two seconds."
	return (WITH_POINTER if Gaze.uses_pointer else WITH_EYES) % $Cubes.get_child_count()


func _on_dwelt(cube: Node) -> void:
	cube.queue_free()


func _deal() -> void:
	for cube in $Cubes.get_children():
		cube.queue_free()
	for number in CUBES:
		var cube := MeshInstance3D.new()
		cube.mesh = BoxMesh.new()
		cube.material_override = StandardMaterial3D.new()
		cube.material_override.albedo_color = Color.from_hsv(float(number) / CUBES, 0.6, 0.9)
		cube.material_override.emission = Color(0.3, 0.3, 0.3)
		cube.set_meta("number", number)
		cube.add_to_group("gaze")
		$Cubes.add_child(cube)
