extends RefCounted
## The exchange with the service: frames go out, and events come back once they have been checked.

## The latest answer, which is empty once the service has gone or hangs.
signal answered(answer: Dictionary)
## `target` is null if the event names nothing that could be pressed. `point` is where a press lands.
signal happened(kind: String, target: Target, point: Variant)
## The settings are about to be read.
signal configuring
## The scene is about to be read.
signal scanning

const Calibration := preload("calibration.gd")
const Link := preload("link.gd")
const Placement := preload("placement.gd")
const Scene := preload("../scene/scene.gd")
const Target := preload("../scene/target.gd")
const PERIOD_MS := 30  # between frames that are sent, unless markers or a dot are moving
const STALE_MS := 150  # the scene is read at least this often
const LATE_MS := 1000  # a press that took longer to come is no longer what the player means
const FIRST_ANSWER_MS := 1000
const FINDING := "Gaze waits until this window is found. Look at the dot when it comes."

var link := Link.new()
var calibration := Calibration.new()
var placement: Placement
var scene: Scene
var welcome := {}
var dwell: float
var markers: bool
var resting: bool

var _answer := {}
var _told := {}  # the fields that the service has
var _due_at := 0  # the time for the next frame
var _scanned_at := -STALE_MS
var _is_overtaken := false  # whether a click or a cut has come since the frame that is under way


func _init(overlay: Node) -> void:
	var root := overlay.get_tree().root
	placement = Placement.new(root)
	scene = Scene.new(overlay)
	link.welcomed.connect(_on_welcomed)
	link.heard.connect(_on_heard)
	link.lost.connect(_on_lost)
	root.window_input.connect(_on_input)


## Call it in each frame.
func advance() -> void:
	if not link.is_welcomed:
		configuring.emit()
	link.poll(placement.fields)
	if _answer and link.condition == "not responding":
		_show({})
	if calibration.wanted:
		calibration.advance(link, _told.get("active", false))
	if link.is_welcomed and not link.is_waiting and _is_frame_due():
		_send_frame()


## Whether no answer is awaited and no frame is due, so that `advance` can be left out.
func is_idle() -> bool:
	return not (link.is_waiting or _is_frame_due())


func stop() -> void:
	link.close()
	calibration.end(false, "Eye control is off.")


func condition() -> String:
	return _answer.get("condition", "connecting") if link.condition == "connected" else link.condition


func status() -> String:
	if link.condition != "connected":
		return link.status
	return FINDING if _answer.get("condition") == "place unknown" else _answer.get("status", "")


func needs_calibration() -> bool:
	if not OS.has_feature("web"):  # a browser's sockets stand still while a script runs
		configuring.emit()
		link.wait(placement.fields, FIRST_ANSWER_MS)
	return welcome.get("needs_calibration", false)


## Send something that happens once.
func command(fields: Dictionary) -> void:
	if link.condition == "connected":
		link.send(fields)
		_is_overtaken = _is_overtaken or not fields.has("press")


func hint(target: Target) -> void:
	if target:
		command({"hint": target.key})


## Rows of a key and a number, as the sum for each node.
func by_node(rows: Array) -> Dictionary:
	var sums := {}
	for row: Array in rows:
		var target := scene.targets.named(row[0])
		if target:
			sums[target.node] = sums.get(target.node, 0.0) + row[1]
	return sums


func _is_frame_due() -> bool:
	return Time.get_ticks_msec() >= _due_at or calibration.is_running


func _send_frame() -> void:
	configuring.emit()
	var now := Time.get_ticks_msec()
	_due_at = now + PERIOD_MS
	_is_overtaken = false
	var is_active := placement.is_active()
	var seconds: Variant = dwell if is_finite(dwell) else "never"
	var state := {"active": is_active, "dwell": seconds, "markers": markers, "resting": resting}
	state.merge(placement.fields())
	var fields := {} if state == _told else _changed(state)
	_told = state
	var is_due: bool = _answer.get("wants_shapes", true) or now > _scanned_at + STALE_MS
	if is_active and (is_due or fields.has("active")):
		_scanned_at = now
		scanning.emit()
		fields.merge(scene.changes(_answer.get("candidates", [])))
	if welcome.pointer:
		fields.pointer = placement.pointer()
	link.send_frame(fields)


func _changed(fields: Dictionary) -> Dictionary:
	var changed := {}
	for name: String in fields:
		if not (typeof(_told.get(name)) == typeof(fields[name]) and _told[name] == fields[name]):
			changed[name] = fields[name]
	return changed


func _on_welcomed(message: Dictionary) -> void:
	welcome = message
	_told = {}
	scene.forget()


func _on_lost() -> void:
	welcome = {}
	_show({})
	if calibration.is_running:
		calibration.end(false, "gazeplug has stopped.")


func _on_heard(message: Dictionary) -> void:
	if message.get("condition", "inactive") not in ["inactive", "calibrating"]:
		welcome.needs_calibration = message.condition == "not calibrated"
	calibration.hear(message)
	if message.has("error"):
		_report(message)
		return
	if message.has("warning"):
		push_warning("gazeplug: " + message.warning)
	_told.resting = message.resting  # a dwell on a rest button switches it, even one that did not land
	if message.markers:
		_due_at = 0
	_show(message)
	var is_timely: bool = message.events and link.waited_ms() < LATE_MS and not _is_overtaken
	for event: Dictionary in message.events:
		_check(event, is_timely)


func _check(event: Dictionary, is_timely: bool) -> void:
	var target := scene.targets.named(event.target)
	var point: Variant = null
	if event.kind in ["dwell", "blink"]:
		if not (is_timely and placement.is_active(true)):
			return
		if target and event.get("anchor"):
			point = scene.landing(target, Vector2(event.anchor[0], event.anchor[1]), _answer.get("degree", 0))
		target = target if point != null else null
	happened.emit(event.kind, target if target and target.enabled else null, point)


func _report(message: Dictionary) -> void:
	var keys: Array = message.get("targets", [])
	for key: Variant in keys:
		var target := scene.targets.named(key)
		if target:
			var fault: String = message.error if key == keys[0] else "Its settings are not valid."
			scene.report(target.node, fault + " It cannot be pressed.")
	if not keys:
		push_error("gazeplug: " + message.error)


func _show(answer: Dictionary) -> void:
	_answer = answer
	answered.emit(answer)


func _on_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		hint(scene.clicked(event.position))
		scene.outdate()
	elif calibration.is_running and event.is_action_pressed(&"ui_cancel"):
		calibration.cancel(link)
