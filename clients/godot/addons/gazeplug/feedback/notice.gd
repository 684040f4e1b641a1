extends Label
## Tells the player why gaze does not work. A player who has no tracker and wants none reads each sentence
## once, for a few seconds. For one whose gaze has worked, it stays for as long as the trouble does.

const DELAY_MS := 700  # so that a passing trouble does not flash
const SHOWN_MS := 8000
const MARGIN := 12
const FONT_SIZE := 20

var _sentence := ""
var _since := 0
var _read := {}
var _stays := false


func _init() -> void:
	var style := StyleBoxFlat.new()
	style.bg_color = Color("0a0c12f0")
	style.border_color = Color("c8ccd4")
	style.set_border_width_all(2)
	style.set_corner_radius_all(8)
	style.set_content_margin_all(MARGIN)
	add_theme_stylebox_override(&"normal", style)
	label_settings = LabelSettings.new()  # the game's theme must not make it unreadable
	label_settings.font = ThemeDB.fallback_font
	label_settings.font_size = FONT_SIZE
	horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	hide()


## Call it in each frame.
func tell(condition: String, sentence: String, is_pointer: bool) -> void:
	if condition == "ready" and not is_pointer:
		_stays = true
	elif condition == "no service":  # the player may have closed it on purpose
		_read = {} if _stays else _read
		_stays = false
	if sentence != _sentence:
		_sentence = sentence
		_since = Time.get_ticks_msec()
		hide()
	if not sentence:
		return
	var age := Time.get_ticks_msec() - _since
	if visible and age > DELAY_MS + SHOWN_MS and not _stays:
		hide()
	elif visible:
		_place()
	elif age > DELAY_MS and (_stays or sentence not in _read):
		_read[sentence] = true
		text = sentence
		_place()
		show()


## At the bottom, and of one size in the window's pixels whatever the stretch mode.
func _place() -> void:
	var room := get_viewport().get_visible_rect().size
	var zoom := get_viewport().get_screen_transform().get_scale()
	if get_window().content_scale_mode == Window.CONTENT_SCALE_MODE_VIEWPORT:
		zoom = zoom.minf(1.6)  # smaller letters would have too few pixels
	var line := ThemeDB.fallback_font.get_string_size(atr(text), HORIZONTAL_ALIGNMENT_LEFT, -1, FONT_SIZE)
	scale = Vector2.ONE / zoom
	size = Vector2(minf(line.x + 3 * MARGIN, room.x * zoom.x - 2 * MARGIN), 0)
	position = Vector2((room.x - size.x * scale.x) / 2, room.y - (size.y + MARGIN) * scale.y)
