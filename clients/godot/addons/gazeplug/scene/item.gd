extends RefCounted
## What a node inherits from its ancestors during one scan, by the rules of Godot's renderer and of its input.

enum Change { NONE, MOVED, OTHER }

const Item := preload("item.gd")
const Shape := preload("shape.gd")
const Target := preload("target.gd")
const View := preload("view.gd")
const Extent := preload("extent.gd")

## Null for any other kind of node.
var canvas_item: CanvasItem
var view: View
var opacity := 1.0
## Where the node may draw; null if nowhere.
var clip: Shape
## Where it may take clicks. A turned control clips drawing to its bounding box, but clicks to itself.
var click_clip: Shape
## The nearest target at or above it.
var holder: Target
## Whether the nearest marked node or blocker above has no extent of its own, so that this stands for it.
var stands_in := false

## Whether other things change if it moves: it clips them, it is y-sorted, or it has several shapes.
var is_pinned := false
## Its one shape, if it has just one.
var shape: Shape

var _rank: float  # its number in the tree's order
var _layer := 0
var _sublayer := 0
var _canvas := 0  # of two equal layers, the one that was made later is drawn later
var _z := 0
var _branch: Array  # what orders it before its rank does; empty outside the canvas
var _first_control := -1.0  # the rank of the topmost control above it
var _y_sort: Array  # if its children are y-sorted: the start of their branch, and its transform in that sort

# The node's own state when it was last read.
var _was_visible: bool
var _was_alpha: float
var _was_z: int
var _was_at: Transform2D
var _was_rect: Rect2
var _control: Control  # the node again, if it is of one of the two commonest kinds
var _sprite: Sprite2D


## Start the scene of a viewport.
func open(opened: View) -> void:
	view = opened
	opacity = view.opacity
	clip = view.clip
	click_clip = view.click_clip


## Go on from `above`, the item of `parent`.
func follow(above: Item, parent: Node, node: Node, rank: float) -> void:
	view = above.view
	holder = above.holder
	stands_in = above.stands_in
	_rank = rank
	_layer = above._layer
	_sublayer = above._sublayer
	_canvas = above._canvas
	if node is not CanvasItem:
		opacity = view.opacity
		if node is CanvasLayer:
			_layer = node.layer
			_sublayer = node.get_index()
			_canvas = node.get_canvas().get_id()
		return
	var item: CanvasItem = node
	canvas_item = item
	if parent is CanvasItem and not item.top_level:
		_inherit(above, parent, item)
	else:
		opacity = view.opacity * view.tints.get(item.get_canvas(), 1.0) if view.tints else view.opacity
		clip = view.clip
		click_clip = view.click_clip
		_branch = [rank]
	opacity *= item.modulate.a if item.visibility_layer & view.cull_mask else 0.0
	_z = _z + item.z_index if item.z_as_relative else item.z_index
	if _first_control < 0 and item is Control:
		_first_control = rank
	if item.y_sort_enabled and not _y_sort:
		_y_sort = [_branch + [rank], Transform2D.IDENTITY]
		_branch = _branch + [rank, 0.0, rank]


func remember() -> void:
	_was_visible = canvas_item.is_visible_in_tree()
	_was_alpha = canvas_item.modulate.a
	_was_z = canvas_item.z_index
	_control = canvas_item as Control
	_sprite = canvas_item as Sprite2D
	if shape or is_pinned:
		_was_at = canvas_item.get_global_transform_with_canvas()
		_was_rect = Extent.rect(canvas_item)


## Put the shape where the node is now, if no more than that has changed since `remember`.
func catch_up() -> Change:
	if canvas_item.is_visible_in_tree() != _was_visible or canvas_item.get_modulate().a != _was_alpha:
		return Change.OTHER
	if canvas_item.get_z_index() != _was_z:
		return Change.OTHER
	if not (shape or is_pinned):
		return Change.NONE
	var at := canvas_item.get_global_transform_with_canvas()
	var rect: Rect2
	if _control:
		rect = Rect2(Vector2.ZERO, _control.get_size())
	else:
		rect = _sprite.get_rect() if _sprite and _sprite.get_texture() else Extent.rect(canvas_item)
	if at == _was_at and rect == _was_rect:
		return Change.NONE
	if is_pinned:
		return Change.OTHER
	_was_at = at
	_was_rect = rect
	if _control or _sprite:
		shape.fit_rect(view.place * at, rect, clip)
	else:
		Extent.fit(shape, canvas_item, view.place * at, clip)
	return Change.MOVED


func order() -> Array:
	return view.order + [_layer, _sublayer, _canvas, _z, _branch + [_rank]]


## Godot's input ignores the z index and y-sorting.
func priority() -> Array:
	return view.priority + [_layer, _first_control, _rank]


## From a canvas item's own coordinates to the window's pixels.
func place(item: CanvasItem) -> Transform2D:
	return view.place * item.get_global_transform_with_canvas()


func _inherit(above: Item, parent: CanvasItem, item: CanvasItem) -> void:
	opacity = above.opacity * parent.self_modulate.a if parent is CanvasGroup else above.opacity
	clip = above.clip
	click_clip = above.click_clip
	if parent.clip_children or (parent is Control and parent.clip_contents):
		above.is_pinned = true
		_clip_to(parent)
	_z = above._z
	_first_control = above._first_control
	_branch = above._branch
	if above._y_sort:
		is_pinned = true
		var sorted: Transform2D = above._y_sort[1] * item.get_transform()
		_branch = above._y_sort[0] + [sorted.origin.y, _rank]
		if item.y_sort_enabled:
			_y_sort = [above._y_sort[0], sorted]
	elif item.show_behind_parent:
		_branch = _branch + [above._rank - 0.5]


func _clip_to(parent: CanvasItem) -> void:
	var to_viewport := parent.get_global_transform_with_canvas()
	var to_window := view.place * to_viewport
	var was_alike := click_clip == clip
	if clip and parent.clip_children and Extent.exists(parent):
		clip = Extent.fit(Shape.new(), parent, to_window, clip)
		clip = clip if clip.bounds.has_area() else null
	if not (parent is Control and parent.clip_contents):
		return
	var rect := Extent.rect(parent)
	if clip:
		clip = Shape.of_rect(view.place, to_viewport * rect, clip)
	if was_alike and Shape.is_upright(to_viewport):
		click_clip = clip
	elif click_clip:
		click_clip = Shape.of_rect(to_window, rect, click_clip)
