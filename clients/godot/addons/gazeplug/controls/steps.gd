extends Node2D
## Arrows that move a slider or scroll a control by steps. As an internal child of that control, they are
## drawn, clipped and covered with it.

const Parts := preload("../scene/parts.gd")
const Steps := preload("steps.gd")
const GROUP := &"_gaze_steps"
const NAMES := {Vector2.LEFT: "left", Vector2.RIGHT: "right", Vector2.UP: "up", Vector2.DOWN: "down"}
const SLIDER_STEPS := 10
const PAGE_SHARE := 0.5  # of what shows, in one step of scrolling
const REPEAT := 1.0  # seconds
const SCROLL_BUTTON := 64.0
const DARK := Color("0a0c12")
const DIM := Color("787e8a")

var _drawn := []  # each arrow's way, rectangle and whether it is enabled


## Give a control its arrows, if it is of a kind that has any.
static func attach(control: Node, group: StringName) -> void:
	var scrolls := control is ScrollContainer or control is ItemList or control is RichTextLabel
	if not (scrolls or control is Slider) or control.has_node(^"GazeSteps"):
		return
	var steps := Steps.new()
	steps.name = "GazeSteps"
	steps.add_to_group(GROUP)
	steps.add_to_group(group)
	control.add_child(steps, false, INTERNAL_MODE_BACK)


## Take one step in the direction `way`.
static func take(control: Control, way: Vector2) -> void:
	var moved := _range(control, way)
	if control is not Slider:
		moved.value += _sign(control, way) * PAGE_SHARE * moved.page
		return
	var before := moved.value
	control.drag_started.emit()
	var span := moved.max_value - moved.min_value
	if moved.exp_edit or not moved.step:
		moved.ratio += _sign(control, way) / SLIDER_STEPS
	if moved.value == before:
		moved.value += _sign(control, way) * maxf(snappedf(span / SLIDER_STEPS, moved.step), moved.step)
	control.drag_ended.emit(moved.value != before)


func parts() -> Array[Parts.Part]:
	var control: Control = get_parent()
	var all: Array[Parts.Part] = []
	var drawn := []
	for way: Vector2 in NAMES:
		var moved := _range(control, way)
		if not moved or control.mouse_filter == Control.MOUSE_FILTER_IGNORE:
			continue
		var end := moved.max_value - moved.page if _sign(control, way) > 0 else moved.min_value
		var enabled: bool = (
			absf(moved.value - end) > moved.step / 2 and (control is not Slider or control.editable)
		)
		var part := Parts.Part.new(NAMES[way], way, _rect(control, way), enabled)
		part.defaults = {"repeat": REPEAT}
		all.append(part)
		drawn.append([way, part.area, enabled])
	if drawn != _drawn:
		_drawn = drawn
		queue_redraw()
	return all


func _draw() -> void:
	for arrow: Array in _drawn:
		var way: Vector2 = arrow[0]
		var rect: Rect2 = arrow[1]
		var colour := Color.WHITE if arrow[2] else DIM
		if get_parent() is not Slider:
			draw_rect(rect, Color(DARK, 0.8))
			draw_rect(rect.grow(-1), DIM, false, 2)
		var tip := rect.get_center() + 5 * way
		var points := [tip - 10 * (way + way.orthogonal()), tip, tip - 10 * (way - way.orthogonal())]
		draw_polyline(points, DARK, 7, true)
		draw_polyline(points, colour, 3, true)


## The slider or the scroll bar that moves that way, or null.
static func _range(control: Control, way: Vector2) -> Range:
	if control is Slider:
		return control if (control is HSlider) == (way.y == 0) else null
	var bar: ScrollBar = control.get_v_scroll_bar() if way.y else null
	if control is ScrollContainer:
		var mode: int = control.vertical_scroll_mode if way.y else control.horizontal_scroll_mode
		bar = bar if way.y else control.get_h_scroll_bar()
		if mode == ScrollContainer.SCROLL_MODE_DISABLED:
			return null
	elif not (bar and bar.visible):
		return null
	return bar if bar.max_value - bar.min_value > bar.page + 1 else null


## Whether the value rises or falls that way.
static func _sign(control: Control, way: Vector2) -> float:
	if control is Slider:
		return (-way.x if control.is_layout_rtl() else way.x) - way.y
	return way.x + way.y


## A slider's middle third is left free, so that the player can look at it. Scrolling has buttons in the
## corners, where they cover least.
static func _rect(control: Control, way: Vector2) -> Rect2:
	var room := control.size
	if control is Slider:
		var third := room * (Vector2.ONE - way.abs() * 2 / 3)
		return Rect2((room - third) * way.max(Vector2.ZERO), third)
	var size := Vector2.ONE * minf(SCROLL_BUTTON, minf(room.x, room.y) / 2)
	var corner := (room - size) * Vector2(int(way != Vector2.LEFT), int(way != Vector2.UP))
	if way == Vector2.RIGHT and _range(control, Vector2.DOWN):
		corner.x -= size.x
	return Rect2(corner, size)
