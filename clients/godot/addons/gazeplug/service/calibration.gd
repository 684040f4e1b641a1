extends RefCounted
## A calibration, from the wish for it to its end.

signal ended(succeeded: bool, message: String)

const Link := preload("link.gd")
const PATIENCE_MS := 10_000  # for a service to appear
const FIND_AFTER_MS := 3000  # time to read why a dot is coming
const FIND_AGAIN_MS := 20_000
const FINDS := 3  # so that a player who never looks at the dot is left in peace

var is_running := false
## "full" or "recentre" while one waits to begin.
var wanted := ""

var _wanted_at := 0
var _seq := -1  # of the frame that asked for it
var _find_at := -1
var _finds := 0


func request(full: bool) -> void:
	wanted = "full" if full else "recentre"
	_wanted_at = Time.get_ticks_msec()


## Call it while one is wanted. A window that is not in front must wait, since its dot would not be seen.
func advance(link: Link, is_active: bool) -> void:
	if link.condition == "connected":
		if not link.is_waiting and is_active:
			is_running = true
			_seq = link.send_frame({"calibrate": wanted})
			wanted = ""
	elif link.condition != "connecting" and not link.is_asking:
		if Time.get_ticks_msec() > _wanted_at + PATIENCE_MS:
			end(false, link.status)


## Take in an answer or an error. A calibration that has ended is taken out of it.
func hear(message: Dictionary) -> void:
	if message.has("error") and message.get("seq") == _seq:
		end(false, message.error)
	elif message.has("calibration") and message.calibration.phase in ["done", "failed"]:
		var step: Dictionary = message.calibration
		message.erase("calibration")
		if is_running:
			is_running = false
			ended.emit(step.phase == "done", step.message)
	if message.has("condition"):
		_find_window(message.condition)


func cancel(link: Link) -> void:
	if is_running:
		link.send({"calibrate": "cancel"})
	end(false, "The calibration was cancelled.")


func end(succeeded: bool, message: String) -> void:
	if is_running or wanted:
		is_running = false
		wanted = ""
		ended.emit(succeeded, message)


## While the window's place is not known no button can be pressed by eye, so the dot comes by itself.
func _find_window(condition: String) -> void:
	var now := Time.get_ticks_msec()
	if condition == "ready":
		_finds = 0
	if condition != "place unknown" or wanted or is_running:
		_find_at = -1
	elif _find_at < 0:
		_find_at = now + (FIND_AGAIN_MS if _finds else FIND_AFTER_MS)
	elif now > _find_at and _finds < FINDS:
		_finds += 1
		request(false)
