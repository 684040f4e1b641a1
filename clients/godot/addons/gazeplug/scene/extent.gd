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


## In the window's pixels, or null if none of it is in `clip`.
static func shape(item: CanvasItem, place: Transform2D, clip: Shape) -> Shape:
	if item is Control:
		return Shape.of_rect(place, Rect2(Vector2.ZERO, item.size), clip)
	if item is Polygon2D:
		return Shape.of_polygon(place.translated_local(item.offset) * item.polygon, clip)
	if item is CollisionPolygon2D:
		return Shape.of_polygon(place * item.polygon, clip)
	return Shape.of_rect(place, rect(item), clip)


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
	var bounds := Rect2()
	if item is Polygon2D:
		for point: Vector2 in item.polygon:
			bounds = bounds.expand(point + item.offset)
	return bounds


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


## Where such a control takes clicks, in its own coordinates.
static func clickable_rects(control: Control) -> Array[Rect2]:
	var area := Rect2(Vector2.ZERO, control.size)
	if control.has_method(&"_has_point"):
		return cells(area, control._has_point)
	var mask: BitMap = control.texture_click_mask
	var size := Vector2(mask.get_size())
	if control.texture_normal:
		area = stretched(size, control.size, _as_in_texture_rect(control.stretch_mode))
	else:
		area.size = size
	return cells(
		area, func(point: Vector2) -> bool: return mask.get_bitv((point - area.position) / area.size * size)
	)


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


## The two classes give their modes the same numbers.
static func _as_in_texture_rect(mode: int) -> TextureRect.StretchMode:
	return mode as TextureRect.StretchMode
