extends RefCounted
## The connection to the service. It keeps trying, and never waits unless it is told to.

signal welcomed(welcome: Dictionary)
## An answer to a frame, or an error.
signal heard(message: Dictionary)
signal lost

const Address := preload("address.gd")
const PROTOCOL := 1
const POLICY_VIOLATION := 1008  # the code with which the service closes on a client that it refuses
const RETRY_MS := 1000
const HUNG_MS := 3000  # without an answer. Windows takes 2 s to say that nothing listens
const GIVE_UP_MS := 10_000  # on a connection that does not open
const START_MS := 30_000  # for a service that was started to appear
const SENTENCES := {
	"no service": "Eye control is off, because gazeplug is not running.",
	"not allowed": "gazeplug does not give this game your gaze. Allow it on gazeplug's page.",
	"not responding": "gazeplug is not responding. If this lasts, start it again.",
}

## By default these are read from the file that the service writes.
var url := ""
var token := ""
var starts_service := true
## "connecting", "connected", "no service", "not allowed" or "not responding".
var condition := "connecting"
var status := ""
var is_welcomed := false
## Whether the player is being asked to allow the game.
var is_asking := false
## Whether a frame has not yet been answered.
var is_waiting := false

var _socket: WebSocketPeer
var _hello := {}
var _seq := 0
var _tried_at := -RETRY_MS
var _asked_at := 0  # when it began to wait for the service
var _started_at := -1


## `hello` gives the fields of the first message.
func poll(hello: Callable) -> void:
	if not _socket:
		_connect()
		return
	_socket.poll()
	while _socket and _socket.get_available_packet_count():
		_hear(JSON.parse_string(_socket.get_packet().get_string_from_utf8()))
	if not _socket:
		return
	var state := _socket.get_ready_state()
	if state == WebSocketPeer.STATE_OPEN and _hello:
		send(_hello.merged(hello.call()))
		_hello = {}
	elif state == WebSocketPeer.STATE_CLOSED:
		# Godot drops a message that comes together with the close, as a refusal's reason may.
		var is_refused := _socket.get_close_code() == POLICY_VIOLATION
		var reason := _socket.get_close_reason()
		close()
		if is_refused:
			_set_condition("not allowed", reason)
		else:
			_note_absence()
	elif (is_waiting or not (is_welcomed or is_asking)) and waited_ms() > HUNG_MS:
		_set_condition("not responding")
		if not is_welcomed and waited_ms() > GIVE_UP_MS:
			close()


## If there has been no attempt to connect, make one and wait for it, but no longer than so.
func wait(hello: Callable, milliseconds: int) -> void:
	if _tried_at >= 0:
		return
	_connect()
	while _socket and condition == "connecting" and waited_ms() < milliseconds:
		poll(hello)
		OS.delay_msec(1)


func waited_ms() -> int:
	return Time.get_ticks_msec() - _asked_at


## Send fields that need no answer.
func send(fields: Dictionary) -> bool:
	if not _socket or _socket.get_ready_state() != WebSocketPeer.STATE_OPEN:
		return false
	return _socket.send_text(JSON.stringify(fields, "", false)) == OK


## One frame is under way at a time. Gives its number.
func send_frame(fields: Dictionary) -> int:
	_seq += 1
	fields.seq = _seq
	is_waiting = true
	_asked_at = Time.get_ticks_msec()
	if not send(fields):
		close()  # the service's picture of the scene would stay out of date
	return _seq


func close() -> void:
	if _socket:
		_socket.close()
	_socket = null
	is_waiting = false
	is_asking = false
	if is_welcomed:
		is_welcomed = false
		_set_condition("connecting")
		lost.emit()


func _connect() -> void:
	if Time.get_ticks_msec() < _tried_at + RETRY_MS:
		return
	_tried_at = Time.get_ticks_msec()
	_asked_at = _tried_at
	var address := {"url": url} if url else Address.published()
	_hello = {"protocol": PROTOCOL, "token": address.get("token", token if token else null)}
	_socket = WebSocketPeer.new()
	_socket.inbound_buffer_size = 1 << 20
	_socket.outbound_buffer_size = 1 << 21
	if not address or _socket.connect_to_url(address.url) != OK:
		_socket = null
		_note_absence()


func _note_absence() -> void:
	if starts_service and not url and not _seq and _started_at < 0:
		starts_service = Address.start_service()
		_started_at = Time.get_ticks_msec() if starts_service else -1
	var is_starting := _started_at >= 0 and not _seq and Time.get_ticks_msec() < _started_at + START_MS
	_set_condition("connecting" if is_starting else "no service")


func _hear(message: Variant) -> void:
	if message is not Dictionary:
		return
	if message.has("protocol"):
		token = message.get("token", token)
		is_welcomed = true
		is_asking = false
		_set_condition("connected")
		welcomed.emit(message)
	elif not is_welcomed or message.get("condition") == "not allowed":
		is_asking = message.get("waiting", false)
		if not is_asking:
			close()
		_set_condition("not allowed", message.get("status", message.get("error", "")))
	else:
		if message.get("seq") != null:
			is_waiting = false
			if condition != "connected":
				_set_condition("connected")
		heard.emit(message)


func _set_condition(now: String, sentence := "") -> void:
	condition = now
	status = sentence if sentence else SENTENCES.get(now, "")
