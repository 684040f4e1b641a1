extends RefCounted
## The area that a canvas item takes up.

const Shape := preload("shape.gd")
const CELLS := 32  # along each side of the grid that stands for an irregular area


static func exists(node: Node) -> bool:
	return (
		node is Control
		or node is Sprite2D
		or node is AnimatedSprite2D
		or node is Polygon2D
		or node is CollisionShape2D
		or node is CollisionPolygon2D
	)


## Make `shape` the part of the item that lies in `clip`.
static func fit(shape: Shape, item: CanvasItem, place: Transform2D, clip: Shape) -> Shape:
	if item is Polygon2D:
		shape.fit_polygon(place.translated_local(item.offset) * item.polygon, clip)
	elif item is CollisionPolygon2D:
		shape.fit_polygon(place * item.polygon, clip)
	else:
		shape.fit_rect(place, rect(item), clip)
	return shape


## In its own coordinates.
static func rect(item: CanvasItem) -> Rect2:
	if item is Control:
		return Rect2(Vector2.ZERO, item.size)
	if item is Sprite2D and item.texture:
		return item.get_rect()
	if item is AnimatedSprite2D and texture(item):
		var size := texture(item).get_size()
		return Rect2(item.offset - size / 2 if item.centered else item.offset, size)
	if item is CollisionShape2D and item.shape:
		return item.shape.get_rect()
	if not (item is Polygon2D and item.polygon):
		return Rect2()
	var bounds := Rect2(item.polygon[0], Vector2.ZERO)
	for point: Vector2 in item.polygon:
		bounds = bounds.expand(point)
	return Rect2(bounds.position + item.offset, bounds.size)


## What a sprite or a `TextureRect` shows now.
static func texture(item: CanvasItem) -> Texture2D:
	if item is not AnimatedSprite2D:
		return item.texture
	var frames: SpriteFrames = item.sprite_frames
	if frames and frames.has_animation(item.animation):
		return frames.get_frame_texture(item.animation, item.frame)
	return null


## Whether a control takes clicks in only a part of its rectangle.
static func is_irregular(control: Control) -> bool:
	return control.has_method(&"_has_point") or (control is TextureButton and control.texture_click_mask)


## Where such a control takes clicks, in its own coordinates. That is slow to find, and is kept on the node.
static func clickable_rects(control: Control) -> Array[Rect2]:
	var form := [control.size, control.get(&"texture_click_mask")]
	var kept: Array = control.get_meta(&"_gaze_clickable", [])
	if not (kept and kept[0] == form):
		kept = [form, _sample_clicks(control)]
		control.set_meta(&"_gaze_clickable", kept)
	return kept[1]


## Where a picture of `size` is drawn in a control of the size `room`.
static func stretched(size: Vector2, room: Vector2, mode: TextureRect.StretchMode) -> Rect2:
	var ratio := room / size
	match mode:
		TextureRect.STRETCH_SCALE, TextureRect.STRETCH_TILE:
			size = room
		TextureRect.STRETCH_KEEP_ASPECT, TextureRect.STRETCH_KEEP_ASPECT_CENTERED:
			size *= minf(ratio.x, ratio.y)
		TextureRect.STRETCH_KEEP_ASPECT_COVERED:
			size *= maxf(ratio.x, ratio.y)
	var is_centred := mode not in [TextureRect.STRETCH_KEEP, TextureRect.STRETCH_KEEP_ASPECT]
	return Rect2((room - size) / 2 if is_centred else Vector2.ZERO, size)


## Few rectangles that make up the cells of `area` at whose centres `is_inside` holds.
static func cells(area: Rect2, is_inside: Callable) -> Array[Rect2]:
	var cell := area.size / CELLS
	var rects: Array[Rect2] = []
	var above := {}  # the index of the rectangle that each run of the last row is in
	for row in CELLS:
		var runs := {}
		var start := 0
		for column in CELLS + 1:
			if column < CELLS and is_inside.call(area.position + cell * Vector2(column + 0.5, row + 0.5)):
				continue
			var run := Vector2i(start, column - start)
			if run in above:
				runs[run] = above[run]
				rects[above[run]].size.y += cell.y
			elif run.y:
				runs[run] = rects.size()
				rects.append(Rect2(area.position + cell * Vector2(start, row), cell * Vector2(run.y, 1)))
			start = column + 1
		above = runs
	return rects


static func _sample_clicks(control: Control) -> Array[Rect2]:
	var area := Rect2(Vector2.ZERO, control.size)
	var takes_click := Callable(control, &"_has_point")
	if not control.has_method(&"_has_point"):
		var mask: BitMap = control.texture_click_mask
		area.size = Vector2(mask.get_size())
		if control.texture_normal:  # the two classes give their modes the same numbers
			area = stretched(area.size, control.size, control.stretch_mode)
		var scale := Vector2(mask.get_size()) / area.size
		takes_click = func(point: Vector2) -> bool: return mask.get_bitv((point - area.position) * scale)
	# Only whole cells count, so that a press at a shape's edge still passes the hit test.
	var reach := 0.49 * area.size / CELLS
	var is_whole := func(centre: Vector2) -> bool:
		return Array(Shape.corners(Rect2(centre - reach, 2 * reach))).all(takes_click)
	return cells(area, is_whole)
