extends RefCounted
## Buttons that keep a player who has only their eyes from being stuck. One wakes them while the game's own
## rest button is out of reach, and one closes a pop-up or a window.

const RestButton := preload("../rest_button.gd")
const SIZE := Vector2(120, 72)  # in the window's pixels

var wake: Button = RestButton.new()
var close := Button.new()

var _root: Window


func _init(overlay: CanvasLayer) -> void:
	_root = overlay.get_tree().root
	wake.name = "Wake"
	close.name = "Close"
	close.text = "Close"
	close.add_to_group(&"gaze")
	close.set_meta(&"gaze_dwell", 1.2)
	close.pressed.connect(close_window)
	var style := StyleBoxFlat.new()
	style.bg_color = Color("0a0c12")
	style.border_color = Color("787e8a")
	style.set_border_width_all(2)
	style.set_corner_radius_all(8)
	for button: Button in [wake, close]:
		button.add_theme_stylebox_override(&"normal", style)
		button.add_theme_font_size_override(&"font_size", 22)
		button.add_theme_color_override(&"font_color", Color.WHITE)
		button.focus_mode = Control.FOCUS_NONE
		button.size = SIZE
		button.hide()
		overlay.add_child(button)


## `can_wake` says whether a target of the game's can be pressed during a rest.
func update(needs_waking: bool, closes_windows: bool, can_wake: Callable) -> void:
	wake.visible = needs_waking and not can_wake.call()
	var window := _closable() if closes_windows else null
	close.visible = window != null
	if not (wake.visible or close.visible):
		return
	var room := _root.get_visible_rect().size
	wake.scale = Vector2.ONE / _root.get_screen_transform().get_scale()
	close.scale = wake.scale
	var size := SIZE * wake.scale
	wake.position = Vector2((room.x - size.x) / 2, 0)
	if window:
		var right := window.position.x + window.size.x + size.x / 4
		var x := right if right + size.x <= room.x else window.position.x - 1.25 * size.x
		close.position = Vector2(x, window.position.y).clamp(Vector2.ZERO, room - size)


## As a click outside a pop-up does, or one on a window's cross.
func close_window() -> void:
	var window := _closable()
	if window:
		window.notification(Node.NOTIFICATION_WM_CLOSE_REQUEST)
		window.close_requested.emit()


## The window in front, unless it has buttons of its own for that or cannot be closed.
func _closable() -> Window:
	var windows := _root.get_embedded_subwindows()
	windows.reverse()
	for window in windows:
		if window.unfocusable or window.mouse_passthrough:  # a tooltip
			continue
		if window is Popup:
			return window if window.popup_window else null
		var has_cross := not window.borderless and window.close_requested.get_connections()
		return window if has_cross and window is not AcceptDialog else null
	return null
