extends CanvasLayer
## The autoload. It tells `gazeplug serve` where the nodes of the group "gaze" are, and turns its
## answers into signals. Without a service the game runs on, and it connects when one appears.

signal entered(node: Node)
signal left(node: Node)
signal dwelt(node: Node)
signal unsure(node: Node)
## A deliberate blink. The node may be null.
signal blinked(node: Node)
signal calibration_ended(succeeded: bool, message: String)

const Shapes := preload("shapes.gd")
const Feedback := preload("feedback.gd")
const RETRY_MS := 1000
const PERIOD_MS := 30  # between frames that are sent, unless markers or a dot are moving
const STALE_MS := 150  # shapes are sent at least this often
const OVER_POPUPS := 1025

## Seconds until `dwelt`, for nodes that have no metadata "gaze_dwell".
var dwell := 0.6
## Whether the service may ask with markers.
var markers := true
## False if you draw `focus.ring` and `focus.markers` yourself.
var draws_feedback := true
## By default these are read from the file that the service writes.
var url := ""
var token := ""
## The latest answer, in the window's pixels. It is empty while there is no service.
var focus := {}
## What is looked at.
var target: Node
## Whether the tracker gives no gaze until `calibrate` has run.
var needs_calibration := false

var _socket := WebSocketPeer.new()
var _shapes := Shapes.new()
var _feedback := Feedback.new()
var _hello := {}
var _pending := {}
var _seq := 0
var _tried := -RETRY_MS
var _sent := -PERIOD_MS
var _scanned := -STALE_MS
var _may_send := false
var _sends_pointer := false
var _calibrating := false


func _ready() -> void:
	layer = OVER_POPUPS
	process_mode = PROCESS_MODE_ALWAYS  # a pause menu needs the gaze most
	process_priority = 1000  # after the game has moved
	_socket.outbound_buffer_size = 1 << 20
	add_child(_feedback)
	_shapes.watch(get_tree())


func _process(_delta: float) -> void:
	_socket.poll()
	while _socket.get_available_packet_count():
		_hear(JSON.parse_string(_socket.get_packet().get_string_from_utf8()))
	match _socket.get_ready_state():
		WebSocketPeer.STATE_CLOSED:
			_reconnect()
		WebSocketPeer.STATE_OPEN when _hello:
			_socket.send_text(JSON.stringify(_hello.merged(_placement())))
			_hello = {}
		WebSocketPeer.STATE_OPEN when _may_send:
			if focus.get("markers") or focus.has("calibration") or Time.get_ticks_msec() >= _sent + PERIOD_MS:
				_send_frame()


## Show one dot to look at or, with `full`, a whole calibration. `calibration_ended` follows.
func calibrate(full := false) -> void:
	_calibrating = true
	if focus:
		_pending.calibrate = "full" if full else "recentre"
	else:
		_end_calibration.call_deferred(false, "gazeplug serve is not running.")


## Start afresh after a cut, so that no old dwell fires.
func reset() -> void:
	_pending.reset = true


func _reconnect() -> void:
	if focus:
		_show({})
		_look(null)
		_end_calibration(false, "gazeplug serve has stopped.")
	if Time.get_ticks_msec() < _tried + RETRY_MS:
		return
	_tried = Time.get_ticks_msec()
	_may_send = false
	_shapes.forget()
	var service = {"url": url, "token": token} if url else _published()
	if service is Dictionary and service.has_all(["url", "token"]):
		_hello = {"protocol": 1, "token": service.token if service.token else null}
		_socket.connect_to_url(service.url)


func _published() -> Variant:
	var folder := OS.get_environment("GAZEPLUG_HOME")
	if not folder:
		var local := OS.get_environment("LOCALAPPDATA")
		folder = (local if OS.has_feature("windows") else OS.get_config_dir()).path_join("gazeplug")
	var path := folder.path_join("service.json")
	if OS.has_feature("web"):  # the user allows the page's origin instead
		return {"url": "ws://127.0.0.1:4245", "token": ""}
	if not FileAccess.file_exists(path):
		return null
	return JSON.parse_string(FileAccess.get_file_as_string(path))


func _placement() -> Dictionary:
	var window := get_tree().root
	var placement := {"size": [maxi(window.size.x, 1), maxi(window.size.y, 1)]}
	var corner := DisplayServer.screen_get_position(window.current_screen)
	var extent := DisplayServer.screen_get_size(window.current_screen)
	if extent.x:
		placement.window = [window.position.x, window.position.y, window.size.x, window.size.y]
		placement.monitor = [corner.x, corner.y, extent.x, extent.y]
	return placement


## One frame is under way at a time.
func _send_frame() -> void:
	_seq += 1
	_sent = Time.get_ticks_msec()
	var message := _pending.merged({"seq": _seq})
	if focus.get("wants_shapes", true) or Time.get_ticks_msec() > _scanned + STALE_MS:
		_scanned = Time.get_ticks_msec()
		message.merge(_placement().merged({"dwell": dwell, "markers": markers}))
		message.merge(_shapes.scan(get_tree()))
	if _sends_pointer:
		var pointer := DisplayServer.mouse_get_position() - get_tree().root.position
		message.pointer = [pointer.x, pointer.y]
	_may_send = _socket.send_text(JSON.stringify(message, "", false)) != OK
	_pending = {}


func _hear(message: Dictionary) -> void:
	_may_send = true
	if message.has("error"):
		push_warning("gazeplug: " + message.error)
		if not focus.has("calibration"):
			_end_calibration(false, message.error)
	elif message.has("protocol"):
		_sends_pointer = message.pointer
		needs_calibration = message.needs_calibration
	else:
		var step: Dictionary = message.get("calibration", {})
		if step.get("phase") in ["done", "failed"]:
			message.erase("calibration")
			_end_calibration(step.phase == "done", step.message)
		_show(message)
		for event: Dictionary in message.events:
			_deliver(event.kind, _shapes.usable(event.target))


func _deliver(kind: String, node: Node) -> void:
	match kind:
		"enter":
			_look(node)
		"leave":
			_look(null)
		"dwell" when node:
			dwelt.emit(node)
		"unsure" when node:
			unsure.emit(node)
		"blink":
			blinked.emit(node)


func _look(node: Node) -> void:
	var before: Node = target if is_instance_valid(target) else null
	target = node
	if before:
		left.emit(before)
	if node:
		entered.emit(node)


func _show(answer: Dictionary) -> void:
	focus = answer
	_feedback.show_focus(answer if draws_feedback or answer.has("calibration") else {})


func _end_calibration(succeeded: bool, message: String) -> void:
	if _calibrating:
		_calibrating = false
		needs_calibration = needs_calibration and not succeeded
		calibration_ended.emit(succeeded, message)
