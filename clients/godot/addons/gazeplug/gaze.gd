extends CanvasLayer
## The autoload. It tells the service where the nodes of the group "gaze" are, and turns its answers into
## signals. Without a service the game runs on, and it connects when one appears.

signal entered(node: Node)
signal left(node: Node)
signal dwelt(node: Node)
signal unsure(node: Node)
## A deliberate blink. The node may be null.
signal blinked(node: Node)
signal calibration_ended(succeeded: bool, message: String)
signal resting_changed(resting: bool)
signal condition_changed(condition: String)

const Controls := preload("controls/controls.gd")
const Exits := preload("feedback/exits.gd")
const Marks := preload("feedback/marks.gd")
const Notice := preload("feedback/notice.gd")
const Session := preload("service/session.gd")
const Target := preload("scene/target.gd")
const OVER_POPUPS := 1025

## While false, the add-on does nothing: it neither starts the service, connects, nor tells the player.
var enabled := true
## Whether buttons, tabs, lists, menus, sliders and scrolling work by eye without being marked.
var finds_controls := false
## Seconds until `dwelt`, for nodes that have no metadata "gaze_dwell". With INF, only `press` presses.
var dwell := 0.6
## Whether the service may ask with markers.
var markers := true
## False if you draw `focus.ring`, `focus.markers` and `status` yourself.
var draws_feedback := true
## False for a game that sits beside other programs, and takes presses while they have the focus.
var needs_focus := true
## Whether to start the folder "gazeplug-service" beside the game, if no service is running.
var starts_service := true
## By default these are read from the file that the service writes.
var url := ""
var token := ""
## While true, only rest buttons and nodes with the metadata "gaze_wakes" are pressed.
var resting := false:
	set = _set_resting

## "ready", or why gaze does not work: "off", "connecting", "no service", "not allowed", "not responding",
## "inactive", "calibrating", "not calibrated", "no eye" or "place unknown".
var condition := "connecting"
## A sentence for the player, or nothing if there is nothing for them to do.
var status := ""
## Whether the pointer stands in for a tracker.
var uses_pointer: bool:
	get:
		return _session.welcome.get("pointer", false)
## Whether the tracker gives no gaze until `calibrate` has run. At the start, reading it waits up to a second
## for a running service to say.
var needs_calibration: bool:
	get:
		return enabled and _session.needs_calibration()
## The latest answer, in the window's pixels. It is empty while there is no service.
var focus := {}
## What is looked at, and which part of it.
var target: Node
var part: Variant
## The `Vector2` on the target that is nearest to the gaze, in the root viewport's coordinates, or null.
var anchor: Variant:
	get:
		var to_viewport := get_viewport().get_final_transform().affine_inverse()
		return to_viewport * Vector2(focus.anchor[0], focus.anchor[1]) if focus.get("anchor") else null
## The probability that each node is the one looked at, likeliest first.
var candidates: Dictionary:
	get:
		return _session.by_node(focus.get("candidates", []))
## The importance of each node, if the service has a map.
var importance: Dictionary:
	get:
		return _session.by_node(focus.get("importance", []))

var _session: Session
var _marks := Marks.new()
var _notice := Notice.new()
var _exits: Exits
var _chose_rest := false  # whether the player did, and not the game
var _had_aids := false  # whether there may be buttons or arrows to take away


func _enter_tree() -> void:
	layer = OVER_POPUPS
	process_mode = PROCESS_MODE_ALWAYS  # a pause menu needs the gaze most
	process_priority = 1000  # after the game has moved
	_session = Session.new(self)
	_session.configuring.connect(_configure)
	_session.answered.connect(_show)
	_session.happened.connect(_deliver)
	_session.calibration.ended.connect(calibration_ended.emit)


func _ready() -> void:
	_exits = Exits.new(self)
	_session.scanning.connect(_update_exits)
	add_child(_marks)
	add_child(_notice)


func _process(_delta: float) -> void:
	if not enabled:
		_session.stop()
	elif _session.is_idle() and condition == "ready":
		return
	else:
		_session.advance()
	var before := condition
	condition = _session.condition() if enabled else "off"
	if condition == "ready" and before == "ready":
		return
	status = _session.status() if enabled else ""
	_notice.tell(condition, status if draws_feedback else "", uses_pointer)
	if condition != before:
		condition_changed.emit(condition)


func _notification(what: int) -> void:
	if _session:
		_session.placement.notice(what)


## Show one dot to look at or, with `full`, a whole calibration. It waits for the connection.
## `calibration_ended` follows.
func calibrate(full := false) -> void:
	_session.calibration.request(full)


## A switch was pressed: what is looked at is pressed without the wait. If gaze is held up for want of a
## calibration or of the window's place, that is started instead.
func press() -> void:
	if condition in ["not calibrated", "place unknown"]:
		calibrate(condition == "not calibrated")
	else:
		_session.command({"press": true})


## The player chose a node by hand, and so was probably looking at it. Clicks are passed on without this.
func hint(node: Node) -> void:
	_session.hint(_session.scene.targets.of_node(node))


## Start afresh after a cut, so that no old dwell fires.
func reset() -> void:
	_session.command({"reset": true})


## The player rests or wakes. Unlike setting `resting`, this makes sure that they can wake by eye.
func toggle_rest() -> void:
	resting = not resting
	_chose_rest = resting


func _set_resting(value: bool) -> void:
	if value != resting:
		resting = value
		_chose_rest = false
		resting_changed.emit(value)


func _configure() -> void:
	_session.link.url = url
	_session.link.token = token if token else _session.link.token
	_session.link.starts_service = starts_service
	_session.placement.needs_focus = needs_focus
	_session.scene.finds_controls = finds_controls
	_session.dwell = dwell
	_session.markers = markers
	_session.resting = resting


func _show(answer: Dictionary) -> void:
	focus = answer
	_marks.show_focus(answer if draws_feedback or answer.has("calibration") else {})
	if not answer:
		_look(null)
		_update_exits()


func _update_exits() -> void:
	var needs_waking := _chose_rest and not focus.is_empty()
	var works_controls := finds_controls and not focus.is_empty()
	if needs_waking or works_controls or _had_aids:
		_exits.update(needs_waking, works_controls and not resting, _session.scene.can_wake)
		if not works_controls:
			get_tree().call_group(Controls.Steps.GROUP, &"queue_free")
	_had_aids = needs_waking or works_controls


## `on` is null for an event on nothing, and `point` is where a press lands.
func _deliver(kind: String, on: Target, point: Variant) -> void:
	match kind:
		"enter":
			_look(on)
		"leave":
			_look(null)
		"unsure" when on:
			unsure.emit(on.node)
		"blink":
			blinked.emit(on.node if on else null)
		"dwell" when on:
			_press(on, point)


func _press(on: Target, point: Vector2) -> void:
	part = on.part
	if on.found:
		Controls.work(on, point)
	elif on.node == _exits.close:
		_exits.close_window()
	elif on.told.get("rests"):
		toggle_rest()
	else:
		dwelt.emit(on.node)


func _look(at: Target) -> void:
	var before: Node = target if is_instance_valid(target) else null
	var is_games := at and at.node.get_parent() != self
	target = at.node if is_games else null
	if before:
		left.emit(before)
	part = at.part if is_games else null
	if is_instance_valid(target):
		entered.emit(target)
