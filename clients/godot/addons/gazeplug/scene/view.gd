extends RefCounted
## Where a viewport shows in the game's window, during one scan.

const Shape := preload("shape.gd")

var viewport: Viewport
## From the viewport's coordinates to the window's pixels.
var place: Transform2D
## The part of the window that it shows in; null if none.
var clip: Shape
## The part in which it takes clicks.
var click_clip: Shape
var opacity := 1.0
var cull_mask: int
## The opacity that a `CanvasModulate` gives each canvas.
var tints := {}
## The start of the sort keys of all that it shows.
var order := []
var priority := []
## Whether clicks get to it.
var gets_input := true
## Whether an exclusive window has shut off all that it shows.
var is_shut := false
## Why its place cannot be known, if so.
var fault := ""


func _init(of: Viewport) -> void:
	viewport = of
	cull_mask = of.canvas_cull_mask
	gets_input = not of.gui_disable_input


## Show it inside `bounds`, and let it take clicks inside `click_bounds`. Either may be null.
func show_in(bounds: Shape, click_bounds: Shape) -> void:
	place = viewport.get_screen_transform()
	var rect := Rect2(Vector2.ZERO, viewport.get_visible_rect().size)
	clip = Shape.of_rect(place, rect, bounds) if bounds else null
	if click_bounds == bounds:
		click_clip = clip
	elif click_bounds:
		click_clip = Shape.of_rect(place, rect, click_bounds)
