class_name GazeRestButton
extends Button
## Lets the player rest, and wake again, by eye or by a click. Waking takes a longer look than reading does.

@export var rest_text := "Rest"
@export var wake_text := "Wake"


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	add_to_group(&"gaze")
	set_meta(&"gaze_rests", true)


func _ready() -> void:
	var gaze := get_node(^"/root/Gaze")
	gaze.resting_changed.connect(_label)
	pressed.connect(gaze.toggle_rest)
	_label(gaze.resting)


func _label(resting: bool) -> void:
	text = wake_text if resting else rest_text
