extends RefCounted
## How much a canvas item hides of what is behind it.

const Extent := preload("extent.gd")
const OPAQUE := 0.75
const WHOLE := Rect2(0, 0, 1, 1)  # of a texture, in fractions
const LARGEST_COPY := 256  # pixels along a side of a texture's copy
const REREAD_MS := 2000  # the least time between two readings of a texture that changes

var _copies := {}  # by the texture's instance id


class Copy:
	## Reading a texture waits for the GPU, so a small copy is kept.

	var image: Image
	var read_at: int
	var is_stale := false
	var opaque_parts := {}  # by region

	func outdate() -> void:
		is_stale = true


static func is_picture(item: CanvasItem) -> bool:
	return item is TextureRect or item is Sprite2D or item is AnimatedSprite2D


## Of what the item draws over its whole extent, before modulation. For a picture, `opaque_rects` says where.
func opacity(item: CanvasItem) -> float:
	if item.material or item.use_parent_material or item.clip_children == CanvasItem.CLIP_CHILDREN_ONLY:
		return 0.0  # a shader or a blend mode may show anything
	if item is ColorRect or (item is Polygon2D and _is_filled(item)):
		return item.color.a
	if is_picture(item):
		return 1.0 if Extent.texture(item) else 0.0
	if item is SubViewportContainer:
		return float(item.get_children().any(_is_opaque_viewport))
	if item is NinePatchRect:
		return _opacity_at_centre(item.texture) if item.draw_center else 0.0
	if item is TextureButton:
		return _opacity_at_centre(item.texture_normal)
	if item is VideoStreamPlayer:
		return float(item.is_playing())
	return _opacity_of_style(_background(item))


## Where a picture is opaque, in its own coordinates.
func opaque_rects(item: CanvasItem) -> Array[Rect2]:
	var texture := Extent.texture(item)
	if not texture:
		return []
	var bounds := Extent.rect(item)
	var drawn := bounds
	if item is TextureRect:
		drawn = Extent.stretched(texture.get_size(), item.size, item.stretch_mode)
	var region := _region(item, texture)
	var is_tiled: bool = item is TextureRect and item.stretch_mode == TextureRect.STRETCH_TILE
	is_tiled = is_tiled or not WHOLE.grow(0.001).encloses(region)
	var parts := _opaque_parts(texture, WHOLE if is_tiled else region)
	var rects: Array[Rect2] = []
	if is_tiled and parts != [WHOLE]:
		return rects
	var flip := Vector2(-1 if item.flip_h else 1, -1 if item.flip_v else 1)
	var place := Transform2D(0, drawn.size * flip, 0, drawn.get_center()).translated_local(-Vector2.ONE / 2)
	for part in parts:
		rects.append((place * part).intersection(bounds))
	return rects


## The part of its texture that a picture shows, in fractions.
static func _region(item: CanvasItem, texture: Texture2D) -> Rect2:
	if item is not Sprite2D:
		return WHOLE
	var size := texture.get_size()
	var sheet: Rect2 = item.region_rect if item.region_enabled else Rect2(Vector2.ZERO, size)
	var frame := sheet.size / Vector2(item.hframes, item.vframes)
	return Rect2((sheet.position + frame * Vector2(item.frame_coords)) / size, frame / size)


static func _is_opaque_viewport(node: Node) -> bool:
	return node is SubViewport and not node.transparent_bg


static func _background(item: CanvasItem) -> StyleBox:
	if item is Panel or item is PanelContainer or item is TabContainer or item is ItemList or item is Tree:
		return item.get_theme_stylebox(&"panel")
	if item is Button or item is LineEdit:
		return null if item.flat else item.get_theme_stylebox(&"normal")
	if item is Label or item is RichTextLabel or item is TextEdit:
		return item.get_theme_stylebox(&"normal")
	return null


func _is_filled(polygon: Polygon2D) -> bool:
	return not (
		polygon.invert_enabled or (polygon.texture and _opaque_parts(polygon.texture, WHOLE) != [WHOLE])
	)


func _opacity_of_style(style: StyleBox) -> float:
	if style is StyleBoxFlat and style.draw_center:
		return style.bg_color.a
	if style is StyleBoxTexture and style.draw_center:
		return style.modulate_color.a * _opacity_at_centre(style.texture)
	return 0.0


func _opacity_at_centre(texture: Texture2D) -> float:
	var image := _copy(texture).image if texture else null
	return image.get_pixelv(image.get_size() / 2).a if image else 0.0


## In fractions of the region.
func _opaque_parts(texture: Texture2D, region: Rect2) -> Array[Rect2]:
	var copy := _copy(texture)
	if not copy.image:
		return []
	if region not in copy.opaque_parts:
		if copy.opaque_parts.size() > LARGEST_COPY:  # a region that slides would fill the memory
			copy.opaque_parts.clear()
		copy.opaque_parts[region] = Extent.cells(WHOLE, _is_opaque.bind(copy.image, region))
	return copy.opaque_parts[region]


static func _is_opaque(point: Vector2, image: Image, region: Rect2) -> bool:
	var pixel := Vector2i((region.position + point * region.size) * Vector2(image.get_size()))
	return image.get_pixelv(pixel.clamp(Vector2i.ZERO, image.get_size() - Vector2i.ONE)).a >= OPAQUE


func _copy(texture: Texture2D) -> Copy:
	var copy: Copy = _copies.get(texture.get_instance_id())
	if copy and not (copy.is_stale and Time.get_ticks_msec() > copy.read_at + REREAD_MS):
		return copy
	for id: int in _copies.keys():
		if not is_instance_id_valid(id):
			_copies.erase(id)
	copy = Copy.new()
	copy.read_at = Time.get_ticks_msec()
	copy.image = _shrunk(texture.get_image())
	texture.changed.connect(copy.outdate)
	_copies[texture.get_instance_id()] = copy
	return copy


static func _shrunk(original: Image) -> Image:
	if not original or original.is_empty():
		return null
	var image: Image = original.duplicate()  # some textures give away their own
	if image.is_compressed() and image.decompress() != OK:
		return null
	image.clear_mipmaps()
	var size := image.get_size().mini(LARGEST_COPY)
	image.resize(size.x, size.y, Image.INTERPOLATE_NEAREST)
	return image
