extends Node2D
## Draws the progress ring, the markers and calibration's dot. Each has a dark rim, to show on any ground.

const DARK := Color("0a0c12")
const AMBER := Color("ffc428")
const TRACK := Color("787e8a")
const GROUND := Color("343a46")

var _focus := {}


func show_focus(focus: Dictionary) -> void:
	var shown: bool = focus.get("ring") != null or focus.get("markers", []) or focus.has("calibration")
	if shown or _focus:
		_focus = focus if shown else {}
		queue_redraw()


func _draw() -> void:
	if not _focus:
		return
	draw_set_transform_matrix(get_viewport().get_screen_transform().affine_inverse())
	var degree := clampf(_focus.degree, 14, 160)
	if _focus.has("calibration"):
		var step: Dictionary = _focus.calibration
		var size := Vector2(get_window().size)
		draw_rect(Rect2(Vector2.ZERO, size), GROUND)
		var line := Vector2(0, 0.62 * size.y)
		draw_multiline_string(
			ThemeDB.fallback_font, line, step.message, HORIZONTAL_ALIGNMENT_CENTER, size.x, 24
		)
		if step.target:
			_dot(step.target, (0.6 - 0.3 * step.closing) * degree, AMBER)
	for marker: Dictionary in _focus.markers:
		_tie(marker, degree)
	for marker: Dictionary in _focus.markers:
		_dot(marker.point, 0.36 * degree, _colour(marker))
	if _focus.ring:
		var centre := Vector2(_focus.ring[0], _focus.ring[1])
		for band: Array in [[DARK, 0.25, 1.0], [TRACK, 0.15, 1.0], [Color.WHITE, 0.15, _focus.progress]]:
			draw_arc(
				centre, 0.78 * degree, -PI / 2, TAU * band[2] - PI / 2, 48, band[0], band[1] * degree, true
			)


## The outline of a marker's object, and the line from it to the dot.
func _tie(marker: Dictionary, degree: float) -> void:
	var thickness := maxf(roundf(0.07 * degree), 2)
	var box := Rect2(marker.box[0], marker.box[1], marker.box[2], marker.box[3])
	for band: Array in [[DARK, thickness + 2], [_colour(marker), thickness]]:
		draw_rect(box.grow(-thickness / 2 - 1), band[0], false, band[1])
		if marker.line_start:
			var start := Vector2(marker.line_start[0], marker.line_start[1])
			draw_line(start, Vector2(marker.point[0], marker.point[1]), band[0], band[1], true)


func _colour(marker: Dictionary) -> Color:
	return Color8(marker.colour[0], marker.colour[1], marker.colour[2])


func _dot(point: Array, radius: float, colour: Color) -> void:
	for band: Array in [[DARK, 1.0], [colour, 0.76], [DARK, 0.22]]:
		draw_circle(Vector2(point[0], point[1]), band[1] * radius, band[0], true, -1, true)
