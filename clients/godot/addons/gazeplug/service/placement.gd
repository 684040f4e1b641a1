extends RefCounted
## Where the game's window is on the desktop, whether it is in front, and where the pointer is in it.

const REFRESH_MS := 1000  # asking the system is slow
## Display servers that do not tell a window its place. "embedded" is the editor's game view on macOS.
const SILENT := ["Wayland", "web", "embedded"]
## Systems whose desktop starts at the primary monitor. Godot's starts at the top left of all monitors.
const FROM_PRIMARY := ["Windows", "macOS"]

## The name of the display server.
var system := DisplayServer.get_name()
var needs_focus := true

var _root: Window
var _is_web := OS.has_feature("web")
var _fields := {}
var _measured_at := -REFRESH_MS
var _measured_in: Rect2i
var _is_minimised := false
var _app_has_focus := true
var _page_had_focus := false
var _pointer_has_left := false


func _init(root: Window) -> void:
	_root = root


## The protocol's fields, from rectangles on Godot's desktop and the corner of the primary monitor there.
static func describe(server: String, window: Rect2i, monitor: Rect2i, primary: Vector2i) -> Dictionary:
	var fields := {"size": [maxi(window.size.x, 1), maxi(window.size.y, 1)]}
	if not monitor.has_area():  # there is no display
		return fields
	if server in SILENT:
		window.position = monitor.position + (monitor.size - window.size) / 2
	var origin := primary if server in FROM_PRIMARY else Vector2i.ZERO
	fields.window = _numbers(window, origin)
	fields.monitor = _numbers(monitor, origin)
	fields.placed = server not in SILENT or window.size == monitor.size
	return fields


func fields() -> Dictionary:
	var window := Rect2i(_root.position, _root.size)
	if window != _measured_in or Time.get_ticks_msec() > _measured_at + REFRESH_MS:
		_measure(window)
	return _fields


## Whether the player can see the window, and is not working in another program.
func is_active(afresh := false) -> bool:
	if afresh:
		_measure(Rect2i(_root.position, _root.size))
	if system == "headless":
		return true
	return not _is_minimised and (not needs_focus or _has_focus())


## In the window's pixels, or null if it is outside.
func pointer() -> Variant:
	var point := DisplayServer.mouse_get_position() - _root.position
	if _pointer_has_left or not Rect2i(Vector2i.ZERO, _root.size).has_point(point):
		return null
	return [point.x, point.y]


## Take in one of a node's notifications.
func notice(what: int) -> void:
	match what:
		Node.NOTIFICATION_WM_MOUSE_ENTER, Node.NOTIFICATION_WM_MOUSE_EXIT:
			_pointer_has_left = what == Node.NOTIFICATION_WM_MOUSE_EXIT
		Node.NOTIFICATION_APPLICATION_FOCUS_IN, Node.NOTIFICATION_APPLICATION_FOCUS_OUT:
			_app_has_focus = what == Node.NOTIFICATION_APPLICATION_FOCUS_IN


func _measure(window: Rect2i) -> void:
	_measured_at = Time.get_ticks_msec()
	_measured_in = window
	var screen := _root.current_screen
	var monitor := Rect2i(DisplayServer.screen_get_position(screen), DisplayServer.screen_get_size(screen))
	var primary := Vector2i.ZERO
	if system in FROM_PRIMARY:
		primary = DisplayServer.screen_get_position(DisplayServer.get_primary_screen())
	_fields = describe(system, window, monitor, primary)
	if _is_web:
		_is_minimised = JavaScriptBridge.get_interface("document").hidden
	else:
		_is_minimised = _root.mode == Window.MODE_MINIMIZED


func _has_focus() -> bool:
	if _is_web:  # a page in a frame has no focus until it is clicked
		var has_focus: bool = JavaScriptBridge.get_interface("document").hasFocus()
		var is_framed: bool = JavaScriptBridge.get_interface("window").top.length > 0
		_page_had_focus = _page_had_focus or has_focus
		return has_focus or (is_framed and not _page_had_focus)
	if system == "Wayland":  # there a window counts as focused only under the pointer
		return _app_has_focus
	return (
		DisplayServer.window_is_focused()
		or Array(DisplayServer.get_window_list()).any(DisplayServer.window_is_focused)
	)


static func _numbers(rect: Rect2i, origin: Vector2i) -> Array:
	return [rect.position.x - origin.x, rect.position.y - origin.y, rect.size.x, rect.size.y]
